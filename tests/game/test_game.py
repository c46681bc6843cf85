"""Setting up a game, applying actions, and going back and forth in it."""

import copy
import pickle
import re

import pytest

from istanbul_widget import Game, IllegalAction, Rules, State
from tests.support import at, finished_game, legal, play_on, position

BET = "move 9, leave, call 7"


def notation(game):
    return ", ".join(map(str, game.history))


# The set-up


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_set_up(players):
    game = Game(players, seed=players)
    state = game.state
    assert (game.history, game.at(0), state.round, state.current) == ((), state, 1, 0)
    assert [(p.merchant, p.stack, p.family, p.lira, len(p.cards)) for p in state.players] == [
        (7, 4, 12, 2 + seat, 1) for seat in range(players)
    ]
    assert (len(state.small_market), len(state.large_market)) == (1, 1)


def test_a_game_says_whether_it_is_over_who_won_and_what_is_legal():
    game = Game(start={"players": [{}, {"rubies": 6}], "current": 1}, seed=1)
    assert (game.is_over, game.winners, game.legal_actions()) == (False, (), game.state.legal_actions())
    game.apply("move 2, end")
    assert (game.is_over, game.winners, game.legal_actions()) == (True, (1,), [])


def test_two_dice_place_the_governor_and_two_more_the_smuggler():
    states = [Game(seed=seed).state for seed in range(200)]
    assert {state.governor for state in states} == {state.smuggler for state in states} == set(range(2, 13))
    assert sum(state.governor == state.smuggler for state in states) < 40
    assert len({(state.small_market, state.large_market) for state in states}) == 25


def test_a_game_without_a_seed_gets_one_that_makes_it_again():
    game = Game(3, "random")
    assert Game(3, "random", game.seed).state == game.state
    assert len({Game().seed for _ in range(5)}) > 1


def test_rules_come_as_a_preset_options_or_an_object():
    assert Game(rules="guide").state.neutrals == ()
    assert Game(rules={"max_steps": 1}).state.rules == Game(rules=Rules(max_steps=1)).state.rules


def test_a_game_starts_from_a_state_or_a_position():
    start = position(lira=30, rivals=[{}, {}])
    assert Game(start=start).state == Game(3, "short", start=start.to_dict()).state == start


def test_chance_that_is_due_at_the_start_is_rolled_and_cannot_be_undone():
    game = Game(start=at(9).apply("call 7"))
    assert [step.is_chance for step in game.history] == [True]
    with pytest.raises(ValueError, match="Cannot undo"):
        game.undo()


def test_names():
    assert Game(['<b>&"', " ", "Ayşe", "Ayşe"]).names == ('<b>&"', "Player 2", "Ayşe", "Ayşe")
    assert Game(["bot:easy", "bot:easy", "bot:random"]).names == ("Easy bot 1", "Easy bot 2", "Random bot")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(
            ({"players": n}, "players: expected a whole number from 2 to 5")
            for n in (0, 1, 6, 2.0, True, "Al")
        ),
        *(({"players": ["Al"] * n}, f"players: the game is for 2 to 5 players, not {n}") for n in (0, 1, 6)),
        ({"players": ["Al", 3]}, "players[1]: expected a name, a bot"),
        ({"players": ["Al", None]}, "players[1]: expected a name, a bot"),
        ({"players": ["Al", "bot:best"]}, "players[1]: level: 'best' is not one of random, easy"),
        ({"players": ["Al", "x" * 201]}, "players[1]: 201 characters, but at most 200"),
        ({"players": ["Al", "\ud800"]}, "players[1]: holds half of a surrogate pair"),
        ({"layout": "wide"}, "layout: 'wide' is not one of short, long, in-order, random"),
        ({"layout": ""}, "layout: '' is not one of"),
        ({"rules": "house"}, "rules: 'house' is not one of standard, guide"),
        ({"seed": "7"}, "seed: expected a whole number"),
        ({"seed": 2**65}, "seed: expected a whole number"),
        ({"dice": "loaded"}, "dice: 'loaded' is not one of auto, manual"),
        ({"start": "short"}, "position: expected a dict"),
        ({"start": position(), "players": 3}, "players: 3 were given, but the start position has 2"),
        ({"start": position(), "layout": "long"}, "layout: the start position has another one"),
        ({"start": position(), "rules": "guide"}, "rules: the start position has other ones"),
    ],
)
def test_a_wrong_argument_is_named(options, message):
    with pytest.raises(ValueError, match=f"^{re.escape(message)}"):
        Game(**options)


