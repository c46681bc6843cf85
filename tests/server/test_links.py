"""What a link opens, where the server listens, and what outlasts a restart."""

import base64
import json
import socket
import threading
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import pytest
import websocket
from IPython.lib.pretty import pretty

import istanbul_widget
from istanbul_widget import Game, library, load, play
from istanbul_widget.hosts.server import addresses, room
from istanbul_widget.view.invitation import NetworkAddress
from tests.live.support import send, view
from tests.server.pages import refusal_of, socket_to

ANOTHER_LOOPBACK = "127.0.0.2"


def fetch(url):
    try:
        with urllib.request.urlopen(url) as response:
            return response.status, response.headers, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.headers, ""


def is_listening(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def test_each_person_and_the_spectators_have_a_long_link_of_their_own(invite):
    invitation = invite(Game(["Ayşe", "bot:easy", "Ken"]))
    links = [*invitation.links.values(), invitation.spectator]
    secrets = {base64.urlsafe_b64decode(urlsplit(link).fragment) for link in links}
    assert (list(invitation.links), len(secrets)) == ([0, 2], 3)
    assert min(map(len, secrets)) * 8 >= 128
    assert invite(invitation.game).links == invitation.links
    assert not set(invite(Game(3)).links.values()) & set(links)


def test_the_server_runs_only_while_somebody_is_invited(invite):
    threads = set(threading.enumerate())
    first, second = invite(Game(2)), invite(Game(2))
    port = urlsplit(first.spectator).port
    assert (urlsplit(second.spectator).netloc, is_listening(ANOTHER_LOOPBACK, port)) == (
        f"127.0.0.1:{port}",
        False,
    )
    first.close()
    assert (refusal_of(first.links[0]), refusal_of(second.links[0])) == ("unknown", None)
    second.close()
    assert not is_listening("127.0.0.1", port)
    assert set(threading.enumerate()) <= threads
    with pytest.raises(ValueError, match="closed"):
        second.withdraw(0)


@pytest.mark.parametrize(
    "change", [lambda link: link[:-1], lambda link: link + "é", lambda link: link.split("#")[0]]
)
def test_a_wrong_link_is_refused(invite, change):
    assert refusal_of(change(invite(Game(2)).links[0])) == "unknown"


def test_only_the_page_and_its_script_are_served_and_with_a_policy(invite):
    base = invite(Game(2)).spectator.partition("#")[0]
    for path, expected in {
        "": 200,
        "guest.js": 200,
        "table.js": 404,
        "a/": 404,
        "../etc/passwd": 404,
    }.items():
        status, headers, _ = fetch(base + path)
        assert (path, status, headers["Referrer-Policy"]) == (path, expected, "no-referrer")
        assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]


def test_a_page_from_elsewhere_cannot_connect(invite):
    link = invite(Game(2)).links[0]
    for origin in ("http://127.0.0.1:1", "https://example.org", "null"):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            socket_to(link, origin=origin)


@pytest.mark.parametrize("passed_on", ["/", ""])
def test_behind_nginx_under_a_sub_path(invite, join, nginx, passed_on):
    game = Game(2)
    port = urlsplit(invite(game).spectator).port
    proxy = nginx(
        f"location /games/istanbul/ {{ proxy_pass http://127.0.0.1:{port}{passed_on}; proxy_http_version 1.1;"
        ' proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade"; }'
    )
    link = invite(game, url=f"{proxy}/games/istanbul").links[0]
    assert link.startswith(f"{proxy}/games/istanbul/#")
    assert [fetch(f"{proxy}/games/istanbul/{path}")[0] for path in ("", "guest.js")] == [200, 200]
    join(link).click("move 2")
    assert len(game.history) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"host": "my-laptop"}, "host: expected an IP address"),
        ({"host": ""}, "host: expected an IP address"),
        ({"port": 70000}, "port"),
        ({"port": "80"}, "port"),
        ({"url": "example.org/istanbul"}, "url: expected"),
        ({"url": "https://example.org/?a=1"}, "url: expected"),
        ({"url": "https://example.org:port/"}, "url: expected"),
        ({"group": "3B"}, "group: only a course"),
        ({"lang": "xx"}, "lang"),
    ],
)
def test_a_bad_argument_is_named(invite, options, message):
    with pytest.raises(ValueError, match=message):
        invite(Game(2), **options)


@pytest.mark.parametrize("subject", [["Ayşe", "Ken"], 3, None, []])
def test_what_is_neither_a_game_nor_a_course_is_refused(invite, subject):
    with pytest.raises(ValueError, match="game: expected a Game, a course"):
        invite(subject)


def test_a_port_that_is_taken_changes_nothing(invite, join):
    game = Game(2)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(OSError, match=f"Cannot invite on 127.0.0.1, port {port}"):
            invite(game, port=port)
        assert "company" not in view(play(game))
        page = join(invite(game).links[0])
        with pytest.raises(OSError, match="Cannot invite"):
            invite(game, port=port)
    assert page.view["game"]["step"] == 0


def test_real_dice_are_refused_and_a_chosen_seed_is_warned_of(recwarn):
    with pytest.raises(ValueError, match="real dice"):
        istanbul_widget.invite(Game(2, dice="manual"))
    assert "inviting" not in view(play(Game(2, dice="manual")))
    istanbul_widget.invite(Game(2)).close()
    assert not [each for each in recwarn if each.category is UserWarning]
    with pytest.warns(UserWarning, match="seed was chosen"):
        istanbul_widget.invite(Game(2, seed=7)).close()


