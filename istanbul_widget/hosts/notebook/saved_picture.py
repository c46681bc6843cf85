"""A picture displayed after a board, for wherever the board cannot come alive: an export, or no kernel.

It is an output of its own, since an export with widget state shows nothing else from the widget's bundle,
and that only with a network. A live board hides it.
"""

from __future__ import annotations

import secrets
from html import escape
from time import monotonic

from IPython.display import publish_display_data

from ...drawing.picture import picture
from ...live.viewer import Viewer
from ...locales import say
from . import ipython
from .kernel import SCHEDULER

_QUIET = 2.0  # seconds without a change before the picture is renewed: it is far larger than a view
# In a running JupyterLab the picture holds back for a moment, in which the board usually arrives.
_STYLE = (
    ".istanbul-still>svg{max-width:100%;height:auto}"
    ".lm-Widget .istanbul-still{overflow:hidden;animation:istanbul-still 3s step-end}"
    "@keyframes istanbul-still{from{height:0}}"
)


class SavedPicture:
    def __init__(self, viewer: Viewer) -> None:
        self.id = f"istanbul-still-{secrets.token_hex(6)}"
        self._viewer = viewer
        self._shown: int | None = None  # a hash of what the notebook holds, once it holds anything
        self._due: float | None = None

    def display(self) -> None:
        if ipython.keeps_outputs():
            self._publish(self._html(), update=False)

    def note_change(self) -> None:
        if self._shown is not None and SCHEDULER.is_running:
            was_waiting, self._due = self._due is not None, monotonic() + _QUIET
            if not was_waiting:
                SCHEDULER.run_later(_QUIET, self._renew)

    def remove(self) -> None:
        if self._shown is not None:
            self._publish("", update=True)
            self._shown = None

    def _renew(self) -> None:
        if (left := (self._due or 0) - monotonic()) > 0:
            SCHEDULER.run_later(left, self._renew)
            return
        self._due = None
        if self._shown is not None and hash(html := self._html()) != self._shown:
            self._publish(html, update=True)

    def _publish(self, html: str, *, update: bool) -> None:
        self._shown = hash(html)
        bundle = {"text/html": html, "text/plain": ""}
        publish_display_data(bundle, transient={"display_id": self.id}, update=update)  # type: ignore[no-untyped-call]

    def _html(self) -> str:
        lang, screens, svg = self._viewer.settings.lang, self._viewer.screens, ""
        if screens.board and not screens.cover:
            with self._viewer.lock:
                viewpoint = screens.board.viewpoint()
                # A notebook is passed around, so its picture shows not even the viewer's own hand.
                svg = picture(
                    viewpoint.state, names=viewpoint.names, lang=lang, hands=screens.board.is_open
                ).svg
        sentence = escape(say(lang, "ask.still" if svg else "ask.still.no_game"))
        return (
            f'<div class="istanbul-still {self.id} tex2jax_ignore mathjax_ignore" lang="{lang}">'
            f"<style>{_STYLE}</style><p>{sentence}</p>{svg}</div>"
        )
