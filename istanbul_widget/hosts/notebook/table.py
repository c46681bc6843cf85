"""The widget: one viewer, whose view reaches the page as a synced trait."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from weakref import WeakSet

import anywidget
import ipywidgets
import traitlets
from IPython.display import publish_display_data

from ...drawing.art import symbols
from ...live.viewer import HostLink, Viewer
from ...view.words import Words
from ..encoding import encoded
from . import boxes, ipython
from .home import Home
from .kernel import CAN_SERVE, SCHEDULER, invite_guests
from .marimo import Reruns
from .presence import Presence
from .saved_picture import SavedPicture
from .throttle import Throttle
from .traits import ViewerTraits

STATIC = Path(__file__).parents[2] / "static"
_CATCH_UP = {"type": "catch_up"}  # from a page that has waited in vain for a view


class Table(ViewerTraits, anywidget.AnyWidget):
    """A playable board, as `play` makes it.

    `game`, `step`, `lang`, `study`, `coach`, `pace`, `paused` and `autosave` are traits, to set, observe
    and link. So are `highlight` (a list of places) and `arrows` (of pairs), which point at the board, and
    `selected`, the place last chosen on it. `state` is the state shown, `marks` are those kept with its
    step, and `length` is the game's number of steps; these can be observed.
    """

    _esm = (STATIC / "table.js").read_text(encoding="utf-8")

    # What the page draws from. Only the kernel writes them.
    view = traitlets.Unicode(read_only=True).tag(sync=True)
    _words = traitlets.Unicode().tag(sync=True)
    _art = traitlets.Unicode(symbols()).tag(sync=True)
    _still_id = traitlets.Unicode().tag(sync=True)
    _home_output = traitlets.Any().tag(sync=True)

    def __init__(self, make_viewer: Callable[[HostLink], Viewer]) -> None:
        self._is_made = self._is_at_a_message = self._may_be_missed = False
        self._throttle = Throttle(self._draw)
        self._sent_words: Words | None = None
        with SCHEDULER.turn():
            host = HostLink(SCHEDULER, self._catch_up, lambda: self.is_connected, self.log, self._name_game)
            self._viewer = make_viewer(host._replace(invite=invite_guests if CAN_SERVE else None))
            self._presence = Presence(self, self._viewer.pages)
            self._picture = SavedPicture(self._viewer)
            self._home, self._reruns = Home(self._viewer.pages), Reruns(self)
            self._start_mirroring()
            self._set_synced_traits()
            super().__init__(_still_id=self._picture.id)
            self._own_layout = self.layout
            self.on_msg(self._receive)
            self._is_made = True
            self._note_opened()

    @property
    def is_connected(self) -> bool:
        """marimo closes the comm of a cell that is run again, and does not tell the widget."""
        return self.comm is not None and not getattr(self.comm, "_closed", False)

    def _name_game(self) -> str:
        """Returns an expression for the game in the notebook's own variables, or "" if none holds it."""
        if name := ipython.variable_holding(self.game):
            return name
        name = ipython.variable_holding(self)
        return name and f"{name}.game"

    def _note_opened(self) -> None:
        _tables.add(self)
        ipython.watch(_note_displayed, _note_end_of_cell)
        self._presence.note_opened()
        with self._viewer.changing():
            pass  # being connected is a change: bots and the coach may start

    def _catch_up(self) -> None:
        if self._is_made:
            self._mirror()
            if self.comm is not None:
                self._throttle.request()
                self._presence.close_if_forgotten()

    def _draw(self) -> None:
        before = self.view
        with self.hold_sync():
            self._set_synced_traits()
        self._may_be_missed |= self.view != before and not self._is_at_a_message
        self._picture.note_change()
        self._reruns.note_drawn()

    def _set_synced_traits(self) -> None:
        words, view = self._viewer.words(), self._viewer.view()
        if words is not self._sent_words:
            self._sent_words, self._words = words, encoded(words)
        self.set_trait("view", encoded(view))
        self._home_output = self._home.output()

    def _receive(self, _widget: object, envelope: object, _buffers: object) -> None:
        with SCHEDULER.turn():
            self._is_at_a_message = True
            try:
                reply = self._repeat_view() if envelope == _CATCH_UP else self._viewer.receive(envelope)
            finally:
                self._is_at_a_message = False
            if reply:
                is_more_to_come = self._may_be_missed or self._viewer.is_working
                self.send(reply | {"isMoreToCome": True} if is_more_to_come else reply)

    def _repeat_view(self) -> dict[str, object]:
        """Sends a view again that answered no message, since Colab may have dropped it."""
        self._throttle.flush()
        if self._may_be_missed:
            self._may_be_missed = False
            self.send_state("view")
        return {"type": "answer"}

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        state: dict[str, Any] = super().get_state(key, drop_defaults)
        return state | self._reruns.values() if key is None else state

    def set_state(self, sync_data: dict[str, object]) -> None:
        """Ignores the table's own traits: a page speaks through messages alone."""
        own = ("view", "_words", "_art", "_esm", "_still_id", "_home_output")
        super().set_state({name: value for name, value in sync_data.items() if name not in own})

    def close(self) -> None:
        """Takes the board off the page and stops its bots. Displaying it again brings it back."""
        if self.comm is None:
            return
        with SCHEDULER.turn(), self._viewer.changing():
            self._picture.remove()
            super().close()
            self._own_layout.close()
            if not sys.is_finalizing() and boxes.is_in_a_box(self):
                boxes.blank()  # no widget can be made while a page is told of them all
            # ipywidgets blanks this, so that nothing closed is displayed.
            self.__dict__.pop("_repr_mimebundle_", None)

    @property
    def model_id(self) -> str:
        """Reopens a closed board, since a cell or a box that takes it asks for this. A reload does not."""
        if self.comm is None:
            if ipython.is_restoring_a_page():
                return str(boxes.blank().model_id)
            with SCHEDULER.turn():
                self._presence.note_displayed()
                self.layout.open()
                self.open()
                self._note_opened()
        return str(self.comm.comm_id)

    def _ipython_display_(self) -> None:
        if bundle := self._repr_mimebundle_():
            publish_display_data(*bundle)  # type: ignore[no-untyped-call]
            self._note_displayed_in(self)

    def _note_displayed_in(self, outermost: ipywidgets.Widget) -> None:
        with SCHEDULER.turn():
            self._presence.note_displayed()
            self._home.note_displayed(outermost)
            self._picture.display()

    def __repr__(self) -> str:
        """Leaves out the game's own `repr`, which names the seed: this text is sent to the page."""
        if self.game is None:
            return "<Table at set-up>"
        return f"<Table showing step {self.step} of {self.length}: {', '.join(self.game.names)}>"


_tables: WeakSet[Table] = WeakSet()


def _note_displayed(widget: ipywidgets.Widget) -> None:
    """Tells the boards in a box that it is displayed, which the box does not."""
    for box, child in boxes.contents(widget):
        if isinstance(child, Table):
            if child.comm is None:
                box.send_state("children")  # which asks for the board's `model_id`
            child._note_displayed_in(widget)


def _note_end_of_cell(_result: object) -> None:
    """Sends what was held back: a notebook that runs unattended hears nothing between cells."""
    with SCHEDULER.turn():
        for table in list(_tables):
            if table.comm is not None:
                table._throttle.flush()
                table._picture.note_end_of_cell()
