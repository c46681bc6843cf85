"""What a table and a class have in common: an address, and links that lead there."""

import secrets
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import segno

from ...live.joining import Hello
from ...locales import say
from ...view.invitation import InvitationPage, LinkCard
from . import limits
from .addresses import LOOPBACK, Address, networks
from .connection import Connection, Correspondent, TurnedAway
from .listener import Listener, listener_for
from .loop import ServerLoop

_TOKEN_BYTES = 18


def new_token() -> str:
    """Returns 144 random bits. Chat programs would cut a final `-` or `_` off a link."""
    while not (token := secrets.token_urlsafe(_TOKEN_BYTES))[-1].isalnum():
        pass
    return token


class ServedRoom(ABC):
    """Is open from `serve_at` until `close`. `usual_port` is the one that its links had before."""

    def __init__(self, usual_port: int) -> None:
        self.address = Address(port=usual_port)
        self._usual_port = usual_port
        self._listener: Listener | None = None
        self._arrivals: dict[str, limits.Allowance] = defaultdict(
            partial(limits.Allowance, limits.ARRIVALS_A_SECOND, limits.ARRIVAL_BURST)
        )
        self.troubles: dict[str, dict[str, object]] = {}  # keys of warnings in the locales, with their facts
        self.loop = ServerLoop.acquire()
        self.is_open = True

    def serve_at(self, address: Address) -> None:
        """Raises `OSError`, and then stays where it was."""
        old, was = self._listener, self.address
        wanted = address.port or was.port
        self._listener = listener_for(self, address.host, wanted, insists=bool(address.port))
        self.address = address._replace(port=self._listener.port)
        if old is None and not address.port and self._usual_port not in (0, self.address.port):
            self.troubles["other_port"] = {"port": self._usual_port}
        if old:
            if (old, was.url) != (self._listener, address.url):
                self.loop.run(self._send_all_away)
            old.drop(self)

    def move(self, address: Address) -> None:
        """Serves at another address, and lets the host's boards know."""
        self.serve_at(address)
        self._note_moved()

    def listen_on(self, address: str) -> None:
        if address in (LOOPBACK, *(each.address for each in networks())):
            self.move(Address(address))

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._end()
            if self._listener:
                self._listener.drop(self)
            self.loop.release()

    def link(self, token: str) -> str:
        """The token is the fragment, which a browser sends to no server, proxy or other site."""
        return f"{self.address.base}#{token}"

    def page(self, lang: str) -> InvitationPage:
        address = self.address
        is_local = address.is_loopback and not address.url
        reach = "url" if address.url else "local" if is_local else "network"
        return InvitationPage(
            cards=[_card(self.link(token), seat) for seat, token in self.offered_tokens().items()],
            reach=say(lang, f"company.reach.{reach}", address=address.base),
            address=address.host,
            is_local=is_local,
            can_move=not address.url,
            networks=networks(),
            warnings=self.warnings(lang),
        )

    def warnings(self, lang: str) -> list[str]:
        return [say(lang, f"company.warning.{key}", **facts) for key, facts in self.troubles.items()]

    def let_in(self, connection: Connection, token: str, hello: Hello) -> Correspondent:
        if not self.is_open:
            raise TurnedAway("closed")
        if not self._arrivals[token].take():
            raise TurnedAway("too_fast")
        return self._receive_guest(connection, token, hello)

    @abstractmethod
    def tokens(self) -> Iterable[str]:
        """All that let somebody in."""

    @abstractmethod
    def offered_tokens(self) -> dict[int | None, str]:
        """Those to hand out, by seat."""

    @abstractmethod
    def _receive_guest(self, connection: Connection, token: str, hello: Hello) -> Correspondent: ...

    @abstractmethod
    def _send_all_away(self) -> None:
        """Is called on the server's loop."""

    @abstractmethod
    def _note_moved(self) -> None: ...

    @abstractmethod
    def _end(self) -> None: ...


def _card(link: str, seat: int | None) -> LinkCard:
    return LinkCard(link, segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True), seat)
