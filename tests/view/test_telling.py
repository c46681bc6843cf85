"""What the board tells of what happened: the log, gains and dice, the last round and the result."""

import re
from pathlib import Path

import pytest

from istanbul_widget import Game, locales, play
from tests.live.support import click, send, table_at, view
from tests.support import play_on, position


def told(table):
    return [line["text"] for line in view(table)["game"]["log"]]


@pytest.mark.parametrize(
    ("lang", "sentence"),
    [
        (
            "en",
            "Ayşe went to the Post Office, paid a toll of 2 lira and collected 1 spice, 1 fruit and 2 lira.",
        ),
        ("ja", "Ayşeは郵便局へ移動し、通行料2リラを払い、香辛料1個、果物1個と2リラを受け取りました。"),
    ],
)
def test_a_turn_is_told_in_a_sentence(lang, sentence):
    table = table_at(position(rivals=[{"merchant": 5}]), "move 5, leave, pay, collect, end", lang=lang)
    assert told(table) == [sentence]


def test_a_bet_is_told_with_its_roll_and_its_winnings():
    table = table_at(position(), "move 9, leave, call 8, roll 4 5", dice="manual")
    assert told(table) == ["Ayşe went to the Tea House, called 8, rolled 9 and won 8 lira."]


def test_a_rivals_draw_is_told_without_the_card():
    table = table_at(position(current=1, governor=2), "move 2, leave, skip, governor")
    assert told(table)[-1].endswith("met the governor and drew a card.")
    table.study = True
    assert not told(table)[-1].endswith("drew a card.")


@pytest.mark.parametrize(
    ("lang", "drawn", "repeated"),
    [
        ("en", "drew 2 cards", "played a card for 5 lira twice"),
        ("ja", "カードを2枚引き", "2回続けて"),
    ],
)
def test_what_is_done_twice_in_a_row_is_told_once(lang, drawn, repeated):
    table = table_at(position(current=1), "move 6, leave, take deck, take deck", lang=lang)
    assert drawn in told(table)[-1]
    table = table_at(position(cards=["lira", "lira"]), "card lira, card lira", lang=lang)
    assert repeated in told(table)[-1]


def test_no_sentence_makes_a_possessive_of_a_name():
    """A player may be called "You"."""
    for path in (Path(locales.__file__).parent / "en").glob("*.json"):
        assert not re.findall(r".*\}['’]s\b.*", path.read_text(encoding="utf-8"))


def test_the_view_holds_the_last_turns_and_older_ones_come_on_request():
    table = play(play_on(Game(2, seed=1), 80), autosave=False)
    recent = view(table)["game"]["log"]
    older = send(table, "older_turns", before=recent[0]["start"])
    assert len(recent) == 6
    assert (older[0]["start"], older[-1]["step"]) == (0, recent[0]["start"])


def test_gains_and_payments_appear_where_they_happen():
    table = table_at(position(rivals=[{"merchant": 12}]), "move 12, leave")
    click(table, "pay")
    assert view(table)["game"]["events"] == [
        {"seat": 0, "place": 12, "chips": [["lira", "−2"]]},
        {"seat": 1, "place": 12, "chips": [["lira", "+2"]]},
    ]
    click(table, "send 9")
    click(table, "call 3")
    dice, winnings = view(table)["game"]["events"]
    assert [symbol for symbol, _ in dice["chips"]] == [f"die-{n}" for n in table.game.history[-1].action.dice]
    assert dice["place"] == winnings["place"] == 9


def test_a_rivals_drawn_card_appears_face_down():
    table = table_at(position(current=1, governor=2), "move 2, leave, skip")
    table.game.apply("governor")
    assert view(table)["game"]["events"] == [{"seat": 1, "place": 2, "chips": [["card-back", "+1"]]}]


def test_the_last_round_is_announced():
    table = table_at(position(merchant=1, lira=15, rubies=5), "move 16, leave")
    assert not view(table)["game"]["lastRound"]
    click(table, "buy")
    assert view(table)["game"]["lastRound"]


@pytest.mark.parametrize(
    ("rival", "headline", "verdict"),
    [
        ({"rubies": 5}, "Ayşe won!", "Most rubies, 6 to 5"),
        ({"lira": 3}, "Random bot won!", "lira decided: 3 to 2"),
        ({"goods": {"fruit": 1}}, "Random bot won!", "goods decided: 1 to 0"),
        ({"cards": ["far"]}, "Random bot won!", "cards decided: 1 to 0"),
        ({}, "Ayşe and Random bot share the win!", "Level on rubies, lira, goods and cards"),
    ],
)
def test_the_result_names_the_tie_break_that_decided(rival, headline, verdict):
    state = position(rubies=6, current=1, rivals=[{"rubies": 6, "lira": 2, **rival}])
    result = view(table_at(state, "move 2, end"))["game"]["result"]
    assert result["headline"] == headline
    assert verdict in result["verdict"]


def test_before_a_move_the_board_says_what_each_ruby_still_lacks():
    state = position(lira=15, fabric=2, spice=1, capacity=4, tiles=["yellow"])
    assert dict(view(table_at(state))["game"]["ways"]) == {
        16: [],
        13: [["good-fruit", "1"], ["good-jewelry", "1"]],
        1: [["extension", "1"]],
        14: [["tile-red", ""], ["tile-green", ""]],
        15: [["tile-blue", ""]],
    }
    sold_out = position(gem=24, sultan=11, capacity=5, tiles=["red", "green", "yellow", "blue"])
    assert view(table_at(sold_out))["game"]["ways"] == []


@pytest.mark.parametrize(("rules", "end"), [("standard", "."), ("guide", ", which ended the turn.")])
def test_a_lost_bet_is_told(rules, end):
    table = table_at(position(merchant=3, rules=rules), "move 9, leave, call 8, roll 1 5", dice="manual")
    assert told(table)[0].endswith(f"rolled 6 and got only 2 lira for the lost bet{end}")


def test_the_last_round_and_the_cashing_are_told_apart_from_the_bet_that_ends_the_game():
    rival = {"merchant": 3, "cards": ["lira", "lira", "far"]}
    state = position(merchant=1, lira=15, rubies=5, cards=["good"], rules="guide", rivals=[rival])
    table = table_at(state, "move 16, leave, buy, end, move 9, leave, call 8, roll 1 5", dice="manual")
    first, last = told(table)
    assert first.endswith("Ayşe reached 6 rubies, which makes this round the last.")
    assert last.endswith(
        "got only 2 lira for the lost bet, which ended the turn. At the end, Ayşe cashed a card for 1 fabric."
        " At the end, Random bot cashed 2 cards for 10 lira."
    )
