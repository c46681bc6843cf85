"""What a player is shown before acting."""

import pytest

from tests.live.support import built, click, main_panel, offers, table_at, view
from tests.support import position

RICH = {"lira": 20, "capacity": 4, "fabric": 3, "spice": 3, "fruit": 3, "jewelry": 2}
DEMAND = ["fabric", "spice", "spice", "fruit", "fruit"]


def target(state, place):
    return main_panel(table_at(state))["targets"][str(place)]


def offer(table, label):
    return next(each for each in offers(main_panel(table)) if each["label"].startswith(label))


def test_an_ordinary_turn_is_three_clicks():
    table = table_at(position())
    click(table, main_panel(table)["targets"]["2"]["action"])
    for _ in range(2):
        click(table, next(each["action"] for each in offers(main_panel(table)) if each.get("tone") == "main"))
    assert [str(step) for step in table.game.history] == ["move 2", "leave", "fill", "end"]


def test_a_place_shows_its_yield_after_the_wheelbarrows_limit():
    assert target(position(fabric=1), 2)["gains"] == [["good-fabric", "+1"]]
    assert target(position(fabric=2), 2)["gains"] == [["", "no gain"]]


def test_a_place_shows_the_assistant_that_is_left_or_picked_up():
    assert target(position(), 2)["costs"] == [["assistant-0", "−1"]]
    waiting = target(position(assistants=[2]), 2)
    assert (waiting["gains"][0], waiting["action"]) == (["assistant-0", "+1"], "move 2")


def test_a_place_shows_the_toll_and_to_whom():
    shown = target(position(lira=4, rivals=[{"merchant": 2}], neutrals=[2]), 2)
    assert ["lira", "−4"] in shown["costs"]
    assert "Toll: 4 lira to Random bot and the neutral merchant." in shown["notes"]


def test_the_yield_is_judged_after_the_toll():
    state = position(merchant=1, lira=16, rivals=[{"merchant": 16}])
    assert "A ruby costs 15 lira and Ayşe has 14 after the toll." in target(state, 16)["notes"]


def test_a_place_shows_who_is_met():
    shown = target(position(governor=2, smuggler=2, rivals=[{"family": 2}]), 2)
    assert [symbol for symbol, _ in shown["meets"]] == ["family-1", "governor", "smuggler"]


@pytest.mark.parametrize(
    "state", [position(assistants=[1, 3, 4, 5]), position(lira=1, rivals=[{"merchant": 2}])]
)
def test_a_move_that_would_end_the_turn_says_so(state):
    assert target(state, 2)["warning"] == "Turn ends"


def test_what_cannot_be_done_stays_with_its_reason():
    assert target(position(), 16) == {
        "reason": "The Gemstone Dealer is 3 steps away, and a merchant moves at most 2."
    }
    buy = offer(table_at(position(merchant=1, lira=12), "move 16, leave"), "Buy")
    assert buy == {"label": "Buy a ruby", "reason": "A ruby costs 15 lira and Ayşe has 12."}


def test_every_card_that_cannot_be_played_says_why():
    cards = ["family", "gem", "lira", "market", "post", "return", "sultan"]
    hand = view(table_at(position(cards=cards)))["game"]["hand"]["cards"]
    assert [held["card"] for held in hand if not held.get("reason")] == ["lira"]
    assert hand[0]["reason"] == "The family member is already at the Police Station."


@pytest.mark.parametrize(("tiles", "chance", "best"), [([], "41.7%", "call 7"), (["red"], "85.4%", "call 8")])
def test_bets_show_their_odds_with_the_red_tile_counted_in(tiles, chance, best):
    table = table_at(position(tiles=tiles), "move 9, leave")
    assert offer(table, "Call 8")["note"] == chance
    assert [each["action"] for each in offers(main_panel(table)) if each.get("tone") == "main"] == [best]


def test_a_sale_starts_at_its_maximum_and_shows_what_each_size_pays():
    sale = main_panel(table_at(position(fabric=2, spice=1), "move 11, leave"))["builder"]
    assert built(sale, [piece["chosen"] for piece in sale["pieces"]]) == "sell fabric spice"
    assert [result["chips"][0][1] for result in sale["results"][1:6]] == ["+2", "+5", "+9", "+14", "+20"]


def test_a_free_sale_starts_at_five_and_keeps_the_jewelry():
    table = table_at(position(cards=["market"], **RICH), "move 11, leave")
    sale = view(table)["game"]["panels"]["card.market"]["builder"]
    start = built(sale, [piece["chosen"] for piece in sale["pieces"]])
    assert len(start.split()) == 2 + 5
    assert "jewelry" not in start


def test_a_gathering_starts_with_everybody():
    gathering = main_panel(table_at(position(merchant=3, assistants=[2, 3]), "move 7"))["builder"]
    assert built(gathering, [piece["chosen"] for piece in gathering["pieces"]]) == "gather 2 3"


