"""A game that is open to guests: a link for each seat, and one for spectators."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from ...game import Game
from ...game.game import DEFAULT_SEEDS
from ...live.access import Access, Role, people_of
from ...live.company import Company
from ...live.joining import Farewell, Hello
from ...live.match import Match, Matches
from ...live.viewer import HostLink, Viewer
from ...record.library_entry import KeptInvitation
from . import limits
from .addresses import Address
from .connection import Connection, TurnedAway
from .guest import Guest
from .room import ServedRoom, new_token

_open_tables: list[SharedTable] = []  # so that a table outlasts the variables and boards of its notebook


def share(matches: Matches, game: Game, address: Address | None = None) -> SharedTable:
    """Opens a game to guests, or finds it open. Without an address it stays where it is, or is on loopback.

    Raises `OSError` if the address cannot be had.
    """
    if table := next((each for each in _open_tables if each.match.game is game), None):
        if address:
            table.move(address)
        return table
    library = matches.library()
    kept = library.invitation_of(game) if library else None
    if kept is None or len(kept.tokens) != len(game.players):
        kept = KeptInvitation(tuple(new_token() for _ in game.players), new_token())
    older = [each for each in _open_tables if kept.spectator in each.tokens()]
    table = SharedTable(matches, matches.of(game), kept, address or Address())
    for each in older:  # the same saved game was loaded again, and its guests will find their way here
        each.close()
    return table


class SharedTable(ServedRoom):
    """Its guests are touched only on the server's loop. All else is guarded by the game's lock."""

    def __init__(self, matches: Matches, match: Match, kept: KeptInvitation, address: Address) -> None:
        super().__init__(kept.port)
        self._matches, self.match = matches, match
        self._tokens: dict[int | None, str] = {**dict(enumerate(kept.tokens)), None: kept.spectator}
        self._players: dict[int, Guest[Viewer]] = {}
        self._spectators: set[Guest[Viewer]] = set()
        self._company = Company(
            self, set(kept.taken), kept.host_seat, kept.allows_help, named=set(kept.named)
        )
        _open_tables.append(self)
        try:
            self.serve_at(address)
        except OSError:
            self.close()
            raise
        self._take_up(match)

    def tokens(self) -> Iterable[str]:
        return list(self._tokens.values())

    def offered_tokens(self) -> dict[int | None, str]:
        return {seat: self._tokens[seat] for seat in (*sorted(people_of(self.match.game)), None)}

    def withdraw(self, seat: int | None) -> None:
        if seat in self._tokens:
            with self.match.changing():
                self._tokens[seat] = new_token()
                self._company.taken -= {seat}
                self._company.named -= {seat}
                self._note_moved()
                # Only after the lock is released, on the server's loop too: a viewer is told outside it.
                self.match.game.lock.afterwards(
                    partial(self.loop.run, partial(self._dismiss, seat, "withdrawn"))
                )

    def allow_help(self, is_allowed: bool) -> None:
        with self.match.changing():
            self._company.allows_help = is_allowed
            self.keep()

    def move_to(self, game: Game) -> None:
        old = self.match
        with old.changing():
            self._put_down(old)
            self._save(old.game, None)
            self._company.undo_request = None
            self._company.studying.clear()  # boards that stay with the old game show no new hand
            self._take_up(self._matches.of(game))
        self.loop.run(self._show_all_the_game)

    def keep(self) -> None:
        company, tokens = self._company, self._tokens
        kept = KeptInvitation(
            tuple(token for seat, token in tokens.items() if seat is not None),
            tokens[None],
            self.address.port,
            frozenset(company.taken),
            frozenset(company.named),
        )
        self._save(
            self.match.game, replace(kept, host_seat=company.host_seat, allows_help=company.allows_help)
        )

    def _take_up(self, match: Match) -> None:
        with match.changing():
            self.match = match
            self.troubles.pop("chosen_seed", None)
            if match.game.seed not in range(*DEFAULT_SEEDS):
                self.troubles["chosen_seed"] = {}
            match.admit(self._company, self.loop.workplace())
            self.keep()
            if library := self._matches.library():
                library.in_play.add(match.game)

    def _put_down(self, match: Match) -> None:
        match.dismiss_company()
        if library := self._matches.library():
            library.in_play.discard(match.game)

    def _save(self, game: Game, kept: KeptInvitation | None) -> None:
        """A table that cannot be saved is still played, and its host is warned."""
        self.troubles.pop("unsaved", None)
        library = self._matches.library()
        if library is None:
            self.troubles["no_autosave"] = {}
            return
        try:
            library.keep_invitation(game, kept)
        except (OSError, ValueError) as error:
            self.troubles["unsaved"] = {"error": getattr(error, "strerror", None) or error}

    def _receive_guest(self, connection: Connection, token: str, hello: Hello) -> Guest[Viewer]:
        with self.match.game.lock:
            seats = [seat for seat, own in self._tokens.items() if own is token]
            if not seats or self.match.company is not self._company:  # the host was quicker
                raise TurnedAway("unknown")
            guest = self._spectator() if seats[0] is None else self._player(seats[0])
        guest.welcome(connection, hello)
        return guest

    def _player(self, seat: int) -> Guest[Viewer]:
        company = self._company
        if seat not in company.taken:
            company.taken.add(seat)
            company.host_seat = None if company.host_seat == seat else company.host_seat
            self.keep()
        if seat not in self._players:
            make_viewer = partial(self._viewer, Access(Role.PLAYER, seat, is_guest=True))
            self._players[seat] = Guest(self.loop, make_viewer, partial(self._count, seat))
        return self._players[seat]

    def _spectator(self) -> Guest[Viewer]:
        if len(self._spectators) >= limits.SPECTATORS:
            raise TurnedAway("full")

        def count(change: int) -> None:
            self._count(None, change)
            if change < 0:
                self._spectators.discard(guest)
                guest.viewer.show(None)

        guest = Guest(
            self.loop, partial(self._viewer, Access(Role.SPECTATOR, is_guest=True)), count, can_wait=True
        )
        self._spectators.add(guest)
        return guest

    def _viewer(self, access: Access, host: HostLink) -> Viewer:
        viewer = Viewer(self._matches, host, access)
        self._show_the_game(viewer)
        return viewer

    def _show_the_game(self, viewer: Viewer) -> None:
        """The pace stays the host's."""
        viewer.set_pacing(**self.match.bots.pacing._asdict())
        viewer.show(self.match.game)

    def _show_all_the_game(self) -> None:
        for guest in (*self._players.values(), *self._spectators):
            with guest.unseen():
                guest.viewer.show(None)  # first, so that one game's lock is not held while another is joined
                self._show_the_game(guest.viewer)

    def _count(self, seat: int | None, change: int) -> None:
        with self.match.changing():
            self._company.connected[seat] += change

    def _dismiss(self, seat: int | None, farewell: Farewell) -> None:
        if seat is None:
            for guest in list(self._spectators):
                guest.leave(farewell)
        elif player := self._players.pop(seat, None):
            player.leave(farewell)

    def _send_all_away(self) -> None:
        for seat in self._tokens:
            self._dismiss(seat, "closed")

    def _note_moved(self) -> None:
        with self.match.changing():
            self._company.link_changes += 1
            self.keep()

    def _end(self) -> None:
        _open_tables.remove(self)
        self.loop.run(self._send_all_away)
        if self.match.company is self._company:
            self._put_down(self.match)
