"""Friends join a notebook's table from their phones, on plain HTTP, and a class joins a course."""

import contextlib
import re
import socket
import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from istanbul_widget import Game, bots, invite, play
from istanbul_widget.game.thinking import as_seen
from tests.browser.harness.chromium import INSECURE_HOST, Screen, Tab
from tests.browser.player import Finger, Mouse, make
from tests.live.support import view

PHONE = Screen((390, 720), touch=True, reduced_motion=True)
SHORT_GAME = "Game(['Ayşe', 'Ken', 'Mei'], seed=4, rules={'rubies_to_end': 2})"
COUNT_TONES = """
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
"""


class Wire:
    """Stands between a phone and the server, on loopback, and can be cut."""

    def __init__(self, port):
        self._listener, self._ends = socket.create_server(("127.0.0.1", 0)), []
        self.port, self.is_cut, self.loses_answers = self._listener.getsockname()[1], False, False
        threading.Thread(target=self._accept, args=(port,), daemon=True).start()

    def cut(self):
        self.is_cut, self.loses_answers = True, False
        for end in self._ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        self._listener.shutdown(socket.SHUT_RDWR)
        for end in (self._listener, *self._ends):
            end.close()

    def _accept(self, port):
        with contextlib.suppress(OSError):
            while phone := self._listener.accept()[0]:
                if self.is_cut:
                    phone.close()
                    continue
                server = socket.create_connection(("127.0.0.1", port))
                self._ends += [phone, server]
                for way in ((phone, server, False), (server, phone, True)):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, target, is_answer):
        with contextlib.suppress(OSError):
            while data := source.recv(2**16):
                if not (is_answer and self.loses_answers):
                    target.sendall(data)
            target.shutdown(socket.SHUT_WR)


@pytest.fixture
def phone(browser):
    """`phone(link)` opens a link under a name that the browser does not take for loopback."""
    tabs = []

    def open_link(link):
        tabs.append(tab := Tab(browser, PHONE, noise=["WebSocket connection to"]))
        tab.page.add_init_script(COUNT_TONES)
        tab.page.goto(link.replace("127.0.0.1", INSECURE_HOST))
        assert not tab.page.evaluate("isSecureContext")
        return tab.page

    yield open_link
    problems = [problem for tab in tabs for problem in tab.take_problems()]
    for tab in tabs:
        tab.close()
    assert not problems


def board_of(page):
    return page.locator(".istanbul")


def test_a_whole_game_between_two_phones_and_a_notebook(notebook, phone):
    nb = notebook(
        f"from istanbul_widget import Game, play\ngame = {SHORT_GAME}\nplay(game)", reduced_motion=True
    )
    host, links = nb.board(), []
    host.get_by_role("button", name="Invite").click()
    expect(host.locator(".invite-sheet")).to_contain_text("seed was chosen")
    host.get_by_role("button", name="Open to my network").press("Enter")
    expect(back := host.get_by_role("button", name="Back", exact=True)).to_be_focused()
    back.press("Enter")
    expect(host.locator(".guests [aria-pressed=true]")).to_be_focused()  # and no place behind the sheet
    host.get_by_role("button", name="I play this seat").click()
    for name in ("Ken", "Mei"):
        host.locator(".guests").get_by_role("button", name=name).click()
        expect(host.get_by_alt_text(f"QR code: Link for {name}")).to_be_in_viewport(ratio=1)
        links.append(host.get_by_role("textbox", name=f"Link for {name}").input_value())
    port = urlsplit(links[0]).port
    with contextlib.closing(Wire(port)) as wire:
        phones = [phone(links[0].replace(f":{port}", f":{wire.port}")), phone(links[1])]
        expect(host.locator(".guests [data-where=here]")).to_have_count(2)
        host.get_by_role("button", name="Back to the game").click()
        boards = [host, *map(board_of, phones)]
        game, adviser = eval(SHORT_GAME, {"Game": Game}), bots.create("normal")
        devices = [Mouse(host), *map(Finger, boards[1:])]
        twins = [play(game, seat=seat, autosave=False) for seat in range(3)]
        while not game.is_over:
            seat, state = game.state.current, game.state
            expect(boards[seat]).to_have_attribute("data-step", str(len(game.history)))
            hand = view(twins[seat])["game"]["hand"]["cards"]
            expect(boards[seat].locator(".held")).to_have_count(len(hand))
            is_cut_here = wire.loses_answers = (seat, state.round, state.phase) == (
                1,
                2,
                "move",
            ) and not hand[2:]
            game.apply(make(devices[seat], twins[seat], adviser.choose(as_seen(state, game.seed))))
            if is_cut_here:  # in mid-turn: the click has arrived, and the phone never hears of it
                expect(host).to_have_attribute("data-step", str(len(game.history)))
                wire.cut()
                expect(phones[0].get_by_role("alert")).to_contain_text("The connection is lost")
                expect(boards[2].locator(".presence[data-where=away]")).to_have_count(1)
                wire.is_cut, was_cut = False, True
        assert was_cut
        for board in boards:
            expect(board.locator(".result")).to_contain_text(game.names[game.winners[0]])
            expect(board.locator(".result").get_by_role("button", name="Review")).to_be_visible()
        boards[2].locator(".result").get_by_role("button", name="Review").tap()
        expect(boards[2].locator(".review .switch [aria-pressed=true]")).to_have_accessible_name("Mei")
    played = nb.run("print(*(step.action for step in game.history))")
    assert played == " ".join(str(step.action) for step in game.history)


