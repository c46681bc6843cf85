"""A lesson as a small game of its own: the learner's choices, against scripted dice and rivals."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from ..engine import Action, State, notation
from ..engine.actions import KINDS
from ..engine.actions.chance import Outcome
from ..engine.actions.turn import End, Leave, Move, Pay, Skip
from ..engine.arguments import Misread
from ..engine.checks import brief
from ..engine.phases import STEPS
from . import goals
from .lesson import MAX_STEPS, MAX_TURNS, Lesson


class ScriptState(Struct, frozen=True):
    """A state, and how far the lesson's script has come."""

    state: State
    dice: tuple[Action, ...]  # the scripted outcomes that are still to come
    turns: int = 0  # that the learner has ended
    rival_turns: int = 0
    cue: int = 0  # how much of its scripted turn the rival has played
    played: frozenset[str] = frozenset()  # of the actions that the goal names


def is_step(action: Action) -> bool:
    """Par counts choices, and not formalities."""
    return not isinstance(action, (Leave, Skip, End, Outcome))


def steps_in(actions: Iterable[Action]) -> int:
    return sum(map(is_step, actions))


class Script:
    """A lesson with its position and notation read. Raises `ValueError`, naming the field."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        with blaming("position"):
            state = State.from_dict(lesson.position)
            if state.is_over or state.is_chance:
                raise ValueError("the learner has nothing to decide here")
        self.seat = state.current
        self.start = ScriptState(state, _actions("dice", lesson.dice, chance=True))
        self.solution = _actions("solution", lesson.solution)
        if not self.solution:
            raise ValueError("solution: it is empty")
        self.rivals = [_actions(f"rivals[{n}]", turn) for n, turn in enumerate(lesson.rivals)]
        self.goal = replace(
            lesson.goal, played=tuple(_pattern("goal.played", each) for each in lesson.goal.played)
        )
        self.wrong = [
            (_pattern(f"wrong[{n}].after", each.after), each.say) for n, each in enumerate(lesson.wrong)
        ]
        self.turns = lesson.turns or min(1 + self.solution[:-1].count(End()), MAX_TURNS)
        self.par = lesson.par or steps_in(self.solution)
        self.route = {state.players[self.seat].merchant, *map(place_of, self.solution)}

    def conditions(self, moment: ScriptState) -> Iterator[goals.Condition]:
        return goals.conditions(self.goal, moment.state, self.seat, moment.played)

    def is_solved(self, moment: ScriptState) -> bool:
        """Never in the middle of a deal: the smuggler's good counts once he is paid."""
        settled = moment.state.phase in STEPS or moment.state.is_over
        return settled and all(each.holds for each in self.conditions(moment))

    def is_out_of_turns(self, moment: ScriptState, turns: int | None = None) -> bool:
        """To see who wins, the rivals play on after the learner's last turn."""
        if moment.state.is_over:
            return True
        used_up = moment.turns >= (turns or self.turns)
        return used_up and (not self.goal.win or moment.state.current == self.seat)

    def is_learners(self, moment: ScriptState) -> bool:
        return moment.state.current == self.seat and not moment.state.is_chance

    def after(self, moment: ScriptState, action: Action) -> ScriptState:
        """The moment after a legal action."""
        before = moment.state
        state = action.play(before, before.players[before.current])
        dice, played, cue = moment.dice, moment.played, moment.cue
        own = before.current == self.seat
        if before.is_chance:
            if action in dice:
                dice = dice[: dice.index(action)] + dice[dice.index(action) + 1 :]
        elif not own:
            cue += action == self.cued(moment)
        elif self.goal.played:
            played |= {pattern for pattern in self.goal.played if goals.matches(pattern, action)}
        if state.current == before.current and not state.is_over:
            return ScriptState(state, dice, moment.turns, moment.rival_turns, cue, played)
        return ScriptState(state, dice, moment.turns + own, moment.rival_turns + (not own), 0, played)

    def outcomes(self, moment: ScriptState) -> list[Action]:
        """What chance may do: the next scripted outcome that fits this step, or else anything."""
        state = moment.state
        scripted = next((each for each in moment.dice if state.refusal(each) is None), None)
        return [scripted] if scripted else state.legal_actions()

    def cued(self, moment: ScriptState) -> Action | None:
        """What the script has the rival do next."""
        turn = self.rivals[moment.rival_turns] if moment.rival_turns < len(self.rivals) else ()
        return turn[moment.cue] if moment.cue < len(turn) else None

    def rival_action(self, moment: ScriptState) -> Action:
        """A rival keeps to its script. With none, or one that the learner has upset, it does little."""
        state, cued = moment.state, self.cued(moment)
        legal = state.legal_actions()
        for action in (cued, Pay() if cued else None, End(), Skip()):
            if action in legal:
                return action
        moves = [action for action in legal if isinstance(action, Move)]
        if not moves:
            return legal[0]
        learner = state.players[self.seat].merchant
        return max(
            moves,
            key=lambda move: (move.place not in self.route, state.layout.distance(move.place, learner)),
        )


def place_of(action: Action) -> int | None:
    """The place that an action names, if it names one."""
    place: int | None = getattr(action, "place", None)
    return place


@contextmanager
def blaming(where: str) -> Iterator[None]:
    """Says where a fault lies."""
    try:
        yield
    except (ValueError, Misread) as error:
        raise ValueError(f"{where}: {error}") from None


def _actions(field: str, text: str, *, chance: bool = False) -> tuple[Action, ...]:
    with blaming(field):
        actions = tuple(notation.parse(text)) if text.strip() else ()
        if len(actions) > MAX_STEPS:
            raise ValueError(f"{len(actions)} actions, but there can be at most {MAX_STEPS}")
        for action in actions:
            if isinstance(action, Outcome) != chance:
                problem = (
                    "is not a roll, a draw or a reveal" if chance else "is chance, and belongs in `dice`"
                )
                raise ValueError(f"{str(action)!r} {problem}")
    return actions


def _pattern(field: str, text: str) -> str:
    words = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    decisions = [word for word, kind in KINDS.items() if not issubclass(kind, Outcome)]
    if any(f"{word} ".startswith(f"{words} ") for word in decisions):
        return words
    actions = _actions(field, text)
    if len(actions) != 1:
        raise ValueError(f"{field}: expected one action or its first word, not {brief(text)}")
    return str(actions[0])
