"""Among guests, an undo that goes past a roll, a draw or another's turn needs the others' consent."""

from collections.abc import Callable

from ..view.company import ConsentView
from ..view.viewpoint import Viewpoint
from .access import Access, Role, people_of
from .company import Company, UndoRequest
from .match import Match
from .protocol import AnswerUndo
from .screen import Handlers
from .takebacks import Takeback


class Consent:
    """One viewer's part in asking and answering. Its `access` changes as guests take seats."""

    def __init__(self, match: Match, access: Callable[[], Access]) -> None:
        self._match, self._game, self._access = match, match.game, access

    def handlers(self) -> Handlers:
        return {AnswerUndo: self._answer}

    @property
    def others(self) -> frozenset[int]:
        """The people on other screens, whose consent this viewer would need."""
        company = self._match.company
        return people_of(self._game) - self._voice(company) if company and company.taken else frozenset()

    def is_needed_for(self, takeback: Takeback) -> bool:
        return bool(self.others) and (takeback.shows_future or takeback.is_others or self._game.is_over)

    @property
    def may_ask(self) -> bool:
        """One request is made at a time, and one that was refused is not made again in that position."""
        company = self._match.company
        request = company.open_request(self._game) if company else None
        return request is None or not (request.refused_by is None or self._is_own(request))

    def ask(self, takeback: Takeback) -> None:
        if (company := self._match.company) and self.may_ask:
            number = company.undo_request.number + 1 if company.undo_request else 1
            asker, moves = self._as_asker(), self._game.tree.moves
            with self._match.changing():
                company.undo_request = UndoRequest(number, asker, takeback, moves, set(self.others))

    def view(self, company: Company, viewpoint: Viewpoint) -> ConsentView | None:
        request = company.open_request(self._game)
        if request is None:
            return None
        names, is_own = viewpoint.names, self._is_own(request)
        seat = company.host_seat if request.asker is None else request.asker
        asker = viewpoint.say("company.the_host") if seat is None else names[seat]
        if request.refused_by is not None:
            refusal = viewpoint.say("company.undo.refused", name=names[request.refused_by])
            return ConsentView(request.number, refusal, "none") if is_own else None
        if not is_own and request.waiting & self._voice(company):
            reach = (
                "turns" if request.takeback.is_others else "dice" if request.takeback.shows_future else "end"
            )
            asked = viewpoint.say(f"company.undo.{reach}", name=asker)
            return ConsentView(request.number, asked, "answer")
        waiting = viewpoint.say("names.comma").join(names[seat] for seat in sorted(request.waiting))
        text = viewpoint.say("company.undo.waiting", name=asker, others=waiting)
        return ConsentView(request.number, text, "withdraw" if is_own else "none")

    def _voice(self, company: Company) -> frozenset[int]:
        """The seats for which this viewer speaks. The host does for all that no guest has taken."""
        access = self._access()
        return (
            people_of(self._game) - company.taken
            if access.role == Role.HOST
            else access.played_seats(self._game)
        )

    def _as_asker(self) -> int | None:
        access = self._access()
        return None if access.role == Role.HOST else access.seat

    def _is_own(self, request: UndoRequest) -> bool:
        return self._access().role > Role.SPECTATOR and request.asker == self._as_asker()

    def _answer(self, message: AnswerUndo) -> None:
        company = self._match.company
        request = company.open_request(self._game) if company else None
        if not company or not request or request.number != message.number or request.refused_by is not None:
            return
        voice = self._voice(company) & request.waiting
        with self._match.changing():
            if self._is_own(request):
                if not message.agrees:
                    request.moves = -1  # withdrawn
            elif voice and not message.agrees:
                request.refused_by = min(voice)
            elif voice:
                request.waiting -= voice
                if not request.waiting:
                    with self._game.changing():
                        self._game.tree.take_back(request.takeback.node)
