"""The parts of a view, as the page receives them. `js/src/view.ts` declares the same shapes."""

from typing import Literal

from msgspec import Struct

Chip = tuple[str, str]  # a symbol of the artwork, and the text beside it


class Shape(Struct, omit_defaults=True, rename="camel"):
    pass


class Offer(Shape):
    """A button. It plays `action`, opens another panel, or is dimmed for a `reason`."""

    label: str
    action: str = ""
    icon: str = ""
    chips: list[Chip] = []
    note: str = ""
    reason: str = ""
    confirm: str = ""  # a question to ask before playing
    opens: str = ""
    tone: Literal["", "main", "quiet"] = ""


class Group(Shape):
    """Offers that belong together. In a `grid` they are small, and `label` is only read out."""

    offers: list[Offer]
    title: str = ""
    grid: bool = False
    beside: bool = False  # the title and the grid share one line


class Target(Shape):
    """A place on the board: what a click on it plays, with what that will cost and give, or why not."""

    action: str = ""
    costs: list[Chip] = []
    gains: list[Chip] = []
    warning: str = ""
    notes: list[str] = []
    reason: str = ""
    confirm: str = ""


class Piece(Shape):
    """One thing that a put-together choice may include. `place` is where on the board it can be clicked."""

    word: str
    icon: str
    label: str
    chosen: bool
    place: int = 0


class Builder(Shape):
    """A choice that is put together. Its notation is `word` and the chosen pieces' words.

    `results[n]` is the confirm button, without its action, when `n` pieces are chosen.
    """

    word: str
    pieces: list[Piece]
    results: list[Offer]


class Panel(Shape):
    """One question, and the ways to answer it."""

    ask: str
    groups: list[Group] = []
    targets: dict[int, Target] = {}
    builder: Builder | None = None
