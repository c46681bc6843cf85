"""The lesson format: plain data, and its limits. docs/lessons.md describes each field."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from ..engine.components import ASSISTANTS, MAX_CAPACITY, PLACES, Card, Color
from ..engine.goods import Good

MAX_BYTES = 2_000_000
MAX_LESSONS = 200
MAX_TURNS = 10
MAX_STEPS = 100  # of a solution, and of each list in a lesson
MAX_TEXT = 2_000
MAX_QUESTIONS = 20
MAX_CHOICES = 16

_Words = Annotated[str, Meta(max_length=MAX_TEXT)]
_Brief = Meta(max_length=MAX_STEPS)
_Place = Annotated[int, Meta(ge=1, le=len(PLACES))]
_Amount = Annotated[int, Meta(ge=0, le=1000)]
_Load = Annotated[int, Meta(ge=0, le=MAX_CAPACITY)]

Text = _Words | Annotated[dict[str, _Words], Meta(min_length=1, max_length=MAX_STEPS)]
Holding = Literal["rubies", "lira", "goods", "stack", "cards", "tiles"]
Gain = Literal["lira", "rubies", "goods", "fabric", "spice", "fruit", "jewelry"]
Measure = Literal[Gain, "total", "governor", "smuggler"]
QuestionKind = Literal["choice", "number", "place"]


class _Part(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A misspelt key is refused, since ignoring it would change the lesson."""


class Goal(_Part, frozen=True, kw_only=True):
    """Everything named must hold at once. Amounts mean "at least". `best` stands alone."""

    rubies: _Amount = 0
    lira: _Amount = 0
    goods: dict[Good, _Load] = {}
    capacity: _Load = 0
    stack: Annotated[int, Meta(ge=0, le=ASSISTANTS + 1)] = 0
    tiles: Annotated[tuple[Color, ...], _Brief] = ()
    cards: Annotated[tuple[Card, ...], _Brief] = ()
    at: _Place | None = None
    played: Annotated[tuple[_Words, ...], _Brief] = ()
    win: bool = False
    best: Gain | None = None


class Wrong(_Part, frozen=True, kw_only=True):
    """What to say to a lost try in which `after` was played, that `by` lost, and in which `when` holds."""

    after: _Words | None = None
    by: _Words | None = None
    when: Goal = Goal()
    say: Text


class Praise(_Part, frozen=True, kw_only=True):
    """What to say, in place of `done`, to a solved try in which `when` holds."""

    when: Goal
    say: Text


class Trial(_Part, frozen=True, kw_only=True):
    """What is played with fair dice, or a list of lines to compare, and what is measured afterwards."""

    play: _Words | Annotated[tuple[_Words, ...], Meta(min_length=2, max_length=MAX_CHOICES)] = ""
    measure: Measure = "total"


class Event(_Part, frozen=True, kw_only=True):
    """The amounts of a trial whose chance is asked for. All that is named must hold."""

    exactly: int | None = None
    at_least: int | None = None
    at_most: int | None = None
    among: Annotated[tuple[int, ...], _Brief] | None = None

    def covers(self, amount: int) -> bool:
        return (
            self.exactly in (None, amount)
            and (self.at_least is None or amount >= self.at_least)
            and (self.at_most is None or amount <= self.at_most)
            and (self.among is None or amount in self.among)
        )


class Question(_Part, frozen=True, kw_only=True):
    """Something asked about the position. The answer is given, or names what to compute from the trial."""

    kind: QuestionKind
    ask: Text
    choices: Annotated[tuple[Text, ...], Meta(max_length=MAX_CHOICES)] = ()
    answer: float | _Words | Annotated[tuple[float | _Words, ...], Meta(min_length=1), _Brief] | Event
    tolerance: float | _Words | None = None
    trial: Trial | None = None
    guess: bool = False
    hint: Text = ""
    why: Text = ""


class Lesson(_Part, frozen=True, kw_only=True):
    """A position and one idea, with questions, a goal or both."""

    id: Annotated[str, Meta(max_length=100)] = ""
    title: Text
    idea: Text = ""
    task: Text = ""
    hint: Text = ""
    done: Text = ""
    position: dict[str, Any] = {}
    questions: Annotated[tuple[Question, ...], Meta(max_length=MAX_QUESTIONS)] = ()
    goal: Goal = Goal()
    solution: _Words = ""
    turns: Annotated[int, Meta(ge=1, le=MAX_TURNS)] | None = None
    par: Annotated[int, Meta(ge=1, le=MAX_STEPS)] | None = None
    dice: _Words = ""
    rivals: Annotated[tuple[_Words, ...], _Brief] = ()
    show: Annotated[tuple[_Place, ...], _Brief] = ()
    point: Annotated[tuple[_Place | Holding, ...], _Brief] = ()
    guided: bool = False
    wrong: Annotated[tuple[Wrong, ...], _Brief] = ()
    praise: Annotated[tuple[Praise, ...], _Brief] = ()


class Chapter(_Part, frozen=True, kw_only=True):
    title: Text = ""
    lessons: Annotated[tuple[Lesson, ...], Meta(min_length=1, max_length=MAX_LESSONS)]


class Course(_Part, frozen=True, kw_only=True):
    """Chapters of lessons. With `game`, the course offers a coached game."""

    title: Text = ""
    chapters: Annotated[tuple[Chapter, ...], Meta(min_length=1, max_length=MAX_LESSONS)]
    game: bool = False

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return tuple(lesson for chapter in self.chapters for lesson in chapter.lessons)

    def __repr__(self) -> str:
        return f"<Course {in_language(self.title, 'en')!r}: {len(self.lessons)} lessons>"


def in_language(text: Text, lang: str) -> str:
    """A text that lacks the language comes in English, or else in the first one that it has."""
    if isinstance(text, str):
        return text
    return text.get(lang) or text.get("en") or next(iter(text.values()))
