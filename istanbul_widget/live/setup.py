"""The set-up screen, and the rematch."""

from collections.abc import Callable
from random import SystemRandom

from ..engine.layout import random_layout, write_layout
from ..engine.rules import HOUSE_RULES, read_rules
from ..game import Game, Seat
from ..locales import say
from ..view.setup import RuleValues, SeatForm, SetupForm, setup_view
from .library import LibraryPanel
from .protocol import ChooseRules, Rematch, Shuffle, Start, View
from .screen import Handlers, Notice, Settings


class SetupScreen:
    """`start` is given the game that the form describes. Only a host is handed the `library`.

    `rules` and `players` are those on the form, as far as they are in range.
    """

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
        self.rules, self.players = form.rules, len(form.seats)
        self._shuffle()

    def handlers(self) -> Handlers:
        own: Handlers = {
            Start: self._start,
            ChooseRules: self._choose_rules,
            Shuffle: lambda _: self._shuffle(),
        }
        return {**own, **(self._library.handlers() if self._library else {})}

    def fill(self, view: View) -> None:
        lang, coach = self._settings.lang, self._settings.coach
        view.setup = setup_view(self._form, self._shuffled, lang, can_return=self._can_return, coach=coach)
        if self._library:
            self._library.fill(view)

    def _shuffle(self) -> None:
        self._shuffled = random_layout(SystemRandom().randrange).rows

    def _choose_rules(self, message: ChooseRules) -> None:
        """A number that is out of range keeps its last good value, since it may only be half typed."""
        kept = {name: getattr(self.rules, name) for name in _out_of_range(message.rules)}
        try:
            self.rules, self.players = read_rules(message.rules | kept), message.players
        except ValueError as error:
            raise Notice(str(error)) from None

    def _start(self, message: Start) -> None:
        if wrong := _out_of_range(message.rules):
            lang, (least, most) = self._settings.lang, HOUSE_RULES[wrong[0]]
            rule = say(lang, f"ui.setup.house.{wrong[0]}")
            raise Notice(say(lang, "ui.setup.house.range", rule=rule, least=least, most=most))
        seats = [Seat(seat.name, level=seat.level) for seat in message.seats]
        try:
            game = Game(seats, message.layout, self._seed, read_rules(message.rules), dice=message.dice)
        except ValueError as error:
            raise Notice(str(error)) from None
        self._start_game(game)


def _out_of_range(values: RuleValues) -> list[str]:
    """Returns the names of the house rules whose values the engine refuses."""
    wrong = []
    for name in HOUSE_RULES:
        try:
            read_rules({name: values[name]} if name in values else {})
        except ValueError:
            wrong.append(name)
    return wrong


def form_like(game: Game) -> SetupForm:
    seats = [SeatForm(seat.name or "", seat.level) for seat in game.players]
    return SetupForm(seats, write_layout(game.state.layout), game.state.rules, game.dice)


def rematch(game: Game, message: Rematch) -> Game:
    layout = game.state.layout.rows if message.layout == "same" else "random"
    return Game(game.players, layout, rules=game.state.rules, dice=game.dice)
