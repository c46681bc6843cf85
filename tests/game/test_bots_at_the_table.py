"""How a game asks bots, users' own included, and what it does about those that fail or cheat."""

import pytest
from msgspec.structs import replace

from istanbul_widget import BotError, Game, IllegalAction
from istanbul_widget.game.thinking import run_to_end, thinking
from tests.support import at, position


class Mine:
    def __init__(self, pick=lambda state: state.legal_actions()[0]):
        self.pick, self.seen = pick, []

    def choose(self, state):
        self.seen.append(state)
        return self.pick(state)


def test_bots_play_until_a_person_is_to_act_and_apply_never_runs_one():
    bot = Mine()
    game = Game(["Ayşe", bot, bot], seed=1)
    game.play_bots()
    game.apply("move 2, end")
    assert (bot.seen, game.bot_to_act()) == ([], bot)
    game.play_bots()
    assert (game.state.round, game.state.current, game.bot_to_act()) == (2, 0, None)
    assert not any(state.is_chance for state in bot.seen)


def test_bots_stop_at_the_end_after_the_rounds_given_and_at_manual_dice():
    over = Game([Mine(), Mine()], start=position(rubies=6))
    over.play_bots()
    assert over.state.is_over
    limited = Game([Mine(), Mine()], seed=1)
    limited.play_bots(max_rounds=3)
    assert (limited.state.round, limited.state.current) == (4, 0)
    manual = Game([Mine(lambda _: "call 7"), "Can"], start=at(9), dice="manual")
    manual.play_bots()
    assert manual.state.is_chance


def test_max_rounds_is_a_number():
    with pytest.raises(ValueError, match=r"^max_rounds: "):
        Game().play_bots("all")


def test_a_bot_is_named_by_its_name_or_its_class_and_a_class_is_no_bot():
    named = Mine()
    named.name = "Deep Bazaar"
    assert Game([named, Mine()]).names == ("Deep Bazaar", "Mine")
    with pytest.raises(ValueError, match=r"^players\[0\]: expected a name"):
        Game([Mine, "Can"])


def test_a_bot_that_is_an_empty_collection_still_plays():
    class Memory(dict):
        def choose(self, state):
            return state.legal_actions()[0]

    game = Game([Memory(), "Can"], seed=1)
    game.play_bots()
    assert game.state.current == 1


def test_a_bot_cannot_peek_at_hidden_cards():
    bots = Mine(), Mine()
    for bot, hidden in zip(bots, (["far", "far"], ["lira", "stay"]), strict=True):
        start = position(cards=["post"], rivals=[{"cards": ["gem", *hidden]}], known=[[], ["gem"]])
        Game([bot, "Can"], seed=5, start=start).play_bots()
    assert bots[0].seen == bots[1].seen
    me, rival = bots[0].seen[0].players
    assert (me.cards, len(rival.cards), "gem" in rival.cards) == (("post",), 3, True)


def forged(state):
    return replace(next(action for action in state.legal_actions() if action.word == "call"), number=99)


@pytest.mark.parametrize(
    ("pick", "cause", "message"),
    [
        (lambda _: 1 / 0, ZeroDivisionError, "division by zero"),
        (lambda _: next(iter(())), StopIteration, "StopIteration"),
        (lambda _: None, IllegalAction, "Cannot read None"),
        (lambda _: "buy", IllegalAction, "Cannot buy: that is not done at the Tea House"),
        (lambda _: "roll 6 6", IllegalAction, "Cannot roll 6 6"),
        (lambda _: "call 12, roll 6 6", IllegalAction, "one action at a time"),
        (forged, IllegalAction, r"expected a number \(3 to 12\)"),
        (lambda state: replace(forged(state), number="7"), IllegalAction, "not made by"),
        (lambda state: setattr(state.players[0], "lira", 99), AttributeError, "immutable"),
    ],
)
def test_a_bot_that_raises_or_cheats_is_named_and_changes_nothing(pick, cause, message):
    game = Game([Mine(pick), "Can"], seed=5, start=at(9))
    with pytest.raises(
        BotError, match=f"^The bot 'Mine' in seat 0 failed at step 0 .* seed 5: .*{message}"
    ) as caught:
        game.play_bots()
    assert isinstance(caught.value.__cause__, cause)
    assert (game.state, game.revision) == (at(9), 0)


def test_an_interrupt_passes_through():
    def interrupted(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Game([Mine(interrupted), "Can"]).play_bots()


def test_a_choice_is_dropped_if_the_game_moved_on_meanwhile():
    def overtaken(_):
        game.apply("move 3, end")
        return "move 2"

    game = Game([Mine(overtaken), "Can"], seed=1)
    game.play_bots()
    assert list(map(str, game.history)) == ["move 3", "end"]


def test_a_bot_may_write_comments_as_it_plays():
    def annotating(state):
        game.comment(-1, "Thinking.")
        return state.legal_actions()[0]

    game = Game([Mine(annotating), "Can"], seed=1)
    game.play_bots()
    assert game.state.current == 1


class Slicing:
    def choose(self, state):
        return "move 2"

    def think(self, state):
        yield
        return "move 2"


class Overriding(Slicing):
    def choose(self, state):
        return "move 3"


class WithHelper(Mine):
    def think(self, state):
        return 0.5


def test_a_thought_comes_in_slices_if_the_bot_has_them():
    thought = thinking(Game(), Slicing())
    assert next(thought) is None
    assert str(run_to_end(thought)) == "move 2"


@pytest.mark.parametrize("bot", [Overriding(), WithHelper(lambda _: "move 3")])
def test_choose_decides_unless_think_is_its_twin(bot):
    assert str(run_to_end(thinking(Game(), bot))) == "move 3"
