"""The open question of a lesson. Until it is settled, this holds nothing that tells its answer."""

from fractions import Fraction
from typing import Literal

from ..engine.words import listed
from ..locales import say
from ..teaching.figures import decimal, exactly, percent
from ..teaching.goal_words import place_name, sentences
from ..teaching.lesson import QuestionKind, in_language
from ..teaching.quiz import Asking, Quiz
from .histogram import HistogramView, histogram
from .parts import ViewPart

_CLOSE = 3  # tolerances, within which a wrong number is called close

Stage = Literal["open", "wrong", "guessed", "right", "told"]


class QuestionView(ViewPart):
    """`tried` and `right` hold choices, counted from 1, or places. `said` answers the last reply."""

    number: int
    heading: str
    kind: QuestionKind
    stage: Stage
    ask: str
    choices: list[str]
    form: str  # how a number may be written
    tried: list[int]
    right: list[int]
    said: str
    why: str
    hint: str
    has_hint: bool
    histogram: HistogramView | None = None


def question_view(quiz: Quiz, asking: Asking, lang: str) -> QuestionView:
    question, stage = asking.question, _stage(asking)
    is_picked = question.kind != "number"
    heading = "guess" if question.guess else "question"
    view = QuestionView(
        number=quiz.passed + 1,
        heading=say(lang, f"questions.heading.{heading}", number=quiz.passed + 1, total=len(quiz.askings)),
        kind=question.kind,
        stage=stage,
        ask=in_language(question.ask, lang),
        choices=[in_language(choice, lang) for choice in question.choices],
        form="" if is_picked else _form(asking, lang),
        tried=[int(reply.value) for reply in asking.replies if is_picked],
        right=[int(answer) for answer in asking.problem.answers if is_picked and asking.is_settled],
        said=_said(asking, stage, lang),
        why=in_language(question.why, lang) if asking.is_settled else "",
        hint=in_language(question.hint, lang) if asking.is_hinted and asking.takes_replies else "",
        has_hint=bool(question.hint) and asking.takes_replies and not asking.is_hinted,
    )
    if asking.experiment and asking.replies:
        view.histogram = histogram(asking, asking.experiment, lang)
    return view


def _stage(asking: Asking) -> Stage:
    if asking.is_settled:
        return "right" if asking.is_right else "told"
    return "guessed" if not asking.takes_replies else "wrong" if asking.replies else "open"


def _form(asking: Asking, lang: str) -> str:
    """A tolerance is told only if the lesson names one: the usual one depends on the answer."""
    problem = asking.problem
    form = say(lang, "questions.form.chance" if problem.is_chance else "questions.form.number")
    if asking.question.tolerance is None or asking.question.guess or not problem.tolerance:
        return form
    within = percent(problem.tolerance) if problem.is_chance else decimal(problem.tolerance, 6)
    return sentences(lang, form, say(lang, "questions.form.within", tolerance=within))


def _said(asking: Asking, stage: Stage, lang: str) -> str:
    if asking.unclear and asking.takes_replies:
        return asking.unclear.in_words(lang)
    if stage == "open":
        return ""
    question, problem, last = asking.question, asking.problem, asking.replies[-1]
    reply = last.typed if question.kind == "number" else _in_words(asking, last.value, lang)
    if stage == "wrong":
        miss = problem.miss(last.value)
        side = "close" if abs(miss) <= _CLOSE * problem.tolerance else "high" if miss > 0 else "low"
        return say(lang, f"questions.wrong.{side if question.kind == 'number' else 'pick'}", reply=reply)
    if stage == "guessed":
        return say(lang, "questions.guessed", reply=reply)
    answer = listed(lang, (_in_words(asking, each, lang) for each in problem.answers))
    key = "right" if stage == "right" else "told.guess" if question.guess else "told"
    return say(lang, f"questions.{key}", reply=reply, answer=answer)


def _in_words(asking: Asking, value: Fraction, lang: str) -> str:
    if asking.question.kind == "number":
        return exactly(value, is_chance=asking.problem.is_chance)
    if asking.question.kind == "place":
        return say(lang, "questions.place", place=place_name(lang, int(value)), number=value)
    return in_language(asking.question.choices[int(value) - 1], lang)
