"""Guests at a table: what each sees and may do, consent, hints, and bots."""

import json
import threading
import time
from random import Random

import msgspec
import pytest

from istanbul_widget import Game, play
from istanbul_widget.live import protocol
from istanbul_widget.live.viewer import Viewer
from scripts.soak import choice
from tests.live.support import click, send, send_about_game, view
from tests.live.test_roles import FOR_PLAYERS, FOR_SPECTATORS
from tests.live.twins import decisions, twin_games
from tests.server.pages import eventually
from tests.support import close_finish, position

pytestmark = pytest.mark.usefixtures("no_rate_limit")

TURN = "move 2, leave, fill, end"
BET = "move 9, leave, call 7"


def quiet_game(players=3, **options):
    """Neither the governor nor the smuggler is in the way of the first turns."""
    count = players if isinstance(players, int) else len(players)
    return Game(players, start=position(governor=16, smuggler=13, rivals=[{}] * (count - 1)), **options)


def play_on(page, notation):
    for action in notation.split(", "):
        page.click(action)


def test_a_whole_game_in_which_each_sees_one_hand_until_the_end(invite, join):
    game, rng = Game(3, seed=3, rules={"rubies_to_end": 2}), Random(1)
    invitation = invite(game)
    pages, onlooker = [join(link) for link in invitation.links.values()], join(invitation.spectator)
    while not game.is_over:
        steps = len(game.history)
        pages[game.state.current].click(str(choice(game.state, rng)))
        assert len(game.history) > steps
    for page, own in zip([*pages, onlooker], [[0], [1], [2], []], strict=True):
        page.wait_for(lambda seen: seen["game"]["result"])
        games = [news["view"]["game"] for news in page.heard if "view" in news]
        assert all(each["faceUp"] == ([0, 1, 2] if each["result"] else own) for each in games)
        assert page.view["review"]


def test_twin_games_send_a_guest_the_same_bytes(invite, join):
    heard = []
    for game in twin_games(3, 1, 60):
        page = join(invite(game).links[0])
        for action in decisions(game):
            game.apply(action)
            page.send("inspect")
        heard.append([news.get("view") or news["answer"] for news in page.heard])
    assert heard[0] == heard[1]
    assert len(heard[0]) > 60


def example_of(kind, revision):
    """The simplest message of a kind that is well-formed."""

    def simplest(info):
        if isinstance(info, msgspec.inspect.UnionType):
            return simplest(info.types[0])
        if isinstance(info, msgspec.inspect.LiteralType):
            return info.values[0]
        if isinstance(info, msgspec.inspect.IntType):
            return info.ge or 0
        return {"Bool": True, "List": [], "Dict": {}}.get(type(info).__name__.removesuffix("Type"), "")

    info = msgspec.inspect.type_info(kind)
    fields = {each.encode_name: simplest(each.type) for each in info.fields if each.required}
    message = {"type": info.tag, **fields, **({"revision": revision} if "revision" in fields else {})}
    assert type(protocol.read_message(message)) is kind
    return message


@pytest.mark.parametrize("make_game", [lambda: Game(["Ayşe", "Ken", "bot:easy"]), close_finish])
def test_every_kind_of_message_in_every_role(invite, join, monkeypatch, make_game):
    invitation, reached = invite(make_game()), []
    pages = {"player": join(invitation.links[0]), "spectator": join(invitation.spectator)}
    handlers = dict.fromkeys(protocol.MESSAGES, lambda message: reached.append(message.__struct_config__.tag))
    monkeypatch.setattr(Viewer, "_handlers", lambda _: handlers)
    allowed = {"player": FOR_PLAYERS - {"pace", "pause", "skip_bots", "hand_in"}, "spectator": FOR_SPECTATORS}
    for role, page in pages.items():
        for kind in protocol.MESSAGES:
            assert page.exchange(example_of(kind, page.view["revision"]))["answer"] is None
        assert set(reached) == allowed[role]
        reached.clear()
        controls = page.view["controls"]
        assert (controls["canDownload"], controls["paces"], "inviting" in page.view) == (False, [], False)


def test_nobody_plays_for_another_and_no_click_counts_twice(invite, join):
    game = quiet_game(2)
    first, second = map(join, invite(game).links.values())
    second.click("move 2")
    assert not game.history
    move = {"type": "act", "action": "move 2", "revision": first.view["revision"]}
    first.exchange(move)
    first.send_about_game("undo")
    first.cut()
    assert join(invite(game).links[0]).exchange(move)["isLate"]
    assert not game.history


def test_the_host_neither_sees_nor_plays_a_guests_seat(invite, join):
    game = quiet_game(3)
    table, links = play(game), invite(game).links
    guest = join(links[0])
    join(links[1])
    send_about_game(table, "peek", show=True)
    click(table, "move 2")
    assert (game.history, view(table)["game"]["faceUp"]) == ((), [])
    send(table, "play_here", seat=0)
    assert view(table)["game"]["faceUp"] == []
    send(table, "play_here", seat=2)
    assert (view(table)["game"]["faceUp"], guest.view["company"]["seats"]) == ([2], ["here", "here", "host"])
    game.apply(f"{TURN}, move 3, leave, fill, end")
    click(table, "move 12")
    table.step = 0
    click(table, "move 12")
    assert (len(game.history), len(game.variations), guest.view["game"]["step"]) == (9, 1, 9)


