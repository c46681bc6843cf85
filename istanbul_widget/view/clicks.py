"""Where the next action of a line of play is clicked, found in the panels that the board shows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine import Action
from .parts import Builder, Panel


class Click(NamedTuple):
    """A place or a button of one panel. `pieces` says which pieces of its builder must be in beforehand."""

    panel: str
    notation: str
    place: int | None = None
    pieces: tuple[bool, ...] = ()


def next_click(panels: dict[str, Panel], line: Sequence[Action]) -> Click | None:
    """The click that plays the line's first action. Of those that play more, one that keeps to it."""
    wanted = [str(action) for action in line]
    clicks = [
        click
        for key, panel in panels.items()
        for click in _clicks(key, panel, wanted[0])
        if click.notation.split(", ")[0] == wanted[0]
    ]
    keeping = (each for each in clicks if all(map(str.__eq__, each.notation.split(", "), wanted)))
    return next(keeping, clicks[0] if clicks else None)


def _clicks(key: str, panel: Panel, wanted: str) -> Iterator[Click]:
    for group in panel.groups:
        yield from (Click(key, offer.action) for offer in group.offers if offer.action)
    yield from (Click(key, target.action, place) for place, target in panel.targets.items() if target.action)
    if panel.builder and wanted.startswith(f"{panel.builder.word} "):
        yield Click(key, wanted, pieces=_pieces(panel.builder, wanted))


def _pieces(builder: Builder, wanted: str) -> tuple[bool, ...]:
    left, chosen = Counter(wanted.removeprefix(builder.word).split()), []
    for piece in builder.pieces:
        chosen.append(left[piece.word] > 0)
        left[piece.word] -= 1
    return tuple(chosen)
