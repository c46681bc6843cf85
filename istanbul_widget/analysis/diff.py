"""What changes from one state to another."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import NODEFAULT, structs

from ..engine import State, checks

if TYPE_CHECKING:
    import pandas as pd

Path = tuple[str | int, ...]

_BY_SEAT = {("players",), ("known",)}  # other lists, such as a hand, change as a whole
_TURN = tuple(
    field.name
    for field in structs.fields(State)
    if field.default is not NODEFAULT and field.name != "real_table"
)


class Change(NamedTuple):
    """A value `before` and `after`, at a `path` in the position's data such as `("players", 0, "lira")`."""

    path: Path
    before: Any
    after: Any

    @property
    def field(self) -> str:
        """The path as text: `players[0].lira`."""
        return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)[1:]


class Diff(tuple[Change, ...]):
    """The changes, in the order of the position's keys. Empty if the states are equal."""

    __slots__ = ()

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each change, with `field`, `before` and `after`."""
        import pandas as pd

        rows = [(change.field, change.before, change.after) for change in self]
        frame = pd.DataFrame(rows, columns=["field", "before", "after"], dtype=object)
        return frame.astype({"field": "string"})

    def __repr__(self) -> str:
        width = max((len(change.field) for change in self), default=0)
        lines = [f"{change.field:{width}}  {change.before!r} -> {change.after!r}" for change in self]
        return "\n".join(lines) or "<Diff: no changes>"

    def _repr_html_(self) -> str | None:
        if not self:
            return None
        rows = "".join(_html_row("td", change.field, change.before, change.after) for change in self)
        head = _html_row("th", "field", "before", "after")
        return f"<table><thead>{head}</thead><tbody>{rows}</tbody></table>"


def diff(a: State, b: State) -> Diff:
    """Returns what changes from `a` to `b`."""
    for state in (a, b):
        if not isinstance(state, State):
            raise ValueError(f"diff: expected a State, such as game.at(12), not {checks.brief(state)}")
    return Diff(_changes((), full_position(a), full_position(b)))


def full_position(state: State) -> dict[str, Any]:
    """Returns `to_dict()` with the keys that it leaves out at a turn's start. Paths lead through this."""
    position = state.to_dict()
    position.pop("turn", None)
    position.pop("real_table", None)  # it follows from the hands
    position["known"] = [list(player.known) for player in state.players]
    turn = {key: getattr(state, key) for key in _TURN}
    position["turn"] = {key: list(each) if isinstance(each, tuple) else each for key, each in turn.items()}
    return position


def _changes(path: Path, before: object, after: object) -> Iterator[Change]:
    if before == after:
        return
    if path in _BY_SEAT and isinstance(before, list) and isinstance(after, list):
        before, after = dict(enumerate(before)), dict(enumerate(after))
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _changes((*path, key), before.get(key), after.get(key))
    else:
        yield Change(path, before, after)


def _html_row(tag: str, *cells: object) -> str:
    inner = "".join(f'<{tag} style="text-align:left">{escape(str(cell))}</{tag}>' for cell in cells)
    return f"<tr>{inner}</tr>"
