"""A learner's way through the questions of a lesson."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from ..engine import State
from .experiment import Experiment
from .lesson import Question, in_language
from .numerals import UnclearNumber, read_chance, read_number
from .questions import Problem
from .script import blaming


class Reply(NamedTuple):
    """An answer that was taken: as it was typed or picked, and what it comes to."""

    typed: str
    value: Fraction


class Asking:
    """One question while it is open. Until it `is_settled`, nothing may tell its answer."""

    def __init__(self, problem: Problem, luck: Random) -> None:
        self.problem, self.question = problem, problem.question
        self.experiment = Experiment(problem.odds, luck) if problem.odds else None
        self.replies: list[Reply] = []
        self.unclear: UnclearNumber | None = None  # about the last text, which was not taken as a reply
        self.is_hinted = False
        self.is_given_up = False

    @property
    def is_right(self) -> bool:
        return bool(self.replies) and self.problem.is_right(self.replies[-1].value)

    @property
    def takes_replies(self) -> bool:
        return not (self.is_right or self.is_given_up or (self.question.guess and self.replies))

    @property
    def is_settled(self) -> bool:
        """Whether the answer is out. After a guess it is the dice that tell it, if there are any."""
        awaits_dice = self.question.guess and self.experiment is not None and not self.experiment.rolls
        return not (self.takes_replies or awaits_dice)

    @property
    def slips(self) -> int:
        """The wrong answers, and one more for giving up. A guess is never wrong."""
        return 0 if self.question.guess else len(self.replies) - self.is_right + self.is_given_up

    def reply(self, typed: str) -> bool:
        """Takes a typed number, or the number of a choice or a place. Returns whether it was a new reply."""
        if not self.takes_replies:
            return False
        try:
            value = read_chance(typed) if self.problem.is_chance else read_number(typed)
        except UnclearNumber as unclear:
            self.unclear = unclear
            return False
        self.unclear = None
        if self.question.kind != "number" and value not in self.problem.options:
            return False
        others = [each for each in self.replies if each.value != value]
        is_new = len(others) == len(self.replies)
        self.replies = [*others, Reply(typed.strip(), value)]
        return is_new

    def roll(self, times: int) -> None:
        """Rolls the trial, but only for a learner who has committed to an answer."""
        if self.experiment and self.replies:
            self.experiment.roll(times)

    def last_reply_in_english(self) -> str:
        """The last reply for the teacher, in one language, so that those of a class can be counted."""
        reply = self.replies[-1]
        if self.question.kind == "choice":
            return in_language(self.question.choices[int(reply.value) - 1], "en")
        return reply.typed if self.question.kind == "number" else f"place {reply.value}"


class Quiz:
    """The questions of one try, which are asked in their order, before anything is played."""

    def __init__(self, questions: Sequence[Question], state: State, luck: Random) -> None:
        self.askings = [Asking(problem, luck) for problem in problems(questions, state)]
        self.passed = 0

    @property
    def current(self) -> Asking | None:
        return self.askings[self.passed] if self.passed < len(self.askings) else None

    @property
    def is_answered(self) -> bool:
        return all(each.is_settled for each in self.askings)

    @property
    def slips(self) -> int:
        return sum(each.slips for each in self.askings)

    def go_on(self) -> None:
        if self.current and self.current.is_settled:
            self.passed += 1


def problems(questions: Sequence[Question], state: State) -> list[Problem]:
    """Works out each question. Raises `ValueError`, naming the question and its field."""
    found = []
    for number, question in enumerate(questions):
        with blaming(f"questions[{number}]"):
            found.append(Problem(question, state))
    return found
