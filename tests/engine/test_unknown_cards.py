"""Cards that were not seen at a real table: drawn unknown, named when played, and shown to break a tie."""

import json
import pickle
from itertools import combinations_with_replacement, product
from pathlib import Path

import pytest
from msgspec.structs import replace

from istanbul_widget import Game, IllegalAction, State, bots, load
from istanbul_widget.engine.actions import KINDS
from istanbul_widget.engine.actions.base import every
from istanbul_widget.engine.hands import as_known, concealed, with_hindsight
from istanbul_widget.engine.notation import parse
from istanbul_widget.engine.refusals import AllCopiesSeen, CardNotHeld, NothingToShow
from istanbul_widget.engine.scoring import ranks
from istanbul_widget.record import dumps, loads
from tests.real_table import as_noted
from tests.support import at, finished_game, legal, position, refusal

WITH_A_CARD = [action for kind in KINDS.values() if kind.needs_card for action in every(kind)]
WITH_A_CARD += every(KINDS["discard"])


@pytest.fixture(scope="module", params=[2, 3, 5])
def twins(request):
    game = finished_game(request.param, seed=request.param)
    return game, as_noted(game)


def test_an_unknown_draw_is_accepted_but_never_listed():
    state = at(6).apply("take deck")
    drawn = state.apply("draw unknown")
    assert (drawn.players[0].cards, drawn.deck_size) == (("unknown",), 25)
    assert "unknown" not in f"{state.chance_outcomes()} {state.legal_actions()}"
    assert drawn.apply("take deck").chance_outcomes() == state.chance_outcomes()


def test_a_game_that_rolls_its_own_dice_draws_no_unknown_card():
    with pytest.raises(IllegalAction, match="rolls its own dice"):
        Game(start=at(6)).apply("take deck, draw unknown")


def test_a_card_is_named_only_while_a_copy_is_unseen():
    state = position(cards=["unknown"], discard=["stay"], rivals=[{"cards": ["stay"]}], real_table=True)
    assert refusal(state, "card stay") == AllCopiesSeen("stay")
    assert state.apply("card lira") == position(
        lira=7, discard=["stay", "lira"], rivals=[{"cards": ["stay"]}]
    )
    assert refusal(state, "card lira, card lira") == CardNotHeld("lira")


def test_a_known_copy_is_played_before_an_unknown_one():
    state = position(cards=["lira", "unknown"], real_table=True)
    assert state.apply("card lira").players[0].cards == ("unknown",)


def test_a_noted_game_differs_only_in_the_hands_and_no_state_is_rewritten(twins):
    game, noted = twins
    assert any(
        step.action.card_given_up not in (None, *step.before.players[step.seat].cards)
        for step in noted.history
    )
    for real, step in zip(game.history[:-1], noted.history, strict=False):
        assert concealed(step.state, [0]).to_dict() == concealed(real.state, [0]).to_dict()
        assert step.before.apply(step.action) == step.state == State.from_dict(step.state.to_dict())
    assert ranks(noted.state) == ranks(game.state)


def test_what_is_listed_is_what_is_accepted(twins):
    for step in twins[1].history[::7]:
        state = step.before
        listed = [action for action in state.legal_actions() if action.card_given_up]
        assert sorted(map(str, listed)) == sorted(
            str(each) for each in WITH_A_CARD if not state.refusal(each)
        )
        for action in listed:
            State.from_dict(state.apply(action).to_dict())


def test_a_judge_counts_on_no_unknown_card_but_those_that_were_played(twins):
    for step in (step for step in twins[1].history if not step.is_chance):
        known = as_known(step.before)
        assert known.legal_actions()
        assert {each.needs_card for each in known.legal_actions()} <= {
            None,
            *step.before.players[step.seat].cards,
        }
        assert (
            step.action in concealed(with_hindsight(step.before, [step.action]), [step.seat]).legal_actions()
        )


def test_such_a_game_is_saved_in_version_2(twins):
    game, noted = twins
    for each in (noted, noted.branch(0)):
        assert json.loads(dumps(each))["version"] == 2
        for copy in (loads(dumps(each)), pickle.loads(pickle.dumps(each))):
            assert (copy.at(0), copy.history) == (each.at(0), each.history)
    assert json.loads(dumps(as_noted(game, range(5))))["version"] == 1


