"""The set-up screen, and the other ways in which a board gets a new game."""

from __future__ import annotations

from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct, structs

from .. import bots
from ..engine import Rules
from ..engine.components import PLACES, SETUPS
from ..engine.layout import NAMED, random_layout, write_layout
from ..engine.rules import PRESETS, read_rules
from ..game import Game, Seat
from ..game.seats import names
from ..locales import say
from ..record import autosave
from .messages import AboutGame, Message
from .study.editor import Editor
from .view import Sight

if TYPE_CHECKING:
    from .table import Table

_MOST_RESUMABLE = 3


class SeatForm(Struct, forbid_unknown_fields=True):
    name: str = ""
    level: str | None = None


class Setup:
    """What the screen starts from: the game just played, or what `play` was given."""

    def __init__(
        self,
        seats: list[SeatForm] | None = None,
        layout: object = "short",
        rules: Rules = PRESETS["standard"],
        dice: str = "auto",
        seed: int | None = None,
    ) -> None:
        self.seats = seats or [SeatForm(), SeatForm(level="easy")]
        self.layout, self.rules, self.dice, self.seed = layout, rules, dice, seed
        self.shuffle()

    @classmethod
    def like(cls, game: Game) -> Setup:
        seats = [SeatForm(seat.name or "", seat.level) for seat in game.players]
        return cls(seats, write_layout(game.state.layout), game.state.rules, game.dice)

    def shuffle(self) -> None:
        self.shuffled = random_layout(SystemRandom().randrange).rows

    def view(self, lang: str, *, resumable: bool) -> dict[str, object]:
        layouts = {**NAMED, "random": self.shuffled}
        return {
            "seats": self.seats,
            "seatRange": (min(SETUPS), max(SETUPS)),
            "seatNames": [say(lang, "names.seat", number=number + 1) for number in range(max(SETUPS))],
            "levels": {level: say(lang, f"names.bot.{level}") for level in bots.LEVELS},
            "botNames": {level: names([Seat(level=level)], lang)[0] for level in bots.LEVELS},
            "layout": self.layout,
            "layouts": {key: (say(lang, f"names.layout.{key}"), rows) for key, rows in layouts.items()},
            "places": {place: say(lang, f"names.place.{place}") for place in PLACES},
            "rules": structs.asdict(self.rules),
            "presets": {name: structs.asdict(rules) for name, rules in PRESETS.items()},
            "dice": self.dice,
            "saved": _saved_games(lang) if resumable else [],
        }


def _saved_games(lang: str) -> list[dict[str, object]]:
    unfinished = [saved for saved in autosave.recent(lang) if not saved.is_over][:_MOST_RESUMABLE]
    return [
        {
            "id": saved.id,
            "names": say(lang, "names.comma").join(saved.names),
            "round": saved.round,
            "when": saved.modified.isoformat(),
        }
        for saved in unfinished
    ]


class Start(Message, tag="start"):
    seats: Annotated[list[SeatForm], Meta(max_length=20)]
    layout: list[list[int]]
    rules: dict[str, int | bool | str]
    dice: Literal["auto", "manual"]

    def handle(self, table: Table) -> None:
        if table.setup:
            seats = [Seat(seat.name, level=seat.level) for seat in self.seats]
            game = Game(seats, self.layout, table.setup.seed, read_rules(self.rules), dice=self.dice)
            table.game = game
            if self.dice == "manual":  # the real table was set up by dice and cards of its own
                table.editor = Editor(game, game.state, ["real"], game.seed)


class Shuffle(Message, tag="shuffle"):
    def handle(self, table: Table) -> None:
        if table.setup:
            table.setup.shuffle()


class Resume(Message, tag="resume"):
    id: str

    def handle(self, table: Table) -> None:
        if table.setup:
            table.game = autosave.resume(self.id)


class ShowSetup(Message, tag="show_setup"):
    """The game stays, and waits, until another one is started."""

    show: bool

    def handle(self, table: Table) -> None:
        if table.game and table.is_host:
            table.setup = Setup.like(table.game) if self.show else None


class Rematch(AboutGame, tag="rematch"):
    layout: Literal["same", "random"]

    def act(self, table: Table, sight: Sight) -> None:
        game, state = sight.game, sight.state
        if state.is_over and table.is_host:
            layout = state.layout.rows if self.layout == "same" else "random"
            table.game = Game(game.players, layout, rules=state.rules, dice=game.dice)
