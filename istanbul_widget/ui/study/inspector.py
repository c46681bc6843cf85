"""The inspector: the state as a tree, with what the step shown changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ...analysis.diff import Change, Path, full_position
from ...engine import State
from ...engine import components as box
from ...game.tree import Step
from ..messages import Message
from ..view import Sight
from ..view.chips import signed
from ..view.events import events
from ..view.shapes import Chip, Shape
from .source import python_line, without_hidden_cards

if TYPE_CHECKING:
    from ..table import Table

_HOMES = {
    "post": box.POST_OFFICE,
    "discard": box.CARAVANSARY,
    "large_market": box.LARGE_MARKET,
    "small_market": box.SMALL_MARKET,
    "sultan": box.SULTANS_PALACE,
    "gem": box.GEMSTONE_DEALER,
}
_AT_PLACES = ("merchant", "family", "governor", "smuggler")
_SYMBOLS = {"cards": "card", "known": "card", "discard": "card", "tiles": "tile", "dice": "die"}
_NOTHING: list[Chip] = [("", "\N{EN DASH}")]


class Branch(Shape):
    """A part of the position: `children`, or a `value`, which has a `before` if this step changed it."""

    field: str
    label: str
    icon: str = ""
    value: Sequence[Chip] = ()
    before: Sequence[Chip] = ()
    children: Sequence[Branch] = ()


class Inspection(Shape):
    """`places` are those that the step changed, and `hides` says that `position` lacks face-down cards."""

    step: int
    action: str
    tree: Sequence[Branch]
    places: dict[int, list[Chip]]
    reference: str
    position: str
    hides: bool


class Inspect(Message, tag="inspect"):
    def handle(self, table: Table) -> Inspection | None:
        sight = table.sight()
        return inspection(sight) if sight else None


def inspection(sight: Sight) -> Inspection:
    node, seen = sight.node, without_hidden_cards(sight)
    before = node.before if isinstance(node, Step) else node.state
    return Inspection(
        step=node.number,
        action=told(sight, node) if isinstance(node, Step) else "",
        tree=_branch(sight, (), _position(sight, before), _position(sight, node.state)).children,
        places=_changed_places(sight, node) if isinstance(node, Step) else {},
        reference=f"table.game.at({node.number})",
        position=python_line(seen),
        hides=seen != node.state,
    )


def told(sight: Sight, step: Step) -> str:
    """A step's notation, less the name of a card that is drawn face down."""
    return "draw" if step.action.word == "draw" and step.seat not in sight.hands else str(step.action)


def _position(sight: Sight, state: State) -> dict[str, Any]:
    position = full_position(state)
    for seat, player in enumerate(state.players):
        if seat not in sight.hands:
            backs = ["back"] * (len(player.cards) - len(player.known))
            position["players"][seat]["cards"] = [*player.known, *backs]
    by_seat = {key: dict(enumerate(position[key])) for key in ("players", "known")}
    return {"players": {}, **position, **by_seat}


def _branch(sight: Sight, path: Path, before: Any, now: Any) -> Branch:
    branch = Branch(Change(path, before, now).field, *_heading(sight, path))
    if isinstance(now, dict):
        branch.children = [_branch(sight, (*path, key), before[key], now[key]) for key in now]
    else:
        branch.value = _chips(sight, path, now)
        branch.before = () if before == now else _chips(sight, path, before)
    return branch


def _heading(sight: Sight, path: Path) -> tuple[str, str]:
    match path:
        case ("players" | "known", int(seat)):
            return sight.names[seat], f"emblem-{seat}"
        case (*_, "goods", good):
            return sight.say(f"names.good.{good}"), f"good-{good}"
        case ("rules", str(option)):
            return option, ""
        case (*_, key):
            return sight.say(f"study.field.{key}"), ""
    return "", ""


def _chips(sight: Sight, path: Path, value: Any) -> list[Chip]:
    key = str(path[0] if path[0] == "known" else path[-1])
    if value is None or value == []:
        return _NOTHING
    if key in _AT_PLACES:
        return [("", f"{value} {sight.place(value)}")]
    if key == "current":
        return [(f"emblem-{value}", sight.names[value])]
    if key in _SYMBOLS:
        return [(f"{_SYMBOLS[key]}-{each}", "") for each in value]
    if key.endswith("_market"):
        return [chip for tile in value for chip in [("", "/"), *((f"good-{good}", "") for good in tile)]][1:]
    return [("", ", ".join(map(str, value)) if isinstance(value, list) else str(value))]


def _changed_places(sight: Sight, step: Step) -> dict[int, list[Chip]]:
    """Pieces that came and went, what was gained and paid where it happened, and places whose state moved."""
    was, now = step.before, step.state
    places: dict[int, list[Chip]] = {
        home: [] for key, home in _HOMES.items() if getattr(was, key) != getattr(now, key)
    }
    moves = Counter(_pieces(now))
    moves.subtract(_pieces(was))
    for (place, symbol), count in moves.items():
        if count:
            places.setdefault(place, []).append((symbol, signed(count)))
    for event in events(sight, step.parent):
        places.setdefault(event.place, []).extend([(f"emblem-{event.seat}", ""), *event.chips])
    return places


def _pieces(state: State) -> Iterator[tuple[int, str]]:
    yield from ((state.governor, "governor"), (state.smuggler, "smuggler"))
    yield from _each(state.neutrals, "neutral")
    for seat, player in enumerate(state.players):
        yield from ((player.merchant, f"merchant-{seat}"), (player.family, f"family-{seat}"))
        yield from _each(player.assistants, f"assistant-{seat}")


def _each(places: Iterable[int], symbol: str) -> Iterator[tuple[int, str]]:
    return ((place, symbol) for place in places)
