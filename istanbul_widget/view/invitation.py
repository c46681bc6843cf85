"""What a host is shown of an invitation."""

from .parts import ViewPart


class LinkCard(ViewPart):
    """`code` is the link as a QR code, in a data URL. Without a `seat` it is for spectators, or a class."""

    link: str
    code: str
    seat: int | None = None


class NetworkAddress(ViewPart):
    address: str
    interface: str


class InvitationPage(ViewPart):
    """`reach` says who can open the links. `address` is listened on, and `networks` could be."""

    cards: list[LinkCard]
    reach: str
    address: str
    is_local: bool
    can_move: bool
    networks: list[NetworkAddress]
    warnings: list[str]


class InvitingView(ViewPart):
    """The page fetches the links while `is_open`, and again when `changes` rises.

    It `is_suggested` where there is somebody to invite.
    """

    is_open: bool = False
    changes: int = 0
    levels: dict[str, str] | None = None
    is_suggested: bool = False
