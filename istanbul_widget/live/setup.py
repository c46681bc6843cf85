"""The set-up screen, and the rematch."""

from collections.abc import Callable
from random import SystemRandom

from ..engine.layout import random_layout, write_layout
from ..engine.rules import read_rules
from ..game import Game, Seat
from ..view.setup import SeatForm, SetupForm, setup_view
from .library import LibraryPanel
from .protocol import Rematch, Shuffle, Start, View
from .screen import Handlers, Notice, Settings


class SetupScreen:
    """`start` is given the game that the form describes. Only a host is handed the `library`."""

    def __init__(
        self,
        form: SetupForm,
        settings: Settings,
        library: LibraryPanel | None,
        start: Callable[[Game], None],
        *,
        seed: int | None = None,
        can_return: bool = False,
    ) -> None:
        self._form, self._settings, self._library, self._start_game = form, settings, library, start
        self._seed, self._can_return = seed, can_return
        self._shuffle()

    def handlers(self) -> Handlers:
        own: Handlers = {Start: self._start, Shuffle: lambda _: self._shuffle()}
        return {**own, **(self._library.handlers() if self._library else {})}

    def fill(self, view: View) -> None:
        lang, coach = self._settings.lang, self._settings.coach
        view.setup = setup_view(self._form, self._shuffled, lang, can_return=self._can_return, coach=coach)
        if self._library:
            self._library.fill(view)

    def _shuffle(self) -> None:
        self._shuffled = random_layout(SystemRandom().randrange).rows

    def _start(self, message: Start) -> None:
        seats = [Seat(seat.name, level=seat.level) for seat in message.seats]
        try:
            game = Game(seats, message.layout, self._seed, read_rules(message.rules), dice=message.dice)
        except ValueError as error:
            raise Notice(str(error)) from None
        self._start_game(game)


def form_like(game: Game) -> SetupForm:
    seats = [SeatForm(seat.name or "", seat.level) for seat in game.players]
    return SetupForm(seats, write_layout(game.state.layout), game.state.rules, game.dice)


def rematch(game: Game, message: Rematch) -> Game:
    layout = game.state.layout.rows if message.layout == "same" else "random"
    return Game(game.players, layout, rules=game.state.rules, dice=game.dice)
