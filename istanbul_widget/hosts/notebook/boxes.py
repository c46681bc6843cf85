"""Boards inside other widgets."""

from collections.abc import Iterator

import ipywidgets

from .ipython import open_widgets

_blanks: list[ipywidgets.Box] = []


def contents(widget: ipywidgets.Widget) -> Iterator[tuple[ipywidgets.Box, ipywidgets.Widget]]:
    """Yields every widget inside one, at any depth, after the box that holds it."""
    if isinstance(widget, ipywidgets.Box):
        for child in widget.children:
            yield widget, child
            yield from contents(child)


def is_in_a_box(widget: ipywidgets.Widget) -> bool:
    return any(isinstance(each, ipywidgets.Box) and widget in each.children for each in open_widgets())


def blank() -> ipywidgets.Box:
    """Returns the empty widget that takes a closed board's place: a page shows no box that lacks a child."""
    if not _blanks or _blanks[0].comm is None:
        _blanks[:] = [ipywidgets.Box()]
    return _blanks[0]
