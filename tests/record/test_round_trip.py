import difflib
import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from istanbul_widget import Game, Rules, load
from istanbul_widget.engine.rules import HOUSE_RULES
from istanbul_widget.game import dice
from istanbul_widget.record import dumps, loads, schema
from tests.record.games import STORED, edited, short_game, stored, wander


class Hasty:
    def choose(self, state):
        return state.legal_actions()[0]


def same(a, b):
    return all(
        getattr(a, name) == getattr(b, name) for name in ("seed", "dice", "names", "history", "state")
    ) and (a.at(0), a.tree.flattened()) == (b.at(0), b.tree.flattened())


def test_a_file_of_version_1_opens_and_is_written_the_same():
    game = load(STORED)
    assert game.names == ("Ayşe", "花子", "Easy bot")
    assert [seat.level for seat in game.players] == [None, None, "easy"]
    assert (len(game.history), game.state.round, game.state.winners) == (344, 21, (1,))
    assert [(player.rubies, player.lira) for player in game.state.players] == [(4, 26), (5, 4), (4, 16)]
    assert game.history[18].comment == 'Was "this" right?\n次は茶屋へ。'
    assert [(line.fork, len(line.actions)) for line in game.variations] == [(0, 344), (41, 9), (45, 1)]
    assert dumps(game) == STORED.read_text(encoding="utf-8")


def test_a_file_of_version_2_opens_with_its_house_rules_and_is_written_the_same():
    path = STORED.with_name("version-2.json")
    game = load(path)
    rules = game.state.rules
    assert (rules.toll, rules.fee, rules.catch_reward, rules.extension_price, rules.max_steps) == (
        3,
        1,
        5,
        4,
        3,
    )
    assert max(player.rubies for player in game.state.players) == game.state.rubies_to_end == 2
    assert game.state.is_over
    assert dumps(game) == path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("rules", "version"),
    [
        ("guide", 1),
        ({"max_steps": 1}, 1),
        ({"toll": 2, "fee": 2, "catch_reward": 3, "extension_price": 7, "rubies_to_end": None}, 1),
        *(({name: most}, 2) for name, (_, most) in HOUSE_RULES.items()),
    ],
)
def test_a_game_is_written_in_the_lowest_version_that_holds_it(rules, version):
    game = short_game(rules=rules)
    assert json.loads(dumps(game))["version"] == version
    assert same(loads(dumps(game)), game)


def test_loading_rolls_no_dice(monkeypatch):
    monkeypatch.delattr(dice, "outcome")
    monkeypatch.delattr(dice, "set_up")
    assert stored().state.is_over


def test_a_loaded_game_plays_on_with_the_dice_that_it_would_have_had(tmp_path):
    game = short_game(60)
    game.save(tmp_path / "evening.json")
    again = load(str(tmp_path / "evening.json"))
    assert wander(again, 200, seed=1).history == wander(game, 200, seed=1).history
    assert sum(step.is_chance for step in game.history[100:]) > 5


@settings(max_examples=25)
@given(st.data())
def test_any_tree_comes_back_and_redoes_the_same(data):
    game = Game(
        data.draw(st.integers(2, 5)),
        data.draw(st.sampled_from(["short", "random"])),
        data.draw(st.integers(-(2**64), 2**64)),
        data.draw(st.sampled_from(["guide", Rules(max_steps=1)])),
        dice=data.draw(st.sampled_from(["auto", "manual"])),
    )
    for change in data.draw(st.lists(st.sampled_from("pppvvvucsm"), max_size=20)):
        forks = [0] + [s.number for s in game.history if game.dice == "manual" or not s.state.is_chance]
        step = data.draw(st.sampled_from(forks))
        if change == "p":
            wander(game, 8, step)
        elif change == "v":
            game.apply(data.draw(st.sampled_from(game.at(step).legal_actions())), at=step)
        elif change == "u" and game.history:
            game.undo()
        elif change == "c":
            game.comment(step, data.draw(st.text(max_size=8)))
        elif change in "sm":
            line = data.draw(st.sampled_from(game.variations))
            line.switch() if change == "s" else line.promote()
    again = loads(dumps(game))
    assert same(again, game)
    while game.tree.tip.children:
        game.redo()
        again.redo()
        assert again.history == game.history


def test_variations_of_variations_go_to_any_depth():
    game = Game(2, seed=1, dice="manual")
    while len(game.history) < 1500:
        actions, step = game.state.legal_actions(), len(game.history)
        game.apply(actions[0])
        game.apply(actions[-1], at=step)
    assert dumps(game).count('"parent"') > 1000
    assert same(loads(dumps(game)), game)


def test_a_game_may_start_in_the_middle_of_a_bet():
    start = Game(2, seed=1, dice="manual").state.apply("move 9, leave, call 8")
    game = Game(start=start, seed=3)
    assert same(loads(dumps(game)), game)


def test_another_turn_adds_a_line():
    game = Game(2, seed=7)
    texts = []
    for turn in ("move 2, leave, fill, end", "move 3, leave, fill, end"):
        game.apply(turn)
        texts.append(dumps(game).splitlines())
    added = [line for a, b in pairwise(texts) for line in difflib.ndiff(a, b) if line.startswith("+")]
    assert added == [
        '+   "standing": {"round": 2, "rubies": [0, 0]},',
        '+     "move 2, leave, fill, end",',
        '+     "move 3, leave, fill, end"',
    ]


def test_a_users_own_bot_comes_back_as_a_person_unless_it_is_seated_again():
    text = dumps(Game([Hasty(), Hasty(), "bot:random"], seed=1))
    game = loads(text)
    assert game.names == ("Hasty 1", "Hasty 2", "Random bot")
    assert [seat.bot is None for seat in game.players] == [True, True, False]
    game = loads(text, players=[Hasty(), "Ayşe", "bot:random"])
    game.play_bots()
    assert game.state.current == 1
    with pytest.raises(ValueError, match="players: 2 were given"):
        loads(text, players=2)


def test_a_file_that_was_cut_by_hand_before_a_roll_gets_that_roll():
    game = Game(2, seed=7)
    game.apply("move 9, leave, call 8")
    document = json.loads(dumps(game)) | {"turns": ["move 9, leave, call 8"]}
    assert loads(json.dumps(document)).history == game.history
    assert loads(json.dumps(document | {"current": {"line": 0, "step": 3}})).history == game.history


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True),
        lambda text: edited(turns=[turn.upper() for turn in json.loads(text)["turns"]]),
        lambda text: edited(turns=[" ,  ".join(json.loads(text)["turns"])]),
        lambda text: edited(standing=None),
    ],
)
def test_a_file_that_an_editor_saved_again_loads_the_same(resave):
    assert same(loads(resave(STORED.read_text(encoding="utf-8"))), stored())


@pytest.mark.parametrize(("limit", "value"), [("MAX_STEPS", 353), ("MAX_BYTES", STORED.stat().st_size - 1)])
def test_what_could_not_be_loaded_is_not_saved(limit, value, monkeypatch, tmp_path):
    game, path = stored(), tmp_path / "game.json"
    monkeypatch.setattr(schema, limit, value + 1)
    game.save(path)
    assert same(load(path), game)
    monkeypatch.setattr(schema, limit, value)
    with pytest.raises(ValueError, match=f"Cannot save .* at most {value:,}"):
        game.save(path)
    with pytest.raises(ValueError, match=f"Cannot open .* at most {value:,}"):
        load(path)
    assert path.read_bytes() == STORED.read_bytes()
