"""Where a server listens, and what its links begin with."""

import socket
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from ...engine import checks
from ...view.invitation import NetworkAddress

LOOPBACK = "127.0.0.1"
_USUAL_PORTS = {"http": 80, "https": 443}


class Address(NamedTuple):
    """`host` is an IP address. Port 0 is any that is free. `url` is where a proxy or a tunnel is reached."""

    host: str = LOOPBACK
    port: int = 0
    url: str | None = None

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.host).is_loopback

    @property
    def base(self) -> str:
        """What a link has before its `#`. Of all this computer's addresses, it names the likeliest."""
        if self.url:
            return self.url
        host = self.host
        if ip_address(host).is_unspecified:
            host = next((each.address for each in networks()), LOOPBACK)
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"


def read_address(host: object, port: object, url: object) -> Address:
    return Address(_read_host(host), checks.number("port", port, 0, 2**16 - 1), _read_url(url))


def _read_host(host: object) -> str:
    """Takes no names but `localhost`: what another one stands for is up to a name server."""
    if isinstance(host, str) and checks.folded(host) == "localhost":
        return LOOPBACK
    try:
        return str(ip_address(checks.folded(host) if isinstance(host, str) else ""))
    except ValueError:
        own = ", ".join(f'"{each}"' for each in (LOOPBACK, *(each.address for each in networks())))
        raise ValueError(
            f"host: expected an IP address of this computer ({own}), not {checks.brief(host)}"
        ) from None


def _read_url(url: object) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url.strip() if isinstance(url, str) else "")
        is_plain = not (parts.query or parts.fragment or parts.username) and parts.port != 0
        if parts.scheme in _USUAL_PORTS and parts.hostname and is_plain and parts.geturl().isascii():
            return f"{origin_of(parts.geturl())}{parts.path.rstrip('/')}/"
    except ValueError:
        pass
    raise ValueError(
        f'url: expected an address such as "https://example.org/istanbul/", not {checks.brief(url)}'
    )


def origin_of(url: str) -> str:
    """Returns the scheme, host and port as a browser states them."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.lower()}".removesuffix(f":{_USUAL_PORTS[parts.scheme]}")


def networks() -> list[NetworkAddress]:
    """This computer's addresses on networks that are up, a home network's first."""
    states = psutil.net_if_stats()
    found = [
        NetworkAddress(each.address, interface)
        for interface, addresses in psutil.net_if_addrs().items()
        if interface in states and states[interface].isup
        for each in addresses
        if each.family == socket.AF_INET
        and not (ip := ip_address(each.address)).is_loopback
        and not ip.is_link_local
    ]
    return sorted(
        found, key=lambda each: [not each.address.startswith(usual) for usual in ("192.168.", "10.")]
    )
