"""The built-in lessons and puzzles."""

import json
import re
from pathlib import Path

import pytest
from msgspec import structs

from istanbul_widget.engine.actions.turn import End, Move
from istanbul_widget.engine.components import CARDS, COLORS, PLACES
from istanbul_widget.engine.rules import PRESETS
from istanbul_widget.locales import languages, say, topic
from istanbul_widget.teaching.course import DATA, built_in, built_in_chapter
from istanbul_widget.teaching.progress import Progress
from istanbul_widget.teaching.script import Script, steps_in
from istanbul_widget.teaching.search import Search
from istanbul_widget.teaching.solution_check import check
from tests.teaching.samples import SURE, tried

PUZZLES = [each for each in SURE if each.id.startswith("puzzle")]
LESSONS = [each for each in SURE if each not in PUZZLES]


def each_of(lessons):
    return pytest.mark.parametrize("lesson", lessons, ids=lambda lesson: lesson.id)


@each_of(SURE)
def test_the_solution_works_on_every_outcome_and_within_par(lesson):
    check(lesson)
    attempt = tried(lesson.id)
    for action in attempt.script.solution:
        assert attempt.status == "playing"
        attempt.apply(action)
        attempt.play_bots()
    assert attempt.status == "solved"
    assert attempt.steps_taken <= attempt.script.par


@each_of(SURE)
def test_doing_nothing_does_not_pass(lesson):
    attempt = tried(lesson.id)
    while attempt.status == "playing":
        legal = attempt.state.legal_actions()
        idle = [each for each in legal if each == End() or each.word in ("skip", "catch")]
        attempt.apply((idle or [each for each in legal if isinstance(each, Move)])[0])
        attempt.play_bots()
    assert attempt.status == "failed"


@each_of([each for each in PUZZLES if each.turns < 3])
def test_a_puzzle_has_no_quicker_or_shorter_solution(lesson):
    script = Script(lesson)
    *_, best = Search(script, 200_000).improving(script.start)
    assert steps_in(best) == script.par
    assert best[:-1].count(End()) == lesson.turns - 1


def test_the_puzzles_run_from_one_turn_to_three_and_script_no_dice():
    turns = [puzzle.turns for puzzle in PUZZLES]
    assert len(PUZZLES) >= 20
    assert turns == sorted(turns)
    assert set(turns) == {1, 2, 3}
    assert not any(puzzle.dice for puzzle in PUZZLES)


def test_every_place_tile_card_and_encounter_is_taught():
    steps = [step for lesson in LESSONS for step in tried(lesson.id, *lesson.solution.split(", ")).choices]
    assert {step.before.site for step in steps if step.action.places} == set(PLACES)
    assert {step.action.needs_card for step in steps} == {None, *CARDS}
    said = {str(step) for step in steps} | {step.action.word for step in steps}
    powers = {"red": "four", "green": "extra", "yellow": "recall", "blue": "tile blue"}
    assert {powers[color] for color in COLORS} | {"catch", "governor", "smuggler"} <= said
    assert any(step.before.phase == "toll" and step.before.neutrals for step in steps)
    assert any(step.before.phase == "toll" and not step.before.neutrals for step in steps)


def test_each_of_the_four_readings_is_tried_both_ways_from_one_position():
    pairs = [(a, b) for a in LESSONS for b in LESSONS if b.id == a.id.replace("-standard", "-guide") != a.id]
    readings = zip(*(structs.astuple(PRESETS[name]) for name in ("standard", "guide")), strict=True)
    assert len(pairs) == sum(standard != guide for standard, guide in readings) == 4
    for standard, guide in pairs:
        assert {**standard.position, "rules": "guide"} == guide.position
        ends = [tried(each.id, *each.solution.split(", ")).state for each in (standard, guide)]
        assert ends[0].players != ends[1].players


@each_of(LESSONS)
def test_a_lesson_has_all_its_words_in_every_language(lesson):
    for text in (lesson.title, lesson.idea, lesson.task, lesson.hint, lesson.done):
        assert len(set(text.values())) == len(languages())


def test_no_words_are_left_without_a_lesson():
    owners = {key.split(".")[0] for key in topic("en", "course")}
    assert owners - {"title", "chapter", "puzzle"} == {lesson.id for lesson in built_in().lessons}


@pytest.mark.parametrize("lang", languages())
def test_each_lesson_and_puzzle_has_a_title_of_its_own(lang):
    assert len({each.title[lang] for each in built_in().lessons}) == len(built_in().lessons)


@each_of(LESSONS)
def test_a_task_names_the_lira_and_the_goods_that_are_checked(lesson):
    for lang in languages():
        amounts = [say(lang, f"names.amount.{good}", count=n) for good, n in lesson.goal.goods.items()]
        task = lesson.task[lang].replace("を", "")
        assert all(each in task for each in [*amounts, str(lesson.goal.lira or "")])


def test_a_progress_file_of_the_first_release_keeps_its_stars_in_every_lesson(data_folder):
    released = Path(__file__).with_name("progress-version-1.json")
    (data_folder / "progress.json").write_bytes(released.read_bytes())
    ids = [key.split("/")[0] for key in json.loads(released.read_bytes())[""]]
    stars = Progress().table(built_in(), "en").set_index("lesson").stars
    assert stars[ids].tolist() == [3 - n % 3 for n in range(len(ids))]
    assert len(ids) == 70


@pytest.mark.parametrize("name", ["course", "lessons", "glossary", "reference"])
def test_no_sentence_says_where_on_a_place_a_thing_is_drawn(name):
    """A narrow board draws a place otherwise."""
    spots = re.compile(
        r"corner|(lower|upper|top|bottom) (left|right)|on the (left|right)|[左右][上下側端]|隅"
    )
    texts = [str(text) for lang in languages() for text in topic(lang, name).values()]
    assert [text for text in texts if spots.search(text.replace("上下左右", ""))] == []


def test_a_released_lesson_keeps_its_number():
    released = (Path(__file__).parent / "lessons-of-release-1.txt").read_text(encoding="utf-8").split()
    assert [lesson.id for lesson in built_in().lessons[: len(released)]] == released


@pytest.mark.parametrize("file", ["course.json", "puzzles.json"])
def test_each_name_gives_its_own_chapter(file):
    for name, lessons in json.loads((DATA / file).read_text(encoding="utf-8")).items():
        chapter = built_in_chapter(name)
        assert chapter["title"]["en"] == say("en", f"course.chapter.{name}")
        assert [each["id"] for each in chapter["lessons"]] == [each["id"] for each in lessons]
