"""Chance as a step, and hands as the only secret."""

import pytest

from istanbul_widget import Game, State
from istanbul_widget.engine import refusals as why
from istanbul_widget.engine.hands import concealed, unseen_cards
from tests.support import after, all_cards_but, at, legal, me, position, refusal


def odds(state):
    return {str(outcome): probability for outcome, probability in state.chance_outcomes()}


def test_a_decision_has_no_outcomes():
    assert (position().is_chance, position().chance_outcomes()) == (False, [])


def test_a_roll_has_21_outcomes_and_doubles_are_half_as_likely():
    state = after(at(9), "call 7")
    assert odds(state) == {f"roll {a} {b}": (1 + (a < b)) / 36 for a in range(1, 7) for b in range(a, 7)}
    assert legal(state) == set(odds(state))
    assert [outcome.weight(state) / 36 for outcome in state.legal_actions()] == list(odds(state).values())


def test_the_deck_holds_26_cards():
    copies = dict.fromkeys(["family", "stay", "return", "market", "post", "sultan", "gem"], 2)
    copies |= dict.fromkeys(["lira", "good", "far"], 4)
    assert odds(after(at(6), "take deck")) == {f"draw {card}": count / 26 for card, count in copies.items()}


def test_the_deck_is_what_is_in_no_hand_and_not_discarded():
    state = at(
        6,
        cards=["gem"],
        discard=all_cards_but("gem", "gem", "far", "far", "post"),
        rivals=[{"cards": ["gem"]}],
    )
    state = after(state, "take deck")
    assert odds(state) == pytest.approx({"draw far": 2 / 3, "draw post": 1 / 3})
    assert refusal(state, "draw gem") == why.NotInDeck("gem")


def test_an_empty_deck_is_made_anew_from_the_discards_only_when_a_card_must_be_drawn():
    state = after(at(6, discard=all_cards_but("gem")), "take deck, draw gem")
    assert (state.deck_size, len(state.discard)) == (0, 25)
    state = after(state, "take deck")
    assert (state.deck_size, state.discard) == (25, ())


def test_a_card_from_the_discards_is_known_to_all_until_a_copy_leaves_the_hand():
    state = after(at(6, discard=["lira"]), "take discard, take deck, draw lira")
    assert (me(state).cards, me(state).known) == (("lira", "lira"), ("lira",))
    assert (me(state, "discard lira").cards, me(state, "discard lira").known) == (("lira",), ())


def dealt(*hidden):
    return position(
        cards=["far"], discard=["post"], rivals=[{"cards": ["gem", *hidden]}], known=[[], ["gem"]]
    )


def test_a_seat_sees_its_own_hand_the_discards_and_known_cards():
    assert unseen_cards(concealed(dealt("stay"), [0])) == all_cards_but("far", "post", "gem")
    assert unseen_cards(concealed(dealt("stay"), [1])) == all_cards_but("stay", "post", "gem")


def test_dealing_anew_does_not_depend_on_hidden_cards_and_keeps_what_is_seen():
    hands = set()
    for seed in range(20):
        state = dealt("stay", "lira").seen_by(0, seed=seed)
        assert state == dealt("good", "good").seen_by(0, seed=seed)
        hidden = list(state.players[1].cards)
        hidden.remove("gem")
        assert (len(hidden), state) == (2, dealt(*hidden))
        hands.add(tuple(hidden))
    assert len(hands) > 10


def test_dealing_anew_never_gives_a_rival_a_card_that_the_seat_holds():
    state = position(cards=all_cards_but("gem", "far"), rivals=[{"cards": ["gem"]}])
    assert {state.seen_by(0, seed=seed).players[1].cards for seed in range(20)} == {("gem",), ("far",)}


def test_a_concealed_state_is_a_position_that_can_be_written_drawn_and_played_on():
    state = concealed(dealt("stay", "lira"), [0])
    assert state.players[1].cards == ("gem", "unknown", "unknown")
    assert State.from_dict(state.to_dict()) == state
    assert "card-back" in state.picture().svg
    assert state.legal_actions() == dealt("stay", "lira").legal_actions()


def test_an_unknown_card_can_be_neither_played_nor_discarded():
    state = concealed(at(6, cards=["lira"], discard=["gem", "post"]), [])
    assert legal(state, "card") == set()
    assert legal(state.apply("take discard, take discard")) == {"discard gem", "discard post"}


def test_a_game_deals_the_unknown_cards_of_its_start_unless_it_follows_a_real_table():
    start = concealed(dealt("stay", "lira"), [0])
    assert concealed(Game(start=start, seed=1).state, [0]) == start != Game(start=start, seed=1).state
    assert Game(start=start, seed=1).state == Game(start=start, seed=1).state
    assert Game(start=start, dice="manual").state.players == start.players


def test_unknown_cards_count_towards_the_box():
    with pytest.raises(ValueError, match="27 are in hands and discard, but only 26 exist"):
        position(cards=["unknown"] * 26, discard=["gem"])


@pytest.mark.parametrize(("arguments", "field"), [((2,), "seat"), ((-1,), "seat"), ((0, "x"), "seed")])
def test_seen_by_names_a_bad_argument(arguments, field):
    with pytest.raises(ValueError, match=f"^{field}: "):
        position().seen_by(*arguments)
