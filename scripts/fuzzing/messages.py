"""What pages send: a guest's frames, and whole visits to a table or a course. No socket is opened."""

import base64
import json
import logging
from collections import deque
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, NamedTuple
from unittest.mock import Mock

from msgspec import inspect

from istanbul_widget import Game
from istanbul_widget.hosts.encoding import encoded
from istanbul_widget.live import protocol
from istanbul_widget.live.access import HOST, Access, Role
from istanbul_widget.live.company import Company
from istanbul_widget.live.course import CourseViewer
from istanbul_widget.live.joining import Hello, read_frame
from istanbul_widget.live.match import Matches
from istanbul_widget.live.scheduling import Call
from istanbul_widget.live.screen import Settings
from istanbul_widget.live.viewer import HostLink, Viewer
from istanbul_widget.record import dumps
from istanbul_widget.record.library import Library
from istanbul_widget.teaching.coursework import Coursework

from .games import real_game, short_game, tied_game
from .target import MemoryStore, Target, as_json
from .teaching import small_course

_LONGEST_VISIT = 12  # messages
_CALLS = 2  # that the scheduler makes after each message, so that searches begin but need not end

# In a visit, these stand for what a page would take from its view.
_NOW = "(this revision)"
_LEGAL = "(a legal action)"
_FILE = "(the latest game)"

_TEXTS = {
    "revision": [_NOW],
    "action": [_LEGAL],
    "turn": [_LEGAL],
    "turns": [_LEGAL],
    "id": [_FILE, "fill", "quiz", "best"],
    "lang": ["en", "ja"],
    "pace": ["slow", "instant"],
    "level": ["easy"],
    "line": ["played", "current", "main"],
    "text": ["1", "1/6", "4.5"],
}


class _Scheduler:
    is_running = True

    def __init__(self) -> None:
        self.due: deque[Call] = deque()

    def later(self, _seconds: float, call: Call, /) -> None:
        self.due.append(call)

    def run(self, call: Call) -> None:
        call()


class _Room(NamedTuple):
    """All that the viewers of one visit share. A viewer logs each error that it has caught."""

    matches: Matches
    link: HostLink

    def viewer(self, game: Game | None, access: Access = HOST, *, study: bool = False) -> Viewer:
        viewer = Viewer(self.matches, self.link, access, Settings(study=study))
        viewer.show(game)
        return viewer

    def set_up(self) -> list[Viewer]:
        self.viewer(tied_game())
        return [self.viewer(None)]

    def editor(self) -> list[Viewer]:
        viewer = self.viewer(real_game())
        viewer.handle(protocol.OpenEditor())
        return [viewer]

    def table_by_link(self) -> list[Viewer]:
        host = self.viewer(game := Game(["Ayşe", "Ken", "bot:random"], seed=1))
        self.matches.of(game).company = Company(Mock(page=lambda _: None), taken={0}, host_seat=1)
        guests = Access(Role.PLAYER, 0, is_guest=True), Access(Role.SPECTATOR, is_guest=True)
        return [host, *(self.viewer(game, access) for access in guests)]

    def course(self, lesson: str, access: Access = HOST) -> list[Viewer]:
        work = Coursework(small_course(), "Aki", MemoryStore())
        viewer = CourseViewer(self.matches, self.link, work, Settings(), access)
        viewer.open_lesson(lesson)
        return [viewer]


_SCENES: dict[str, Callable[[_Room], list[Viewer]]] = {
    "set-up": _Room.set_up,
    "editor": _Room.editor,
    "house rules": lambda room: [room.viewer(short_game(3, 6), study=True)],
    "real dice": lambda room: [room.viewer(real_game())],
    "ended": lambda room: [room.viewer(tied_game())],
    "by link": _Room.table_by_link,
    "lesson": lambda room: room.course("fill"),
    "class": lambda room: room.course("quiz", Access(Role.PLAYER, is_guest=True)),
}


def _open(scene: str) -> tuple[list[Viewer], _Scheduler, Mock]:
    scheduler, library, log = _Scheduler(), Library(MemoryStore()), Mock(logging.Logger)
    room = _Room(Matches(scheduler, lambda: library), HostLink(scheduler, log=log))
    return _SCENES[scene](room), scheduler, log


def _read_visit(data: bytes) -> tuple[str, list[Any]]:
    """A visit is the name of a scene, and then messages, which its pages send in turn."""
    match as_json(data):
        case [str(scene), *messages] if scene in _SCENES:
            return scene, messages[:_LONGEST_VISIT]
    raise ValueError("no visit")