def test_a_stored_game_with_unknown_cards_keeps_opening():
    game = load(Path(__file__).parents[1] / "record" / "version-2-real-table.json")
    assert [str(step) for step in game.history[-2:]] == ["show 1 far", "show 2 market"]
    assert (game.at(0).players[1].cards, game.state.winners) == (("unknown",), (1,))


def last_turn(first, second, **table):
    """The second of two players, who are level on rubies unless told otherwise, is about to end the game."""
    players = [{"rubies": 6} | first, {"rubies": 6} | second]
    return State.from_dict({"players": players, "current": 1, "turn": {"phase": "encounters"}, **table})


FULL = dict.fromkeys(("fabric", "spice", "fruit", "jewelry"), 2)


@pytest.mark.parametrize("discard", [[], ["lira"] * 3, ["lira"] * 4, ["lira", "good"] * 4])
def test_leftover_cards_are_asked_for_exactly_where_they_could_change_the_ranking(discard):
    for lead, mine, theirs, goods in product((0, 4, 5, 6, 11), (0, 1), (1, 2), ({}, {"fruit": 1}, FULL)):

        def ended(one, other, lead=lead, goods=goods, **table):
            first, second = {"lira": lead, "goods": goods, "cards": one}, {"lira": 0, "cards": other}
            return last_turn(first, second, discard=discard, **table).apply("end")

        hands = (combinations_with_replacement(("lira", "good", "far"), size) for size in (mine, theirs))
        possible = [
            pair
            for pair in product(*hands)
            if all([*pair[0], *pair[1], *discard].count(card) <= 4 for card in ("lira", "good"))
        ]
        state = ended(["unknown"] * mine, ["unknown"] * theirs, real_table=True)
        assert state.is_over == (len({ranks(ended(*pair)) for pair in possible}) == 1)
        for one, other in possible if not state.is_over else ():
            shown = [f"show {seat} {card}" for seat, hand in ((1, other), (0, one)) for card in hand]
            assert state.apply(shown) == ended(one, other)


def test_showing_is_a_step_of_chance_for_those_who_are_level():
    state = last_turn({"lira": 5}, {"cards": ["unknown"]}, discard=["gem"] * 2, real_table=True).apply("end")
    assert (state.is_chance, state.is_over, state.winners) == (True, False, ())
    assert dict(state.chance_outcomes())[parse("show 1 lira")[0]] == pytest.approx(4 / 24)
    assert (refusal(state, "show 0 lira"), refusal(state, "show 1 gem")) == (
        NothingToShow(),
        AllCopiesSeen("gem"),
    )
    assert (state.apply("show 1 lira").winners, state.apply("show 1 far").winners) == ((1,), (0,))
    assert State.from_dict(state.to_dict()) == state
    assert state.seen_by(0).is_over


def test_no_card_is_asked_for_without_a_tie_or_in_a_concealed_state():
    unknown = {"cards": ["unknown"]}
    assert last_turn({"rubies": 5}, unknown, real_table=True).apply("end").is_over
    assert last_turn({"lira": 5}, unknown).apply("end").is_over


def test_a_bot_plays_no_card_that_it_made_up():
    start = at(6, cards=["unknown"] * 3, rivals=[{"cards": ["unknown"]}])
    for level in ("random", "easy", "expert"):
        game = Game([f"bot:{level}", "Ken"], start=replace(start, phase="move"), dice="manual", seed=1)
        game.play_bots()
        assert game.history
        assert not any(step.action.needs_card for step in game.history)
        game = Game([f"bot:{level}", "Ken"], start=start, dice="manual", seed=1)
        game.apply("take deck, draw unknown, take deck, draw unknown")
        assert len(legal(game.state, "discard")) == 10
        game.play_bots()
        assert game.history[4].action.word == "discard"


def test_a_turn_that_names_a_card_can_be_ranked_and_played_out():
    rival = {"rubies": 5, "lira": 9}
    state = at(16, rubies=5, lira=10, cards=["unknown"], rivals=[rival], real_table=True)
    assert not any(each.needs_card for turn in bots.rank_turns(state, 0) for each in turn.actions)
    assert list(bots.rollout(state, ["card lira, buy, end"], games=2, progress=False).win_rate) == [1]
    assert bots.evaluate(state) == bots.evaluate(as_known(state))
    assert str(bots.rank_turns(state, 0, ["card lira, buy, end"])[0]) == "card lira, buy, end"
