"""The powers of the four mosque tiles, and the ten kinds of bonus card."""

import pytest

from istanbul_widget.engine import refusals as why
from istanbul_widget.engine.goods import Goods
from tests.support import after, all_cards_but, at, legal, me, position, refusal

PLENTY = {"capacity": 5, "fabric": 5, "spice": 5, "fruit": 5, "jewelry": 5, "lira": 60}

# Mosque tiles


def test_the_red_tile_keeps_a_roll_turns_the_lower_die_or_rolls_again():
    state = after(at(9, tiles=["red"], lira=0), "call 9, roll 3 5")
    assert legal(state) == {"keep", "four", "reroll"}
    assert [me(state, choice).lira for choice in ("keep", "four", "reroll, roll 6 6")] == [2, 9, 9]


def test_the_red_tile_works_once():
    assert legal(after(at(9, tiles=["red"], smuggler=2), "call 9, roll 1 1, reroll, roll 1 1")) == {"end"}


def test_a_die_is_turned_only_if_it_shows_less_than_four():
    assert refusal(at(9, tiles=["red"]), "call 9, roll 4 5, four") == why.NothingToTurn()


def test_the_red_tile_works_at_the_black_market_and_on_no_other_roll():
    assert me(at(8, tiles=["red"]), "gamble, roll 1 3, four, good spice").goods == (0, 1, 0, 1)
    assert legal(after(at(8, tiles=["red"]), "skip, governor, draw far, pay, roll 1 1")) == {"end"}


def test_the_green_tile_buys_one_extra_good_after_filling():
    state = after(at(2, tiles=["green"], lira=5), "fill")
    assert legal(state) == {"extra spice", "extra fruit", "extra jewelry", "end"}
    assert refusal(state, "extra fabric") == why.NoRoom("fabric")
    state = after(state, "extra jewelry")
    assert (me(state).goods, me(state).lira) == ((2, 0, 0, 1), 3)
    assert refusal(state, "extra spice") == why.NoFollowUp("extra")


def test_the_extra_good_needs_the_tile_the_fill_and_two_lira():
    assert refusal(at(2), "fill, extra spice") == why.TileNotHeld("green")
    assert refusal(at(2, tiles=["green"]), "skip, extra spice") == why.NoFollowUp("extra")
    assert refusal(at(2, tiles=["green"], lira=1), "fill, extra spice") == why.NotEnoughLira("fee", 2, 1)
    assert me(at(2, tiles=["green"], lira=2), "fill, extra spice").lira == 0


def test_the_yellow_tile_recalls_an_assistant_for_two_lira_once_a_turn():
    state = position(tiles=["yellow"], assistants=[1, 5], lira=4)
    assert refusal(state, "recall 2") == why.NoAssistantThere(2)
    state = after(state, "recall 5")
    assert (me(state).assistants, me(state).lira) == ((1,), 2)
    assert refusal(state, "recall 1") == why.UsedThisTurn("recall")
    assert me(state, "move 2, end, move 3, end, recall 1").lira == 0


def test_a_recall_needs_two_lira():
    state = position(tiles=["yellow"], assistants=[5], lira=1)
    assert refusal(state, "recall 5") == why.NotEnoughLira("fee", need=2, have=1)


def test_a_recall_can_refill_an_empty_stack_on_arrival():
    assert me(position(tiles=["yellow"], assistants=[1, 3, 4, 5]), "move 2, recall 5, leave").stack == 0


def test_the_blue_tile_brings_a_fifth_assistant_at_once():
    assert me(at(15, jewelry=2, assistants=[15]), "tile blue").stack == 4


# Cards that are free actions


def test_a_played_card_goes_on_top_of_the_discards():
    state = after(position(cards=["lira", "lira"], discard=["far"]), "card lira")
    assert (me(state).lira, me(state).cards, state.discard) == (7, ("lira",), ("far", "lira"))


def test_a_card_must_be_in_hand():
    assert refusal(position(cards=["far"]), "card lira") == why.CardNotHeld("lira")


def test_the_good_card_gives_one_good_that_there_is_room_for():
    state = position(cards=["good"], fabric=2)
    assert me(state, "card good jewelry").goods == (2, 0, 0, 1)
    assert refusal(state, "card good fabric") == why.NoRoom("fabric")


def test_the_family_card_sends_the_family_member_back_for_a_reward():
    state = position(cards=["family"], family=3)
    assert (me(state, "card family lira").family, me(state, "card family lira").lira) == (12, 5)
    assert me(state, "card family card, draw far").cards == ("far",)
    assert after(state, "card family card, draw far").phase == "move"
    assert refusal(position(cards=["family"]), "card family lira") == why.FamilyAtHome()


def test_the_family_card_draws_itself_if_no_other_card_is_left():
    state = position(cards=["family"], family=3, rivals=[{"cards": all_cards_but("family")}])
    assert legal(after(state, "card family card")) == {"draw family"}


FREE = {"cards": ["family", "good", "lira"], "family": 3, "tiles": ["yellow", "red"], "assistants": [1]}


@pytest.mark.parametrize("step", ["move", "assistant", "toll", "action", "encounters"])
def test_free_actions_are_open_at_each_of_the_five_steps(step):
    state = at(2, step, rivals=[{"merchant": 2}], **FREE)
    for action in ("card lira", "card good spice", "card family lira", "recall 1"):
        assert after(state, action).phase == step


