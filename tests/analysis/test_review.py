"""The review: grades, luck and key moments."""

import pytest
from matplotlib.axes import Axes
from pandas.testing import assert_frame_equal

from istanbul_widget import Game, review
from istanbul_widget.analysis import review_notes
from istanbul_widget.engine.rules import HOUSE_RULES, house_rules
from tests.support import at, close_finish, position


def quick(game, **options):
    return review(game, budget=400, progress=False, **options)


@pytest.fixture(scope="module")
def reviewed():
    return quick(close_finish())


def test_a_thrown_game_is_a_blunder_and_the_winners_turn_is_not_flagged(reviewed):
    turns = reviewed.turns
    assert turns[["round", "player", "grade", "flagged"]].values.tolist() == [
        [1, "<b>Ayşe", "blunder", True],
        [1, "Kenji", "best", False],
    ]
    assert turns.loss[0] > 0.8
    assert "buy" in turns.better[0]
    assert (turns.kind[0], turns.kind.isna()[1]) == ("ruby", True)
    assert turns.grade.dtype.ordered
    assert reviewed.seats.blunder.tolist() == [1, 0]


def test_the_chances_follow_every_step_and_end_with_the_winner(reviewed):
    chances = reviewed.chances
    assert len(chances) == len(close_finish().history) + 1
    assert chances.sum(axis=1).tolist() == pytest.approx([1] * len(chances))
    assert chances.iloc[-1].tolist() == [0, 1]


def test_a_key_moment_can_be_tried_again_and_shows_the_better_turn(reviewed):
    moment = reviewed.moments[0]
    assert (moment.seat, moment.step) == (0, 0)
    assert "Buy a ruby for 15 lira." in moment.advice
    again = moment.try_again()
    again.apply(moment.better)
    assert again.state.players[0].rubies == 6
    assert moment.show_better().svg != moment.try_again().picture().svg


def test_advice_goes_on_past_a_neutral_merchants_roll_and_better_stays_notation():
    rival = {"merchant": 11, "lira": 19, "rubies": 5, "family": 4}
    start = position(merchant=9, lira=30, rubies=5, family=4, neutrals=[14, 15, 16], rivals=[rival])
    game = Game(start=start, seed=1)
    game.apply("move 3, leave, fill, end")
    moment = quick(game).moments[0]
    assert moment.better == "move 16, leave, pay"
    assert moment.advice == "Go to the Gemstone Dealer. Pay the toll of 2 lira. Buy a ruby for 15 lira."
    assert moment.show_better().svg == moment.try_again().picture(highlight=[16], arrows=[(9, 16)]).svg


def test_the_better_turn_is_drawn_as_far_as_the_family_member_goes_after_a_roll():
    rival = {"merchant": 11, "lira": 19, "rubies": 5, "family": 4}
    start = position(merchant=4, lira=30, rubies=5, neutrals=[12, 14, 15], rivals=[rival])
    game = Game(start=start, seed=1)
    game.apply("move 8, end")
    moment = quick(game).moments[0]
    way = {"highlight": [16], "arrows": [(4, 12), (12, 16)]}
    assert moment.show_better().svg == moment.try_again().picture(**way).svg


@pytest.mark.parametrize(("roll", "luck"), [("roll 4 5", 26 / 36), ("roll 1 2", -10 / 36)])
def test_luck_is_summed_apart_and_does_not_change_the_grade(roll, luck):
    start = at(9, rubies=6, lira=0, rivals=[{"rubies": 6, "lira": 8}]).to_dict()
    start |= {"players": start["players"][::-1], "current": 1, "governor": 2, "smuggler": 2}
    game = Game(start=start, dice="manual")
    game.apply(f"call 9, {roll}, end")
    (turn,) = quick(game).turns.itertuples()
    assert (turn.grade, turn.luck) == ("best", pytest.approx(luck))