# Applying


def test_apply_rolls_the_dice_that_fall_due_and_history_holds_every_step():
    game = Game(seed=1)
    game.apply(BET)
    assert [(step.number, step.seat, step.round, step.is_chance) for step in game.history] == [
        (number, 0, 1, number == 4) for number in (1, 2, 3, 4)
    ]
    assert repr(game.history[0]) == "<Step 1, round 1, seat 0: move 9>"
    assert not game.state.is_chance


def test_at_gives_the_state_after_so_many_steps():
    game = play_on(Game(3, seed=2), 40)
    for step in game.history:
        assert game.at(step.number - 1).apply(step.action) == game.at(step.number) == step.state
    assert game.at(len(game.history)) == game.at(-1) == game.state


@pytest.mark.parametrize("step", [5, -6, 1.0, "1", None])
def test_a_step_outside_the_line_is_refused(step):
    game = Game(seed=1)
    game.apply(BET)
    for use in (game.at, game.branch, lambda step: game.comment(step, "Hm.")):
        with pytest.raises(ValueError, match=r"^step: .* is not a step from 0 to 4$"):
            use(step)


@pytest.mark.parametrize("actions", [f"{BET}, buy", f"{BET}, ned", "", None])
def test_apply_is_all_or_nothing(actions):
    game = Game(seed=1)
    game.apply("move 2")
    game.undo()
    state, revision = game.state, game.revision
    with pytest.raises(IllegalAction):
        game.apply(actions)
    assert (game.state, game.history, game.revision) == (state, (), revision)
    game.redo()
    assert notation(game) == "move 2"


def test_a_refusal_names_the_player():
    game = Game(["Ayşe", "Can"], start=at(16, lira=12, cards=["lira"]))
    with pytest.raises(IllegalAction) as caught:
        game.apply("buy")
    assert (
        str(caught.value) == "Cannot buy: a ruby costs 15 lira and Ayşe has 12. Legal now: skip, card lira."
    )


def test_a_copied_history_replays_but_the_dice_cannot_be_chosen():
    game, again = finished_game(seed=3), Game(3, seed=3)
    again.apply(notation(game))
    assert again.history == game.history
    with pytest.raises(IllegalAction, match="this game rolls its own dice"):
        Game(seed=1).apply(f"{BET}, roll 6 6")


def test_a_game_says_how_it_stands():
    game = Game(["Ayşe", "Can"], seed=7, start=position(rubies=6, current=1))
    assert repr(game) == "<Game seed 7, round 1, step 0, Can to play; rubies: Ayşe 6, Can 0>"
    game.apply("move 2, end")
    assert repr(game) == "<Game seed 7, round 1, step 2, won by Ayşe; rubies: Ayşe 6, Can 0>"


# Undo and redo


def test_undo_takes_back_one_decision_with_its_chance_and_redo_plays_it_again():
    game = Game(seed=1)
    game.apply(BET)
    played = game.history
    game.undo()
    assert game.history == played[:2]
    game.redo()
    assert game.history == played


def test_a_whole_game_is_undone_and_redone():
    game = finished_game()
    played = game.history
    decisions = sum(not step.is_chance for step in played)
    for _ in range(decisions):
        game.undo()
    with pytest.raises(ValueError, match="Cannot undo: no decision has been made yet"):
        game.undo()
    for _ in range(decisions):
        game.redo()
    with pytest.raises(ValueError, match="Cannot redo: nothing has been taken back"):
        game.redo()
    assert game.history == played


