"""The course's widget, spoken to as a page does."""

import pytest

from istanbul_widget import learn, play
from istanbul_widget.locales import languages
from istanbul_widget.teaching.course import built_in
from tests.live.support import click, send, send_about_game, view
from tests.teaching.samples import lesson


def card(school):
    return view(school)["course"]["lesson"]


def ask(school, what):
    send_about_game(school, "lesson", ask=what)


def test_a_newcomer_starts_in_the_first_lesson_and_comes_back_to_the_map():
    school = learn()
    assert card(school)["point"]["next"] == 16
    click(school, "move 16, leave")
    click(school, "buy")
    assert (card(school)["stars"], card(school)["next"]) == (3, "goods")
    later = view(learn())["course"]["map"]
    assert (later["due"]["id"], later["chapters"][0]["lessons"][0]["stars"]) == ("goods", 3)


def test_a_failed_try_takes_no_more_clicks_until_it_is_taken_back():
    school = learn(lesson="goods")
    click(school, "move 3, leave")
    click(school, "fill")
    assert (card(school)["status"], school.step) == ("failed", 2)
    ask(school, "take_back")
    assert (card(school)["status"], school.step) == ("playing", 0)


@pytest.mark.parametrize("lang", languages())
def test_hints_alone_lead_through_every_lesson(lang):
    # Each language takes its share of the lessons.
    school = learn(lang=lang)
    for each in built_in().lessons[languages().index(lang) :: len(languages())]:
        send(school, "open_lesson", id=each.id)
        while card(school)["status"] == "playing":
            while card(school).get("hintsLeft"):
                ask(school, "hint")
                assert card(school)["said"]
            click(school, card(school)["point"]["action"])
            school.game.play_bots()
        assert card(school)["stars"] == 3
        assert not view(school)["notice"]


def test_a_puzzle_tells_where_the_rivals_will_go():
    school = learn(lesson(rivals=["move 12, leave, send 3, fill, end"]))
    assert (
        card(school)["rivals"]
        == "Kemal plans to go to: Police Station (family member to the Spice Warehouse)."
    )


def test_the_language_changes_in_mid_lesson():
    school = learn()
    click(school, "move 16, leave")
    send(school, "language", lang="ja")
    assert (card(school)["title"], school.step) == ("ルビーを集めて勝つ", 2)
    assert view(school)["game"]["players"][0]["name"] == "アイシェ"


def test_the_real_game_is_coached_and_saved_and_waits_during_a_lesson():
    school = learn(learner="Aki")
    send(school, "course", to="game")
    game = school.game
    assert (school.coach, school.autosave, game.names[0]) == (True, True, "Aki")
    school.open_lesson(2)
    assert (school.coach, school.autosave, card(school)["id"]) == (False, False, "goods")
    send(school, "course", to="game")
    assert school.game is game


def test_a_plain_table_ignores_the_messages_of_a_course():
    table = play(2)
    send(table, "course", to="game")
    send(table, "open_lesson", id="aim")
    assert (view(table)["notice"], len(table.game.players)) == ("", 2)


@pytest.mark.parametrize("options", [{"lesson": "nope"}, {"lesson": 0}, {"lang": "xx"}, {"learner": 3}])
def test_a_bad_argument_is_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))}: "):
        learn(**options)
