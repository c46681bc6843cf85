"""Traits that mirror a viewer: assigning one changes the viewer, and observers hear of its changes."""

from collections.abc import Callable
from traceback import format_exception, format_tb
from typing import Any, ClassVar

import traitlets
from traitlets.utils.bunch import Bunch

from ...engine import State, checks
from ...engine.place_lists import read_arrows, read_highlight
from ...engine.spellings import read_place
from ...game import Game
from ...game.marks import NO_MARKS, Marks
from ...live.access import Role
from ...live.bot_driver import PACES
from ...live.viewer import Viewer
from ...locales import check_language
from .kernel import SCHEDULER
from .trait_types import BadSetting, Checked, GameOrPath, WholeNumber

# Observers are told in this order, on all boards that a change reaches. So boards that are linked on `game`
# and `step` all have the game before any passes on its step.
_MIRRORED = (
    *("game", "step", "length", "state", "marks"),
    *("lang", "study", "coach", "autosave", "pace", "paused"),
    *("highlight", "arrows", "selected"),
)


class _GuardedObserver:
    """Calls an observer, and hands on what it raises, so that later observers are told all the same."""

    def __init__(self, observer: Callable[[Bunch], object], on_error: Callable[[Exception], None]) -> None:
        self._observer, self._on_error = observer, on_error

    def __call__(self, change: Bunch) -> None:
        try:
            self._observer(change)
        except Exception as error:
            if change["name"] not in _MIRRORED:
                raise
            self._on_error(error)

    def __eq__(self, other: object) -> bool:
        """Equals its observer, so that `unobserve` finds it."""
        return self._observer == getattr(other, "_observer", other)

    def __hash__(self) -> int:
        return hash(self._observer)


