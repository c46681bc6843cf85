"""One viewer among guests: who else is there, its own name, and what a host settles for all."""

from collections.abc import Callable

from .. import bots
from ..view.company import CompanyView, Whereabouts
from ..view.viewpoint import Viewpoint
from . import protocol, seating
from .access import Access, people_of
from .company import Company
from .consent import Consent
from .match import Match
from .screen import Handlers, Notice


class AmongGuests:
    """Takes no message and adds nothing to the view while the match has no company."""

    def __init__(
        self, match: Match, access: Callable[[], Access], consent: Consent, viewpoint: Callable[[], Viewpoint]
    ) -> None:
        self._match, self._game = match, match.game
        self._access, self._consent, self._viewpoint = access, consent, viewpoint
        self._was_to_play = False

    def handlers(self) -> Handlers:
        company = self._match.company
        if company is None:
            return {}
        rewinding = (protocol.ChangeLine, protocol.LeaveVariation, protocol.TryAgain, protocol.BackToReview)
        is_under_way = bool(company.taken) and not self._match.has_ended
        return {
            **self._consent.handlers(),
            **dict.fromkeys(rewinding if is_under_way else (), self._refuse_to_rewind),
            protocol.SetName: lambda message: self._rename(company, message),
            protocol.AllowHelp: lambda message: company.door.allow_help(message.on),
            protocol.PlayHere: lambda message: self._play_here(company, message),
            protocol.SeatBot: self._seat_bot,
            protocol.WithdrawLink: lambda message: company.door.withdraw(message.seat),
        }

    def catch_up(self, *, study: bool) -> None:
        """Lets the guests know while this board shows their hands.

        A guest who has played a turn without giving a name is not asked again: a phone needs the room.
        """
        company, access = self._match.company, self._access()
        if company is None:
            return
        if study != (self in company.studying):
            with self._match.changing():
                (company.studying.add if study else company.studying.discard)(self)
        if access.is_guest and access.seat is not None:
            was_to_play, self._was_to_play = self._was_to_play, self._game.state.current == access.seat
            if was_to_play and not self._was_to_play:
                self._settle_name(company, access.seat)

    def view(self, viewpoint: Viewpoint) -> CompanyView | None:
        company, game, access = self._match.company, self._game, self._access()
        if company is None:
            return None
        played = access.played_seats(game)
        notes = {
            "bot": access.is_guest and access.seat is not None and not played,
            "help": company.allows_help,
            "study": bool(company.studying),
        }
        return CompanyView(
            seats=[self._whereabouts(company, seat) for seat in range(len(game.players))],
            spectators=company.connected[None],
            allows_help=company.allows_help,
            notes=[
                viewpoint.say(f"company.note.{key}")
                for key, holds in notes.items()
                if holds and not game.is_over
            ],
            is_own_turn=not game.is_over and game.state.current in played,
            asks_name=access.is_guest and not played <= company.named,
            consent=self._consent.view(company, viewpoint),
        )

    def _whereabouts(self, company: Company, seat: int) -> Whereabouts:
        if self._game.players[seat].bot is not None:
            return "bot"
        if seat in company.taken:
            return "here" if company.connected[seat] else "away"
        return "host" if seat == company.host_seat else "invited"

    def _refuse_to_rewind(self, _: object) -> None:
        raise Notice(self._viewpoint().say("company.no_rewinding"))

    def _rename(self, company: Company, message: protocol.SetName) -> None:
        for seat in self._access().played_seats(self._game) & {self._access().seat}:
            with self._match.changing():
                if name := seating.typed_name(message.name):
                    seating.rename(self._game, seat, name)
                self._settle_name(company, seat)

    def _settle_name(self, company: Company, seat: int) -> None:
        if seat not in company.named:
            with self._match.changing():
                company.named.add(seat)
                company.door.keep()

    def _play_here(self, company: Company, message: protocol.PlayHere) -> None:
        """A seat that a guest has taken is the host's to play only once its link is withdrawn."""
        if message.seat is None or message.seat in people_of(self._game) - company.taken:
            with self._match.changing():
                company.host_seat = message.seat
                company.door.keep()

    def _seat_bot(self, message: protocol.SeatBot) -> None:
        if message.seat < len(self._game.players) and message.level in (None, *bots.LEVELS):
            seating.hand_seat_to(self._match, message.seat, message.level)
