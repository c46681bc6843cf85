"""A state machine drives a game and its boards together, from Python and through the pages' messages.

All is done twice, on two games that differ only in a card that seat 1 holds and never plays.
"""

import asyncio
from base64 import b64encode

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from istanbul_widget import Game, play
from istanbul_widget.live.protocol import MESSAGES
from istanbul_widget.record import dumps, loads
from tests.live.support import clickable, send, send_about_game, view
from tests.live.waiting import until

SECRETS = ("gem", "sultan")
picks = st.integers(0, 999)
KINDS = [kind for kind in MESSAGES if kind.__struct_fields__]
junk = st.none() | st.floats() | st.lists(st.none(), min_size=1, max_size=2)


def pick(options, number):
    return options[number % len(options)]


def harmless(state):
    """Seat 1 keeps its secret, and nobody draws: the secret changes what the deck holds."""
    return [
        action
        for action in state.legal_actions()
        if not (state.current == 1 and action.needs_card)
        and state.apply(action).phase not in ("draw", "second_card")
    ]


class SlowBot:
    """Thinks until it is told to finish."""

    may_finish = False

    def think(self, state):
        while not self.may_finish:
            yield
        return self.choose(state)

    def choose(self, state):
        return harmless(state)[0]


class World:
    def __init__(self, secret, seed):
        start = {"players": [{"cards": ["lira", "far"], "lira": 9}, {"cards": [secret]}, {"lira": 9}]}
        self.bot = SlowBot()
        self.game = Game(["Ayşe", "Kenji", self.bot], start=start, seed=seed)
        options = {"autosave": False, "pace": "instant"}
        self.host, self.seat = play(self.game, **options), play(self.game, seat=0, **options)
        self.old_revisions = []

    def change_line(self, index, how):
        send(self.host, "change_line", line=send(self.host, "lines")["lines"][index]["id"], how=how)

    def reload(self):
        self.game = loads(dumps(self.game), players=self.game.players)
        self.host.game = self.seat.game = self.game


class Boards(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.loop = asyncio.new_event_loop()
        self.worlds = []

    def each(self, change):
        """Makes the change in both worlds, on the event loop, and lets the boards catch up."""

        async def run():
            for world in self.worlds:
                world.old_revisions.append(view(world.host)["revision"])
                change(world)
            while any(
                board._throttle._is_waiting for each in self.worlds for board in (each.host, each.seat)
            ):
                await asyncio.sleep(0.005)

        self.loop.run_until_complete(run())

    @property
    def game(self):
        return self.worlds[0].game

    @initialize(seed=picks)
    def set_up(self, seed):
        self.worlds = [World(secret, seed) for secret in SECRETS]

    @rule(numbers=st.lists(picks, min_size=1, max_size=8))
    def play_in_python(self, numbers):
        def change(world):
            for number in numbers:
                if world.game.bot_to_act() is None:
                    world.game.apply(pick(harmless(world.game.state), number))

        self.each(change)

    @rule(number=picks)
    def click(self, number):
        def change(world):
            panels = view(world.host)["game"]["panels"]
            allowed = set(map(str, harmless(world.host.state))) if panels else ()
            clicks = [each for each in clickable(panels.get("main", {})) if each.split(", ")[0] in allowed]
            if clicks:
                expected = world.host.state.apply(pick(clicks, number))
                send_about_game(world.host, "act", action=pick(clicks, number))
                assert expected in [step.state for step in world.game.history]

        self.each(change)

    @rule(kind=st.sampled_from(["undo", "redo"]), board=st.sampled_from(["host", "seat"]))
    def take_back(self, kind, board):
        self.each(lambda world: send_about_game(getattr(world, board), kind))

    @precondition(lambda self: self.game.history)
    @rule()
    def undo_and_redo_in_python(self):
        def change(world):
            history = world.game.history
            world.game.undo()
            world.game.redo()
            assert world.game.history == history

        self.each(change)

    @rule(number=picks, board=st.sampled_from(["host", "seat"]))
    def jump(self, number, board):
        def change(world):
            saved = dumps(world.game)
            send(getattr(world, board), "seek", step=number % (len(world.game.history) + 1))
            assert dumps(world.game) == saved

        self.each(change)

    @rule(number=picks, how=st.sampled_from(["switch", "promote", "delete"]))
    def change_line(self, number, how):
        line = number % len(self.game.variations)
        if line or how != "delete":
            self.each(lambda world: world.change_line(line, how))

    @rule()
    def save_and_load(self):
        def change(world):
            saved = dumps(world.game)
            world.reload()
            assert dumps(world.game) == saved

        self.each(change)

    @rule(number=picks, kind=st.sampled_from(["act", "undo", "redo"]))
    def stale_message(self, number, kind):
        def change(world):
            saved, revision = dumps(world.game), pick(world.old_revisions, number)
            fields = {"action": str(harmless(world.host.state)[0])} if kind == "act" else {}
            if revision != view(world.host)["revision"]:
                send(world.host, kind, revision=revision, **fields)
                assert dumps(world.game) == saved

        self.each(change)

    @rule(kind=st.sampled_from(KINDS), value=junk)
    def malformed_message(self, kind, value):
        def change(world):
            saved = dumps(world.game)
            send(world.host, kind.__struct_config__.tag, **dict.fromkeys(kind.__struct_fields__, (value,)))
            send(world.seat, "open", name="cut.json", data=b64encode(saved.encode()[:-9]).decode())
            assert dumps(world.game) == saved

        self.each(change)

    @precondition(lambda self: self.game.bot_to_act())
    @rule(undo_first=st.booleans())
    def a_bot_finishes_its_thought(self, undo_first):
        async def run(world):
            await asyncio.sleep(0.005)
            if undo_first:
                while world.game.bot_to_act():
                    world.game.undo()
            history, world.bot.may_finish = world.game.history, True
            await until(lambda: world.game.bot_to_act() is None)
            await asyncio.sleep(0.005)
            world.bot.may_finish = False
            assert world.game.bot_to_act() is None
            assert (world.game.history == history) == undo_first

        self.each(lambda world: send(world.host, "dismiss"))
        for world in self.worlds:
            self.loop.run_until_complete(run(world))
        self.each(lambda world: None)

    @invariant()
    def the_boards_agree_with_the_game(self):
        for world in self.worlds:
            for board in (world.host, world.seat):
                shown, state = view(board), world.game.at(board.step)
                game = shown["game"]
                assert (board.state, board.length, shown["notice"]) == (state, len(world.game.history), "")
                assert (game["step"], game["steps"]) == (board.step, len(world.game.history))
                assert [each["lira"] for each in game["players"]] == [each.lira for each in state.players]

    @invariant()
    def a_seat_sees_the_same_whatever_a_rival_holds(self):
        if self.worlds:
            first, second = self.worlds
            assert first.game.state != second.game.state
            assert {**view(first.seat)["game"], "events": []} == {**view(second.seat)["game"], "events": []}
            assert send(first.seat, "inspect") == send(second.seat, "inspect")

    def teardown(self):
        for world in self.worlds:
            world.host.close()
            world.seat.close()
        self.loop.run_until_complete(asyncio.sleep(0.02))
        self.loop.close()


TestBoards = Boards.TestCase
TestBoards.settings = settings(max_examples=20, stateful_step_count=30)