class ViewerTraits(traitlets.HasTraits):
    """All traits take their new values before any observer is told, so that each finds them in agreement."""

    game = GameOrPath(Game, allow_none=True)
    length = traitlets.Int(0, read_only=True)
    step = WholeNumber(0)
    state = traitlets.Instance(State, allow_none=True, read_only=True)
    lang = traitlets.Unicode("en")
    study = traitlets.Bool(False)
    coach = traitlets.Bool(False)
    pace = traitlets.Unicode("normal")
    paused = traitlets.Bool(False)
    autosave = traitlets.Bool(True)
    marks = traitlets.Instance(Marks, args=(), read_only=True)
    highlight = Checked[list[int]](lambda places: list(read_highlight(places)), [])
    arrows = Checked[list[tuple[int, int]]](lambda pairs: list(read_arrows(pairs)), [])
    selected = Checked[int | None](
        lambda place: None if place is None else read_place("selected", place), None
    )

    _viewer: Viewer
    _copied: dict[str, Any]  # the viewer's values, as they were last copied into the traits
    _told: dict[str, Any]  # the values of which the observers know
    _observer_errors: list[Exception] | None = None  # collected while an assignment is carried out
    _is_copying = _is_listened_to = False
    _telling: ClassVar[list["ViewerTraits"]] = []  # the boards that the change being told has reached

    def _start_mirroring(self) -> None:
        self._copied = {name: getattr(self, name) for name in _MIRRORED}
        self._copy_from_viewer()
        self._told = dict(self._copied)

    def _mirror(self) -> None:
        """Brings the traits up to date with the viewer, and tells their observers."""
        self._copy_from_viewer()
        boards, is_under_way = self._telling, bool(self._telling)
        if self not in boards:
            boards.append(self)
        if is_under_way:
            return  # an observer has changed something, and the loop below will come to it
        try:
            while untold := [
                (board, name)
                for name in _MIRRORED
                for board in boards
                if board._told[name] != board._copied[name]
            ]:
                board, name = untold[0]
                board._tell_observers(name)
        finally:
            boards.clear()

    def notify_change(self, change: Bunch) -> None:
        """Passes an assignment on to the viewer. An observer's error is raised once all have been told."""
        if change["name"] not in _MIRRORED:
            super().notify_change(change)
        elif not self._is_copying:
            with SCHEDULER.turn():
                outer, errors = self._observer_errors, list[Exception]()
                self._observer_errors = errors
                try:
                    self._copy_to_viewer()
                    self._tell_observers(change["name"])
                finally:
                    self._observer_errors = outer
            if errors:
                raise errors[0]

    def observe(self, handler: Callable[..., Any], names: Any = traitlets.All, type: Any = "change") -> None:  # noqa: A002
        is_own = isinstance(handler, traitlets.EventHandler)
        super().observe(handler if is_own else _GuardedObserver(handler, self._show_error), names, type)
        self._note_listeners()

    def unobserve(
        self,
        handler: Callable[..., Any],
        names: Any = traitlets.All,
        type: Any = "change",  # noqa: A002
    ) -> None:
        super().unobserve(handler, names, type)
        self._note_listeners()

    def unobserve_all(self, name: Any = traitlets.All) -> None:
        super().unobserve_all(name)
        self._note_listeners()

    def _note_listeners(self) -> None:
        """While something observes `selected` by name, the board lets any place be chosen without a move."""
        is_listened_to = bool(self._trait_notifiers.get("selected", {}).get("change"))
        if is_listened_to != self._is_listened_to:
            with SCHEDULER.turn(), self._viewer.changing():
                self._is_listened_to = self._viewer.pointing.is_listened_to = is_listened_to

    def _copy_to_viewer(self) -> None:
        """Takes all assigned traits at once: under `hold_trait_notifications` there may be several."""
        assigned = {
            name: getattr(self, name) for name in _MIRRORED if getattr(self, name) != self._copied[name]
        }
        self._copied |= assigned
        viewer = self._viewer
        with viewer.changing():
            if "game" in assigned:
                viewer.show(assigned["game"])
            if "step" in assigned and viewer.screens.board:
                viewer.screens.board.cursor.seek(assigned["step"])
            if "lang" in assigned:
                viewer.set_language(assigned["lang"])
            if assigned.keys() & {"pace", "paused"}:
                viewer.set_pacing(pace=assigned.get("pace"), paused=assigned.get("paused"))
            for name in assigned.keys() & {"study", "coach"}:
                setattr(viewer.settings, name, assigned[name])
            if "autosave" in assigned:
                viewer.set_autosave(assigned["autosave"])
            if assigned.keys() & {"highlight", "arrows"}:
                viewer.pointing.marks = Marks(tuple(self.highlight), tuple(self.arrows))
            if "selected" in assigned:
                viewer.pointing.assign(assigned["selected"])

    def _copy_from_viewer(self) -> None:
        viewer = self._viewer
        with viewer.lock:
            game, node = viewer.game, viewer.screens.board.cursor.node if viewer.screens.board else None
            values = {
                "game": game,
                "length": game.tree.tip.number if game else 0,
                "step": node.number if node else 0,
                "state": node.state if node else None,
                "marks": node.marks if node else NO_MARKS,
                "selected": viewer.pointing.selected,
                **vars(viewer.settings),
                **viewer.pacing._asdict(),
            }
        self._is_copying = True
        try:
            for name, value in values.items():
                if value != self._copied[name]:
                    self._copied[name] = value
                    self.set_trait(name, value)
        finally:
            self._is_copying = False

    def _tell_observers(self, name: str) -> None:
        if name == "step" and self._copied["length"] > self._told["length"]:
            self._tell_observers("length")  # a slider's maximum grows before its value, and shrinks after it
        old, new = self._told[name], self._copied[name]
        if old != new:
            self._told[name] = new
            super().notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def _show_error(self, error: Exception) -> None:
        """Shows a traceback under the board. A seat's board leaves out the message: it may hold secrets."""
        if self._observer_errors is not None:
            self._observer_errors.append(error)
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        if self._viewer.role == Role.HOST:
            lines = format_exception(type(error), error, own_frames)
        else:
            lines = [*format_tb(own_frames), f"{type(error).__name__}\n"]
        with self._viewer.changing():
            self._viewer.output.write("".join(lines))

    @traitlets.validate("step", "lang", "pace")
    def _check(self, proposal: dict[str, Any]) -> object:
        name, value = proposal["trait"].name, proposal["value"]
        if self._is_copying:
            return value
        try:
            if name == "step":
                return checks.number(name, value, 0, self.game.tree.tip.number if self.game else 0)
            return check_language(value) if name == "lang" else checks.choice(name, value, PACES)
        except ValueError as error:
            raise BadSetting(str(error)) from None
