"""The engine's values as words in a player's language."""

from collections.abc import Iterable

from msgspec import structs

from ..locales import say
from .goods import GOODS, Goods
from .refusals import Refusal


def listed(lang: str, parts: Iterable[str]) -> str:
    """`a, b and c`."""
    *most, last = list(parts) or [""]
    return say(lang, "names.list", most=say(lang, "names.comma").join(most), last=last) if most else last


def goods_in_words(lang: str, goods: Goods) -> str:
    """`2 fabric and 1 spice`."""
    if not goods.total:
        return say(lang, "names.no_goods")
    return listed(lang, (say(lang, f"names.amount.{g}", count=goods.of(g)) for g in GOODS if goods.of(g)))


def seat_name(lang: str, seat: int) -> str:
    return say(lang, "names.seat", number=seat + 1)


def explain(refusal: Refusal, lang: str, name: str) -> str:
    """The reason as a clause, with no capital and no full stop. `name` is the player's."""
    facts = structs.asdict(refusal)
    variant = facts.get("item") or facts.get("phase")
    for noun in ("place", "good", "card", "tile"):
        if noun in facts:
            facts[noun] = say(lang, f"names.{noun}.{facts[noun]}")
    if "goods" in facts:
        facts["goods"] = goods_in_words(lang, facts["goods"])
    key = f"refusals.{type(refusal).__name__}"
    return say(lang, f"{key}.{variant}" if variant else key, name=name, **facts)
