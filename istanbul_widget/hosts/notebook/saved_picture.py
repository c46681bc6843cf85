"""A picture displayed with a board, for wherever the board cannot come alive: an export, or no kernel.

It is an output of its own, since an export with widget state shows nothing else from the widget's bundle,
and that only with a network. A live board hides it.
"""

from __future__ import annotations

import re
import secrets
from base64 import b64encode
from html import escape
from time import monotonic
from typing import NamedTuple

from IPython.display import publish_display_data

from ...analysis.html import NO_MATH
from ...drawing.picture import Picture, picture
from ...drawing.raster import png
from ...game.marks import joined
from ...live.viewer import Viewer
from ...locales import say
from . import ipython
from .kernel import SCHEDULER

_QUIET = 2.0  # seconds without a change before the picture is renewed: it is far larger than a view
_QUIET_FOR_PNG = 8.0  # further seconds before it gains a PNG, for LaTeX: drawing one holds up the clicks
_TITLE = re.compile("<title>(.*?)</title>", re.DOTALL)  # its text is escaped, quotation marks too
# In a running JupyterLab the picture holds back for a moment, in which the board usually arrives.
_STYLE = (
    ".istanbul-still>img{max-width:100%;height:auto}"
    ".lm-Widget .istanbul-still{overflow:hidden;animation:istanbul-still 3s step-end}"
    "@keyframes istanbul-still{from{height:0}}"
)


class _Shown(NamedTuple):
    html_hash: int
    has_png: bool


class SavedPicture:
    """Follows the board after each cell, and while somebody is at the notebook, after each pause."""

    def __init__(self, viewer: Viewer) -> None:
        self.id = f"istanbul-still-{secrets.token_hex(6)}"
        self._viewer = viewer
        self._shown: _Shown | None = None  # what the notebook holds, once it holds anything
        self._is_in_an_editor = self._is_stale = self._is_waiting = False
        self._changed_at = 0.0

    @property
    def _is_attended(self) -> bool:
        """If not, the notebook takes in only what is sent while a cell runs, and may end with any cell."""
        return self._is_in_an_editor or self._viewer.pages.have_shown

    def display(self) -> None:
        if ipython.keeps_outputs():
            self._is_in_an_editor = ipython.cell_id() is not None
            self._publish({"text/html": self._html(self._picture())}, update=False)
            self.note_change()

    def note_change(self) -> None:
        self._is_stale, self._changed_at = True, monotonic()
        if self._shown and self._is_attended and SCHEDULER.is_running and not self._is_waiting:
            self._is_waiting = True
            SCHEDULER.run_later(_QUIET, self._renew_if_quiet)

    def note_end_of_cell(self) -> None:
        if self._is_stale and not self._is_attended:
            self._renew(with_png=True)

    def remove(self) -> None:
        if self._shown:
            self._publish({"text/html": ""}, update=True)
            self._shown = None

    def _renew_if_quiet(self) -> None:
        quiet = monotonic() - self._changed_at
        is_last = quiet >= _QUIET + _QUIET_FOR_PNG
        if is_last or (quiet >= _QUIET and self._is_stale):
            self._renew(with_png=is_last)
        self._is_waiting = self._shown is not None and not is_last
        if self._is_waiting:
            SCHEDULER.run_later(_QUIET - quiet if quiet < _QUIET else _QUIET, self._renew_if_quiet)

    def _renew(self, *, with_png: bool) -> None:
        self._is_stale = False
        if self._shown is None:
            return
        drawn = self._picture()
        bundle = {"text/html": self._html(drawn)}
        if hash(bundle["text/html"]) == self._shown.html_hash and (self._shown.has_png or not with_png):
            return
        if with_png and drawn and (image := png(drawn.svg)):
            bundle["image/png"] = b64encode(image).decode()
        self._publish(bundle, update=True)

    def _publish(self, bundle: dict[str, str], *, update: bool) -> None:
        self._shown = _Shown(hash(bundle["text/html"]), "image/png" in bundle)
        publish_display_data(bundle | {"text/plain": ""}, transient={"display_id": self.id}, update=update)  # type: ignore[no-untyped-call]

    def _picture(self) -> Picture | None:
        screens = self._viewer.screens
        if not screens.board or screens.cover:
            return None
        with self._viewer.lock:
            seen, lang = screens.board.viewpoint(), self._viewer.settings.lang
            highlight, arrows = joined(seen.node.marks, self._viewer.pointing.marks)
            # A notebook is passed around, so its picture shows not even the viewer's own hand.
            return picture(
                seen.state,
                names=seen.names,
                lang=lang,
                highlight=highlight,
                arrows=arrows,
                hands=screens.board.is_open,
            )

    def _html(self, drawn: Picture | None) -> str:
        """Holds the picture as an `img`, since a notebook that is not trusted strips an `svg` element."""
        lang, image = self._viewer.settings.lang, ""
        if drawn:
            source = f"data:image/svg+xml;base64,{b64encode(drawn.svg.encode()).decode()}"
            image = f'<img alt="{_TITLE.findall(drawn.svg)[0]}" src="{source}">'
        sentence = escape(say(lang, "ask.still" if drawn else "ask.still.no_game"))
        return (
            f'<div class="istanbul-still {self.id} {NO_MATH}" lang="{lang}">'
            f"<style>{_STYLE}</style><p>{sentence}</p>{image}</div>"
        )
