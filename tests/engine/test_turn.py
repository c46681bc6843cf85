"""The five steps of a turn, and the end of the game. Places lie as on the short layout."""

import pytest

from istanbul_widget import State
from istanbul_widget.engine import refusals as why
from istanbul_widget.engine import scoring
from tests.support import after, at, legal, me, position, refusal

# Moving


def test_a_merchant_moves_one_or_two_steps():
    assert legal(position(merchant=15)) == {"move 5", "move 2", "move 4", "move 12", "move 8"}
    assert refusal(position(merchant=15), "move 14") == why.TooFar(14, distance=3, count=2)


def test_a_move_ends_somewhere_new():
    assert refusal(position(merchant=15), "move 15") == why.AlreadyThere(15)


def test_the_option_max_steps_shortens_the_move():
    assert legal(position(merchant=15, rules={"max_steps": 1})) == {"move 5", "move 4"}


def test_the_move_comes_first():
    assert refusal(position(), "end") == why.NotNow("move")


# The assistant


def test_an_assistant_is_left_or_the_turn_ends():
    state = after(position(), "move 2")
    assert legal(state) == {"leave", "end"}
    assert (me(state, "leave").assistants, me(state, "leave").stack) == ((2,), 3)
    assert after(state, "end").current == 1


def test_an_assistant_who_waits_there_rejoins_by_itself():
    state = after(position(assistants=[2, 3]), "move 2")
    assert me(state).assistants == (3,)
    assert legal(state) == {"fill", "skip"}


def test_a_rivals_assistant_is_no_help():
    assert legal(after(position(rivals=[{"assistants": [2]}]), "move 2")) == {"leave", "end"}


def test_with_an_empty_stack_the_turn_can_only_end():
    state = after(position(assistants=[1, 3, 4, 5]), "move 2")
    assert legal(state) == {"end"}
    assert refusal(state, "leave") == why.EmptyStack()


def test_the_fountain_needs_no_assistant_and_is_free():
    assert legal(after(position(merchant=2, assistants=[2]), "move 7")) == {"gather 2", "skip"}


def test_the_fountain_is_free_also_when_an_assistant_rejoins_there():
    assert legal(after(position(merchant=2, assistants=[7]), "move 7")) == {"skip"}


# The toll


def test_each_merchant_met_is_paid_two_lira():
    rivals = [{"merchant": 2, "lira": 0}, {"lira": 0}, {"merchant": 2, "lira": 1}]
    state = after(position(lira=4, rivals=rivals), "move 2, leave")
    assert legal(state) == {"pay", "end"}
    assert [player.lira for player in after(state, "pay").players] == [0, 2, 0, 3]


def test_the_toll_is_due_also_when_an_assistant_rejoins():
    assert legal(after(position(assistants=[2], rivals=[{"merchant": 2}]), "move 2")) == {"pay", "end"}


def test_the_toll_is_all_or_nothing():
    state = after(position(lira=3, rivals=[{"merchant": 2}] * 2), "move 2, leave")
    assert legal(state) == {"end"}
    assert refusal(state, "pay") == why.NotEnoughLira("toll", need=4, have=3)


def test_each_neutral_merchant_is_paid_through_the_bank_and_sent_away():
    state = after(position(lira=5, neutrals=[2, 2, 16]), "move 2, leave, pay, roll 1 2")
    assert state.is_chance
    state = after(state, "roll 5 6")
    assert state.neutrals == (3, 11, 16)
    assert [player.lira for player in state.players] == [1, 3]
    assert legal(state) == {"fill", "skip"}


def test_a_neutral_merchant_whom_the_roll_leaves_there_is_not_paid_again():
    state = after(position(neutrals=[2]), "move 2, leave, pay, roll 1 1")
    assert (state.neutrals, legal(state)) == ((2,), {"fill", "skip"})


@pytest.mark.parametrize("turn", ["move 2, end", "move 2, leave, end"])
def test_a_turn_ended_early_has_no_encounters(turn):
    state = after(position(governor=2, rivals=[{"merchant": 2, "family": 2}]), turn)
    assert (state.current, state.players[1].family) == (1, 2)


# The action, and the turn's end


def test_an_action_is_taken_or_skipped_and_the_turn_closes_with_end():
    assert refusal(at(2), "end") == why.NotNow("action")
    assert legal(after(at(2), "skip")) == legal(after(at(2), "fill")) == {"end"}


def test_each_action_belongs_to_its_place():
    assert refusal(at(2), "collect") == why.NotHere(2)


def test_seats_take_turns_and_rounds_are_counted():
    states = [position(rivals=[{}, {}])]
    for _ in range(3):
        states.append(after(states[-1], "move 2, end"))
    assert [(state.round, state.current) for state in states] == [(1, 0), (1, 1), (1, 2), (2, 0)]


# The end of the game


def ended(*players):
    last = len(players) - 1
    return after(State.from_dict({"players": list(players), "current": last}), "move 2, end")


@pytest.mark.parametrize(("players", "rubies"), [(2, 6), (3, 5), (4, 5), (5, 5)])
def test_enough_rubies_end_the_game(players, rubies):
    rivals = [{}] * (players - 1)
    assert ended({"rubies": rubies}, *rivals).is_over
    assert not ended({"rubies": rubies - 1}, *rivals).is_over


def test_the_round_is_played_out():
    state = after(at(16, rubies=4, lira=14, rivals=[{}, {}]), "buy, end, move 2, end")
    assert (state.is_last_round, state.is_over, state.winners) == (True, False, ())
    state = after(state, "move 2, end")
    assert (state.is_over, state.winners, state.round, legal(state)) == (True, (0,), 1, set())
    assert refusal(state, "move 3") == why.NotNow("over")


def test_leftover_lira_and_good_cards_are_cashed():
    cards = ["far", "good", "good", "lira", "lira"]
    state = ended({"rubies": 6, "lira": 1, "goods": {"fabric": 1}, "cards": cards}, {})
    assert (me(state).lira, me(state).goods, me(state).cards) == (11, (2, 1, 0, 0), ("far",))
    assert state.discard == ("good", "good", "lira", "lira")


def test_a_good_card_without_room_stays_a_card():
    full = {"fabric": 2, "spice": 2, "fruit": 2, "jewelry": 2}
    assert me(ended({"rubies": 6, "goods": full, "cards": ["good", "lira"]}, {})).cards == ("good",)


@pytest.mark.parametrize(
    ("winner", "loser", "field"),
    [
        ({"rubies": 7}, {"lira": 50}, "rubies"),
        ({"lira": 1}, {"goods": {"fruit": 2}}, "lira"),
        ({"cards": ["lira"]}, {"lira": 4}, "lira"),
        ({"goods": {"fruit": 1}}, {"cards": ["far", "far"]}, "goods"),
        ({"cards": ["far"]}, {}, "cards"),
    ],
)
def test_ties_go_to_lira_then_goods_then_cards(winner, loser, field):
    state = ended({"rubies": 6, "lira": 0, **loser}, {"rubies": 6, "lira": 0, **winner})
    assert (state.winners, scoring.ranks(state), scoring.decided_by(state)) == ((1,), (2, 1), field)


def test_a_full_tie_is_shared():
    state = ended({"rubies": 5, "lira": 0}, {}, {"rubies": 5, "lira": 0})
    assert (state.winners, scoring.ranks(state), scoring.decided_by(state)) == ((0, 2), (1, 3, 1), None)