def test_a_guests_name_language_turn_consent_and_way_back(phone):
    with invite(Game(2)) as invitation:
        first, second = map(phone, invitation.links.values())
        second.get_by_label("Your name").fill("<img src=x>")
        second.get_by_role("button", name="日本語").tap()
        second.get_by_role("button", name="決定").tap()
        expect(board_of(first).locator(".players")).to_contain_text("<img src=x>")
        expect(first).to_have_title("● Your turn · Istanbul")
        expect(second).to_have_title("イスタンブール")
        invitation.game.apply("move 9, leave, call 7")
        expect(board_of(first)).to_have_attribute("data-step", "4")
        first.get_by_role("button", name="Undo").tap()
        first.get_by_role("button", name="Ask the others").tap()
        expect(second).to_have_title(re.compile("取り消し"))
        assert second.evaluate("tones") > 0
        second.get_by_role("button", name="認める").tap()
        expect(board_of(first)).to_have_attribute("data-step", "2")
        second.get_by_role("button", name="参加者").tap()
        second.get_by_label("自分の手番を音で知らせる").uncheck()
        second.reload()
        second.get_by_role("button", name="参加者").tap()
        invitation.game.apply("skip, end")
        expect(second).to_have_title(re.compile("あなたの手番"))
        assert second.evaluate("tones") == 0
        invitation.withdraw(1)
        expect(second.get_by_role("status")).to_contain_text("無効にしました")
        expect(board_of(second)).to_have_count(0)
        second.goto(invitation.links[1].replace("127.0.0.1", INSECURE_HOST))
        expect(board_of(second)).to_have_attribute("data-step", "4")
    expect(first.get_by_role("status")).to_contain_text("stopped inviting")
    with invite(invitation.game):
        expect(board_of(first)).to_have_attribute("data-step", "4")


def test_a_class_joins_and_the_teachers_cell_follows(notebook, phone):
    nb = notebook("from istanbul_widget import invite, learn\ninvitation = invite(learn())\ninvitation")
    link = nb.board().get_by_role("textbox", name="Link for the class").input_value()
    mei, other = phone(link), phone(link)
    for page in (mei, other):
        page.get_by_label("Your name").fill("<b>Mei")
        page.get_by_role("button", name="Join").tap()
        expect(nb.board().locator("tbody tr")).to_contain_text(["<b>Mei"])
    expect(other.get_by_role("status")).to_contain_text("from another device")
    finger = Finger(board_of(mei))
    finger.press(mei.locator("[data-place='16']"))
    expect(board_of(mei)).to_have_attribute("data-step", "2")
    mei.reload()
    finger.press(mei.locator("[data-action='buy']"))
    expect(nb.board().locator("tbody tr")).to_contain_text(["solved"])
    assert nb.run("print(invitation.results().query('solved').learner.tolist())") == "['<b>Mei']"
