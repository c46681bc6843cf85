"""The course's part of a view."""

from ..engine import Action
from ..engine.components import PLACES
from ..engine.words import goods_in_words
from ..locales import say
from ..teaching import goal_words, lesson_hints, novelties, verdicts
from ..teaching.attempt import Attempt, AttemptStatus, stars
from ..teaching.classroom.reports import name_key
from ..teaching.coursework import Coursework
from ..teaching.lesson import Lesson, in_language
from ..teaching.lesson_hints import LessonHint
from ..teaching.script import destination, place_of
from .clicks import next_click
from .offers import label_of
from .parts import Panel, ViewPart
from .question import QuestionView, question_view
from .viewpoint import Viewpoint

MAIN = "main"


class LessonEntry(ViewPart):
    id: str
    title: str
    stars: int


class ChapterView(ViewPart):
    title: str
    lessons: list[LessonEntry]


class MapView(ViewPart):
    title: str
    standing: str
    share: float
    due: LessonEntry | None
    chapters: list[ChapterView]
    game: bool
    can_return: bool
    has_name: bool  # whether results can be handed in without asking for one


class Pointers(ViewPart):
    """The places and holdings that a lesson marks, and the click that it points at, if `action` names one.

    That click is in `panel`: on the place `next`, or else on a button, once the builder's `pieces` are so.
    """

    places: list[int]
    holdings: list[str]
    seat: int
    action: str = ""
    panel: str = ""
    next: int | None = None
    pieces: tuple[bool, ...] = ()


class GoalPart(ViewPart):
    text: str
    holds: bool


class NoveltyView(ViewPart):
    """Something new in the coached game, with the lesson that teaches it if the course has one."""

    title: str
    text: str
    lesson: LessonEntry | None


class LessonView(ViewPart):
    """`said` is the hint, the answer to a wrong try, or the closing words. `next` is the next lesson's id."""

    id: str
    status: AttemptStatus
    chapter: str
    number: str
    title: str
    idea: str
    task: str
    goal: list[GoalPart]  # what is checked, wherever the task is in the lesson's own words
    rivals: str
    tally: str
    can_take_back: bool
    is_begun: bool
    unsaved: bool
    lit: list[int]
    is_plain: bool = False  # whether the way to move without an assistant is kept out of a beginner's sight
    said: str = ""
    point: Pointers | None = None
    hints_left: bool = False
    stars: int = 0
    next: str | None = None
    offers_game: bool = False
    is_over_par: bool = False
    question: QuestionView | None = None


class CourseView(ViewPart):
    labels: dict[str, str]
    map: MapView | None = None
    lesson: LessonView | None = None
    novelty: NoveltyView | None = None
    game_waits: bool = False  # whether a coached game has been left for a lesson
    is_by_link: bool = False  # then the teacher has the results already


def course_map(work: Coursework, lang: str, *, can_return: bool) -> MapView:
    course, due = work.course, work.due()
    solved = sum(work.progress.of(lesson).steps is not None for lesson in course.lessons)
    return MapView(
        title=in_language(course.title, lang) or say(lang, "lessons.map.title"),
        standing=say(lang, "lessons.map.standing", solved=solved, count=len(course.lessons)),
        share=solved / len(course.lessons),
        due=_entry(work, due, lang) if due else None,
        chapters=[
            ChapterView(
                in_language(each.title, lang), [_entry(work, lesson, lang) for lesson in each.lessons]
            )
            for each in course.chapters
        ],
        game=course.game,
        can_return=can_return,
        has_name=bool(name_key(work.progress.learner)),
    )


def _entry(work: Coursework, lesson: Lesson, lang: str) -> LessonEntry:
    return LessonEntry(lesson.id, in_language(lesson.title, lang), work.progress.of(lesson).stars)


def novelty_note(work: Coursework, novelty: str, viewpoint: Viewpoint) -> NoveltyView:
    """The words that introduce a novelty, and the link to its lesson."""
    lang = viewpoint.lang
    lessons = (each for each in work.course.lessons if each.id == novelties.LESSONS[novelty])
    link = next((_entry(work, each, lang) for each in lessons), None)
    return NoveltyView(*novelties.explanation(novelty, viewpoint.state, lang), link)


def lesson_card(
    work: Coursework, attempt: Attempt, viewpoint: Viewpoint, panels: dict[str, Panel]
) -> LessonView:
    """The card beside the board. A lesson's position is no secret, so this sees the try itself."""
    script, lang, status = attempt.script, viewpoint.lang, attempt.status
    lesson = script.lesson
    chapter = next(each for each in work.course.chapters if lesson in each.lessons)
    asking = attempt.quiz.current
    card = LessonView(
        id=lesson.id,
        status=status,
        chapter=in_language(chapter.title, lang),
        number=f"{chapter.lessons.index(lesson) + 1}/{len(chapter.lessons)}",
        title=in_language(lesson.title, lang),
        idea=in_language(lesson.idea, lang),
        task="" if asking or not script.has_goal else goal_words.task(script, lang),
        goal=[
            GoalPart(*each)
            for each in goal_words.checklist(script, attempt.position, lang)
            if lesson.task and not asking
        ],
        rivals="" if lesson.task or asking else _rivals_plans(attempt, viewpoint),
        tally="" if asking or not script.par else _tally(attempt, lang),
        can_take_back=bool(attempt.choices),
        is_begun=bool(attempt.choices) or any(each.replies for each in attempt.quiz.askings),
        unsaved=not work.progress.is_kept,
        lit=_lit(attempt),
    )
    if asking:
        card.question = question_view(attempt.quiz, asking, lang)
        card.point = _framed(attempt)
    if status == "solved":
        ends_first = chapter is work.course.chapters[0] and lesson is chapter.lessons[-1]
        following = work.following(lesson)
        card.stars = stars(attempt.steps_taken, script.par, attempt.slips)
        card.said, card.is_over_par = verdicts.praise(attempt, lang), 0 < script.par < attempt.steps_taken
        card.next = following.id if following else None
        card.offers_game = work.course.game and (ends_first or following is None)
    elif status == "failed":
        card.said = verdicts.why_lost(attempt, lang)
    elif attempt.awaits_learner:
        _add_guidance(card, work.hint_level, attempt, viewpoint, panels)
    return card


