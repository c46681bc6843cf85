"""The widget: one board on one game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

import anywidget
import ipywidgets
import msgspec
import traitlets
from IPython.display import publish_display_data

from ..drawing.art import symbols
from ..engine import State, checks
from ..engine.rules import PRESETS
from ..game import Game
from ..game.tree import Node
from ..locales import check_language, say
from . import commands, messages
from .access import SeatChoice, Turn, sight_of, turn_of
from .clock import Clock, Throttle
from .coach import Adviser, Watch
from .driver import PACES, driver_of
from .keeper import Keeper
from .presence import Presence
from .review import Reviewer
from .screens import screen
from .setup import Setup
from .still import Still
from .study.editor import Editor
from .view import Sight, encoded, words

__all__ = ["Table", "commands"]

STATIC = Path(__file__).parent.parent / "static"


class BadSetting(traitlets.TraitError, ValueError):
    """A value that a trait of the table cannot take."""


class Table(anywidget.AnyWidget):
    """A playable board, as `play` makes it.

    `game`, `step`, `lang`, `study`, `coach`, `pace`, `paused` and `autosave` are traits, to set, observe
    and link. `state` is the state shown, and can be observed.
    """

    _esm = (STATIC / "table.js").read_text(encoding="utf-8")

    game = traitlets.Instance(Game, allow_none=True)
    step = traitlets.Int(0)
    state = traitlets.Instance(State, allow_none=True, read_only=True)
    lang = traitlets.Unicode("en")
    study = traitlets.Bool(False)
    coach = traitlets.Bool(False)
    pace = traitlets.Unicode("normal")
    paused = traitlets.Bool(False)
    autosave = traitlets.Bool(True)

    # What the page draws from. Only the kernel writes them.
    view = traitlets.Unicode(read_only=True).tag(sync=True)
    _words = traitlets.Unicode().tag(sync=True)
    _art = traitlets.Unicode(symbols()).tag(sync=True)
    _still_id = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, game: Game | None = None, *, seat: SeatChoice = None, setup: Setup | None = None, **traits: Any
    ) -> None:
        self.seat = seat
        self.setup = None if game else setup or Setup()
        self.editor: Editor | None = None
        self.peeked: Turn | None = None
        self.adviser, self.watch, self.reviewer = Adviser(self), Watch(self), Reviewer(self)
        self.clock = Clock()
        self.presence = Presence(self)
        self.presence.replace_older()
        self._keeper = Keeper(self)
        self._still = Still(self)
        self._throttle = Throttle(self.clock, self._draw)
        self._own_lock = RLock()
        self._past: Node | None = None  # the node shown, unless the board follows the game
        self._drawn: Node | None = None
        self._games = 0
        self._notice = ""
        self._holds = 1
        self._own_layout: ipywidgets.Layout | None = None
        super().__init__(game=game, _still_id=self._still.id, **traits)
        self._own_layout = None if "layout" in traits else self.layout
        self.presence.opened()
        self.on_msg(self._receive)
        self._holds = 0
        self.refresh()

    @property
    def revision(self) -> str:
        """Changes whenever a click on the old picture might mean something else."""
        return f"{self._games}.{self.game.revision if self.game else 0}.{self.step}"

    @property
    def is_host(self) -> bool:
        """Whether this board may change the game as a whole, and not only play in it."""
        return self.seat is None

    def sight(self) -> Sight | None:
        """What this board may see and do now; nothing while it shows the set-up screen or the editor."""
        if self.game is None or self.setup or self.editor:
            return None
        return sight_of(
            self.game, self._node(self.game), self.lang, self.seat, study=self.study, peeked=self.peeked
        )

    def play_from(self, node: Node, action: str) -> None:
        """Plays a click. From a past step, that starts a variation."""
        if self.game:
            self.game.apply(action, at=None if node is self.game.tree.tip else node.number)
            self.step = self.game.tree.tip.number

    def tell(self, text: str) -> None:
        """Shows a notice on the board until it is dismissed."""
        self._notice = text
        self.refresh()

    def trouble(self, error: Exception) -> str:
        """An error in a handler, a task or a timer would show nowhere."""
        self.log.error("Error on an Istanbul board", exc_info=error)
        return say(self.lang, "ask.trouble.error", error=f"{type(error).__name__}: {error}")

    def refresh(self) -> None:
        if not self._holds and self.comm is not None:
            self._throttle.request()
            if self.game:
                driver_of(self.game).wake(self.game, self.clock.loop())

    def describe(self, sight: Sight | None) -> dict[str, object]:
        """The view. A subclass may add to it."""
        return {"revision": self.revision, "notice": self._notice} | screen(self, sight, self._drawn)

    def _locked(self) -> AbstractContextManager[object]:
        return self.game.lock if self.game else self._own_lock

    def _node(self, game: Game) -> Node:
        return self._past if self._past and game.tree.on_line(self._past) else game.tree.tip

    @contextmanager
    def _one_redraw(self) -> Iterator[None]:
        with self._locked():
            self._holds += 1
        try:
            with self._locked():
                yield
        finally:
            with self._locked():
                self._holds -= 1
                self.refresh()

    def _draw(self) -> None:
        with self._locked(), self.hold_sync():
            sight = self.sight()
            state = self.game and self.game.state
            rules, players = (state.rules, len(state.players)) if state else (PRESETS["standard"], 2)
            self._words = words(self.lang, rules, players)
            try:
                view = self.describe(sight)
            except Exception as error:
                if not self.view:
                    raise
                view = msgspec.json.decode(self.view) | {"notice": self.trouble(error)}
            self.set_trait("view", encoded(view))
            self._drawn = sight.node if sight else None
            self._still.note_change()

    def _receive(self, _widget: object, content: object, _buffers: object) -> None:
        """Every envelope is answered, so that the page can tell a dropped message from a dead kernel."""
        if not isinstance(content, dict):
            return
        number, answer = content.get("n"), None
        try:
            with self._one_redraw():
                message = messages.read(content.get("message"))
                answer = message.handle(self) if message else None
        except ValueError as error:
            self.tell(str(error))
        except Exception as error:
            self.tell(self.trouble(error))
        finally:
            if isinstance(number, int):
                self.send(
                    {"type": "answer", "n": number, "answer": msgspec.to_builtins(answer, str_keys=True)}
                )

    def set_state(self, sync_data: dict[str, object]) -> None:
        """A page speaks through messages alone: it may change none of the table's own traits."""
        own = ("view", "_words", "_art", "_esm", "_still_id")
        super().set_state({name: value for name, value in sync_data.items() if name not in own})

    def _game_changed_within(self) -> None:
        if game := self.game:
            with self._one_redraw():
                if self.comm is not None:
                    self._keeper.note_change(game)
                try:
                    self._show(self._node(game))
                except Exception as error:  # from an observer: the change is made, and other boards must hear
                    self._notice = self.trouble(error)

    def _show(self, node: Node) -> None:
        self._past = None if self.game is None or node is self.game.tree.tip else node
        if self.peeked != turn_of(node):
            self.peeked = None
        with self.hold_trait_notifications():  # so that an observer of either finds both up to date
            self.set_trait("state", node.state)
            self.step = node.number

    @traitlets.observe("game")
    def _take_game(self, change: dict[str, Any]) -> None:
        with self._one_redraw():
            self._let_go(change["old"])
            self._games += 1
            self._past = self._drawn = self.peeked = self.editor = None
            for helper in (self.adviser, self.watch, self.reviewer):
                helper.stop()
            self.setup = None if self.game else self.setup or Setup()
            if self.game:
                self._hold(self.game)

    def _hold(self, game: Game) -> None:
        game.watch(self._game_changed_within)
        driver_of(game).join(self, game)
        self._keeper.follow(game)
        self._show(self._node(game))

    def _let_go(self, game: object) -> None:
        if isinstance(game, Game):
            game.unwatch(self._game_changed_within)
            with game.lock:
                driver_of(game).boards.discard(self)

    @traitlets.observe("step")
    def _go_to_step(self, _change: object) -> None:
        with self._one_redraw():
            if self.game:
                self._show(self.game.tree.line[min(self.step, self.game.tree.tip.number)])

    @traitlets.observe("lang", "study", "coach", "pace", "paused", "autosave")
    def _redraw(self, _change: object) -> None:
        self.refresh()

    @traitlets.observe("pace", "paused")
    def _share(self, change: dict[str, Any]) -> None:
        if self.game:
            driver_of(self.game).share(self, self.game, change["name"])

    @traitlets.validate("step", "lang", "pace")
    def _check(self, proposal: dict[str, Any]) -> object:
        name, value = proposal["trait"].name, proposal["value"]
        try:
            if name == "step":
                return checks.number(name, value, 0, self.game.tree.tip.number if self.game else 0)
            return check_language(value) if name == "lang" else checks.choice(name, value, PACES)
        except ValueError as error:
            raise BadSetting(str(error)) from None

    def close(self) -> None:
        """Takes the board off the page and stops its bots. Displaying it again brings it back."""
        if self.comm is None:
            return
        self._still.remove()
        super().close()
        if self._own_layout:
            self._own_layout.close()
        self.__dict__.pop(
            "_repr_mimebundle_", None
        )  # ipywidgets blanks it, so that nothing closed is displayed

    @property
    def model_id(self) -> str:
        """Whatever shows the board asks for this, be it a cell or a box, and so reopens a closed one."""
        if self.comm is None:
            self.presence.display_again()
            self.layout.open()
            self.open()
            self.presence.opened()
            self.refresh()
        return str(self.comm.comm_id)

    def _ipython_display_(self) -> None:
        self.presence.display_again()
        if bundle := self._repr_mimebundle_():
            publish_display_data(*bundle)  # type: ignore[no-untyped-call]
            self._still.display()

    def __repr__(self) -> str:
        return f"<Table showing step {self.step} of {self.game!r}>" if self.game else "<Table at set-up>"
