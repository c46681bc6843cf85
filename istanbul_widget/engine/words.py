"""The engine's values as words in a player's language."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import structs

from ..locales import say
from .goods import GOODS, Goods, lacking
from .player import Player
from .refusals import Refusal

_NOUNS = {"place": "place", "good": "good", "card": "card", "tile": "tile", "color": "tile"}


def listed(lang: str, parts: Iterable[str]) -> str:
    """`a, b and c`."""
    *most, last = list(parts) or [""]
    return say(lang, "names.list", most=say(lang, "names.comma").join(most), last=last) if most else last


def goods_in_words(lang: str, goods: Goods) -> str:
    """`2 fabric and 1 spice`."""
    if not goods.total:
        return say(lang, "names.no_goods")
    return listed(lang, (say(lang, f"names.amount.{g}", count=goods.of(g)) for g in GOODS if goods.of(g)))


def surplus_in_words(lang: str, richer: Player, poorer: Player) -> str:
    """The goods and lira that one holds and the other does not."""
    amounts = {**lacking(poorer.goods, richer.goods)._asdict(), "lira": richer.lira - poorer.lira}
    return listed(lang, (say(lang, f"names.amount.{kind}", count=n) for kind, n in amounts.items() if n > 0))


def named(lang: str, facts: Mapping[str, Any]) -> dict[str, Any]:
    """An action's or a refusal's fields, with places, goods, cards and tiles as words."""
    words = dict(facts)
    for field, noun in _NOUNS.items():
        if field in facts:
            words[noun] = say(lang, f"names.{noun}.{facts[field]}")
    if "goods" in facts:
        words["goods"] = goods_in_words(lang, facts["goods"])
    return words


def seat_name(lang: str, seat: int) -> str:
    return say(lang, "names.seat", number=seat + 1)


def explain(refusal: Refusal, lang: str, name: str) -> str:
    """The reason as a clause, with no capital and no full stop. `name` is the player's."""
    facts = structs.asdict(refusal)
    variant = facts.get("item") or facts.get("phase")
    key = f"refusals.{type(refusal).__name__}"
    return say(lang, f"{key}.{variant}" if variant else key, name=name, **named(lang, facts))
