"""Playing a seat's turns ahead on the engine, to find out what a move is good for."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...analysis.instructions import Play
from ...bots.judgement import ranking
from ...bots.odds import skip_figure_roll
from ...engine import Action, State
from ...engine.actions.chance import Roll
from ...engine.components import FACES, JEWELRY_FOR_ROLL

FIGURE_ROLLS = ("roll_neutral", "roll_governor", "roll_smuggler")
_BETS = ("roll_bet", "reroll_bet")


class Trial(NamedTuple):
    """A turn played to its end. `plays` has a stand-in for each bet, draw and reveal."""

    plays: list[Play]
    end: State

    @property
    def sure(self) -> list[Play]:
        """The plays before the first stand-in."""
        stand_ins = (index for index, (state, _) in enumerate(self.plays) if state.is_chance)
        return self.plays[: next(stand_ins, None)]


def trying(state: State, actions: Sequence[Action] = ()) -> Generator[None, None, Trial]:
    """Plays the actions, and the rest of the turn as the expert would at a glance."""
    seat, waiting, plays = state.current, list(actions), []
    while state.current == seat and not state.is_over:
        if state.phase in FIGURE_ROLLS:
            state = skip_figure_roll(state)
            continue
        if not waiting and not state.is_chance:
            waiting = list((yield from ranking(state, 0))[0].actions)
        action = _stand_in(state) if state.is_chance else waiting.pop(0)
        plays.append((state, action))
        state = state.apply(action)
    return Trial(plays, state)


def next_turn(end: State, seat: int) -> State:
    """The seat's next turn, if its rivals stand still."""
    return replace(end, current=seat, round=end.round + (end.current > seat))


def _stand_in(state: State) -> Action:
    """A bet is just won, and the likeliest card or tile comes."""
    if state.phase not in _BETS:
        return max(state.chance_outcomes(), key=lambda pair: pair[1])[0]
    total = state.call or min(JEWELRY_FOR_ROLL)
    low = max(FACES[0], total - FACES[-1])
    return Roll((low, total - low))
