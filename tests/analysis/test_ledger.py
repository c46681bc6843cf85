import pytest

from istanbul_widget import Game
from istanbul_widget.analysis.ledger import CAUSES, entries
from istanbul_widget.locales import topic


def book(notation, me, rival=None, **position):
    """The entries of some steps, as text."""
    game = Game(start={"players": [{"lira": 20, **me}, rival or {}], **position}, dice="manual")
    game.apply(notation)
    return ", ".join(
        f"{'rival ' * seat}{amount:+} {card + ' ' if card else ''}{item} {cause}"
        for step in game.history
        for seat, item, amount, cause, card in entries(step)
    )


def test_the_amounts_follow_the_house_rules():
    rules = {"toll": 5, "fee": 4, "catch_reward": 9, "extension_price": 6}
    turn = "move 1, leave, pay, extend, catch 1 lira, smuggler fruit, pay"
    assert book(turn, {"merchant": 11}, {"merchant": 1, "family": 1}, smuggler=1, rules=rules) == (
        "-5 lira toll, rival +5 lira toll, -6 lira wainwright, "
        "+9 lira catch, +1 fruit smuggler, -4 lira smuggler"
    )


@pytest.mark.parametrize(
    ("notation", "me", "expected"),
    [
        (
            "move 2, leave, fill, extra fruit",
            {"tiles": ["green"], "goods": {"fabric": 1}},
            "+1 fabric warehouse, -2 lira green_tile, +1 fruit green_tile",
        ),
        ("move 1, leave, extend", {"merchant": 11, "capacity": 4}, "-7 lira wainwright, +1 ruby wainwright"),
        (
            "move 12, leave, send 16, buy, card gem",
            {"lira": 31, "cards": ["gem"]},
            (
                "-15 lira gemstone_dealer, +1 ruby gemstone_dealer, "
                "-16 lira gemstone_dealer, -1 gem card bonus_card, +1 ruby gemstone_dealer"
            ),
        ),
        (
            "move 12, leave, send 8, gamble, roll 3 3, four, good spice",
            {"tiles": ["red"]},
            "+1 jewelry black_market, +1 spice black_market",
        ),
        (
            "move 9, leave, call 8, roll 1 1, reroll, roll 4 4, smuggler fruit, pay",
            {"tiles": ["red"]},
            "+8 lira tea_house, +1 fruit smuggler, -2 lira smuggler",
        ),
        (
            "move 6, leave, take deck, draw far, take deck, draw gem, discard far",
            {},
            "+1 far card caravansary, +1 gem card caravansary, -1 far card caravansary",
        ),
        (
            "move 8, leave, skip, governor, draw far, discard far",
            {"merchant": 6},
            "+1 far card governor, -1 far card governor",
        ),
        (
            "card family card, draw lira, card lira",
            {"family": 3, "cards": ["family"]},
            "-1 family card bonus_card, +1 lira card bonus_card, +5 lira bonus_card, -1 lira card bonus_card",
        ),
        ("recall 2", {"tiles": ["yellow"], "assistants": [2]}, "-2 lira yellow_tile"),
        (
            "move 11, leave, card market fruit",
            {"cards": ["market"], "goods": {"fruit": 1}},
            "+2 lira small_market, -1 fruit small_market, -1 market card bonus_card",
        ),
    ],
)
def test_each_amount_has_its_cause(notation, me, expected):
    assert book(notation, me) == expected


def test_a_toll_is_paid_to_rivals_and_to_the_bank():
    assert book("move 14, leave, pay", {}, {"merchant": 14}) == "-4 lira toll, rival +2 lira toll"


def test_a_card_for_a_catch():
    assert book("move 2, leave, skip, catch 1 card, draw far", {}, {"family": 2}) == "+1 far card catch"


def test_a_lost_bet_that_ends_the_game_is_kept_apart_from_the_cashing():
    me, rival = {"cards": ["good"], "rubies": 6}, {"merchant": 3, "cards": ["lira", "far"]}
    assert book("move 9, leave, call 12, roll 1 1", me, rival, current=1, rules="guide") == (
        "+1 fabric cashing, -1 good card cashing, "
        "rival +2 lira tea_house, rival +5 lira cashing, rival -1 lira card cashing"
    )


def test_every_cause_has_a_name():
    assert tuple(topic("en", "causes")) == CAUSES
