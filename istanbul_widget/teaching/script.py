"""A lesson as a small game of its own: the learner's choices, against scripted dice and rivals."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from ..engine import Action, State, notation
from ..engine.actions import KINDS
from ..engine.actions.chance import ROLL_WAYS, Draw, Outcome, Roll
from ..engine.actions.turn import End, Leave, Move, Pay, Skip
from ..engine.arguments import NotationError
from ..engine.checks import brief, folded
from ..engine.components import CARDS, UNKNOWN, Card
from . import goals
from .expectation import of_one_action
from .lesson import MAX_STEPS, MAX_TURNS, Goal, Lesson, Wrong

# What chance does first in a search, since it is the least help: these cards, low dice for a bet, and for
# whoever a roll sends away, the Fountain.
DRAW_ORDER: tuple[Card, ...] = tuple(
    sorted(
        CARDS, key=lambda card: (card not in ("post", "sultan", "market"), card in ("lira", "good", "family"))
    )
)
FAIR = "fair"  # in place of the scripted dice
_OPENING: dict[str, object] = {"players": [{}, {}], "neutrals": []}  # for questions that need no position
_DRAWS: list[Action] = [Draw(card) for card in DRAW_ORDER]
_SENDINGS = sorted(ROLL_WAYS, key=lambda roll: roll != Roll((3, 4)))


class ScriptState(Struct, frozen=True):
    """A state, and how far the lesson's script has come."""

    state: State
    dice: tuple[Action, ...]  # the scripted outcomes that are still to come
    turns: int = 0  # that the learner has ended
    rival_turns: int = 0
    cue: int = 0  # how much of its scripted turn the rival has played
    played: frozenset[str] = frozenset()  # of the actions that the goal names
    has_erred: bool = False  # whether a choice lacked the best mean, where that is the goal


def is_step(action: Action) -> bool:
    """Whether an action counts towards par: choices do, and formalities do not."""
    return not isinstance(action, (Leave, Skip, End, Outcome))


def steps_in(actions: Iterable[Action]) -> int:
    return sum(map(is_step, actions))


class Script:
    """A lesson with its position and notation read. Raises `ValueError`, naming the field."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.has_goal = lesson.goal != Goal()
        _check_parts(lesson)
        with blaming("position"):
            state = State.from_dict(lesson.position or _OPENING)
            if state.is_over or state.is_chance:
                raise ValueError("the learner has nothing to decide here")
        self.seat = state.current
        self.expectation = of_one_action(state, lesson.goal.best) if lesson.goal.best else None
        scripted = "" if folded(lesson.dice.strip()) == FAIR else lesson.dice
        self.is_fair = scripted != lesson.dice or self.expectation is not None
        self.start = ScriptState(state, read_actions("dice", scripted, chance=True))
        self.solution = read_actions("solution", lesson.solution)
        if self.has_goal and not (self.solution or self.expectation):
            raise ValueError("solution: it is empty")
        self.rivals = [read_actions(f"rivals[{n}]", turn) for n, turn in enumerate(lesson.rivals)]
        self.goal = read_goal("goal", lesson.goal)
        self.wrong = [_read_wrong(f"wrong[{n}]", each) for n, each in enumerate(lesson.wrong)]
        self.praise = [
            replace(each, when=read_goal(f"praise[{n}].when", each.when))
            for n, each in enumerate(lesson.praise)
        ]
        self.turns = lesson.turns or min(1 + self.solution[:-1].count(End()), MAX_TURNS)
        self.par = 0 if self.expectation else lesson.par or steps_in(self.solution)  # 0 if there is none
        self.route = {state.players[self.seat].merchant, *map(place_of, self.solution)}

    def conditions(self, position: ScriptState) -> Iterator[goals.Condition]:
        return goals.conditions(self.goal, position.state, self.seat, position.played)

    def is_solved(self, position: ScriptState) -> bool:
        if self.expectation:
            return not position.has_erred and self.expectation.is_done(position.state)
        return not self.has_goal or goals.is_reached(self.goal, position.state, self.seat, position.played)

    def is_out_of_turns(self, position: ScriptState, turns: int | None = None) -> bool:
        """Whether the try is over. To see who wins, the rivals play on after the last turn."""
        if position.state.is_over:
            return True
        used_up = position.turns >= (turns or self.turns)
        return used_up and (not self.goal.win or position.state.current == self.seat)

    def is_learners(self, position: ScriptState) -> bool:
        return position.state.current == self.seat and not position.state.is_chance

    def after(self, position: ScriptState, action: Action) -> ScriptState:
        """The position after a legal action."""
        before = position.state
        state = action.play(before, before.players[before.current])
        dice, played, cue = position.dice, position.played, position.cue
        own = before.current == self.seat
        if before.is_chance:
            if action in dice:
                dice = dice[: dice.index(action)] + dice[dice.index(action) + 1 :]
        elif not own:
            cue += action == self.cued(position)
        elif self.goal.played:
            played |= goals.played(self.goal, [action])
        erred = position.has_erred
        if self.expectation and not (erred or before.is_chance):
            erred = action not in self.expectation.best_choices(before)
        turns, rival_turns = position.turns, position.rival_turns
        if state.current == before.current and not state.is_over:
            return ScriptState(state, dice, turns, rival_turns, cue, played, erred)
        return ScriptState(state, dice, turns + own, rival_turns + (not own), 0, played, erred)

    def outcomes(self, position: ScriptState) -> list[Action]:
        """What chance may do: the next scripted outcome that fits, or else anything, poor ones first."""
        state = position.state
        scripted = next((each for each in position.dice if state.refusal(each) is None), None)
        if scripted:
            return [scripted]
        if state.phase in ("roll_governor", "roll_smuggler", "roll_neutral"):
            return [*_SENDINGS]
        outcomes = state.legal_actions()
        return sorted(outcomes, key=_DRAWS.index) if state.phase == "draw" else outcomes

    def cued(self, position: ScriptState) -> Action | None:
        """What the script has the rival do next."""
        turn = self.rivals[position.rival_turns] if position.rival_turns < len(self.rivals) else ()
        return turn[position.cue] if position.cue < len(turn) else None

    def rival_action(self, position: ScriptState) -> Action:
        """The rival's next action: as scripted, or an idle one if there is none or it cannot be played."""
        state, cued = position.state, self.cued(position)
        legal = state.legal_actions()
        for action in (cued, Pay() if cued else None, End(), Skip()):
            if action in legal:
                return action
        moves = [action for action in legal if isinstance(action, Move)]
        if not moves:
            return legal[0]
        learner = state.players[self.seat].merchant
        steps = state.layout.steps[learner]
        return max(
            moves, key=lambda move: (move.place != learner, move.place not in self.route, steps[move.place])
        )


