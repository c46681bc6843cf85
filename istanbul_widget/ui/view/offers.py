"""An action as a button, and choices that are put together."""

from collections.abc import Iterable
from typing import Literal

from msgspec import structs

from ...engine import Action
from ...engine.actions.markets import Sell
from ...engine.components import MAX_SALE, PAYOUTS
from ...engine.goods import GOODS, Goods
from ...engine.refusals import SaleSize
from ...engine.words import named
from .chips import effect, signed
from .shapes import Builder, Chip, Group, Offer, Piece
from .sight import Sight


def offer(
    sight: Sight,
    action: Action,
    *,
    icon: str = "",
    chips: list[Chip] | None = None,
    tone: Literal["", "main", "quiet"] = "",
    label: str = "",
) -> Offer:
    """Shows what the action does to one's holdings, unless given other `chips`; or why it is refused."""
    label = label or label_of(sight, action)
    if refusal := sight.state.refusal(action):
        return Offer(label, icon=icon, reason=sight.why(refusal))
    return Offer(label, str(action), icon, effect(sight.state, action) if chips is None else chips, tone=tone)


def label_of(sight: Sight, action: Action) -> str:
    facts = named(sight.lang, structs.asdict(action))
    variant = f".{facts['reward']}" if "reward" in facts else ""
    return sight.say(f"ask.do.{action.word}{variant}", **facts)


def per_good(sight: Sight, actions: Iterable[Action], title: str = "", *, beside: bool = True) -> Group:
    """A row of goods to pick one from."""
    offers = [offer(sight, each, icon=f"good-{structs.astuple(each)[0]}", chips=[]) for each in actions]
    return Group(offers, title, grid=True, beside=beside)


def sale(sight: Sight, kind: type[Sell]) -> Builder | None:
    """Starts at the largest sale, made of what the wheelbarrow holds most of."""
    sales = [action.goods for action in sight.legal if isinstance(action, Sell) and type(action) is kind]
    if not sales:
        return None
    held = sight.me.goods
    best = max(sales, key=lambda goods: (goods.total, -goods.jewelry, -_unevenness(held, goods)))
    pieces = [
        Piece(good, f"good-{good}", sight.say(f"names.good.{good}"), index < best.of(good))
        for good in GOODS
        for index in range(max(goods.of(good) for goods in sales))
    ]
    return Builder(kind.word, pieces, [_sale_result(sight, count) for count in range(MAX_SALE + 2)])


def _unevenness(held: Goods, sold: Goods) -> int:
    return sum((a - b) ** 2 for a, b in zip(held, sold, strict=True))


def _sale_result(sight: Sight, count: int) -> Offer:
    if not 1 <= count <= MAX_SALE:
        return Offer(sight.say("ask.sell.none"), reason=sight.why(SaleSize(MAX_SALE)))
    lira = PAYOUTS[sight.state.site][count]
    return Offer(sight.say("ask.sell.count", count=count), chips=[("lira", signed(lira))], tone="main")
