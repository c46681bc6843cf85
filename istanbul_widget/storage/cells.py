"""Users' text in a spreadsheet's cell, where it must not run as a formula."""

from typing import Any

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def as_text(value: Any) -> Any:
    """Puts an apostrophe before text that would run as a formula, and leaves any other value as it is."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS) else value


def as_typed(cell: str) -> str:
    """Undoes `as_text`."""
    return cell[1:] if as_text(cell[1:]) == cell else cell
