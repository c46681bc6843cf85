"""Two games with the same public steps, and the same draws for a viewer, send that viewer the same bytes."""

import gc
import json
from types import FunctionType, ModuleType

import pytest

from istanbul_widget import Game, State, play
from istanbul_widget.engine.hands import concealed
from istanbul_widget.hosts.notebook import ipython, saved_picture
from istanbul_widget.hosts.notebook import table as table_module
from istanbul_widget.live import moves
from istanbul_widget.live.replay import replay_page
from istanbul_widget.live.replay_excerpt import replay_excerpt
from tests.live.support import click, send, send_about_game, view
from tests.live.twins import SEEDS, decisions, twin_games
from tests.live.waiting import in_a_loop, until
from tests.support import close_finish, position

PEOPLE = ["Ayşe", "Kenji", "Zoe"]
VIEWERS = {
    "shared screen": (PEOPLE, None),
    "one person among bots": (["Ayşe", "bot:easy", "bot:easy"], None),
    "seat": (PEOPLE, 0),
    "spectator": (PEOPLE, "spectator"),
}


class Page:
    """Keeps everything that a board sends: its views, its words, its answers and its outputs."""

    def __init__(self, game, seat, monkeypatch, **options):
        self.table, self.heard = play(game, seat=seat, autosave=False, **options), []
        self.heard += [self.table.view, self.table._words]
        self.table.observe(lambda change: self.heard.append(change.new), ["view", "_words"])
        self._monkeypatch = monkeypatch

    def look(self):
        """Opens every page of the board, with seat 0's cards shown in its own turns."""
        table = self.table
        if table.state.current == 0:
            send_about_game(table, "peek", show=True)
        answers = [send(table, kind) for kind in ("inspect", "lines", "review", "review_page")]
        self.heard.append(json.dumps([*answers, send(table, "older_turns", before=table.step)]))

    def display(self):
        def hear(bundle, *_, **__):
            shown = {kind: data for kind, data in bundle.items() if "widget-view" not in kind}
            self.heard.append(repr(shown).replace(self.table._still_id, ""))

        self._monkeypatch.setattr(ipython, "keeps_outputs", lambda: True)
        for module in (table_module, saved_picture):
            self._monkeypatch.setattr(module, "publish_display_data", hear)
        self.table._ipython_display_()
        self.table.close()


def go_through(game, page):
    table = page.table
    for action in decisions(game):
        game.apply(action)
        page.look()
    for step in reversed(range(len(game.history))):
        send(table, "seek", step=step)
        page.look()
    send(table, "seek")
    for card in ("gem", "sultan", "lira"):  # whether a guess is refused must not tell
        if table.state.current != 0:
            click(table, f"card {card}")
    for _ in range(12):
        game.undo()
        page.look()
    turn_starts = [step.number for step in game.history if step.state.phase == "move"]
    game.apply(game.at(turn_starts[2]).legal_actions()[0], at=turn_starts[2])
    page.look()
    game.variations[0].switch()
    for kind in ("undo", "undo", "redo"):
        send_about_game(table, kind)
        page.look()
    send(table, "open_editor")
    for _ in range(2):
        send(table, "add_card", seat=0, card="gem")
    send(table, "editor", to="cancel")
    page.display()


def check_same(first, second):
    assert len(first.heard) == len(second.heard)
    for one, other in zip(first.heard, second.heard, strict=True):
        assert one == other
    assert not any(str(seed) in text for seed in SEEDS for text in first.heard)


@pytest.mark.parametrize(("number", "kind"), list(enumerate(VIEWERS)))
def test_nothing_that_is_sent_depends_on_a_secret(number, kind, monkeypatch):
    players, seat = VIEWERS[kind]
    games, pages = twin_games(players, number, steps=90), []
    for game in games:
        pages.append(Page(game, seat, monkeypatch, lang=("en", "ja")[number % 2]))
        go_through(game, pages[-1])
    assert sum(a != b for a, b in zip(*(game.script for game in games), strict=True)) >= 2
    check_same(*pages)


def test_the_twins_can_be_told_apart_where_a_hand_is_seen(monkeypatch):
    first, second = (Page(game, 1, monkeypatch) for game in twin_games(PEOPLE, 0, steps=1))
    assert first.heard != second.heard


