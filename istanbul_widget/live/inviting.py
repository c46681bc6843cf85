"""A host's sheet of links: opening it, and choosing who can reach them."""

from collections.abc import Callable

from .. import bots
from ..locales import say
from ..view.invitation import InvitationPage, InvitingView
from .company import Door
from .protocol import EndInvitation, FetchLinks, ListenOn, ShowLinks
from .screen import Handlers, Notice, Settings


class Inviting:
    """`door` finds the way in, if guests are invited, and `open_door` invites them."""

    def __init__(
        self, settings: Settings, door: Callable[[], Door | None], open_door: Callable[[], object]
    ) -> None:
        self._settings, self._door, self._open_door = settings, door, open_door
        self.is_shown = False

    def handlers(self) -> Handlers:
        return {
            ShowLinks: self._show,
            FetchLinks: self._page,
            ListenOn: self._listen_on,
            EndInvitation: self._end,
        }

    def view(self, changes: int) -> InvitingView:
        if not self.is_shown or self._door() is None:
            return InvitingView()
        levels = {level: say(self._settings.lang, f"names.bot.{level}") for level in bots.LEVELS}
        return InvitingView(True, changes, levels)

    def _show(self, message: ShowLinks) -> None:
        if message.show and self._door() is None:
            self._explained(self._open_door)
        self.is_shown = message.show

    def _page(self, _: FetchLinks) -> InvitationPage | None:
        door = self._door()
        return door.page(self._settings.lang) if door else None

    def _listen_on(self, message: ListenOn) -> None:
        if door := self._door():
            self._explained(lambda: door.listen_on(message.address))

    def _end(self, _: EndInvitation) -> None:
        self.is_shown = False
        if door := self._door():
            door.close()

    def _explained(self, attempt: Callable[[], object]) -> None:
        try:
            attempt()
        except OSError as error:
            reason = error.strerror or error
            raise Notice(say(self._settings.lang, "company.cannot_invite", error=reason)) from None
