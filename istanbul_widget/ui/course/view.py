"""The course's part of a view. `js/src/course/view.ts` declares the same shapes."""

from ...engine import Action
from ...engine.components import PLACES
from ...engine.words import goods_in_words
from ...locales import say
from ...teaching import advice, words
from ...teaching.attempt import Attempt, stars
from ...teaching.coursework import Coursework
from ...teaching.lesson import Lesson, in_language
from ...teaching.script import Script, place_of
from ..view import Sight
from ..view.cards import opener
from ..view.offers import label_of

View = dict[str, object]


def course_map(study: Coursework, lang: str, *, can_return: bool) -> View:
    course, due = study.course, study.due()
    solved = sum(study.progress.of(lesson).steps is not None for lesson in course.lessons)
    return {
        "title": in_language(course.title, lang) or say(lang, "lessons.map.title"),
        "standing": say(lang, "lessons.map.standing", solved=solved, count=len(course.lessons)),
        "share": solved / len(course.lessons),
        "due": due and _entry(study, due, lang),
        "chapters": [
            {
                "title": in_language(chapter.title, lang),
                "lessons": [_entry(study, lesson, lang) for lesson in chapter.lessons],
            }
            for chapter in course.chapters
        ],
        "game": course.game,
        "canReturn": can_return,
    }


def _entry(study: Coursework, lesson: Lesson, lang: str) -> View:
    steps = study.progress.of(lesson).steps
    earned = 0 if steps is None else stars(steps, Script(lesson).par)
    return {"id": lesson.id, "title": in_language(lesson.title, lang), "stars": earned}


def lesson_card(study: Coursework, attempt: Attempt, sight: Sight) -> View:
    script, lang, status = attempt.script, sight.lang, attempt.status
    lesson = script.lesson
    chapter = next(each for each in study.course.chapters if lesson in each.lessons)
    turn = min(attempt.moment.turns + 1, script.turns)
    card: View = {
        "id": lesson.id,
        "status": status,
        "chapter": in_language(chapter.title, lang),
        "number": f"{chapter.lessons.index(lesson) + 1}/{len(chapter.lessons)}",
        "title": in_language(lesson.title, lang),
        "idea": in_language(lesson.idea, lang),
        "task": words.task(script, lang),
        "rivals": "" if lesson.task else _rivals_plans(attempt, sight),
        "tally": say(
            lang, "lessons.tally", turn=turn, turns=script.turns, steps=attempt.steps_taken, par=script.par
        ),
        "canTakeBack": bool(attempt.choices),
        "unsaved": not study.progress.is_kept,
        "lit": _lit(attempt),
    }
    if status == "solved":
        ends_first = chapter is study.course.chapters[0] and lesson is chapter.lessons[-1]
        following = study.following(lesson)
        return card | {
            "stars": stars(attempt.steps_taken, script.par),
            "said": in_language(lesson.done, lang),
            "next": following and following.id,
            "offersGame": study.course.game and (ends_first or following is None),
        }
    if status == "failed":
        return card | {"said": advice.answer(attempt, lang)}
    return card | _guidance(study, attempt, sight) if attempt.awaits_learner else card


def _guidance(study: Coursework, attempt: Attempt, sight: Sight) -> View:
    """What is pointed at: the hint's answer, or else the next click of a guided lesson, or what matters."""
    lesson, rest = attempt.script.lesson, attempt.rest_of_solution()
    holdings = [each for each in lesson.point if isinstance(each, str)]
    places = [each for each in lesson.point if isinstance(each, int) and attempt.state.phase == "move"]
    hint = _hint(attempt, study.hint_level, sight) if study.hint_level else advice.LessonHint("")
    action = hint.action or (rest[0] if lesson.guided and rest else None)
    # An arrow says "click here", so a place that only matters later gets none.
    due = advice.destination(rest[0]) if rest else None
    arrow = hint.place or (action and place_of(action)) or (due if places == [due] else None)
    opens = (
        "pass" if action and advice.passes_through(attempt.state, attempt.way_on() or ()) else opener(action)
    )
    return {
        "isPlain": lesson.guided and opens != "pass",
        "said": hint.text,
        "hintsLeft": study.hint_level < advice.MOVE,
        "point": {
            "places": places,
            "next": arrow,
            "holdings": holdings,
            "seat": attempt.script.seat,
            "action": str(action or ""),
            "opens": opens,
        },
    }


def _hint(attempt: Attempt, level: int, sight: Sight) -> advice.LessonHint:
    return advice.hint(attempt, level, sight.lang, lambda action: _in_words(sight, action))


def _in_words(sight: Sight, action: Action) -> str:
    """As the board names it."""
    place, card = place_of(action), action.needs_card
    if place:
        said = sight.say(f"lessons.do.{action.word.removeprefix('card ')}", place=sight.place(place))
    elif action.word == "call":
        said = sight.say("lessons.do.call", number=str(action).split()[1])
    elif goods := getattr(action, "goods", None):
        kind = "deliver" if action.word in ("deliver", "card sultan") else "sell"
        named = goods_in_words(sight.lang, goods)
        said = sight.say(f"lessons.do.{kind}", goods=named) if goods.total else label_of(sight, action)
    else:
        said = label_of(sight, action)
    return sight.say("lessons.do.card", card=sight.say(f"names.card.{card}"), action=said) if card else said


def _lit(attempt: Attempt) -> list[int]:
    """The places that are not dimmed: those of the lesson, and wherever play has gone."""
    script = attempt.script
    chosen: set[object] = {*script.lesson.show} or {*script.route, *script.lesson.point}
    state = attempt.state
    me, mover = state.players[script.seat], state.players[state.current]
    return [
        place for place in PLACES if place in chosen or place in (me.merchant, mover.merchant, *me.assistants)
    ]


def _rivals_plans(attempt: Attempt, sight: Sight) -> str:
    """A puzzle is fair only if one knows where the rivals will stand, and whether they take a ruby first."""
    script, seats = attempt.script, len(sight.names)
    plans: dict[int, list[str]] = {}
    for number, turn in enumerate(script.rivals):
        stops = [sight.place(place) for action in turn if (place := advice.destination(action))]
        if number >= attempt.moment.rival_turns and stops:
            seat = (script.seat + 1 + number % (seats - 1)) % seats
            sent = len(stops) > 1
            plans.setdefault(seat, []).append(
                sight.say("lessons.rivals.sent", place=stops[-1]) if sent else stops[0]
            )
    lines = (
        sight.say("lessons.rivals.plan", name=sight.names[seat], places=" → ".join(places))
        for seat, places in plans.items()
    )
    return words.sentences(sight.lang, *lines)
