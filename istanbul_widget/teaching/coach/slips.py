"""The three slips that the coach speaks up about. Each must be so by the rules, and costly to the expert."""

from collections.abc import Generator, Iterable
from functools import reduce
from typing import Literal, NamedTuple

from ... import bots
from ...bots.judgement import ranking
from ...bots.odds import skip_figure_roll
from ...bots.options import sensible
from ...engine import Action, State
from ...engine.components import FOUNTAIN
from ...engine.state import read_actions
from ...locales import say
from .plans import trying

COSTLY_TURNS = 0.6  # turns still needed count, so that one who is far behind is warned too
COSTLY_CHANCE = 0.1
WINNING = 0.75
_BEFORE_THE_ACTION = ("assistant", "toll", "action", "family")


class Slip(NamedTuple):
    kind: Literal["win", "idle", "stranded"]
    after: State
    seat: int

    def question(self, lang: str) -> str:
        place = self.after.players[self.seat].merchant
        steps = self.after.layout.steps[place][FOUNTAIN]
        return say(lang, f"coach.slip.{self.kind}", place=say(lang, f"names.place.{place}"), steps=steps)


def watching(state: State, clicks: Iterable[str]) -> Generator[None, None, dict[str, Slip]]:
    """Which of these legal clicks, in notation, are slips. In slices."""
    lines = {click: tuple(read_actions(state, click)) for click in clicks}
    if len(lines) < 2:
        return {}
    turns = yield from ranking(state, 0, lines.values())
    best, judged = turns[0], {turn.actions: turn for turn in turns}
    can_win = best.value >= WINNING and (yield from _ends_the_race(state, best))
    slips = {}
    for click, line in lines.items():
        after = reduce(State.apply, line, state)
        if not _is_costly(state, judged[line], best):
            continue
        if can_win:
            slips[click] = Slip("win", after, state.current)
        elif _is_idle(state, line, after):
            slips[click] = Slip("idle", after, state.current)
        elif _is_stranded(state, after):
            slips[click] = Slip("stranded", after, state.current)
    return slips


def _is_costly(state: State, turn: bots.Turn, best: bots.Turn) -> bool:
    is_slower = not state.is_last_round and turn.turns_left - best.turns_left >= COSTLY_TURNS
    return is_slower or best.value - turn.value >= COSTLY_CHANCE


def _ends_the_race(state: State, turn: bots.Turn) -> Generator[None, None, bool]:
    before, last = (yield from trying(state, turn.actions)).sure[-1]
    return before.apply(last).players[state.current].rubies >= state.rubies_to_end


def _is_idle(state: State, line: tuple[Action, ...], after: State) -> bool:
    """Whether the click gives up the turn's action."""
    could_act = state.phase == "move" or _can_act(state)
    is_yet_to_move = after.phase == "move" and after.current == state.current
    is_waiting = is_yet_to_move or after.phase == "draw"
    has_acted = any(action.places for action in line)
    return could_act and not is_waiting and not has_acted and not _can_act(after)


def _can_act(state: State) -> bool:
    if state.phase == "roll_neutral":
        return _can_act(skip_figure_roll(state))
    return state.phase in _BEFORE_THE_ACTION and any(
        _is_gain(state, action) if action.places else _can_act(state.apply(action))
        for action in sensible(state)
    )


def _is_gain(state: State, action: Action) -> bool:
    """Filling a full wheelbarrow is legal, and as good as no action."""
    return action.word != "fill" or state.apply(action).players != state.players


def _is_stranded(state: State, after: State) -> bool:
    was, now = state.players[state.current], after.players[state.current]
    is_far = state.layout.steps[now.merchant][FOUNTAIN] > state.rules.max_steps
    return was.stack > 0 and now.stack == 0 and is_far