def _check_parts(lesson: Lesson) -> None:
    """Refuses a lesson that lacks a part, or has one that would silently do nothing."""
    if lesson.goal == Goal():
        if not lesson.questions:
            raise ValueError("goal: it is missing or empty; a lesson needs a `goal`, `questions` or both")
        idle = ("solution", "task", "hint", "turns", "par", "rivals", "guided", "wrong", "praise")
        if field := next((each for each in idle if getattr(lesson, each)), None):
            raise ValueError(f"{field}: it belongs to a `goal`, and the lesson has none")
    elif not lesson.position:
        raise ValueError("position: it is missing, and a lesson with a goal needs one")
    if lesson.goal.best:
        if lesson.goal != Goal(best=lesson.goal.best):
            raise ValueError("goal: `best` judges choices and not what comes of them, so it stands alone")
        if field := "par" if lesson.par else "turns" if lesson.turns not in (None, 1) else None:
            raise ValueError(
                f"{field}: the goal `best` is about the choices of one turn, and counts no steps"
            )
    conditions = {
        "wrong": [each.when for each in lesson.wrong],
        "praise": [each.when for each in lesson.praise],
    }
    for field, whens in conditions.items():
        if any(when.best for when in whens):
            raise ValueError(f"{field}: `best` can only be the lesson's goal, and not in `when`")


def place_of(action: Action) -> int | None:
    """The place that an action names, if it names one."""
    place: int | None = getattr(action, "place", None)
    return place


def destination(action: Action) -> int | None:
    """Where an action takes the merchant or the family member."""
    return place_of(action) if action.word in ("move", "card far", "send") else None


@contextmanager
def blaming(where: str) -> Iterator[None]:
    """Puts `where` in front of the message of a `ValueError`, so that it says where the fault lies."""
    try:
        yield
    except (ValueError, NotationError) as error:
        raise ValueError(f"{where}: {error}") from None


def read_actions(field: str, text: str, *, chance: bool = False) -> tuple[Action, ...]:
    with blaming(field):
        actions = tuple(notation.parse(text)) if text.strip() else ()
        if len(actions) > MAX_STEPS:
            raise ValueError(f"{len(actions)} actions, but there can be at most {MAX_STEPS}")
        for action in actions:
            if action == Draw(UNKNOWN):
                raise ValueError("a lesson names each card that is drawn")
            if isinstance(action, Outcome) != chance:
                problem = (
                    "is not a roll, a draw or a reveal" if chance else "is chance, and belongs in `dice`"
                )
                raise ValueError(f"{str(action)!r} {problem}")
    return actions


def read_goal(field: str, goal: Goal) -> Goal:
    """A goal with its actions in their usual spelling. Raises `ValueError`, naming the field."""
    return replace(goal, played=tuple(_pattern(f"{field}.played", each) for each in goal.played))


def _read_wrong(field: str, wrong: Wrong) -> Wrong:
    return replace(
        wrong,
        after=None if wrong.after is None else _pattern(f"{field}.after", wrong.after),
        by=None if wrong.by is None else _pattern(f"{field}.by", wrong.by),
        when=read_goal(f"{field}.when", wrong.when),
    )


def _pattern(field: str, text: str) -> str:
    """An action's notation, or its first word, as `goals.matches` takes it."""
    words = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    decisions = [word for word, kind in KINDS.items() if not issubclass(kind, Outcome)]
    if any(f"{word} ".startswith(f"{words} ") for word in decisions):
        return words
    actions = read_actions(field, text)
    if len(actions) != 1:
        raise ValueError(f"{field}: expected one action or its first word, not {brief(text)}")
    return str(actions[0])
