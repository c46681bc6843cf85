"""What each thing on the table is, with the engine's numbers and the rules in force."""

from functools import lru_cache
from typing import NamedTuple

from ..engine import Rules
from ..engine import components as box
from ..engine.goods import GOODS
from ..engine.rules import rubies_to_end
from ..locales import say

_PIECES = ("merchant", "assistant", "family", "governor", "smuggler", "neutral")
_THINGS = ("lira", "ruby", "wheelbarrow", "extension", "demand", "mail", "dice", "card", "tile")


class GlossaryEntry(NamedTuple):
    title: str
    text: str


@lru_cache(maxsize=32)
def glossary(lang: str, rules: Rules, players: int) -> dict[str, GlossaryEntry]:
    """An entry for each topic, such as `place.7`, `card.far`, `tile.red`, `good.any` or `governor`."""
    facts = _facts(lang, rules, players)
    named = [
        *(f"place.{place}" for place in box.PLACES),
        *(f"good.{good}" for good in (*GOODS, "any")),
        *(f"card.{card}" for card in (*box.CARDS, box.UNKNOWN)),
        *(f"tile.{color}" for color in box.COLORS),
        *_PIECES,
    ]
    titles = {topic: say(lang, f"names.{topic}") for topic in named}
    titles |= {topic: say(lang, f"glossary.title.{topic}") for topic in _THINGS}
    return {
        topic: GlossaryEntry(title[:1].upper() + title[1:], say(lang, f"glossary.{topic}", **facts))
        for topic, title in titles.items()
    }


def _facts(lang: str, rules: Rules, players: int) -> dict[str, object]:
    comma = say(lang, "names.comma")
    lost_bet = "ends" if rules.lost_bet_ends_turn else "goes_on"
    return {
        "rubies": rubies_to_end(rules, players),
        "toll": rules.toll,
        "fee": rules.fee,
        "reward": rules.catch_reward,
        "extension": rules.extension_price,
        "capacity": box.MAX_CAPACITY,
        "card_lira": box.CARD_LIRA,
        "sale": box.MAX_SALE,
        "face": box.RED_TILE_FACE,
        "low_call": box.CALLS[0],
        "high_call": box.CALLS[-1],
        "last_gem": box.LAST_GEM_PRICE,
        "last_delivery": box.LAST_DELIVERY,
        "far_low": box.FAR_STEPS[0],
        "far_high": box.FAR_STEPS[-1],
        "large": comma.join(map(str, box.PAYOUTS[box.LARGE_MARKET][1:])),
        "small": comma.join(map(str, box.PAYOUTS[box.SMALL_MARKET][1:])),
        "jewelry": comma.join(
            say(lang, "glossary.option.jewelry", total=total, count=count) for total, count in jewelry_steps()
        ),
        "steps": say(lang, f"glossary.option.steps.{rules.max_steps}"),
        "tile_price": say(lang, f"glossary.option.mosque.{rules.mosque_price}"),
        "lost_bet": say(lang, f"glossary.option.bet.{lost_bet}", lira=box.LOST_BET_LIRA),
    }


def jewelry_steps() -> list[tuple[int, int]]:
    """The least roll that wins each amount of jewelry at the Black Market, with that amount."""
    least = {count: total for total, count in sorted(box.JEWELRY_FOR_ROLL.items(), reverse=True)}
    return sorted((total, count) for count, total in least.items())
