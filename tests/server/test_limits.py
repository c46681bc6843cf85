"""Past a limit the answer is a refusal, and other tables do not notice."""

import contextlib
import json
import socket
from urllib.parse import urlsplit

import pytest
import websocket

from istanbul_widget import Game
from istanbul_widget.hosts.server import limits
from tests.server.pages import PATIENCE, SentAway, eventually, news_from, refusal_of, socket_to


@pytest.fixture(autouse=True)
def _another_table(invite, join, caplog):
    invitation = invite(Game(2))
    page = join(invitation.links[0])
    yield
    page.click("move 2")
    assert (len(invitation.game.history), caplog.text) == (1, "")


@pytest.mark.parametrize(
    "text", ["", "{", "[]", "3", '"\\ud800"', "[" * 5000, '{"a":' * 3000, b"\xff\x00", b'{"page":"\xff"}']
)
def test_a_malformed_message_ends_its_connection(invite, join, text):
    link = invite(Game(2)).links[0]
    stranger = socket_to(link)
    for each in (stranger, join(link).socket):
        each.send_binary(text) if isinstance(text, bytes) else each.send(text)
        with pytest.raises(SentAway, match="malformed"):
            news_from(each)
    stranger.shutdown()


@pytest.mark.parametrize(
    "message", [None, 3, {"type": "exec"}, {"type": "seek", "step": -1}, {"type": "name", "name": "x" * 41}]
)
def test_an_unknown_message_is_answered_with_nothing(invite, join, message):
    page = join(invite(Game(2)).links[0])
    before = page.view
    assert (page.exchange(message)["answer"], page.view) == (None, before)


def test_a_message_that_is_too_large_is_refused_by_its_header(invite, join):
    page = join(invite(Game(2)).links[0])
    page.socket.sock.sendall(b"\x81\xff" + (limits.MESSAGE_BYTES + 1).to_bytes(8, "big"))
    assert page.farewell() == "1009"


@pytest.mark.parametrize("kind", ["send", "ping", "pong"])
def test_a_flood_is_cut_off_and_the_guest_may_come_back(invite, join, monkeypatch, kind):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 5)
    link = invite(Game(2)).links[0]
    page = join(link)
    with contextlib.suppress(OSError):
        for _ in range(10 * limits.MESSAGE_BURST):
            getattr(page.socket, kind)('{"n": 1}')
    with pytest.raises((SentAway, ConnectionError, websocket.WebSocketConnectionClosedException)):
        page.wait_for(lambda _: False)
    assert len(page.heard) < 2 * limits.MESSAGE_BURST
    eventually(lambda: comes_back(join, link))


def comes_back(join, link):
    with contextlib.suppress(SentAway, ConnectionError):
        return join(link)


def test_the_oldest_of_too_many_pages_gives_way(invite, join):
    link = invite(Game(2)).links[0]
    oldest, *others = (join(link) for _ in range(limits.PAGES_A_GUEST + 1))
    assert (oldest.farewell(), {page.view["company"]["seats"][0] for page in others}) == (
        "replaced",
        {"here"},
    )


def test_spectators_are_limited_and_take_no_players_place(invite, join, monkeypatch):
    monkeypatch.setattr(limits, "SPECTATORS", 3)
    invitation = invite(Game(2))
    first, *_ = (join(invitation.spectator) for _ in range(3))
    assert (refusal_of(invitation.spectator), refusal_of(invitation.links[0])) == ("full", None)
    first.cut()
    eventually(lambda: refusal_of(invitation.spectator) is None)


def test_coming_and_going_is_limited_for_each_link(invite, monkeypatch):
    monkeypatch.setattr(limits, "ARRIVAL_BURST", 2)
    monkeypatch.setattr(limits, "ARRIVALS_A_SECOND", 0)
    links = invite(Game(2)).links
    assert [refusal_of(links[seat]) for seat in (0, 0, 0, 1)] == [None, None, "too_fast", None]


def test_connections_that_show_no_link_make_room_for_one_that_does(invite, join, monkeypatch):
    monkeypatch.setattr(limits, "STRANGERS", 5)
    link = invite(Game(2)).links[0]
    address = ("127.0.0.1", urlsplit(link).port)
    with contextlib.ExitStack() as stack:
        idle = [stack.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(8)]
        assert join(link).view["game"]["step"] == 0
        assert [each.recv(1) for each in idle[:4]] == [b""] * 4


def test_a_socket_that_shows_no_link_in_time_is_closed(invite, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_SHOW_A_LINK", 0.05)
    with pytest.raises(websocket.WebSocketConnectionClosedException):
        news_from(socket_to(invite(Game(2)).links[0]))


def test_a_page_that_answers_no_ping_is_taken_for_gone(invite, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_BETWEEN_PINGS", 0.5)
    invitation = invite(Game(2), host="127.0.0.2")  # a listener of its own, with this setting
    silent = socket_to(invitation.links[0])
    silent.send(json.dumps({"token": urlsplit(invitation.links[0]).fragment, "page": "gone"}))
    company = invitation._room.match.company
    eventually(lambda: company.taken and 0 in company.connected and not company.connected[0])
    silent.shutdown()


def deaf_page(invitation, join):
    """Returns a page, and the server's end of its socket. The system buffers little between them."""
    link = invitation.links[0]
    page = join(link, socket=socket_to(link, sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)]))
    (connection,) = invitation._room._players[0]._connections
    connection.stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    return page, connection.stream


def test_a_page_that_stops_reading_is_owed_one_view_and_gets_the_latest(invite, join):
    invitation = invite(Game(2))
    page, stream = deaf_page(invitation, join)
    size, heard = len(json.dumps(page.view)), len(page.heard)
    for number in range(40):
        invitation.allow_hints(number % 2 == 0)
        invitation._room.loop.settle()
        assert len(stream._write_buffer) < 2 * size
    invitation.game.apply("move 2")
    page.wait_for(lambda seen: seen["game"]["step"] == 1)
    assert len(page.heard) - heard < 10


@pytest.mark.usefixtures("no_rate_limit")
def test_a_page_that_asks_and_does_not_read_is_cut_off(invite, join, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_BYTES", 150_000)
    page, stream = deaf_page(invite(Game(2)), join)
    with contextlib.suppress(OSError):
        for _ in range(1000):
            page.socket.send(json.dumps({"n": 1, "message": {"type": "inspect"}}))
    eventually(stream.closed)
