"""Too few rubies may be left for anybody to end a game. Bots then stop; otherwise they go and get them."""

from itertools import product

import pytest

from istanbul_widget import Game, State, simulate
from istanbul_widget.engine.components import COLORS
from istanbul_widget.engine.goods import GOODS
from istanbul_widget.engine.scoring import rubies_within_reach
from istanbul_widget.game import game as game_module
from tests.support import at

SOLD_OUT = {"gem": 24, "sultan": 11}
HOPELESS = State.from_dict({"players": [{"rubies": 2}, {"rubies": 2}], **SOLD_OUT})


def rubies_won_with_endless_means(state):
    """Takes every action that leads to a ruby for as long as one is legal, with pockets filled each time."""
    while True:
        position = state.to_dict() | {"turn": {"phase": "action"}}
        me = position["players"][0]
        me |= {"lira": 99, "goods": dict.fromkeys(GOODS, me["capacity"])}
        visits = (
            State.from_dict({**position, "players": [me | {"merchant": place}, *position["players"][1:]]})
            for place in (1, 13, 14, 15, 16)
        )
        options = [(each, action) for each in visits for action in each.legal_actions() if action.places]
        if not options:
            return me["rubies"]
        state = State.apply(*options[0])


@pytest.mark.parametrize(("gem", "sultan", "capacity"), [(24, 11, 5), (23, 11, 2), (24, 9, 2), (15, 5, 4)])
def test_the_rubies_within_reach_are_those_that_play_can_get(gem, sultan, capacity):
    hands = [[], ["red"], ["red", "green"], ["green", "blue"], list(COLORS)]
    for mine, first, second in product(hands, hands[::2], hands[1::3]):
        rivals = [{"tiles": first}, {"tiles": second}, {"tiles": second}, {"tiles": second}]
        if any(sum(color in tiles for tiles in (mine, first, *[second] * 3)) > 4 for color in COLORS):
            continue
        state = at(7, gem=gem, sultan=sultan, capacity=capacity, tiles=mine, rivals=rivals)
        assert rubies_within_reach(state, state.players[0]) == rubies_won_with_endless_means(state)


def test_one_player_who_can_reach_the_goal_is_enough():
    assert not HOPELESS.can_be_won
    assert State.from_dict({"players": [{"rubies": 2}, {"rubies": 3}], **SOLD_OUT}).can_be_won
    assert State.from_dict(HOPELESS.to_dict() | {"rules": {"rubies_to_end": 5}}).can_be_won


@pytest.mark.parametrize("level", ["random", "easy", "expert"])
def test_bots_alone_do_not_start_on_it(level):
    game = Game([f"bot:{level}"] * 2, start=HOPELESS)
    game.play_bots()
    assert (game.history, game.bot_to_act()) == ((), None)
    assert "too few rubies left to win" in repr(game)


def test_bots_stop_after_the_turn_that_takes_the_last_hope():
    done = {"capacity": 5, "tiles": COLORS}
    players = [{**done, "rubies": 5, "lira": 30, "merchant": 16}, {**done, "rubies": 6, "lira": 0}]
    start = {"players": players, "gem": 23, "sultan": 11, "rules": {"rubies_to_end": 7}}
    game = Game(["bot:normal"] * 2, start=start | {"turn": {"phase": "action"}}, seed=1)
    game.apply("buy")
    game.play_bots()
    assert [player.rubies for player in game.state.players] == [6, 6]
    assert (game.state.round, game.state.current, game.state.phase) == (1, 1, "move")


def test_a_bot_still_takes_its_turn_against_a_person():
    game = Game(["bot:easy", "Ayşe"], start=HOPELESS, seed=1)
    game.play_bots()
    assert game.state.current == 1


def test_a_simulation_marks_it_unfinished_at_once():
    rows = simulate(["easy", "easy"], 1, start=HOPELESS, progress=False)
    assert (rows["finished"].any(), rows["rounds"].max()) == (False, 1)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_bots_go_for_the_last_rubies_however_dear(level):
    rich = {"rubies": 5, "lira": 60, "goods": dict.fromkeys(GOODS, 2)}
    rules = {"rubies_to_end": 7, "extension_price": 20, "mosque_price": "all"}
    game = Game([f"bot:{level}"] * 2, start={"players": [rich] * 2, "rules": rules, **SOLD_OUT}, seed=1)
    game.play_bots(max_rounds=60)
    assert game.state.is_over


def test_bots_that_never_try_to_win_stop_too(monkeypatch):
    class Idler:
        def choose(self, state):
            return next(
                (each for each in state.legal_actions() if each.word in ("skip", "end")),
                state.legal_actions()[0],
            )

    monkeypatch.setattr(game_module, "MAX_ROUNDS", 30)
    game = Game([Idler(), Idler()], seed=1)
    game.play_bots()
    assert game.state.round == 31
