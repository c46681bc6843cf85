"""The set-up screen's form."""

from dataclasses import dataclass, field

from msgspec import Struct, structs

from .. import bots
from ..engine import Rules
from ..engine.components import PLACES, SETUPS, WAINWRIGHT
from ..engine.layout import NAMED, Rows
from ..engine.rules import CHOICES, HOUSE_RULES, PRESETS
from ..game import Seat
from ..game.game import Dice
from ..game.seats import names
from ..locales import say
from .parts import ViewPart

RuleValues = dict[str, int | bool | str | None]

_TOPICS = {
    "toll": "merchant",
    "fee": "governor",
    "catch_reward": "family",
    "extension_price": f"place.{WAINWRIGHT}",
    "rubies_to_end": "ruby",
    "max_steps": "merchant",
}


class SeatForm(Struct, forbid_unknown_fields=True):
    name: str = ""
    level: str | None = None


@dataclass
class SetupForm:
    """What the form starts from. `layout` is a name, or rows."""

    seats: list[SeatForm] = field(default_factory=lambda: [SeatForm(), SeatForm(level="easy")])
    layout: str | list[list[int]] = "short"
    rules: Rules = PRESETS["standard"]
    dice: Dice = "auto"


class HouseRuleField(ViewPart):
    """A number on the form. `usual` holds its values in the presets, and `topic` names its tooltip."""

    name: str
    least: int
    most: int
    usual: list[int | None]
    topic: str


class SetupView(ViewPart):
    seats: list[SeatForm]
    seat_range: tuple[int, int]
    seat_names: list[str]
    levels: dict[str, str]
    bot_names: dict[str, str]
    layout: str | list[list[int]]
    layouts: dict[str, tuple[str, Rows]]
    places: dict[int, str]
    rules: RuleValues
    presets: dict[str, RuleValues]  # the options alone
    house_rules: list[HouseRuleField]
    rubies_by_players: dict[int, int]
    dice: Dice
    can_return: bool
    coach: bool


def setup_view(form: SetupForm, shuffled: Rows, lang: str, *, can_return: bool, coach: bool) -> SetupView:
    """`shuffled` is the layout on offer as the random one."""
    layouts = {**NAMED, "random": shuffled}
    return SetupView(
        seats=form.seats,
        seat_range=(min(SETUPS), max(SETUPS)),
        seat_names=[say(lang, "names.seat", number=number + 1) for number in range(max(SETUPS))],
        levels={level: say(lang, f"names.bot.{level}") for level in bots.LEVELS},
        bot_names={level: names([Seat(level=level)], lang)[0] for level in bots.LEVELS},
        layout=form.layout,
        layouts={key: (say(lang, f"names.layout.{key}"), rows) for key, rows in layouts.items()},
        places={place: say(lang, f"names.place.{place}") for place in PLACES},
        rules=structs.asdict(form.rules),
        presets={
            name: {option: getattr(rules, option) for option in CHOICES} for name, rules in PRESETS.items()
        },
        house_rules=[
            HouseRuleField(name, *limits, [getattr(rules, name) for rules in PRESETS.values()], _TOPICS[name])
            for name, limits in HOUSE_RULES.items()
        ],
        rubies_by_players={players: numbers.rubies_to_end for players, numbers in SETUPS.items()},
        dice=form.dice,
        can_return=can_return,
        coach=coach,
    )
