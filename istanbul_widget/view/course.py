"""The course's part of a view."""

from ..engine import Action
from ..engine.components import PLACES
from ..engine.words import goods_in_words
from ..locales import say
from ..teaching import advice, words
from ..teaching.attempt import Attempt, AttemptStatus, stars
from ..teaching.coursework import Coursework
from ..teaching.lesson import Lesson, in_language
from ..teaching.script import Script, place_of
from .cards import opener
from .offers import label_of
from .parts import ViewPart
from .viewpoint import Viewpoint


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


class Pointers(ViewPart):
    """What a lesson points at. `opens` is the panel that must be opened to find the button of `action`."""

    places: list[int]
    next: int | None
    holdings: list[str]
    seat: int
    action: str
    opens: str


class LessonView(ViewPart):
    """`said` is the hint, the answer to a wrong try, or the closing words. `next` is the next lesson's id."""

    id: str
    status: AttemptStatus
    chapter: str
    number: str
    title: str
    idea: str
    task: str
    rivals: str
    tally: str
    can_take_back: bool
    unsaved: bool
    lit: list[int]
    is_plain: bool = False  # whether the way to move without an assistant is kept out of a beginner's sight
    said: str = ""
    point: Pointers | None = None
    hints_left: bool = False
    stars: int = 0
    next: str | None = None
    offers_game: bool = False


class CourseView(ViewPart):
    labels: dict[str, str]
    map: MapView | None = None
    lesson: LessonView | None = None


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
    )


def _entry(work: Coursework, lesson: Lesson, lang: str) -> LessonEntry:
    steps = work.progress.of(lesson).steps
    earned = 0 if steps is None else stars(steps, Script(lesson).par)
    return LessonEntry(lesson.id, in_language(lesson.title, lang), earned)


def lesson_card(work: Coursework, attempt: Attempt, viewpoint: Viewpoint) -> LessonView:
    """A lesson's position is its author's and no secret, so this sees the try itself."""
    script, lang, status = attempt.script, viewpoint.lang, attempt.status
    lesson = script.lesson
    chapter = next(each for each in work.course.chapters if lesson in each.lessons)
    turn = min(attempt.moment.turns + 1, script.turns)
    card = LessonView(
        id=lesson.id,
        status=status,
        chapter=in_language(chapter.title, lang),
        number=f"{chapter.lessons.index(lesson) + 1}/{len(chapter.lessons)}",
        title=in_language(lesson.title, lang),
        idea=in_language(lesson.idea, lang),
        task=words.task(script, lang),
        rivals="" if lesson.task else _rivals_plans(attempt, viewpoint),
        tally=say(
            lang, "lessons.tally", turn=turn, turns=script.turns, steps=attempt.steps_taken, par=script.par
        ),
        can_take_back=bool(attempt.choices),
        unsaved=not work.progress.is_kept,
        lit=_lit(attempt),
    )
    if status == "solved":
        ends_first = chapter is work.course.chapters[0] and lesson is chapter.lessons[-1]
        following = work.following(lesson)
        card.stars, card.said = stars(attempt.steps_taken, script.par), in_language(lesson.done, lang)
        card.next = following.id if following else None
        card.offers_game = work.course.game and (ends_first or following is None)
    elif status == "failed":
        card.said = advice.answer(attempt, lang)
    elif attempt.awaits_learner:
        _add_guidance(card, work.hint_level, attempt, viewpoint)
    return card


def _add_guidance(card: LessonView, hint_level: int, attempt: Attempt, viewpoint: Viewpoint) -> None:
    """Points at the hint's answer, or else at the next click of a guided lesson, or at what matters."""
    lesson, rest = attempt.script.lesson, attempt.rest_of_solution()
    holdings: list[str] = [each for each in lesson.point if isinstance(each, str)]
    places = [each for each in lesson.point if isinstance(each, int) and attempt.state.phase == "move"]
    hint = _hint(attempt, hint_level, viewpoint) if hint_level else advice.LessonHint("")
    action = hint.action or (rest[0] if lesson.guided and rest else None)
    # An arrow says "click here", so a place that only matters later gets none.
    due = advice.destination(rest[0]) if rest else None
    arrow = hint.place or (place_of(action) if action else None) or (due if places == [due] else None)
    opens = (
        "pass" if action and advice.passes_through(attempt.state, attempt.way_on() or ()) else opener(action)
    )
    card.is_plain = lesson.guided and opens != "pass"
    card.said, card.hints_left = hint.text, hint_level < advice.MOVE
    card.point = Pointers(places, arrow, holdings, attempt.script.seat, str(action or ""), opens)


def _hint(attempt: Attempt, level: int, viewpoint: Viewpoint) -> advice.LessonHint:
    return advice.hint(attempt, level, viewpoint.lang, lambda action: _in_words(viewpoint, action))


def _in_words(viewpoint: Viewpoint, action: Action) -> str:
    """As the board names it."""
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
    script = attempt.script
    chosen: set[object] = {*script.lesson.show} or {*script.route, *script.lesson.point}
    state = attempt.state
    me, mover = state.players[script.seat], state.players[state.current]
    return [
        place for place in PLACES if place in chosen or place in (me.merchant, mover.merchant, *me.assistants)
    ]


def _rivals_plans(attempt: Attempt, viewpoint: Viewpoint) -> str:
    """A puzzle is fair only if one knows where the rivals will stand, and whether they take a ruby first."""
    script, seats = attempt.script, len(viewpoint.names)
    plans: dict[int, list[str]] = {}
    for number, turn in enumerate(script.rivals):
        stops = [viewpoint.place(place) for action in turn if (place := advice.destination(action))]
        if number >= attempt.moment.rival_turns and stops:
            seat = (script.seat + 1 + number % (seats - 1)) % seats
            sent = len(stops) > 1
            plans.setdefault(seat, []).append(
                viewpoint.say("lessons.rivals.sent", place=stops[-1]) if sent else stops[0]
            )
    lines = (
        viewpoint.say("lessons.rivals.plan", name=viewpoint.names[seat], places=" → ".join(places))
        for seat, places in plans.items()
    )
    return words.sentences(viewpoint.lang, *lines)
