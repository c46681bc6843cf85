"""The course's widget, spoken to as a page does."""

import pytest

from istanbul_widget import learn, play
from istanbul_widget.locales import languages
from tests.live.support import built, click, offers, send, send_about_game, view
from tests.teaching.samples import SURE, lesson


def card(school):
    return view(school)["course"]["lesson"]


def ask(school, what):
    send_about_game(school, "lesson", ask=what)


def pointed_at(school):
    """What a click plays that goes where the pointer is. Fails if the board has no such thing to click."""
    point = card(school)["point"]
    panel = view(school)["game"]["panels"][point["panel"]]
    if "next" in point:
        played = panel["targets"][str(point["next"])]["action"]
    elif "pieces" in point:
        played = built(panel["builder"], point["pieces"])
    else:
        played = next(each["action"] for each in offers(panel) if each.get("action") == point["action"])
    assert played == point["action"]
    return played


def novelty(school):
    return view(school)["course"].get("novelty")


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
    for each in SURE[languages().index(lang) :: len(languages())]:
        send(school, "open_lesson", id=each.id)
        while card(school)["status"] == "playing":
            while card(school).get("hintsLeft"):
                ask(school, "hint")
                assert card(school)["said"]
            click(school, pointed_at(school))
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


def test_a_guided_lesson_points_the_way_on_from_off_its_solution():
    school = learn(lesson="goods")
    click(school, "move 12, leave")
    assert card(school)["point"]["next"] == 2
    while card(school)["status"] == "playing":
        click(school, pointed_at(school))
    assert card(school)["stars"] == 2


def test_a_place_that_a_card_must_open_is_framed_and_not_pointed_at():
    school = learn(lesson="card-far")
    ask(school, "hint")
    ask(school, "hint")
    assert (card(school)["point"]["places"], card(school)["point"].get("next")) == ([16], None)
    ask(school, "hint")
    assert (card(school)["point"]["panel"], card(school)["point"]["next"]) == ("card.far", 16)


def test_the_card_lists_what_is_checked_under_a_teachers_own_words():
    school = learn(lesson(task="Do well.", goal={"rubies": 1, "played": ["sell fabric spice spice"]}))
    click(school, "move 11, leave, sell fabric spice spice")
    assert card(school)["goal"] == [
        {"text": "1 ruby", "holds": False},
        {"text": "sell 1 fabric and 2 spice", "holds": True},
    ]


def test_the_map_shows_the_stars_that_were_earned_under_an_earlier_par():
    school = learn(lesson(id="a", par=5))
    for action in ("move 11, leave, sell fabric spice spice", "end", "move 12, leave, send 16, buy"):
        click(school, action)
        school.game.play_bots()
    later = learn([lesson(id="a"), lesson(id="b")])
    assert view(later)["course"]["map"]["chapters"][0]["lessons"][0]["stars"] == 3


def test_the_coached_game_explains_a_novelty_once_and_links_to_its_lesson():
    school = learn()
    school.play_game()
    game, first = school.game, novelty(school)
    assert (first["title"], first["lesson"]["id"]) == ("Bonus cards", "card-lira")
    send(school, "open_lesson", id=first["lesson"]["id"])
    assert (novelty(school), view(school)["course"]["gameWaits"]) == (None, True)
    send(school, "course", to="game")
    assert (school.game, novelty(school)) == (game, first)
    send(school, "dismiss_novelty")
    assert novelty(school) is None
    click(school, "move 12, leave")
    assert novelty(school)["lesson"]["id"] == "police-station"
    school.coach = False
    assert novelty(school) is None


def test_a_novelty_has_no_link_in_a_course_without_its_lesson():
    school = learn({"chapters": [{"lessons": [lesson()]}], "game": True})
    school.play_game()
    assert (novelty(school)["title"], novelty(school)["lesson"]) == ("Bonus cards", None)
