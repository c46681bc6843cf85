"""Changing who sits in a seat of a game that is under way."""

import unicodedata
from dataclasses import replace

from ..game import Game, Seat
from ..game.seats import check_text, read_seats
from .match import Match
from .protocol import MAX_GUEST_NAME


def typed_name(text: str) -> str:
    """A name as a guest typed it, on one line and without what steers a terminal or turns the text around."""
    kept = (each for each in " ".join(check_text("name", text, MAX_GUEST_NAME).split()) if _is_harmless(each))
    name = unicodedata.normalize("NFC", "".join(kept)).strip()
    return name if any(unicodedata.category(each)[0] in "LNSP" for each in name) else ""


def _is_harmless(character: str) -> bool:
    steering = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
    return unicodedata.category(character) != "Cc" and unicodedata.bidirectional(character) not in steering


def rename(game: Game, seat: int, name: str) -> None:
    with game.lock:
        if game.players[seat].name != name:
            _seat(game, seat, replace(game.players[seat], name=name))


def hand_seat_to(match: Match, seat: int, level: str | None) -> None:
    """Lets a bot of this level play a seat under its name, or with `None` a person again."""
    game = match.game
    with match.changing():
        seats = [
            Seat(each.name, level=level) if index == seat else Seat()
            for index, each in enumerate(game.players)
        ]
        _seat(game, seat, read_seats(seats, game.seed)[seat])
        if company := match.company:
            company.link_changes += 1
            if request := company.undo_request:
                request.moves = -1  # it was put to other people


def _seat(game: Game, index: int, seat: Seat) -> None:
    with game.changing():
        game.players = (*game.players[:index], seat, *game.players[index + 1 :])