@pytest.mark.parametrize("shows_hand", [False, True])
def test_hints_and_warnings_depend_on_no_secret(shows_hand, monkeypatch):
    pages = []
    for seed, secret in zip(SEEDS, ("gem", "lira"), strict=True):
        own = "far" if shows_hand else secret
        start = position(lira=9, governor=6, cards=[own], rivals=[{"cards": [secret]}])
        page = Page(Game(PEOPLE[:2], seed=seed, start=start), None, monkeypatch, coach=True)
        send_about_game(page.table, "peek", show=shows_hand)
        for action in ("move 6, leave", "skip"):
            for _ in range(3):
                send_about_game(page.table, "hint")
            assert view(page.table)["hint"]["text"]
            click(page.table, action)
        pages.append(page)
    check_same(*pages)


class Blabbing:
    name = "Blabbing"

    def __init__(self, choose):
        self.choose = choose


def raise_with_hand(state):
    raise RuntimeError(state.players[state.current].cards)


@pytest.mark.parametrize("seat", [None, 0, "spectator"])
@pytest.mark.parametrize("choose", [raise_with_hand, lambda state: "move 16"])
@in_a_loop
async def test_a_failed_bots_error_names_its_cards_only_in_study_mode(seat, choose, monkeypatch):
    told = []
    for seed, secret in zip(SEEDS, ("far", "stay"), strict=True):
        start = position(current=1, rivals=[{"cards": [secret]}])
        table = play(Game(["Ayşe", Blabbing(choose)], seed=seed, start=start), seat=seat, autosave=False)
        await until(lambda table=table: view(table)["controls"]["botTrouble"])
        told.append(table.view)
        table.study = True
        assert secret in view(table)["controls"]["botTrouble"]
        assert str(seed) not in table.view
    assert told[0] == told[1]


def test_an_error_within_the_board_is_told_without_its_message_while_hands_are_hidden(monkeypatch):
    def fail(*_):
        raise ValueError("Legal now: card gem")

    table = play(2, autosave=False)
    monkeypatch.setattr(moves, "read_actions", fail)
    click(table, "move 2")
    assert view(table)["notice"].endswith("ValueError")
    table.study = True
    click(table, "move 2")
    assert view(table)["notice"].endswith("ValueError: Legal now: card gem")


def test_an_observers_error_is_shown_on_a_seats_board_without_its_message():
    table = play(Game(2, seed=SEEDS[0]), seat=0, autosave=False)
    table.observe(lambda change: {}[repr(table.game)], "step")
    click(table, "move 2")
    assert "KeyError" in view(table)["output"]
    assert str(SEEDS[0]) not in table.view


def test_the_replay_of_a_running_game_depends_on_no_secret():
    games = twin_games(PEOPLE, 0, steps=40)
    for game in games:
        for action in decisions(game):
            game.apply(action)
    assert replay_page(replay_excerpt(games[0])) == replay_page(replay_excerpt(games[1]))


def reachable_from(root):
    seen, waiting = {}, [root]
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | ModuleType | FunctionType):
            seen[id(each)] = each
            waiting += gc.get_referents(each)
    return seen.values()


def test_a_viewpoint_holds_no_game_no_seed_and_no_hidden_card():
    game, _ = twin_games(PEOPLE, 0, steps=90)
    for action in decisions(game):
        game.apply(action)
    held = reachable_from(play(game, seat=0, autosave=False)._viewer.screens.board.viewpoint())
    states = [each for each in held if isinstance(each, State)]
    assert len(states) == len(game.history) + 1
    assert all(state == concealed(state, [0]) for state in states)
    assert not any(isinstance(each, Game) or each is game.seed for each in held)


def test_a_finished_game_stays_open_while_other_moves_are_tried_in_it(tmp_path):
    game = close_finish()
    table = play(game, autosave=False)
    table.step = 0
    click(table, "move 16, leave")
    assert (game.state.is_over, view(table)["game"]["faceUp"]) == (False, [0, 1])
    assert view(play(game.__copy__(), seat=1, autosave=False))["game"]["faceUp"] == [0, 1]
    game.variations[1].promote()
    game.variations[1].delete()
    assert view(table)["game"]["faceUp"] == [0, 1]


def test_the_host_is_warned_of_what_a_download_holds_until_hands_are_open():
    assert view(play(2, autosave=False))["controls"]["downloadHasSecrets"]
    assert not view(play(close_finish(), autosave=False))["controls"]["downloadHasSecrets"]