def test_guests_are_told_while_the_host_sees_their_hands(invite, join):
    table = play(2)
    page = join(invite(table).links[0])
    table.study = True
    assert page.view["company"]["notes"] == ["The host's screen shows all hands."]
    assert ("analysis" in view(table), "review" in view(table), page.view["game"]["faceUp"]) == (
        False,
        False,
        [0],
    )
    table.close()
    assert page.view["company"]["notes"] == []


def test_presence_and_names(invite, join):
    invitation = invite(Game(3))
    first, second, onlooker = (
        join(invitation.links[0]),
        join(invitation.links[1], lang="ja"),
        join(invitation.spectator),
    )
    assert (first.view["company"]["seats"], first.view["company"]["spectators"]) == (
        ["here", "here", "invited"],
        1,
    )
    assert [page.view["company"]["isOwnTurn"] for page in (first, second, onlooker)] == [True, False, False]
    assert [page.heard[0]["words"]["lang"] for page in (first, second)] == ["en", "ja"]
    second.send("name", name=" bot:easy\n\u202e<b>\x1b ")
    first.send("name", name="\u200b ")
    onlooker.send("name", name="Mallory")
    assert invitation.game.names == ("Player 1", "bot:easy <b>", "Player 3")
    assert (invitation.game.players[1].bot, first.view["company"]["asksName"]) == (None, False)
    second.cut()
    onlooker.cut()
    first.wait_for(lambda seen: (seen["company"]["seats"][1], seen["company"]["spectators"]) == ("away", 0))


def test_a_guest_who_plays_a_turn_without_a_name_is_not_asked_again(invite, join):
    first, second = map(join, invite(quiet_game(2)).links.values())
    play_on(first, "move 2, leave, fill")
    assert first.view["company"]["asksName"]
    first.click("end")
    assert [page.view["company"]["asksName"] for page in (first, second)] == [False, True]


def answer(page, agrees):
    page.send("answer_undo", number=page.view["company"]["consent"]["number"], agrees=agrees)


def test_an_undo_past_a_roll_needs_everybody(invite, join):
    game = quiet_game(3)
    invitation = invite(game)
    asker, second, third = map(join, invitation.links.values())
    onlooker = join(invitation.spectator)
    play_on(asker, "move 9")
    assert asker.view["controls"]["undo"] == "free"
    play_on(asker, "leave, call 7")
    assert asker.view["controls"]["undo"] == "consent"
    asker.send_about_game("undo")
    onlooker.wait_for(lambda seen: "consent" in seen["company"])
    parts = [page.view["company"]["consent"]["part"] for page in (asker, second, third, onlooker)]
    assert parts == ["withdraw", "answer", "answer", "none"]
    for page in (asker, onlooker, second, second):
        answer(page, True)
    assert len(game.history) == 4
    answer(third, True)
    assert (len(game.history), "consent" in asker.view["company"]) == (2, False)


def test_a_refusal_stands_and_a_request_lapses_when_the_game_goes_on(invite, join):
    game = quiet_game(2)
    first, second = map(join, invite(game).links.values())
    play_on(first, TURN)
    second.click("move 3")
    first.send_about_game("undo")
    assert "all that others have played" in second.view["company"]["consent"]["text"]
    answer(second, False)
    first.send_about_game("undo")
    assert (first.view["controls"]["undo"], "consent" in second.view["company"]) == (None, False)
    assert first.view["company"]["consent"]["text"] == "Player 2 has refused the undo."
    second.click("leave")
    first.send_about_game("undo")
    number = second.view["company"]["consent"]["number"]
    second.click("fill")
    second.send("answer_undo", number=number, agrees=True)
    assert len(game.history) == 7


def test_the_host_asks_and_answers_like_anybody(invite, join):
    game = quiet_game(2)
    table = play(game)
    guest = join(invite(game).links[1])
    for action in BET.split(", "):
        click(table, action)
    send_about_game(table, "undo")
    assert guest.view["company"]["consent"]["text"].startswith("The host asks")
    answer(guest, True)
    (line, *_) = send(table, "lines")["lines"]
    send(table, "change_line", line=line["id"], how="switch")
    assert (len(game.history), "only by Undo" in view(table)["notice"]) == (2, True)
    game.apply("skip, end, move 12, leave, skip, end")
    click(table, "move 16")
    guest.send_about_game("undo")
    send(table, "answer_undo", number=view(table)["company"]["consent"]["number"], agrees=True)
    assert len(game.history) == 6


def test_bots_wait_for_an_answer(invite, join):
    game = quiet_game(["Ayşe", "bot:easy", "Ken"])
    table = play(game, pace="instant", paused=True)
    first, _ = map(join, invite(game).links.values())
    game.apply(f"{TURN}, move 3")
    first.send_about_game("undo")
    table.paused = False
    time.sleep(0.2)
    assert len(game.history) == 5
    answer(first, False)
    first.wait_for(lambda seen: seen["game"]["current"] == 2)


