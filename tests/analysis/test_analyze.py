"""`analyze`: what it tells of a position is what the judge and the engine say."""

import re
from base64 import b64decode
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from istanbul_widget import Game, analyze, bots, load
from istanbul_widget.analysis.findings import findings_of
from istanbul_widget.analysis.routes import percent
from istanbul_widget.engine.notation import parse
from istanbul_widget.locales import say
from tests.support import at, close_finish, position

ONE_RUBY_SHORT = position(merchant=9, lira=15, rubies=5, family=2, rivals=[{"rubies": 5, "lira": 14}])


@cache
def states():
    """Positions before the move in games of two and of four, and at each other kind of step."""
    found = []
    for players in (2, 4):
        game = Game(["bot:easy"] * players, seed=players)
        game.play_bots()
        line = [node.state for node in game.tree.line]
        found += [state for state in line if state.phase == "move"][:: 8 * players]
        found += (
            {state.phase: state for state in line if state.phase != "move"}.values() if players == 2 else ()
        )
    return found


@pytest.fixture(scope="module")
def analyses():
    return [(state, analyze(state, budget=0)) for state in states()]


def test_the_first_turn_is_the_judges_best_and_every_value_is_its_own(analyses):
    for state, analysis in analyses:
        assert analysis.chances.sum() == pytest.approx(1)
        if state.is_chance or state.is_over:
            assert (len(analysis.turns), len(analysis.places)) == (0, 0)
            continue
        turns, ranked = analysis.turns, {str(turn): turn.value for turn in bots.rank_turns(state, 0)}
        assert turns["turn"][0] == next(iter(ranked))
        assert list(turns["value"]) == [ranked[turn] for turn in turns["turn"]]
        assert list(turns["loss"]) == list(turns["value"].max() - turns["value"])
        assert analysis.chances[state.current] == pytest.approx(turns["value"][0])


def test_before_the_move_no_two_turns_go_the_same_way_for_the_same_prize(analyses):
    before_a_move = [(state, analysis) for state, analysis in analyses if state.phase == "move"]
    assert len(before_a_move) > 4
    for state, analysis in before_a_move:
        afterwards = [state.apply(turn).players[state.current] for turn in analysis.turns["turn"]]
        gists = zip(afterwards, analysis.turns["place"], strict=True)
        assert len({(me.merchant, place, me.rubies, me.tiles) for me, place in gists}) == len(afterwards) == 5


def test_each_place_that_can_be_reached_has_the_value_of_its_best_turn(analyses):
    for state, analysis in analyses:
        if state.phase == "move":
            best = {}
            for turn in bots.rank_turns(state, 0):
                best.setdefault(state.apply(str(turn)).players[state.current].merchant, turn.value)
            assert analysis.places.to_dict() == best
            assert set(best) >= {each.place for each in state.legal_actions() if each.word == "move"}


def test_within_a_turn_the_alternatives_are_those_of_the_step():
    calls = analyze(at(9, cards=["lira"]), budget=0).turns["turn"]
    assert len({re.search(r"call \d+", turn)[0] for turn in calls}) == 5


def test_the_words_name_the_place_and_the_later_turns_begin_where_the_turn_ends(analyses):
    for state, analysis in analyses:
        for row in analysis.turns.itertuples() if state.phase == "move" else ():
            assert say("en", f"names.place.{row.place}") in row.text or "stay" in row.turn
        for candidate in analysis._findings.best:
            ends = [plan.end for plan in (candidate.plan, *candidate.later)]
            assert [plan.start.players for plan in candidate.later] == [end.players for end in ends[:-1]]
            assert len(candidate.later) == 3 or ends[-1].is_last_round


def test_a_later_ruby_is_told():
    state = position(merchant=12, lira=11, rubies=5, cards=["lira"], family=2, rivals=[{"rubies": 4}])
    assert "Gemstone Dealer (ruby)" in analyze(state, budget=0).turns["then"][0]


def test_a_rivals_hidden_cards_change_nothing():
    one, other = (analyze(position(rivals=[{"cards": [card]}]), budget=300) for card in ("gem", "lira"))
    assert one._repr_html_() == other._repr_html_()
    assert one.turns.equals(other.turns)


def test_it_draws_itself_in_both_languages_with_names_as_text():
    game = Game(["<b>Ayşe</b>", "Kenji"], start=ONE_RUBY_SHORT)
    for lang in ("en", "ja"):
        analysis = analyze(game, lang=lang, budget=0, count=2)
        html = analysis._repr_html_()
        assert analysis.turns["place"][0] == 16
        assert all(text in html for text in analysis.turns["text"])
        assert say(lang, "ui.analysis.knowledge", name="&lt;b&gt;Ayşe&lt;/b&gt;") in html
        assert "<b>Ayşe" not in html
        assert b64decode(re.search(r'base64,([^"]+)', html)[1]).decode() == analysis.picture().svg
    assert "move 16, leave, buy" in repr(analysis)


def test_a_saved_game_that_is_over_has_its_result_and_no_turns(tmp_path):
    close_finish().save(tmp_path / "game.json")
    analysis = analyze(tmp_path / "game.json")
    assert (list(analysis.chances), analysis.turns.shape) == ([0, 1], (0, 6))
    assert "100%" in analysis._repr_html_()


def test_the_last_steps_at_a_real_table_have_chances_though_cards_are_still_to_be_shown():
    game = load(Path(__file__).parents[1] / "record" / "version-2-real-table.json")
    states = [step.state for step in game.history if step.state.phase == "show"]
    assert [analyze(state).chances.sum() for state in states] == pytest.approx([1, 1])


def test_the_turn_that_was_played_is_listed_however_bad_and_stands_for_its_equals():
    def listed(state, played):
        (findings,) = filter(None, findings_of(state, [0], 2, tuple(parse(played))))
        return [str(each.turn) for each in findings.candidates]

    assert listed(ONE_RUBY_SHORT, "move 3, end")[2:] == ["move 3, end"]
    state = position(merchant=9, lira=10, rubies=5, cards=["lira"], rivals=[{"rubies": 5}])
    for order in ("card lira, move 16, leave, buy, end", "move 16, leave, card lira, buy, end"):
        assert [turn for turn in listed(state, order) if "buy" in turn] == [order]


def test_only_what_is_certain_reads_as_certain():
    assert [percent(each) for each in (0, 0.004, 0.5, 0.996, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


@pytest.mark.parametrize(
    "arguments", [{"state": 3}, {"state": {}}, {"lang": "fr"}, {"budget": -1}, {"count": 0}, {"count": "5"}]
)
def test_a_bad_argument_is_named(arguments):
    with pytest.raises(ValueError, match=f"^{next(iter(arguments))}: "):
        analyze(**{"state": ONE_RUBY_SHORT, **arguments})


def test_the_turn_that_was_played_is_listed_where_its_chance_puts_it():
    (found,) = filter(None, findings_of(position(merchant=9, lira=15), [0], 3))
    first, second, third = found.best
    assert first.turn.value > second.turn.value > third.turn.value
    assert replace(found, best=(first, third), played=second).candidates == found.best
    assert replace(found, best=(first, second), played=third).candidates == found.best
