"""A picture displayed after a board, for wherever the board cannot come alive: an export, or no kernel.

It is an output of its own, since an export with widget state shows nothing else from the widget's bundle,
and that only with a network. A live board hides it.
"""

from __future__ import annotations

import secrets
from html import escape
from time import monotonic
from typing import TYPE_CHECKING

from IPython.display import publish_display_data

from ..drawing.picture import picture
from ..locales import say
from . import host

if TYPE_CHECKING:
    from .table import Table

_QUIET = 2.0  # seconds without a change before the picture is renewed: it is far larger than a view
# In a running JupyterLab the picture holds back for a moment, in which the board usually arrives.
_STYLE = (
    ".istanbul-still>svg{max-width:100%;height:auto}"
    ".lm-Widget .istanbul-still{overflow:hidden;animation:istanbul-still 3s step-end}"
    "@keyframes istanbul-still{from{height:0}}"
)


class Still:
    def __init__(self, board: Table) -> None:
        self.id = f"istanbul-still-{secrets.token_hex(6)}"
        self._board = board
        self._shown: int | None = None  # a hash of what the notebook holds, once it holds anything
        self._due: float | None = None

    def display(self) -> None:
        if host.keeps_outputs():
            self._publish(self._html(), update=False)

    def note_change(self) -> None:
        if self._shown is not None and self._board.clock.loop():
            was_waiting, self._due = self._due is not None, monotonic() + _QUIET
            if not was_waiting:
                self._board.clock.later(_QUIET, self._renew)

    def remove(self) -> None:
        if self._shown is not None:
            self._publish("", update=True)
            self._shown = None

    def _renew(self) -> None:
        if (left := (self._due or 0) - monotonic()) > 0:
            self._board.clock.later(left, self._renew)
            return
        self._due = None
        if self._shown is not None and hash(html := self._html()) != self._shown:
            self._publish(html, update=True)

    def _publish(self, html: str, *, update: bool) -> None:
        self._shown = hash(html)
        bundle = {"text/html": html, "text/plain": ""}
        publish_display_data(bundle, transient={"display_id": self.id}, update=update)  # type: ignore[no-untyped-call]

    def _html(self) -> str:
        lang, svg = self._board.lang, ""
        if sight := self._board.sight():
            hands = len(sight.hands) == len(sight.names)
            svg = picture(sight.state, names=sight.names, lang=lang, hands=hands).svg
        sentence = escape(say(lang, "ask.still" if svg else "ask.still.no_game"))
        return (
            f'<div class="istanbul-still {self.id} tex2jax_ignore mathjax_ignore" lang="{lang}">'
            f"<style>{_STYLE}</style><p>{sentence}</p>{svg}</div>"
        )
