"""The chapter on playing well says what `benchmarks/advice.py` found, and nothing that it did not."""

import json
import re
import runpy
from pathlib import Path

import pytest

from istanbul_widget import Game, bots
from istanbul_widget.locales import languages, say
from istanbul_widget.teaching.course import built_in
from istanbul_widget.teaching.script import Script
from tests.teaching.samples import tried

ROOT = Path(__file__).parents[2]
SCRIPT = runpy.run_path(str(ROOT / "benchmarks" / "advice.py"))
LEADS = json.loads(SCRIPT["RESULTS"].read_bytes())
[CHAPTER] = [each for each in built_in().chapters if each.title["en"] == say("en", "course.chapter.advice")]
CLAIMS = {
    "loops": "loops",
    "big-sales": "big-sales",
    "early-tiles": "early-tiles",
    "paying-tolls": "tolls",
    "using-cards": "cards",
}
every_lesson = pytest.mark.parametrize("lesson", CHAPTER.lessons, ids=lambda lesson: lesson.id)


@every_lesson
def test_a_lesson_gives_the_figure_of_a_claim_that_held(lesson):
    leads = LEADS[CLAIMS[lesson.id]]
    wins, low, _ = SCRIPT["percent_won"](leads)
    assert low > 50
    for lang in languages():
        assert re.findall(r"(\d+)%", lesson.done[lang]) == [f"{wins:.0f}"]
        assert str(2 * len(leads)) in re.findall(r"\d+", lesson.done[lang])


def test_the_manual_gives_every_claim_that_was_tried():
    manual = (ROOT / "docs" / "measurements.md").read_text(encoding="utf-8")
    assert LEADS.keys() == SCRIPT["HABITS"].keys()
    for claim, leads in LEADS.items():
        [row] = [line for line in manual.splitlines() if line.startswith(f"| `{claim}` |")]
        assert "{:.0f}% ({:.0f} to {:.0f})".format(*SCRIPT["percent_won"](leads)) in row


@every_lesson
def test_the_bot_that_ignores_the_advice_would_not_play_the_lessons_first_turn(lesson):
    script = Script(lesson)
    turn = script.solution[: list(map(str, script.solution)).index("end")]
    assert not SCRIPT["HABITS"][CLAIMS[lesson.id]](tried(lesson.id).state, turn)


def test_a_stubborn_bot_keeps_to_its_habit_and_without_one_is_hard():
    def played(bot):
        game = Game([bot, bots.create("easy", 1)], seed=1)
        game.play_bots(8)
        return [str(step) for step in game.history if step.before.current == 0]

    usual = played(bots.create("hard", 1))
    assert played(SCRIPT["Stubborn"](lambda *_: True, 1)) == usual
    assert any(each.startswith("tile") for each in usual)
    assert not any(
        each.startswith("tile") for each in played(SCRIPT["Stubborn"](SCRIPT["takes_tiles_late"], 1))
    )


@pytest.mark.parametrize("claim", CLAIMS.values())
def test_the_stored_results_are_those_of_the_bots_as_they_are(claim):
    assert SCRIPT["lead"](claim, 1) == LEADS[claim][1]
