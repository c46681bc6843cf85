"""The six opponents: they finish games, keep to the rules, and can neither peek nor be hurried."""

import pickle
import subprocess
import sys
from itertools import islice

import pytest

from istanbul_widget import Game, State, bots
from istanbul_widget.bots import judgement
from istanbul_widget.engine.components import CARDS
from istanbul_widget.game.thinking import run_to_end
from tests.support import all_cards_but, at, position

THINKERS = bots.LEVELS[1:]


@pytest.fixture(autouse=True)
def quick_expert(monkeypatch):
    monkeypatch.setattr(judgement, "BUDGET", 300)


def turn_of(bot, state):
    """What the bot does, up to the end of its turn or the first chance step."""
    seat, played = state.current, []
    while state.current == seat and not state.is_chance and not state.is_over:
        played.append(bot.choose(state))
        state = state.apply(played[-1])
    return ", ".join(map(str, played))


def test_an_unknown_level_names_the_choices():
    with pytest.raises(
        ValueError, match="'grandmaster' is not one of random, easy, normal, hard, expert, master"
    ):
        bots.create("grandmaster")
    with pytest.raises(ValueError, match="seed: expected a whole number"):
        bots.create("easy", seed="seven")


@pytest.mark.parametrize("level", ["expert", "master"])
def test_a_budget_sets_how_long_a_searching_bot_thinks(level):
    thoughts = [len(list(bots.create(level, budget=each).think(position()))) for each in (0, 300, 4000, None)]
    assert thoughts[0] < thoughts[1] == thoughts[3] < thoughts[2]
    assert repr(bots.create(level, 2, budget=50)) == f"bots.create({level!r}, seed=2, budget=50)"


def test_a_budget_is_refused_where_it_would_mean_nothing():
    with pytest.raises(ValueError, match="'hard' does not search; only expert and master take one"):
        bots.create("hard", budget=100)
    with pytest.raises(ValueError, match="budget: expected a whole number"):
        bots.create("master", budget=-1)


def test_the_bots_load_neither_pandas_nor_matplotlib():
    code = "import sys; from istanbul_widget import bots; print({'pandas', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("level", bots.LEVELS)
def test_there_is_nothing_to_choose_at_a_chance_step_or_after_the_end(level):
    with pytest.raises(ValueError, match="chance is to act"):
        bots.create(level).choose(at(9).apply("call 7"))
    with pytest.raises(ValueError, match="the game is over"):
        bots.create(level).choose(position(rubies=6).apply("move 2, end, move 3, end"))


@pytest.mark.parametrize(
    ("levels", "layout", "rules"),
    [
        (["expert", "easy"], "short", "standard"),
        (["normal", "master", "easy"], "random", "guide"),
        (["hard", "normal", "easy"], "long", "guide"),
        (["normal", "hard", "easy", "hard"], "random", "standard"),
        (["hard", "random", "easy", "random", "random"], "in-order", "guide"),
    ],
)
def test_games_end_in_good_time_and_a_better_bot_wins(levels, layout, rules):
    game = Game([f"bot:{level}" for level in levels], layout=layout, rules=rules, seed=3)
    game.play_bots(max_rounds=45)
    assert game.state.is_over
    assert {levels[seat] for seat in game.state.winners} <= {"normal", "hard", "expert", "master"}


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    "facts",
    [
        {"lira": 1000, "gem": 24, "rubies": 4},
        {"lira": 1000, "gem": 24, "capacity": 5, "rubies": 5},
        {"sultan": 11, "gem": 23, "rubies": 5},
        {"sultan": 11, "gem": 24, "capacity": 5, "rubies": 5},
        {"merchant": 16, "assistants": [15, 14, 13, 4], "lira": 0, "rubies": 5},
        {"cards": list(CARDS), "rubies": 5},
    ],
    ids=["rich", "only goods help", "only lira help", "only mosques left", "stranded", "every kind of card"],
)
def test_an_odd_position_is_played_to_its_end(level, facts):
    game = Game([f"bot:{level}", "bot:random"], start=position(**facts), seed=1)
    game.play_bots(max_rounds=25)
    assert game.state.winners == (0,)


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    ("facts", "trick"),
    [
        ({"merchant": 9, "lira": 10, "cards": ["lira"]}, "card lira, buy"),
        ({"merchant": 14, "lira": 15, "family": 2, "cards": ["far"]}, "card far 16"),
        ({"merchant": 16, "lira": 15, "cards": ["stay"]}, "card stay"),
        ({"merchant": 5, "lira": 15}, "send 16, buy"),
        ({"merchant": 5, "lira": 12, "family": 2, "cards": ["family"]}, "card family lira, send 16, buy"),
        ({"merchant": 9, "lira": 31, "rubies": 4, "cards": ["gem"]}, "buy, card gem"),
        ({"merchant": 9, "lira": 17, "assistants": [2, 3, 4, 5], "tiles": ["yellow"]}, "recall"),
        ({"merchant": 9, "lira": 15, "assistants": [2, 3, 4, 5], "cards": ["return"]}, "card return"),
        (
            {"merchant": 8, "fabric": 2, "spice": 1, "fruit": 1, "cards": ["good"]},
            "card good jewelry, deliver",
        ),
    ],
)
def test_cards_tiles_and_the_family_member_are_used_to_win(level, facts, trick):
    played = turn_of(bots.create(level), position(**{"rubies": 5, "governor": 2, "smuggler": 2, **facts}))
    assert trick in played


