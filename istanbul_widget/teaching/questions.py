"""A lesson's question with its answer worked out, and whether a reply is right."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from ..engine import State
from ..engine.checks import brief, folded
from ..engine.components import PLACES
from .experiment import Odds
from .lesson import Event, Question, Text
from .numerals import UnclearNumber, is_percentage, read_number
from .script import blaming

COMPUTED = ("mean", "likeliest", "best")

# Unless a question says otherwise, these pass a chance in whole percent, and a mean with one decimal.
_NEAR_FOR_A_SHARE = Fraction(5, 1000)
_NEAR = Fraction(5, 100)


class Problem:
    """A question as it is judged. Raises `ValueError`, naming the field.

    `answers` holds each right number, place, or choice counted from 1.
    """

    def __init__(self, question: Question, state: State) -> None:
        self.question = question
        with blaming("trial"):
            self.odds = Odds(question.trial, state) if question.trial else None
        self._check_form()
        answer = question.answer
        self.is_chance = isinstance(answer, Event) or (
            question.kind == "number" and isinstance(answer, str) and is_percentage(answer)
        )
        self.asks_mean = isinstance(answer, str) and folded(answer) == "mean"
        with blaming("answer"):
            self.answers = sorted(set(map(Fraction, self._answers())))
            self._check_range()
        with blaming("tolerance"):
            self.tolerance = self._tolerance()

    @property
    def options(self) -> range:
        """What can be picked, unless a number is to be typed."""
        return range(1, 1 + len(PLACES if self.question.kind == "place" else self.question.choices))

    def miss(self, reply: Fraction) -> Fraction:
        """By how much a reply is above the nearest answer."""
        return min((reply - answer for answer in self.answers), key=abs)

    def is_right(self, reply: Fraction) -> bool:
        return abs(self.miss(reply)) <= self.tolerance

    def _check_form(self) -> None:
        kind, choices, odds = self.question.kind, self.question.choices, self.odds
        if kind == "choice" and len(choices) < 2:
            raise ValueError("choices: a choice needs at least two")
        if kind != "choice" and choices:
            raise ValueError(f"choices: a question for a {kind} has none; set `kind` to choice")
        if odds is None or not odds.compares:
            return
        if kind == "number":
            raise ValueError("trial: play: a question for a number plays one line, written as one string")
        if kind == "choice" and len(odds.prospects) != len(choices):
            raise ValueError(f"trial: play: {len(odds.prospects)} lines, but {len(choices)} choices")
        if kind == "place" and (None in odds.places or len(set(odds.places)) < len(odds.places)):
            raise ValueError("trial: play: in a question for a place, each line goes to a place of its own")

    def _check_range(self) -> None:
        kind = self.question.kind
        for answer in self.answers:
            if kind != "number" and answer not in self.options:
                raise ValueError(
                    f"{float(answer):g} is no {kind}; they are counted from 1 to {self.options[-1]}"
                )
            if self.is_chance and not 0 <= answer <= 1:
                raise ValueError("a percentage is taken for a chance, and must be from 0% to 100%")

    def _answers(self) -> Iterable[Fraction | int]:
        answer, kind = self.question.answer, self.question.kind
        if isinstance(answer, Event):
            return [self._chance_of(answer)]
        is_choice = kind == "choice" and isinstance(answer, str) and self._choices_called(answer)
        if isinstance(answer, str) and folded(answer) in COMPUTED and not is_choice:
            return self._computed(folded(answer))
        given = answer if isinstance(answer, tuple) else [answer]
        return map({"choice": self._choice, "place": _place, "number": _number}[kind], given)

    def _computed(self, what: str) -> Iterable[Fraction | int]:
        odds, kind = self.odds, self.question.kind
        if odds is None:
            raise ValueError(f"`{what}` is computed from a `trial`, and the question has none")
        if what == "best":
            if not odds.compares:
                raise ValueError("`best` compares lines, so the trial's `play` must be a list of them")
            means = [prospect.mean for prospect in odds.prospects]
            names = odds.places if kind == "place" else self.options
            return [name for name, mean in zip(names, means, strict=True) if name and mean == max(means)]
        if what == "likeliest" and kind == "place" and not odds.compares:
            if odds.measure not in ("governor", "smuggler", "total"):
                raise ValueError(f"the likeliest {odds.measure} is no place")
        elif kind != "number":
            raise ValueError(f"`{what}` is a number, and the question asks for a {kind}")
        if what == "mean":
            return [odds.prospects[0].mean]
        chances = odds.prospects[0].distribution()
        return [amount for amount, chance in chances.items() if chance == max(chances.values())]

    def _chance_of(self, event: Event) -> Fraction:
        if self.odds is None:
            raise ValueError("a chance is computed from a `trial`, and the question has none")
        if self.question.kind != "number":
            raise ValueError(f"a chance is a number, and the question asks for a {self.question.kind}")
        if event == Event():
            raise ValueError("name the amounts that count, with `exactly`, `at_least`, `at_most` or `among`")
        chances = self.odds.prospects[0].distribution()
        return sum((chance for amount, chance in chances.items() if event.covers(amount)), Fraction(0))

    def _choice(self, given: float | str) -> Fraction:
        """A choice by its text, or by its number from 1 unless that could be another one's text."""
        if isinstance(given, str):
            if len(called := self._choices_called(given)) != 1:
                raise ValueError(f"{brief(given)} is the text of {len(called) or 'none'} of the choices")
            return Fraction(called[0])
        number = _number(given)
        for place, choice in enumerate(self.question.choices, 1):
            if place != number and number in _values(choice):
                raise ValueError(
                    f"{given:g} could be the text of choice {place} or a choice's number; "
                    "write the right choice's text, in quotes"
                )
        return number

    def _choices_called(self, text: str) -> list[int]:
        return [place for place, choice in enumerate(self.question.choices, 1) if text in _wordings(choice)]

    def _tolerance(self) -> Fraction:
        given = self.question.tolerance
        if given is not None:
            if self.question.kind != "number":
                raise ValueError(f"a {self.question.kind} is right or wrong, so leave it out")
            if (tolerance := _number(given)) < 0:
                raise ValueError("it cannot be negative")
            if self.is_chance and tolerance >= 1:
                raise ValueError('any chance would pass; one point is 0.01, or "1%"')
            return tolerance
        if all(answer.denominator == 1 for answer in self.answers):
            return Fraction(0)
        return _NEAR_FOR_A_SHARE if all(abs(answer) < 1 for answer in self.answers) else _NEAR


def _number(given: float | str) -> Fraction:
    """A number as the teacher wrote it: 0.1 is one tenth, and not the nearest float."""
    return read_number(given) if isinstance(given, str) else Fraction(str(given))


def _place(given: float | str) -> Fraction:
    try:
        return _number(given)
    except UnclearNumber:
        raise ValueError(f"{brief(given)}: a place is given by its number, from 1 to {len(PLACES)}") from None


def _wordings(text: Text) -> list[str]:
    return [text] if isinstance(text, str) else list(text.values())


def _values(choice: Text) -> list[Fraction]:
    values = []
    for wording in _wordings(choice):
        with suppress(UnclearNumber):
            values.append(read_number(wording))
    return values