def test_another_action_after_undo_replaces_what_was_taken_back_and_the_same_one_does_not():
    game = Game(seed=1)
    game.apply("move 2, leave")
    game.undo(), game.undo(), game.apply("move 2"), game.redo()
    assert notation(game) == "move 2, leave"
    game.undo(), game.undo(), game.apply("move 3")
    assert [tuple(map(str, line.actions)) for line in game.variations] == [("move 3",)]


@pytest.mark.parametrize("seed", range(5))
def test_undo_cannot_re_roll_even_after_other_chance_or_at_another_place(seed):
    game = Game(seed=seed, start=position(merchant=6, governor=2))
    game.apply("move 9, leave, call 7")
    roll = game.history[-1].action
    game.undo()
    game.apply("call 12")
    assert game.history[-1].action == roll
    game.apply("move 8, leave, gamble", at=0)
    assert game.history[-1].action == roll
    game = Game(seed=seed, start=position(merchant=6, governor=2, family=3, cards=["family"]))
    game.apply("card family card, move 9, leave, call 7")
    assert game.history[-1].action == roll


def test_each_roll_is_a_new_one():
    game = Game(seed=0, start=position(merchant=2, rivals=[{"merchant": 2}], smuggler=2))
    rolls = {str(step) for step in play_on(game, 300).history if str(step).startswith("roll")}
    assert len(rolls) > 10


# Manual dice


def test_with_manual_dice_the_game_waits_for_each_outcome():
    game = Game(seed=1, dice="manual")
    game.apply(BET)
    assert len(legal(game.state, "roll")) == 21
    with pytest.raises(IllegalAction, match="the dice must be rolled first"):
        game.apply("end")
    game.apply("roll 6 6")
    game.undo()
    assert game.state.is_chance
    game.apply("roll 1 1")
    assert notation(game) == f"{BET}, roll 1 1"


# Branches and copies


def test_a_branch_goes_on_by_itself_with_the_same_players_dice_and_comments():
    game = play_on(Game(["Ayşe", "Can"], seed=4), 60)
    game.comment(2, "Early.")
    played = game.history
    fork = next(step.number for step in played[10:] if not step.state.is_chance)
    branch = game.branch(fork)
    assert (branch.history, branch.names, branch.history[1].comment) == (played[:fork], game.names, "Early.")
    branch.apply(", ".join(str(step) for step in played[fork:] if not step.is_chance))
    assert branch.history == played
    branch.undo(), branch.comment(2, "Changed.")
    assert (game.history, played[1].comment) == (played, "Early.")


def test_a_branch_at_a_chance_step_rolls_as_the_game_did():
    game = Game(seed=1)
    game.apply(BET)
    assert game.branch(3).history == game.history


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_of_a_long_game_is_equal_and_its_own(copied):
    game = finished_game(5, rules="guide")
    played = game.history
    (
        game.comment(0, "A long one."),
        game.apply(game.at(0).legal_actions()[1], at=0),
        game.variations[0].switch(),
    )
    other = copied(game)
    assert len(played) > 1000
    assert (other.history, other.seed, other.tree.root.comment) == (played, game.seed, "A long one.")
    assert [line.actions for line in other.variations] == [line.actions for line in game.variations]
    other.undo()
    assert game.history == played


def test_a_copy_redoes_what_the_original_would():
    game = Game(seed=1)
    game.apply("move 2"), game.apply("move 3, leave", at=0), game.undo(), game.undo()
    other = copy.deepcopy(game)
    other.redo(), other.redo()
    assert notation(other) == "move 3, leave"


def test_a_history_pickles_without_its_game():
    game = finished_game(5, rules="guide")
    game.comment(9, "Here.")
    steps = pickle.loads(pickle.dumps(game.history))
    assert (steps, steps[8].comment, steps[8].before) == (game.history, "Here.", game.at(8))
    assert isinstance(steps[-1].state, State)
