"""Family members, the governor and the smuggler."""

import pytest

from istanbul_widget.engine import refusals as why
from istanbul_widget.engine.goods import Goods
from tests.support import after, all_cards_but, at, legal, me, refusal


def meeting(place=2, **facts):
    return at(place, "encounters", **facts)


def test_each_rivals_family_member_must_be_caught_before_the_end():
    state = meeting(rivals=[{"family": 2}, {"family": 3}, {"family": 2}])
    assert legal(state) == {"catch 1 lira", "catch 1 card", "catch 3 lira", "catch 3 card"}
    assert refusal(after(state, "catch 3 lira"), "end") == why.MustCatch()
    assert refusal(state, "catch 2 lira") == refusal(state, "catch 4 lira") == why.NobodyToCatch()
    state = after(state, "catch 3 lira, catch 1 card, draw far")
    assert [player.family for player in state.players] == [12, 12, 3, 12]
    assert (me(state).lira, me(state).cards, legal(state)) == (5, ("far",), {"end"})


def test_nobody_catches_their_own_family_member_or_one_at_the_police_station():
    assert legal(meeting(family=2)) == legal(meeting(12)) == {"end"}


def test_the_governor_gives_a_card_for_two_lira_and_is_moved_by_a_roll():
    state = after(meeting(governor=2), "governor, draw far, pay, roll 5 6")
    assert (me(state).cards, me(state).lira, state.governor, state.smuggler) == (("far",), 0, 11, 9)


def test_the_governor_takes_any_card_instead_even_the_one_he_gave():
    state = after(meeting(governor=2, lira=1, cards=["lira"]), "governor, draw far")
    assert legal(state) == {"discard far", "discard lira"}
    assert refusal(state, "pay") == why.NotEnoughLira("fee", need=2, have=1)
    assert after(state, "discard far, roll 1 2").discard == ("far",)


def test_the_smuggler_gives_a_good_for_two_lira_and_is_moved_by_a_roll():
    state = after(meeting(smuggler=2), "smuggler jewelry, pay, roll 5 6")
    assert (me(state).goods, me(state).lira, state.smuggler, state.governor) == ((0, 0, 0, 1), 0, 11, 8)


def test_the_smuggler_takes_any_good_instead_even_the_one_he_gave():
    state = after(meeting(smuggler=2, lira=0, spice=1), "smuggler fruit")
    assert legal(state) == {"give spice", "give fruit"}
    assert refusal(state, "give fabric") == why.NotEnoughGoods(Goods(fabric=1))
    assert me(state, "give spice").goods == (0, 0, 1, 0)


def test_the_smugglers_good_needs_room():
    assert refusal(meeting(smuggler=2, fruit=2), "smuggler fruit") == why.NoRoom("fruit")


@pytest.mark.parametrize(("who", "action"), [("governor", "governor"), ("smuggler", "smuggler fruit")])
def test_each_is_met_only_where_he_stands(who, action):
    assert refusal(meeting(), action) == why.NotMet(who)


def test_each_is_used_once_a_turn_even_if_he_stays():
    state = meeting(governor=2, smuggler=2, lira=9)
    state = after(state, "smuggler fruit, pay, roll 1 1, governor, draw far, pay, roll 1 1")
    assert refusal(state, "governor") == why.UsedThisTurn("governor")
    assert refusal(state, "smuggler fruit") == why.UsedThisTurn("smuggler")
    assert "governor" in legal(after(state, "end, move 2, leave, pay, skip"))


def test_encounters_come_in_any_order():
    state = meeting(governor=2, smuggler=2, lira=1, rivals=[{"family": 2}])
    catch, governor, smuggler = (
        "catch 1 lira",
        "governor, draw far, discard far, roll 1 2",
        "smuggler fruit, give fruit, roll 1 3",
    )
    assert after(state, f"{catch}, {governor}, {smuggler}") == after(
        state, f"{smuggler}, {governor}, {catch}"
    )


def test_when_players_hold_all_cards_no_choice_draws_one():
    rivals = [{"family": 6, "cards": all_cards_but()}]
    state = at(6, governor=6, rivals=rivals)
    assert legal(state) == {"skip"}
    assert legal(after(state, "skip")) == {"catch 1 lira"}
    assert refusal(state, "take deck") == refusal(state, "skip, governor") == why.NoCardsLeft()


def test_a_family_member_is_caught_also_when_all_of_them_stand_on_the_place():
    state = at(2, "encounters", family=2, rivals=[{"family": 2}])
    assert legal(state) == {"catch 1 lira", "catch 1 card"}
