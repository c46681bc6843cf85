"""The actions of the sixteen places."""

import pytest

from istanbul_widget.engine import refusals as why
from istanbul_widget.engine.goods import Goods
from tests.support import after, all_cards_but, at, legal, me, position, refusal

FULL = {"capacity": 5, "fabric": 5, "spice": 5, "fruit": 5, "jewelry": 5}

# 1: Wainwright


def test_an_extension_costs_seven_lira():
    player = me(at(1, lira=8), "extend")
    assert (player.capacity, player.lira, player.rubies) == (3, 1, 0)
    assert refusal(at(1, lira=6), "extend") == why.NotEnoughLira("extension", need=7, have=6)


def test_third_extension_earns_a_ruby():
    state = position(merchant=11, lira=7, capacity=4)
    assert after(state, "move 1, leave, extend").players[0].rubies == 1


def test_there_is_no_fourth_extension():
    assert refusal(at(1, lira=7, capacity=5), "extend") == why.WheelbarrowComplete()


# 2-4: the warehouses


@pytest.mark.parametrize(("place", "goods"), [(2, (3, 1, 0, 0)), (3, (0, 3, 0, 0)), (4, (0, 1, 3, 0))])
def test_a_warehouse_fills_the_wheelbarrow_with_its_good(place, goods):
    assert me(at(place, capacity=3, spice=1), "fill").goods == goods


@pytest.mark.parametrize(("place", "action"), [(2, "fill"), (5, "collect"), (8, "good spice")])
def test_a_full_wheelbarrow_never_forbids_a_places_action(place, action):
    assert me(at(place, **FULL), action).goods == (5, 5, 5, 5)


# 5: Post Office


@pytest.mark.parametrize(
    ("post", "goods", "lira", "then"),
    [
        (0, Goods(spice=1, fruit=1), 2, 1),
        (1, Goods(fabric=1, fruit=1), 2, 2),
        (2, Goods(fabric=1, fruit=1), 3, 3),
        (3, Goods(fabric=1, jewelry=1), 3, 4),
        (4, Goods(fabric=1, jewelry=1), 4, 0),
    ],
)
def test_the_post_office_goes_through_five_states(post, goods, lira, then):
    state = after(at(5, post=post, lira=0), "collect")
    assert (me(state).goods, me(state).lira, state.post) == (goods, lira, then)


# 6: Caravansary


def test_two_cards_are_taken_and_any_one_is_discarded():
    state = after(at(6, cards=["stay"], discard=["post", "gem"]), "take discard, take deck, draw far")
    assert legal(state) == {"discard far", "discard gem", "discard stay"}
    state = after(state, "discard stay")
    assert (me(state).cards, state.discard, legal(state)) == (("far", "gem"), ("post", "stay"), {"end"})


def test_the_second_card_must_be_taken_and_no_free_action_comes_between():
    assert legal(after(at(6, discard=["far"]), "take deck, draw lira")) == {"take deck", "take discard"}


def test_only_a_card_in_hand_can_be_discarded():
    state = after(at(6, discard=["far", "far"]), "take discard, take discard")
    assert refusal(state, "discard gem") == why.CardNotHeld("gem")


def test_without_discards_only_the_deck_is_open():
    assert refusal(at(6), "take discard") == why.NoDiscards()


def test_if_only_one_card_is_left_only_one_is_taken():
    state = at(6, discard=["gem"], rivals=[{"cards": all_cards_but("gem")}])
    assert (
        legal(after(state, "take discard")) == legal(after(state, "take deck, draw gem")) == {"discard gem"}
    )


def test_the_last_two_cards_are_both_taken():
    state = at(6, discard=["gem"], rivals=[{"cards": all_cards_but("gem", "far")}])
    assert legal(after(state, "take discard")) == {"take deck"}


# 7: Fountain


def test_any_of_the_assistants_are_gathered_but_at_least_one():
    state = at(7, assistants=[2, 11])
    assert legal(state) == {"gather 2", "gather 11", "gather 2 11", "skip"}
    assert me(state, "gather 11").assistants == (2,)
    assert refusal(state, "gather") == why.NobodyToGather()
    assert refusal(state, "gather 2 5") == why.NoAssistantThere(5)


# 8: Black Market


@pytest.mark.parametrize(
    ("roll", "jewelry"), [("1 5", 0), ("3 4", 1), ("4 4", 1), ("4 5", 2), ("4 6", 2), ("5 6", 3), ("6 6", 3)]
)
def test_the_roll_gives_jewelry_beside_one_good(roll, jewelry):
    player = me(at(8, capacity=3), f"good spice, roll {roll}")
    assert (player.goods, player.lira) == ((0, 1, 0, jewelry), 2)