def test_a_bot_that_holds_the_whole_deck_still_chooses():
    state = at(6, cards=all_cards_but())
    assert bots.create("hard").choose(state) in state.legal_actions()


@pytest.mark.parametrize("level", THINKERS)
def test_the_red_tile_saves_a_bet(level):
    state = at(9, tiles=["red"]).apply("call 9, roll 1 5")
    assert str(bots.create(level).choose(state)) == "four"


@pytest.mark.parametrize("level", THINKERS)
def test_a_lost_game_still_ends_with_a_ruby_bought(level):
    state = State.from_dict({"current": 1, "neutrals": [], "players": [{"rubies": 6}, {"lira": 15}]})
    assert "buy" in turn_of(bots.create(level), state)


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_pickled_bot_goes_on_alike_and_think_agrees_with_choose(level):
    game, bot = Game(seed=5), bots.create(level, seed=2)
    for _ in range(12):
        twin = pickle.loads(pickle.dumps(bot))
        action = bot.choose(game.state)
        assert run_to_end(twin.think(game.state)) == action
        game.apply(action)


def test_the_expert_thinks_once_a_turn_in_many_slices_and_a_dropped_thought_leaves_no_trace(monkeypatch):
    monkeypatch.setattr(judgement, "BUDGET", 2000)
    state, bot = position(merchant=9, lira=15), bots.create("expert")
    assert len(list(islice(bot.think(state), 10))) == 10
    assert len(list(bot.think(state))) == len(list(bots.create("expert").think(state))) > 20
    assert list(bot.think(state.apply(bot.choose(state)))) == []


class Spy:
    def __init__(self):
        self.shown = []

    def choose(self, state):
        self.shown.append(state)
        return state.legal_actions()[0]


def shown(start, seed):
    spy = Spy()
    Game([spy, "Ayşe"], start=start, seed=seed).play_bots()
    return spy.shown


def test_what_a_bot_is_shown_does_not_depend_on_the_rivals_hands():
    hands = (["gem", "gem", "sultan"], ["far", "lira", "post"])
    first, second = (shown(position(rivals=[{"cards": hand}]), seed=1) for hand in hands)
    assert first == second
    assert len(first[0].players[1].cards) == 3


def test_what_a_bot_is_shown_does_not_depend_on_the_dice_to_come():
    start = at(9)
    games = [Game(start=start, seed=seed) for seed in range(6)]
    for game in games:
        game.apply("call 7")
    assert len({game.state for game in games}) > 1
    assert {shown(start, seed)[0] for seed in range(6)} == {start}


@pytest.mark.parametrize("level", THINKERS)
def test_our_bots_ignore_the_rivals_hands_even_when_handed_them(level):
    hands = (["lira"] * 4 + ["good"] * 4, ["far"] * 4 + ["post", "post", "return", "return"])
    states = [position(lira=9, rivals=[{"cards": hand}]) for hand in hands]
    assert len({turn_of(bots.create(level), state) for state in states}) == 1
