"""`invite`: the way to a table or a course that others join by a link."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from ..._help import plain_signature
from ...engine import checks
from ...game import Game
from ...game.seats import MAX_NAME, check_text
from ...locales import check_language
from ...record import schema
from ...storage.paths import FilePath, as_path
from ...storage.reading import parse_json, read_bytes
from ...teaching.attempt import Attempt
from ...teaching.lesson import Course
from ...teaching.reading import read_course
from ..server.addresses import LOOPBACK, read_address
from ..server.classroom import share_course
from ..server.table import share
from .class_invitation import ClassInvitation
from .invitation import Invitation
from .kernel import MATCHES
from .school import School
from .table import Table

Lessons = School | Course | Mapping[str, Any] | Sequence[Mapping[str, Any]]


@plain_signature
def invite(
    game: Game | Table | Lessons | FilePath,
    host: str | None = None,
    port: int = 0,
    url: str | None = None,
    *,
    lang: str = "en",
    group: str = "",
) -> Invitation | ClassInvitation:
    """Lets friends join a game, or a class join a course, by a link. Takes their boards and paths too.

    Only this computer can open the links, unless `host` is its address on a network, or `url` that of a
    reverse proxy or a tunnel which leads to `port`. Port 0 is the one that the links had before, or any.
    Inviting again gives the same links, and moves them if an address is given.
    `invite(learn())` is for the built-in course, and `group` tells apart classes on one course.
    """
    address = read_address(LOOPBACK if host is None else host, port, url)
    wanted = None if host is None and not address.port and url is None else address
    lang, group, subject = check_language(lang), check_text("group", group, MAX_NAME).strip(), _subject(game)
    if group and isinstance(subject, Game):
        raise ValueError("group: only a course has groups; leave `group` out")
    invitation: Invitation | ClassInvitation
    try:
        if isinstance(subject, Game):
            invitation = Invitation(share(MATCHES, subject, wanted), lang)
        else:
            invitation = ClassInvitation(share_course(subject, group, wanted), lang)
    except OSError as error:
        where = f"{address.host}, port {address.port}" if address.port else address.host
        raise OSError(error.errno, f"Cannot invite on {where}: {error.strerror}") from error
    for warning in invitation._room.warnings(lang):
        warnings.warn(warning, stacklevel=2)
    return invitation


def _subject(given: object) -> Game | Course:
    if isinstance(given, School):
        return given._viewer.work.course
    if isinstance(given, Table):
        if given.game is None:
            raise ValueError("game: that board has no game yet; start one first")
        return _checked(given.game)
    if isinstance(given, Game):
        return _checked(given)
    if isinstance(given, (str, PathLike)):
        return read_course(given) if _holds_lessons(given) else _checked(MATCHES.open_path(given))
    if isinstance(given, (Course, Mapping)) or (isinstance(given, (list, tuple)) and _are_records(given)):
        return read_course(given)
    raise ValueError(
        f"game: expected a Game, a course, or the board or path of one, not {checks.brief(given)}"
    )


def _are_records(items: Sequence[object]) -> bool:
    return bool(items) and all(isinstance(each, Mapping) for each in items)


def _holds_lessons(path: FilePath) -> bool:
    """A saved game has players and a seed. What is no JSON at all is left to that reader to explain."""
    try:
        data = parse_json(read_bytes(as_path(path, "game"), schema.MAX_BYTES), schema.MAX_BYTES)
    except ValueError:
        return False
    return not (isinstance(data, Mapping) and {"seed", "players"} & checks.folded_keys(data).keys())


def _checked(game: Game) -> Game:
    if isinstance(game, Attempt):
        raise ValueError("game: that is a try at a lesson; invite to its course instead")
    if game.dice == "manual":
        raise ValueError(
            "game: with real dice all hands lie open and anybody enters the rolls, so nobody can be invited. "
            'Make the game without dice="manual".'
        )
    return game