def test_the_good_may_be_chosen_after_the_roll():
    state = after(at(8), "gamble, roll 6 6")
    assert legal(state) == {"good fabric", "good spice", "good fruit"}
    assert after(state, "good fruit") == after(at(8), "good fruit, roll 6 6")


def test_jewelry_cannot_be_chosen():
    assert refusal(at(8), "good jewelry") == why.NotAtBlackMarket("jewelry")


# 9: Tea House


def test_a_call_is_from_three_to_twelve():
    assert legal(at(9), "call") == {f"call {number}" for number in range(3, 13)}


@pytest.mark.parametrize(("roll", "lira"), [("3 4", 2), ("4 4", 8), ("6 6", 8)])
def test_at_least_the_call_wins_it_and_less_wins_two(roll, lira):
    state = after(at(9, lira=0), f"call 8, roll {roll}")
    assert (me(state).lira, me(state).goods.total, state.current) == (lira, 0, 0)


def test_the_option_lost_bet_ends_turn():
    state = at(9, lira=0, rules={"lost_bet_ends_turn": True}, rivals=[{"family": 9}])
    lost, won = after(state, "call 8, roll 3 4"), after(state, "call 8, roll 4 4")
    assert (lost.current, me(lost).lira, lost.players[1].family) == (1, 2, 9)
    assert won.current == 0


# 10, 11: the markets

LARGE = ["fabric", "spice", "fruit", "jewelry", "jewelry"]
SMALL = ["fabric", "spice", "spice", "fruit", "jewelry"]


@pytest.mark.parametrize(
    ("place", "tile", "pay"), [(10, LARGE, [3, 7, 12, 18, 25]), (11, SMALL, [2, 5, 9, 14, 20])]
)
def test_a_market_pays_by_the_number_of_goods(place, tile, pay):
    sold = [me(at(place, lira=0, **FULL), f"sell {' '.join(tile[:count])}") for count in range(1, 6)]
    assert [player.lira for player in sold] == pay
    assert [player.goods.total for player in sold] == [19, 18, 17, 16, 15]


def test_only_goods_that_are_held_and_in_demand_are_sold():
    state = at(11, fabric=2, spice=1)
    assert legal(state, "sell") == {"sell fabric", "sell spice", "sell fabric spice"}
    assert refusal(state, "sell fabric fabric") == why.NotInDemand(Goods(fabric=1))
    assert refusal(state, "sell spice spice") == why.NotEnoughGoods(Goods(spice=1))
    assert refusal(state, "sell") == why.SaleSize(5)
    assert refusal(at(11), "sell") == why.NothingToSell()


def test_a_sale_uncovers_one_of_the_tiles_not_yet_seen():
    state = after(at(11, fabric=1), "sell fabric")
    assert [odds for _, odds in state.chance_outcomes()] == [0.25] * 4
    assert refusal(state, f"reveal {' '.join(SMALL)}") == why.NotAnUnseenTile()
    assert refusal(state, f"reveal {' '.join(LARGE)}") == why.NotAnUnseenTile()
    state = after(state, "reveal fabric spice spice spice fruit")
    assert state.small_market == ((1, 3, 1, 0), (1, 2, 1, 1))
    assert len(state.large_market) == 1


def test_once_all_five_tiles_have_been_seen_they_come_round_in_order():
    tiles = [Goods(1, 1, 1, 2), Goods(2, 0, 1, 2), Goods(1, 1, 0, 3), Goods(2, 1, 0, 2), Goods(1, 0, 1, 3)]
    state = after(at(10, fabric=1, large_market=[tile.names() for tile in tiles]), "sell fabric")
    assert state.large_market == (*tiles[1:], tiles[0])
    assert legal(state) == {"end"}


# 12: Police Station


def test_the_family_member_takes_the_action_of_any_other_place():
    assert legal(at(12), "send") == {f"send {place}" for place in range(1, 17) if place != 12}
    assert refusal(at(12), "send 12") == why.AlreadyThere(12)
    player = me(at(12, lira=15), "send 16, buy")
    assert (player.merchant, player.family, player.rubies, player.stack) == (12, 16, 1, 4)


def test_the_family_member_pays_no_toll_and_meets_nobody():
    state = after(at(12, governor=2, smuggler=2, rivals=[{"merchant": 2, "family": 2}]), "send 2")
    assert legal(state) == {"fill", "skip"}
    assert legal(after(state, "fill")) == {"end"}