def _check_visit(visit: tuple[str, list[Any]]) -> None:
    """No message raises, or is the cause of an error on any board."""
    scene, messages = visit
    viewers, scheduler, log = _open(scene)
    for number, message in enumerate(messages):
        viewer = viewers[number % len(viewers)]
        encoded(view := viewer.view())
        encoded(viewer.receive({"n": number, "message": _filled_in(message, viewer, view, number)}))
        for _ in range(_CALLS):
            if scheduler.due:
                scheduler.due.popleft()()
    for viewer in viewers:
        encoded((viewer.view(), viewer.words()))
    if log.error.called:
        raise log.error.call_args_list[0].kwargs["exc_info"]


def _filled_in(message: object, viewer: Viewer, view: protocol.View, number: int) -> object:
    legal = viewer.game.legal_actions() if viewer.game else ()
    text = json.dumps(message).replace(_NOW, view.revision)
    text = text.replace(_LEGAL, str(legal[(len(text) + number) % len(legal)]) if legal else "")
    return json.loads(text.replace(_FILE, view.library.games[0].id if view.library else ""))


def _sample(kind: inspect.Type, name: str, rng: Random) -> object:
    """Returns a value of the type for the field of this name."""
    match kind:
        case inspect.StructType():
            tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
            return tag | {each.encode_name: _sample(each.type, each.name, rng) for each in kind.fields}
        case inspect.UnionType():
            return _sample(rng.choice(kind.types), name, rng)
        case inspect.LiteralType():
            return rng.choice(kind.values)
        case inspect.ListType() if name == "layout":
            return Game(layout="random", seed=rng.randrange(9)).state.layout.rows
        case inspect.ListType():
            return [_sample(kind.item_type, name, rng) for _ in range(rng.randint(1, 3))]
        case inspect.DictType():
            return rng.choice(({}, {"toll": 3, "rubies_to_end": None}, {"mosque_price": "all"}))
        case inspect.IntType():
            return (kind.ge or 0) + rng.choice((0, 0, 1, 1, 2, 3, 7))
        case inspect.BoolType():
            return rng.random() < 0.7
        case inspect.StrType():
            return rng.choice(_TEXTS.get(name, ["Aki", ""]))
        case inspect.BytesType():
            return base64.b64encode(dumps(tied_game()).encode()).decode()
    return None


def _message(rng: Random, kinds: tuple[type[protocol.Message], ...]) -> object:
    return _sample(inspect.type_info(protocol.Act if rng.random() < 0.2 else rng.choice(kinds)), "", rng)


@cache
def _kinds_taken(scene: str) -> tuple[type[protocol.Message], ...]:
    return tuple(_open(scene)[0][0]._handlers())


def _with_message_added(data: bytes, rng: Random) -> bytes:
    """Mostly it is one that the scene's first screen takes."""
    scene, messages = _read_visit(data)
    kinds = _kinds_taken(scene) if rng.random() < 0.7 else protocol.MESSAGES
    messages.insert(rng.randint(0, len(messages)), _message(rng, kinds))
    return json.dumps([scene, *messages]).encode()


def _visits() -> list[str]:
    rng = Random(0)
    return [
        json.dumps([scene, *(_message(rng, _kinds_taken(scene)) for _ in range(6))])
        for scene in [*_SCENES] * 2
    ]


def _read_frames(data: bytes) -> object:
    envelope = read_frame(data, dict[str, Any]) or {}
    return read_frame(data, Hello), protocol.read_message(envelope.get("message"))


def _with_byte_changed(data: bytes, rng: Random) -> bytes:
    """Coverage cannot guide changes of bytes here, since the decoder is C."""
    place = rng.randint(0, len(data))
    return data[:place] + rng.randbytes(1) + data[place + 1 :]


def _frames() -> list[str]:
    messages = [_sample(inspect.type_info(kind), "", Random(0)) for kind in protocol.MESSAGES]
    hello = {"token": "a" * 24, "page": "1", "lang": "ja", "name": "Aki", "key": "0"}
    return [json.dumps(each) for each in (hello, *({"n": 1, "message": each} for each in messages))]


TARGETS = {
    "frames": Target(_read_frames, _frames, vary=_with_byte_changed),
    "messages": Target(_read_visit, _visits, (ValueError,), _check_visit, _with_message_added),
}