def _tally(attempt: Attempt, lang: str) -> str:
    script = attempt.script
    turn = min(attempt.position.turns + 1, script.turns)
    return say(
        lang, "lessons.tally", turn=turn, turns=script.turns, steps=attempt.steps_taken, par=script.par
    )


def _framed(attempt: Attempt) -> Pointers:
    """The holdings that the lesson points at, and its places until the merchant has moved."""
    point, is_moving = attempt.script.lesson.point, attempt.state.phase == "move"
    places = [each for each in point if isinstance(each, int) and is_moving]
    return Pointers(places, [each for each in point if isinstance(each, str)], attempt.script.seat)


def _add_guidance(
    card: LessonView, hint_level: int, attempt: Attempt, viewpoint: Viewpoint, panels: dict[str, Panel]
) -> None:
    """Adds the hint, frames what matters, and points at the next click if lesson or hint gives it away."""
    lesson, hint = attempt.script.lesson, LessonHint("")
    if hint_level:
        hint = lesson_hints.hint(
            attempt, hint_level, viewpoint.lang, lambda action: _in_words(viewpoint, action)
        )
    is_guided = lesson.guided and attempt.is_lost_at(attempt.tree.tip) is False
    line = attempt.way_on() if is_guided or hint.place or hint.action else attempt.rest_of_solution()
    click = next_click(panels, line) if line else None
    card.said, card.hints_left = hint.text, hint_level < lesson_hints.MOVE
    card.point = _framed(attempt)
    if hint.place:
        card.point.places = [hint.place]
    # An arrow says "click here", so a place that only matters later is framed and no more.
    if click and (is_guided or hint.action or (click.panel == MAIN and card.point.places == [click.place])):
        card.point.panel, card.point.action, card.point.next = click.panel, click.notation, click.place
        card.point.pieces = click.pieces
    card.is_plain = lesson.guided and card.point.panel != "pass"


def _in_words(viewpoint: Viewpoint, action: Action) -> str:
    """An action in words, as the board names it."""
    place, card = place_of(action), action.needs_card
    if place:
        said = viewpoint.say(f"lessons.do.{action.word.removeprefix('card ')}", place=viewpoint.place(place))
    elif action.word == "call":
        said = viewpoint.say("lessons.do.call", number=str(action).split()[1])
    elif goods := getattr(action, "goods", None):
        kind = "deliver" if action.word in ("deliver", "card sultan") else "sell"
        named = goods_in_words(viewpoint.lang, goods)
        said = (
            viewpoint.say(f"lessons.do.{kind}", goods=named) if goods.total else label_of(viewpoint, action)
        )
    else:
        said = label_of(viewpoint, action)
    return (
        viewpoint.say("lessons.do.card", card=viewpoint.say(f"names.card.{card}"), action=said)
        if card
        else said
    )


def _lit(attempt: Attempt) -> list[int]:
    """The places that are not dimmed: those of the lesson, and wherever play has gone."""
    script, asking = attempt.script, attempt.quiz.current
    is_route_secret = asking or script.expectation or not script.has_goal
    if (asking and asking.question.kind == "place") or (is_route_secret and not script.lesson.show):
        return list(PLACES)
    chosen: set[object] = {*script.lesson.show} or {*script.route, *script.lesson.point}
    state = attempt.state
    me, mover = state.players[script.seat], state.players[state.current]
    return [
        place for place in PLACES if place in chosen or place in (me.merchant, mover.merchant, *me.assistants)
    ]


def _rivals_plans(attempt: Attempt, viewpoint: Viewpoint) -> str:
    """Where the rivals will go. A puzzle is fair only if one knows who will be in the way."""
    script, seats = attempt.script, len(viewpoint.names)
    plans: dict[int, list[str]] = {}
    for number, turn in enumerate(script.rivals):
        stops = [viewpoint.place(place) for action in turn if (place := destination(action))]
        if number >= attempt.position.rival_turns and stops:
            seat = (script.seat + 1 + number % (seats - 1)) % seats
            sent = len(stops) > 1
            plans.setdefault(seat, []).append(
                viewpoint.say("lessons.rivals.sent", place=stops[-1]) if sent else stops[0]
            )
    lines = (
        viewpoint.say("lessons.rivals.plan", name=viewpoint.names[seat], places=" → ".join(places))
        for seat, places in plans.items()
    )
    return goal_words.sentences(viewpoint.lang, *lines)