@pytest.mark.parametrize(
    ("place", "begun"),
    [
        (6, "take deck, draw far"),
        (6, "take deck, draw far, take deck, draw far"),
        (8, "gamble, roll 1 1"),
        (8, "gamble, roll 1 1, keep"),
        (8, "skip, governor, draw far"),
        (9, "skip, smuggler fruit"),
        (12, "card family lira, send 2"),
    ],
)
def test_free_actions_are_closed_in_the_middle_of_an_action_or_an_encounter(place, begun):
    state = after(at(place, **FREE), begun)
    assert legal(state, "card") == legal(state, "recall") == set()


def test_a_card_may_be_played_in_the_turn_in_which_it_was_drawn():
    assert me(at(8), "skip, governor, draw lira, pay, roll 1 1, card lira").lira == 5


# Cards for the move


def test_the_far_card_moves_three_or_four_steps():
    state = position(merchant=15, cards=["far"])
    assert legal(state, "card") == {f"card far {place}" for place in (14, 7, 6, 13, 3, 11, 10)}
    assert refusal(state, "card far 9") == why.NotFarCardDistance(9, count=5)
    assert (me(state, "card far 3").merchant, legal(after(state, "card far 3"))) == (3, {"leave", "end"})


def test_the_stay_card_is_like_arriving():
    state = position(merchant=2, cards=["stay"], assistants=[2], rivals=[{"merchant": 2}])
    assert (me(state, "card stay").stack, legal(after(state, "card stay"))) == (4, {"pay", "end"})
    assert legal(after(position(merchant=2, cards=["stay"], assistants=[2]), "card stay")) == {"fill", "skip"}
    assert legal(after(position(merchant=2, cards=["stay"]), "card stay")) == {"leave", "end"}


def test_the_return_card_brings_an_assistant_back_before_the_move():
    state = position(cards=["return"], assistants=[1, 5])
    assert me(state, "card return 5, move 2").assistants == (1,)
    assert refusal(state, "card return 2") == why.NoAssistantThere(2)
    assert refusal(state, "move 2, card return 5") == why.NotNow("assistant")


# Cards for a place


def test_the_market_card_sells_any_goods_at_the_small_market():
    state = after(at(11, cards=["market"], **PLENTY), "card market" + " jewelry" * 5)
    assert (me(state).lira, me(state).goods.jewelry, state.discard, state.is_chance) == (
        80,
        0,
        ("market",),
        True,
    )


def test_the_market_card_sells_at_most_five_goods_and_only_at_the_small_market():
    assert refusal(at(11, cards=["market"], **PLENTY), "card market spice" + " fruit" * 5) == why.SaleSize(5)
    assert refusal(at(11, cards=["market"]), "card market spice") == why.NotEnoughGoods(Goods(spice=1))
    assert refusal(at(10, cards=["market"], **PLENTY), "card market spice") == why.NotHere(10)


def test_the_family_member_may_use_the_market_card():
    assert me(at(12, cards=["market"], lira=0, jewelry=2), "send 11, card market jewelry jewelry").lira == 5


def test_the_post_card_collects_again_and_so_does_a_second_copy():
    state = after(at(5, cards=["post", "post"], lira=0), "collect, card post, card post")
    assert (me(state).lira, me(state).goods, state.post) == (7, (2, 1, 2, 0), 3)


def test_the_sultan_card_delivers_again_at_the_new_cost():
    state = after(at(13, cards=["sultan"], **PLENTY), "deliver fruit, card sultan spice")
    assert (me(state).rubies, me(state).goods, state.sultan, me(state).cards) == (2, (3, 2, 2, 2), 7, ())


def test_the_gem_card_buys_again_at_the_new_price():
    state = after(at(16, cards=["gem"], lira=31), "buy, card gem")
    assert (me(state).rubies, me(state).lira, state.gem, me(state).cards) == (2, 0, 17, ())
    assert refusal(at(16, cards=["gem"], lira=30), "buy, card gem") == why.NotEnoughLira("ruby", 16, 15)


FOLLOW_UPS = [
    (2, "fill", "extra spice", "extra"),
    (5, "collect", "card post", "post"),
    (13, "deliver fruit", "card sultan fruit", "sultan"),
    (16, "buy", "card gem", "gem"),
]
READY = {**PLENTY, "spice": 4, "tiles": ["green"], "cards": ["gem", "lira", "post", "sultan"]}


@pytest.mark.parametrize(("place", "action", "follow_up", "name"), FOLLOW_UPS)
def test_a_follow_up_is_open_after_its_action_whoever_took_it(place, action, follow_up, name):
    assert follow_up in legal(after(at(place, **READY), f"{action}, card lira"))
    assert follow_up in legal(after(at(12, **READY), f"send {place}, {action}"))
    assert refusal(at(place, **READY), f"skip, {follow_up}") == why.NoFollowUp(name)


@pytest.mark.parametrize(("place", "action", "follow_up", "name"), FOLLOW_UPS)
@pytest.mark.parametrize(
    "encounter", ["catch 1 lira", "governor, draw far, pay, roll 1 2", "smuggler jewelry, pay, roll 1 2"]
)
def test_the_first_encounter_closes_a_follow_up(place, action, follow_up, name, encounter):
    state = at(place, **{**READY, "jewelry": 4}, governor=place, smuggler=place, rivals=[{"family": place}])
    assert refusal(after(state, f"{action}, {encounter}"), follow_up) == why.NoFollowUp(name)