def test_the_better_turn_is_one_that_the_player_could_have_found():
    advised = set()
    for hand in (["lira"] * 4, ["stay", "stay", "post", "post"]):
        game = Game(start=position(rivals=[{"cards": hand}]), seed=1)
        game.apply("move 14, end")
        advised.add(quick(game).turns.better[0])
        game.apply(*advised, at=0)
        assert quick(game).turns.loss[0] == 0
    assert len(advised) == 1


def test_one_seat_gets_its_rows_of_the_whole_review_and_the_whole_chart(reviewed):
    for seat in (1, "Kenji"):
        own = quick(close_finish(), seat=seat)
        assert_frame_equal(own.turns, reviewed.turns[1:].reset_index(drop=True))
        assert_frame_equal(own.seats, reviewed.seats[1:])
        assert_frame_equal(own.chances, reviewed.chances)
        assert {moment.seat for moment in own.moments} <= {1}
    assert "Ayşe" in quick(close_finish(), seat=0)._repr_html_()


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_review_names_its_judge_and_house_rules_that_it_was_not_trained_for(lang, monkeypatch):
    monkeypatch.setattr(review_notes, "untrained_rules", lambda rules: list(house_rules(rules)))
    (knowledge,) = quick(Game(2), lang=lang).notes
    found = quick(Game(2, rules={name: most for name, (_, most) in HOUSE_RULES.items()}), lang=lang)
    assert found.judge in knowledge
    assert found.notes[0] == knowledge
    assert "20" in found.notes[1]
    assert found.notes[1] in repr(found)
    assert found.notes[1] in found._repr_html_()


def test_the_most_extreme_house_rules_are_beyond_the_training():
    assert len(quick(Game(2, rules={"toll": 10, "extension_price": 20, "rubies_to_end": 1})).notes) == 2


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_saved_game_is_reviewed_and_shown_with_names_as_text(lang, tmp_path):
    close_finish().save(tmp_path / "game.json")
    found = quick(tmp_path / "game.json", lang=lang)
    assert isinstance(found.plot(), Axes)
    assert "&lt;b&gt;Ayşe" in found._repr_html_()
    assert "<b>Ayşe" not in found._repr_html_()


def test_a_game_with_no_steps_has_an_empty_review():
    found = quick(Game(3))
    assert (len(found.turns), found.moments, len(found.seats)) == (0, (), 3)


def test_bad_input_names_the_field():
    with pytest.raises(ValueError, match="game: expected a Game or the path"):
        review(position())
    with pytest.raises(ValueError, match="budget"):
        review(Game(), budget=-1)
    for seat in (2, -1, True, "Nobody", "Ali"):
        with pytest.raises(ValueError, match=r"^seat"):
            review(Game(["Ali", "Ali"]), seat=seat)


def test_a_weak_players_turns_move_the_chart_by_luck_less_loss():
    game = Game(["bot:easy", "bot:normal"], seed=11)
    game.play_bots(14)
    start = next(step for step in game.history if step.round == 10)
    late = Game(start=start.before, dice="manual")
    late.apply([step.action for step in game.history[start.number - 1 :]])
    turns = quick(late).turns
    fall = turns.before - turns.after + turns.luck
    assert ((fall - turns.loss).abs() <= 0.05).mean() >= 0.9
    assert (turns.grade == "blunder").any()
    assert (fall[turns.grade == "blunder"] > 0.1).all()


@pytest.mark.parametrize(("place", "is_large"), [(2, False), (3, True)])
def test_a_third_of_a_fall_and_at_most_three_points_is_put_down_to_the_judge(place, is_large):
    game = Game(2, seed=1)
    game.apply(f"move {place}, leave, fill, end")
    (turn,) = quick(game).turns.itertuples()
    fall = turn.before - turn.after
    assert fall > (0.09 if is_large else 0.005)
    assert fall - turn.loss == pytest.approx(0.03 if is_large else fall / 3)
