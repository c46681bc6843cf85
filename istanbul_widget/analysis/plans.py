"""Playing a turn ahead on the engine, so that advice reaches its point and can say what it leads to."""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..bots.judgement import ranking
from ..bots.odds import skip_figure_roll
from ..engine import Action, State
from ..engine.actions.bets import Keep
from ..engine.actions.chance import Roll
from ..engine.actions.errands import Send
from ..engine.actions.turn import Skip
from ..engine.components import FACES, JEWELRY_FOR_ROLL
from ..engine.phases import STEPS

Play = tuple[State, Action]  # an action, with the state in which it is played
Luck = Callable[[State], State]  # settles the bet, draw or reveal that is due

BETS = ("roll_bet", "reroll_bet")
_FIGURE_ROLLS = ("roll_neutral", "roll_governor", "roll_smuggler")


class TurnPlan(NamedTuple):
    """A way to play the rest of a turn.

    `plays` can be played whatever chance does: they reach to the end of the turn, or to a bet, a draw or a
    reveal. `if_lucky` are the decisions that follow with `good_luck`, and `end` is where all that leads.
    """

    plays: tuple[Play, ...]
    if_lucky: tuple[Action, ...]
    end: State

    @property
    def start(self) -> State:
        return self.plays[0][0]

    @property
    def actions(self) -> list[Action]:
        return [action for _, action in self.plays]

    @property
    def rubies(self) -> int:
        """How many rubies the player holds after `plays`."""
        state, action = self.plays[-1]
        return state.apply(action).players[state.current].rubies

    def destinations(self) -> list[int]:
        """Returns where the merchant goes, and then the family member, as far as they have yet to."""
        steps = ((state, action, state.apply(action)) for state, action in self.plays)
        return [
            after.site
            for state, action, after in steps
            if isinstance(action, Send) or (state.phase == "move" and after.phase in STEPS - {"move"})
        ]


def plan_turn(state: State, actions: Sequence[Action] = ()) -> Generator[None, None, TurnPlan]:
    """Plays the actions, and the rest of the turn as master would at a glance. Yields between slices."""
    seat, waiting, plays, certain = state.current, list(actions), list[Play](), 0
    while is_turn_of(state, seat):
        if not waiting:
            waiting = list((yield from ranking(state, 0))[0].actions)
        action = waiting.pop(1 if _can_go_before_skip(state, waiting) else 0)
        plays.append((state, action))
        state = past_figure_rolls(state.apply(action))
        if state.is_chance:
            certain = certain or len(plays)
            state = good_luck(state)
    certain = certain or len(plays)
    return TurnPlan(tuple(plays[:certain]), tuple(action for _, action in plays[certain:]), state)


def _can_go_before_skip(state: State, actions: list[Action]) -> bool:
    """Whether a skip is followed by a free action. People play that first, and skip and end in one click."""
    if len(actions) < 2 or not isinstance(actions[0], Skip):
        return False
    free = actions[1]
    return free.phases == STEPS and not state.refusal(free) and not state.apply(free).is_chance


def is_turn_of(state: State, seat: int) -> bool:
    return state.current == seat and not state.is_over


def next_own_turn(end: State, seat: int) -> State:
    """Returns the start of a seat's next turn, if its rivals stand still."""
    return replace(end, current=seat, round=end.round + (end.current > seat))


def past_figure_rolls(state: State) -> State:
    """Skips the rolls that move a neutral merchant, the governor or the smuggler: none affects this turn."""
    while state.phase in _FIGURE_ROLLS:
        state = skip_figure_roll(state)
    return state


def good_luck(state: State) -> State:
    """Settles a bet as only just won, and a draw or a reveal by its likeliest outcome."""
    if state.phase not in BETS:
        return state.apply(max(state.chance_outcomes(), key=lambda pair: pair[1])[0])
    return bet_settled(state, state.call or min(JEWELRY_FOR_ROLL))


def bet_settled(state: State, total: int) -> State:
    """Returns the state after a bet's dice have shown a total, and have been kept."""
    low = max(FACES[0], total - FACES[-1])
    state = state.apply(Roll((low, total - low)))
    return state.apply(Keep()) if state.phase == "red_tile" else state