def test_without_autosave_nothing_is_written_and_the_host_is_warned(monkeypatch, data_folder, join):
    monkeypatch.setenv("ISTANBUL_WIDGET_AUTOSAVE", "0")
    with (
        pytest.warns(UserWarning, match="Autosave is turned off"),
        istanbul_widget.invite(Game(2)) as invitation,
    ):
        join(invitation.links[0]).click("move 2")
    assert (len(invitation.game.history), list(data_folder.iterdir())) == (1, [])


def test_the_board_invites_on_loopback_and_moves_only_to_an_address_that_it_offered(
    invite, join, monkeypatch
):
    for module in (addresses, room):
        monkeypatch.setattr(module, "networks", lambda: [NetworkAddress(ANOTHER_LOOPBACK, "wlan0")])
    table = play(2)
    send(table, "show_links", show=True)
    invitation, page = invite(table), send(table, "links")
    assert [card["link"] for card in page["cards"]] == [*invitation.links.values(), invitation.spectator]
    assert (page["isLocal"], page["cards"][0]["code"][:18]) == (True, "data:image/svg+xml")
    guest, port = join(invitation.links[0]), urlsplit(invitation.spectator).port
    send(table, "listen_on", address="127.0.0.3")
    assert send(table, "links") == page
    send(table, "listen_on", address=ANOTHER_LOOPBACK)
    assert (guest.farewell(), urlsplit(invitation.links[0]).hostname) == ("closed", ANOTHER_LOOPBACK)
    assert (refusal_of(invitation.links[0]), is_listening("127.0.0.1", port)) == (None, False)


def test_nothing_that_a_notebook_saves_holds_a_link_unless_it_warns(kernel):
    published = kernel.run("from istanbul_widget import invite\ninvitation = invite(Game(2))\ninvitation")
    tokens = [
        urlsplit(each).fragment for each in kernel.value("[*invitation.links.values(), invitation.spectator]")
    ]
    saved = json.dumps([published, kernel.reload_page(), kernel.value("repr(invitation)")], default=str)
    assert r"\"inviting\":{\"isOpen\":true" in saved
    assert not [token for token in tokens if token in saved]


def test_a_link_as_the_result_of_a_cell_warns(invite):
    assert pretty(invite(Game(2)).links).count("Warning: whoever reads this notebook") == 2


@pytest.mark.parametrize("resume", [str, load, play])
def test_after_a_kill_every_acknowledged_move_is_there_and_the_links_work(kernel, invite, join, resume):
    kernel.run("from istanbul_widget import invite\ngame = Game(2)\ninvitation = invite(game)")
    links = kernel.value("list(invitation.links.values())")
    page = join(links[0])
    page.send("name", name="Zoë")
    page.click("move 2, leave")
    page.click("fill")
    kernel.manager.signal_kernel(9)
    kernel.manager.provisioner.process.wait()
    (path,) = library().path
    invitation = invite(resume(path))
    assert [str(step.action) for step in invitation.game.history] == ["move 2", "leave", "fill"]
    assert list(invitation.links.values()) == links
    seen = join(links[1]).view
    assert (seen["company"]["seats"], seen["game"]["players"][0]["name"]) == (["away", "here"], "Zoë")
    assert list(library().path) == [path]


def test_the_library_gives_the_game_that_guests_are_playing_and_no_copy(invite):
    invitation, table = invite(Game(2)), play()
    send(table, "resume", id=view(table)["library"]["games"][0]["id"])
    assert table.game is invite(library().path[0]).game is invitation.game


def test_a_link_to_all_addresses_names_one_that_a_phone_can_reach(monkeypatch):
    monkeypatch.setattr(addresses, "networks", lambda: [NetworkAddress("192.168.1.5", "wlan0")])
    bases = [addresses.read_address(host, 80, None).base for host in ("0.0.0.0", "::1", " LocalHost")]
    assert bases == ["http://192.168.1.5:80/", "http://[::1]:80/", "http://127.0.0.1:80/"]


def test_a_game_that_is_loaded_again_takes_its_links_over(invite, join):
    first = invite(Game(2))
    page = join(first.links[0])
    second = invite(load(library().path[0]))
    assert (page.farewell(), second.links) == ("closed", first.links)
    join(first.links[0]).click("move 2")
    assert (len(first.game.history), len(second.game.history)) == (0, 1)


def test_the_host_is_told_if_the_links_port_has_been_taken(invite):
    first = invite(Game(2))
    port = urlsplit(first.spectator).port
    first.close()
    with socket.create_server(("127.0.0.1", port)), pytest.warns(UserWarning, match=f"Port {port}"):
        istanbul_widget.invite(first.game).close()


def test_a_withdrawn_link_never_works_again(invite, join):
    invitation = invite(Game(2))
    old, spectator = invitation.links, invitation.spectator
    pages = [join(link) for link in (*old.values(), spectator)]
    invitation.withdraw(0)
    invitation.withdraw("spectator")
    assert (pages[0].farewell(), pages[2].farewell()) == ("withdrawn", "withdrawn")
    assert pages[1].view["company"]["seats"] == ["invited", "here"]
    invitation.close()
    again = invite(library().path[0])
    assert [refusal_of(link) for link in (old[0], spectator, old[1])] == ["unknown", "unknown", None]
    assert join(again.links[0]).view["game"]["faceUp"] == [0]
