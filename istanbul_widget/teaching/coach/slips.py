"""The three slips that the coach asks about. Each must be so by the rules, and costly to master."""

from collections.abc import Callable, Generator, Iterable
from functools import reduce
from typing import Literal, NamedTuple

from ... import bots
from ...analysis.instructions import adds_goods
from ...analysis.plans import is_turn_of, past_figure_rolls, plan_turn
from ...bots.judgement import ranking
from ...bots.slices import Work, in_slices
from ...engine import Action, IllegalAction, State
from ...engine.components import FOUNTAIN, UNKNOWN
from ...engine.state import read_actions
from ...locales import say

COSTLY_TURNS = 0.6  # turns still needed count, so that one who is far behind is warned too
COSTLY_CHANCE = 0.1
WINNING = 0.75
_MOST_STATES = 2000  # a search that has found nothing by then proves nothing, and the coach keeps quiet
_BEFORE_THE_ACTION = ("move", "assistant", "toll", "action", "family")
_AFTER_THE_ACTION = ("encounters", "governor", "smuggler")


class Slip(NamedTuple):
    """A click that forgoes the last ruby (`win`), the action (`idle`), or the last assistant (`stranded`).

    `place` is where that happens, and `steps` how far it is from the Fountain.
    """

    kind: Literal["win", "idle", "stranded"]
    place: int
    steps: int
    ignores_cards: bool  # whether a card that lies face down might put it right

    def question(self, lang: str) -> str:
        place = say(lang, f"names.place.{self.place}")
        sentences = [f"slip.{self.kind}", *(["face_down"] if self.ignores_cards else []), "slip.go_on"]
        return say(lang, "coach.gap").join(
            say(lang, f"coach.{key}", place=place, steps=self.steps) for key in sentences
        )


def find_slips(state: State, clicks: Iterable[str]) -> Generator[None, None, dict[str, Slip]]:
    """Works out which of these clicks, in notation, are slips. Yields between slices.

    One that names an unknown card is legal at a real table, but not in a judge's state, and is passed over.
    """
    lines = {click: tuple(read_actions(state, click)) for click in clicks if _is_legal(state, click)}
    if len(lines) < 2:
        return {}
    turns = yield from ranking(state, 0, lines.values())
    best, judged = turns[0], {turn.actions: turn for turn in turns}
    can_win = best.value >= WINNING and (yield from _takes_the_last_ruby(state, best))
    costly = {click: line for click, line in lines.items() if _is_costly(state, judged[line], best)}
    return (yield from in_slices(_slips_among(state, costly, can_win)))


def _is_legal(state: State, click: str) -> bool:
    try:
        state.apply(click)
    except IllegalAction:
        return False
    return True


def _is_costly(state: State, turn: bots.Turn, best: bots.Turn) -> bool:
    is_slower = not state.is_last_round and turn.turns_left - best.turns_left >= COSTLY_TURNS
    return is_slower or best.value - turn.value >= COSTLY_CHANCE


def _takes_the_last_ruby(state: State, turn: bots.Turn) -> Generator[None, None, bool]:
    plan = yield from plan_turn(state, turn.actions)
    return state.players[state.current].rubies < state.rubies_to_end <= plan.rubies


def _slips_among(state: State, lines: dict[str, tuple[Action, ...]], can_win: bool) -> Work[dict[str, Slip]]:
    seat, slips = state.current, {}
    is_face_down = UNKNOWN in state.players[seat].cards
    is_yet_to_act = state.phase in _BEFORE_THE_ACTION
    could_act = is_yet_to_act and bool(lines) and (yield from _can_reach(state, seat, _is_useful_action))
    for click, line in lines.items():
        after = reduce(State.apply, line, state)
        yield len(line)
        place = state.site if state.phase == "family" else after.players[seat].merchant
        where = place, state.layout.steps[place][FOUNTAIN]
        if can_win and (yield from _forgoes_the_last_ruby(after, seat)):
            slips[click] = Slip("win", *where, is_face_down)
        elif could_act and (yield from _forgoes_the_action(line, after, seat)):
            slips[click] = Slip("idle", *where, is_face_down)
        elif _is_stranded(state, after):
            slips[click] = Slip("stranded", *where, ignores_cards=False)
    return slips


def _forgoes_the_last_ruby(after: State, seat: int) -> Work[bool]:
    def has_enough(state: State) -> bool:
        return state.players[seat].rubies >= state.rubies_to_end

    if has_enough(after):
        return False
    return (
        yield from _can_reach(after, seat, lambda state, action: has_enough(state.apply(action)))
    ) is False


def _forgoes_the_action(line: tuple[Action, ...], after: State, seat: int) -> Work[bool]:
    if any(action.places for action in line) or (after.phase == "move" and after.current == seat):
        return False
    return (yield from _can_reach(after, seat, _is_useful_action)) is False


def _is_useful_action(state: State, action: Action) -> bool:
    """Whether this is a place's action, or its follow-up. Filling a full wheelbarrow is as good as none."""
    return adds_goods(state, action) if action.word in ("fill", "extra") else bool(action.places)


def _can_reach(start: State, seat: int, is_goal: Callable[[State, Action], bool]) -> Work[bool | None]:
    """Whether any way to go on with the seat's action, with any luck, has a play that is the goal.

    Returns `None` if there are too many ways to tell.
    """
    waiting, seen = [start], {start}
    while waiting:
        state = past_figure_rolls(waiting.pop())
        if not is_turn_of(state, seat) or (state.phase in _AFTER_THE_ACTION and not state.follow_up):
            continue
        for action in state.legal_actions():
            if is_goal(state, action):
                return True
            if (after := state.apply(action)) not in seen:
                seen.add(after)
                waiting.append(after)
            yield 3
        if len(seen) > _MOST_STATES:
            return None
    return False


def _is_stranded(state: State, after: State) -> bool:
    """Whether the last assistant is left more than a move from the Fountain, with turns still to come."""
    was, now = state.players[state.current], after.players[state.current]
    is_far = state.layout.steps[now.merchant][FOUNTAIN] > state.rules.max_steps
    return was.stack > 0 and now.stack == 0 and is_far and not state.is_last_round
