"""The inspector: the state as a tree, with what the step shown changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..analysis.diff import Change, Path, full_position
from ..engine import State
from ..engine import components as box
from ..engine.hands import has_unknown_cards
from ..game.tree import Step
from .chips import card_face, signed
from .events import events_of
from .log import is_hidden_draw
from .parts import Chip, ViewPart
from .python_line import python_line
from .viewpoint import Viewpoint

_HOMES = {
    "post": box.POST_OFFICE,
    "discard": box.CARAVANSARY,
    "large_market": box.LARGE_MARKET,
    "small_market": box.SMALL_MARKET,
    "sultan": box.SULTANS_PALACE,
    "gem": box.GEMSTONE_DEALER,
}
_AT_PLACES = ("merchant", "family", "governor", "smuggler")
_SYMBOLS = {"discard": "card", "tiles": "tile", "dice": "die"}
_NAMES = {"layout": "names.layout", "then": "study.field.phase"}  # where a field borrows its values' words
_NOTHING: list[Chip] = [("", "\N{EN DASH}")]


class Branch(ViewPart):
    """A part of the position: `children`, or a `value`, which has a `before` if this step changed it."""

    field: str
    label: str
    icon: str = ""
    value: Sequence[Chip] = ()
    before: Sequence[Chip] = ()
    children: Sequence[Branch] = ()


class Inspection(ViewPart):
    """`places` are those that the step changed, and `hides` says that `position` has unknown cards.

    `position` is Python that gives the state anywhere, and `reference`, if any, does so in this notebook.
    """

    step: int
    action: str
    tree: Sequence[Branch]
    places: dict[int, list[Chip]]
    reference: str
    position: str
    hides: bool


def inspection(viewpoint: Viewpoint, game_name: str = "") -> Inspection:
    """Describes the step shown. The game itself holds every hand, so it is named only if all lie face up."""
    is_named = bool(game_name) and len(viewpoint.face_up) == len(viewpoint.names)
    node = viewpoint.node
    before = node.before if isinstance(node, Step) else node.state
    return Inspection(
        step=node.number,
        action=_notation(node) if isinstance(node, Step) else "",
        tree=_branch(viewpoint, (), _position(before), _position(node.state)).children,
        places=_changed_places(node) if isinstance(node, Step) else {},
        reference=f"{game_name}.at({node.number})" if is_named else "",
        position=python_line(node.state),
        hides=has_unknown_cards(node.state),
    )


def _notation(step: Step) -> str:
    """Writes a step's action, less the name of a card that is drawn face down."""
    return step.action.word if is_hidden_draw(step.action) and not step.state.real_table else str(step.action)


def _position(state: State) -> dict[str, Any]:
    """Returns the position with each card listed once: in its hand, with whether all have seen it."""
    position = full_position(state)
    del position["known"]
    for entry, player in zip(position["players"], state.players, strict=True):
        unseen = Counter(player.cards) - Counter(player.known)
        entry["cards"] = [(card, True) for card in player.known]
        entry["cards"] += [(card_face(card), False) for card in unseen.elements()]
    return {"players": dict(enumerate(position.pop("players"))), **position}


def _branch(viewpoint: Viewpoint, path: Path, before: Any, now: Any) -> Branch:
    branch = Branch(Change(path, before, now).field, *_heading(viewpoint, path))
    if isinstance(now, dict):
        branch.children = [_branch(viewpoint, (*path, key), before[key], now[key]) for key in now]
    else:
        branch.value = _chips(viewpoint, path, now)
        branch.before = () if before == now else _chips(viewpoint, path, before)
    return branch


def _heading(viewpoint: Viewpoint, path: Path) -> tuple[str, str]:
    match path:
        case ("players", int(seat)):
            return viewpoint.names[seat], f"emblem-{seat}"
        case (*_, "goods", good):
            return viewpoint.say(f"names.good.{good}"), f"good-{good}"
        case (*_, key):
            return viewpoint.say(f"study.field.{key}"), ""
    return "", ""


def _chips(viewpoint: Viewpoint, path: Path, value: Any) -> list[Chip]:
    key = str(path[-1])
    if value is None or value == []:
        return _NOTHING
    if key in _AT_PLACES:
        return [("", f"{value} {viewpoint.place(value)}")]
    if key == "current":
        return [(f"emblem-{value}", viewpoint.names[value])]
    if key == "cards":
        return [
            (f"card-{card}", viewpoint.say("study.field.cards.seen") * is_seen) for card, is_seen in value
        ]
    if key in _SYMBOLS:
        return [(f"{_SYMBOLS[key]}-{each}", "") for each in value]
    if key.endswith("_market"):
        return [chip for tile in value for chip in [("", "/"), *((f"good-{good}", "") for good in tile)]][1:]
    values = value if isinstance(value, list) else [value]
    return [("", viewpoint.say("names.comma").join(_word(viewpoint, key, each) for each in values))]


def _word(viewpoint: Viewpoint, key: str, value: object) -> str:
    """Puts one of the engine's names into words. Numbers stay as they are."""
    if isinstance(value, bool):
        return viewpoint.say("study.field.yes" if value else "study.field.no")
    if not isinstance(value, str):
        return str(value)
    return viewpoint.say(_NAMES.get(key, f"study.field.{key}") + f".{value}")


def _changed_places(step: Step) -> dict[int, list[Chip]]:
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
    for event in events_of(step):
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
