"""Who is at a table that people have joined by link."""

from typing import Literal

from .parts import ViewPart

Whereabouts = Literal["here", "away", "invited", "host", "bot"]


class ConsentView(ViewPart):
    """A request to undo, as this viewer is concerned with it."""

    number: int
    text: str
    part: Literal["answer", "withdraw", "none"]


class CompanyView(ViewPart):
    """`is_own_turn` holds whichever step the viewer looks at. `notes` tell what the host has done."""

    seats: list[Whereabouts]
    spectators: int
    allows_help: bool
    notes: list[str]
    is_own_turn: bool
    asks_name: bool
    consent: ConsentView | None = None