def test_hints_are_off_among_people_unless_the_host_allows_them(invite, join):
    invitation = invite(Game(2))
    page, other = map(join, invitation.links.values())
    page.send_about_game("hint")
    page.send("analysis", on=True)
    assert (page.view["controls"]["canAskHint"], {"hint", "analysis"} & page.view.keys()) == (False, set())
    invitation.allow_hints()
    assert other.view["company"]["notes"] == ["The host allows hints and analysis."]
    page.send_about_game("hint")
    other.send("analysis", on=True)
    page.wait_for(lambda seen: seen.get("hint"))
    other.wait_for(lambda seen: "findings" in seen["analysis"])
    assert "review" not in other.view
    invitation.allow_hints(False)
    assert not {"hint", "analysis"} & (page.view.keys() | other.view.keys())
    assert join(invite(Game(["Ayşe", "bot:easy"])).links[0]).view["controls"]["canAskHint"]


def test_a_bot_takes_a_seat_and_gives_it_back(invite, join):
    game = quiet_game(["Ayşe", "Ken"])
    invitation, table = invite(game), play(game, pace="instant")
    first, second = map(join, invitation.links.values())
    invitation.seat_bot(0, "Easy")
    second.wait_for(lambda seen: seen["company"]["isOwnTurn"])
    assert (list(invitation.links), first.view["company"]["seats"], game.names[0]) == (
        [1],
        ["bot", "here"],
        "Ayşe",
    )
    assert [page.view["company"]["notes"] for page in (first, second)] == [
        ["The host has let a bot play your seat."],
        [],
    ]
    send(table, "seat_bot", seat=0, level=None)
    assert (list(invitation.links), first.view["company"]["seats"]) == ([0, 1], ["here", "here"])


def test_a_users_bot_holds_up_no_guest_and_its_error_is_kept_from_them(invite, join):
    may_fail = threading.Event()

    class Slow:
        def choose(self, _state):
            may_fail.wait()
            raise RuntimeError("/home/host/secret.py")

    page = join(invite(Game([Slow(), "Ken"])).links[1])
    assert page.send("inspect")
    may_fail.set()
    trouble = page.wait_for(lambda seen: seen["controls"]["botTrouble"])["controls"]["botTrouble"]
    assert ("RuntimeError" in trouble, "secret.py" in json.dumps(page.heard)) == (True, False)


def test_guests_follow_a_rematch(invite, join):
    table = play(close_finish())
    invitation, finished = invite(table), table.game
    page, stays_behind = join(invitation.links[0]), play(finished, study=True)
    send_about_game(table, "rematch", layout="same")
    assert (stays_behind.game, page.view["company"]["notes"]) == (finished, [])
    page.click(str(table.game.legal_actions()[0]))
    assert invitation.game is table.game is not finished
    assert (len(table.game.history), page.view["game"]["faceUp"]) == (1, [0])


def test_an_undo_that_crosses_the_closing_of_the_table_takes_nothing_back(invite, join, monkeypatch):
    game, has_come, may_go_on = quiet_game(2), threading.Event(), threading.Event()
    invitation, read_message = invite(game), protocol.read_message
    page = join(invitation.links[0])
    play_on(page, BET)
    undo = {"type": "undo", "revision": page.view["revision"]}

    def read_slowly(message):
        has_come.set()
        may_go_on.wait()
        return read_message(message)

    monkeypatch.setattr(protocol, "read_message", read_slowly)
    page.socket.send(json.dumps({"n": 1, "message": undo}))
    has_come.wait()
    invitation._room.close()
    may_go_on.set()
    assert (page.farewell(), len(game.history)) == ("closed", 4)


def test_guests_and_bots_play_on_while_a_cell_runs(kernel, join, tmp_path):
    kernel.run(
        "from istanbul_widget import invite\nimport os, threading\ngame = Game(['bot:easy', 'Ken'])\n"
        "table = play(game, pace='instant', paused=True)\ninvitation = invite(game)\nthreads = set()\n"
        "table.observe(lambda _: threads.add(threading.current_thread().name), 'step')"
    )
    page, flag = join(kernel.value("invitation.links[1]")), tmp_path / "done"
    code = f"table.paused = False\nwhile not os.path.exists({str(flag)!r}): pass"
    running = kernel.send("execute_request", {"code": code, "silent": False})
    panel = page.wait_for(lambda seen: seen["company"]["isOwnTurn"])["game"]["panels"]["main"]
    steps = page.view["game"]["step"]
    page.click(next(each["action"] for each in panel["targets"].values() if "action" in each))
    assert page.view["game"]["step"] > steps
    flag.touch()
    kernel.published_for(running)
    eventually(lambda: kernel.value("json.loads(table.view)['game']['step']") == page.view["game"]["step"])
    assert kernel.value("list(threads)") == ["MainThread"]