@pytest.mark.parametrize(
    ("facts", "actions", "label", "asks"),
    [
        ({}, "move 2, leave", "Skip", True),
        ({"fabric": 2}, "move 2, leave", "Skip", False),
        ({"merchant": 1, "lira": 20}, "move 16, leave", "Skip", False),
        ({"fabric": 2, "tiles": ["green"]}, "move 2, leave", "Skip", True),
        ({}, "move 2", "End", True),
        ({"cards": ["post"]}, "move 5, leave, collect", "End", True),
        ({}, "move 5, leave, collect", "End", False),
    ],
)
def test_leaving_a_free_gain_untaken_asks_first(facts, actions, label, asks):
    assert ("confirm" in offer(table_at(position(**facts), actions), label)) == asks


def test_skipping_ends_the_turn_too_unless_somebody_can_be_met():
    assert offer(table_at(position(), "move 2, leave"), "Skip")["action"] == "skip, end"
    assert offer(table_at(position(governor=2), "move 2, leave"), "Skip")["action"] == "skip"


def test_goods_and_prices_stand_with_the_costs():
    goods = [[f"good-{good}", "−1"] for good in ("fabric", "spice", "fruit", "jewelry", "any")]
    palace = target(position(merchant=8, **RICH), 13)
    assert (palace["costs"], palace["gains"]) == ([["assistant-0", "−1"], *goods], [["ruby", "+1"]])
    wainwright = target(position(merchant=16, lira=20, rules={"extension_price": 12}), 1)
    assert (wainwright["costs"][1], wainwright["gains"]) == (["lira", "−12"], [["extension", "+1"]])


def test_two_tiles_are_alternatives():
    assert target(position(fabric=2, spice=2), 14)["options"] == [
        {"costs": [["good-fabric", "−1"]], "gains": [["tile-red", "+1"]]},
        {"costs": [["good-spice", "−1"]], "gains": [["tile-green", "+1"]]},
    ]


def test_a_second_purchase_is_the_main_button_and_a_catch_asks_first():
    state = position(cards=["gem"], merchant=9, lira=40, rubies=4, rivals=[{"family": 16}])
    again, *catches, _ = offers(main_panel(table_at(state, "move 16, leave, buy")))
    assert (again["action"], again["tone"]) == ("card gem", "main")
    assert ["another ruby" in each["confirm"] for each in catches] == [True, True]


def test_a_market_that_only_a_card_opens_says_so():
    panel = main_panel(
        table_at(position(cards=["market"], jewelry=2, small_market=[DEMAND]), "move 11, leave")
    )
    assert panel["ask"] == "To act at the Small Market, you need your Free Sale card."
    assert [each["opens"] for each in offers(panel) if each.get("tone") == "main"] == ["card.market"]


def test_a_lost_bet_puts_the_meetings_in_doubt_under_the_guides_rules():
    for rules, doubt in (("standard", ""), ("guide", "?")):
        assert target(position(merchant=3, governor=9, smuggler=2, rules=rules), 9)["meets"] == [
            ["governor", doubt]
        ]


def test_the_final_cashing_is_no_part_of_a_bets_payout():
    last = {"merchant": 9, "tiles": ["red"], "cards": ["lira"]}
    turn = {"phase": "red_tile", "then": ["encounters"], "call": 12, "dice": [1, 2]}
    state = position(rubies=6, current=1, rules="guide", rivals=[last], turn=turn)
    keep = offer(table_at(state, players=["Ayşe", "Kenji"], study=True), "Keep")
    assert (keep["chips"][2:], keep["note"]) == ([["lira", "+2"]], "The bet is lost, and your turn ends.")


@pytest.mark.parametrize(
    ("roll", "unasked"), [("3 5", ["keep", "four"]), ("1 4", ["four"]), ("1 2", ["reroll"])]
)
def test_a_use_of_the_red_tile_that_another_beats_asks_first(roll, unasked):
    table = table_at(position(tiles=["red"]), f"move 9, leave, call 8, roll {roll}", dice="manual")
    assert [each["action"] for each in offers(main_panel(table)) if "confirm" not in each] == unasked


def test_a_delivery_that_rules_out_a_second_asks_first():
    state = position(merchant=8, cards=["sultan"], capacity=4, fabric=4, spice=2, fruit=2, jewelry=3)
    choices = offers(main_panel(table_at(state, "move 13, leave")))
    assert [each["action"] for each in choices if "confirm" not in each][:-1] == ["deliver fabric"]


def test_at_the_governor_no_card_in_hand_can_be_played_and_a_needless_discard_asks_first():
    table = table_at(position(cards=["lira"], governor=2), "move 2, leave, fill, governor")
    assert all(held["reason"] for held in view(table)["game"]["hand"]["cards"])
    assert "gives nothing" in offer(table, "Discard 5 Lira")["confirm"]
