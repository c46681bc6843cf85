"""The base of all parts of a view, and the parts that a choice is made of."""

from typing import Literal

from msgspec import Struct

Chip = tuple[str, str]  # a symbol of the artwork, and the text beside it
Tone = Literal["", "main", "quiet"]


class ViewPart(Struct, omit_defaults=True, rename="camel"):
    """A field that has its default value is not sent."""


class Offer(ViewPart):
    """A button. It plays `action`, opens another panel, shows the hand, or is dimmed for a `reason`."""

    label: str
    action: str = ""
    icon: str = ""
    chips: list[Chip] = []
    note: str = ""
    reason: str = ""
    confirm: str = ""  # a question to ask before playing
    opens: str = ""
    shows_hand: bool = False
    tone: Tone = ""


class Group(ViewPart):
    """Offers that belong together. In a `grid` they are small, and `label` is only read out."""

    offers: list[Offer]
    title: str = ""
    grid: bool = False
    beside: bool = False  # the title and the grid share one line


class Option(ViewPart):
    """Further costs and gains at a place, for which the cards and tiles in `means` must be used.

    A place's options exclude one another, but one that `adds` comes on top of what is shown before it.
    """

    means: list[Chip] = []
    costs: list[Chip] = []
    gains: list[Chip] = []
    adds: bool = False


class Target(ViewPart):
    """A place on the board: what a click on it plays, with what the visit will cost and give, or why not."""

    action: str = ""
    costs: list[Chip] = []
    gains: list[Chip] = []
    options: list[Option] = []
    meets: list[Chip] = []
    warning: str = ""
    notes: list[str] = []
    reason: str = ""
    confirm: str = ""


class BuilderPiece(ViewPart):
    """One thing that a put-together choice may include. `place` is where on the board it can be clicked."""

    word: str
    icon: str
    label: str
    chosen: bool
    place: int = 0


class Builder(ViewPart):
    """A choice that is put together. Its notation is `word` and the chosen pieces' words.

    `results[n]` is the confirm button, without its action, when `n` pieces are chosen.
    """

    word: str
    pieces: list[BuilderPiece]
    results: list[Offer]


class Panel(ViewPart):
    """One question, and the ways to answer it."""

    ask: str
    groups: list[Group] = []
    targets: dict[int, Target] = {}
    builder: Builder | None = None