def test_the_merchants_own_encounters_follow():
    assert legal(after(at(12, governor=12), "send 2, skip")) == {"governor", "end"}


def test_a_family_member_who_is_away_cannot_be_sent():
    assert refusal(at(12, family=3), "send 2") == why.FamilyAway(3)


# 13: Sultan's Palace


@pytest.mark.parametrize(
    ("size", "notation", "paid"),
    [
        (4, "deliver", (1, 1, 1, 1)),
        (5, "deliver fruit", (1, 1, 2, 1)),
        (6, "deliver fruit", (1, 1, 2, 2)),
        (7, "deliver fruit", (2, 1, 2, 2)),
        (8, "deliver fruit", (2, 2, 2, 2)),
        (9, "deliver fruit", (2, 2, 3, 2)),
        (10, "deliver spice fruit", (2, 3, 3, 2)),
    ],
)
def test_each_delivery_earns_a_ruby_and_makes_the_next_one_longer(size, notation, paid):
    state = after(at(13, sultan=size, rivals=[{}] * 3, **FULL), notation)
    assert tuple(5 - left for left in me(state).goods) == paid
    assert (me(state).rubies, state.sultan) == (1, size + 1)


def test_a_delivery_names_exactly_the_goods_given_for_any():
    state = at(13, fabric=1, spice=2, fruit=1, jewelry=1)
    assert legal(state) == {"deliver spice", "skip"}
    assert refusal(state, "deliver") == why.WrongNumberOfAny(1)
    assert refusal(state, "deliver fruit") == why.NotEnoughGoods(Goods(fruit=1))


def test_a_delivery_needs_every_good_that_is_named():
    assert refusal(at(13, fabric=2, spice=2), "deliver spice") == why.NotEnoughGoods(
        Goods(fruit=1, jewelry=1)
    )


def test_the_sultan_runs_out_of_rubies():
    assert refusal(at(13, sultan=11, **FULL), "deliver fruit fruit") == why.SoldOut()


# 14, 15: the mosques


@pytest.mark.parametrize(
    ("place", "color", "good"),
    [(14, "red", "fabric"), (14, "green", "spice"), (15, "yellow", "fruit"), (15, "blue", "jewelry")],
)
def test_a_tile_asks_to_see_its_price_and_takes_one_good(place, color, good):
    player = me(at(place, **{good: 2}), f"tile {color}")
    assert (player.tiles, player.goods.of(good), player.rubies) == ((color,), 1, 0)
    assert refusal(at(place, **{good: 1}), f"tile {color}") == why.TileTooDear(good, need=2, have=1)


@pytest.mark.parametrize(
    ("players", "prices"),
    [(2, [2, 4, None]), (3, [2, 3, 4, None]), (4, [2, 3, 4, 5]), (5, [2, 3, 4, 5, None])],
)
def test_tiles_get_dearer_as_they_are_taken(players, prices):
    for taken, price in enumerate(prices):
        me_first, *rivals = [{"tiles": ["red"] * (seat < taken)} for seat in range(players)]
        assert position(**me_first, rivals=rivals).tile_price("red") == price


def test_a_fifth_player_finds_no_tile_left():
    assert refusal(at(14, rivals=[{"tiles": ["red"]}] * 4, **FULL), "tile red") == why.TilesGone("red")


def test_a_player_takes_one_tile_of_a_colour_and_only_at_its_mosque():
    state = at(14, tiles=["red"], **FULL)
    assert refusal(state, "tile red") == why.TileAlreadyHeld("red")
    assert refusal(state, "tile blue") == why.NotHere(14)


def test_both_tiles_of_a_mosque_earn_a_ruby():
    assert me(at(14, tiles=["red"], spice=2), "tile green").rubies == 1
    assert me(at(14, tiles=["blue"], spice=2), "tile green").rubies == 0


def test_the_option_mosque_price_takes_all_that_the_tile_shows():
    state = at(14, rules={"mosque_price": "all"}, rivals=[{"tiles": ["red"]}], **FULL)
    assert me(state, "tile red").goods.fabric == 1


# 16: Gemstone Dealer


def test_a_ruby_is_bought_and_the_price_rises():
    state = after(at(16, lira=15), "buy")
    assert (me(state).rubies, me(state).lira, state.gem) == (1, 0, 16)
    assert refusal(at(16, lira=14), "buy") == why.NotEnoughLira("ruby", need=15, have=14)


def test_the_last_ruby_costs_23():
    assert me(at(16, lira=30, gem=23), "buy").lira == 7
    assert refusal(at(16, lira=30, gem=24), "buy") == why.SoldOut()
