"""An action as a button, and choices that are put together."""

from collections.abc import Iterable

from msgspec import structs

from ..engine import Action
from ..engine.actions.markets import Sell
from ..engine.components import MAX_SALE, PAYOUTS
from ..engine.goods import GOODS
from ..engine.refusals import SaleSize
from ..engine.words import named
from . import means
from .chips import signed
from .face_down import before_going_on
from .parts import Builder, BuilderPiece, Chip, Group, Offer, Tone
from .plans import Plan
from .prospects import largest_sale, outlook
from .tally import effect
from .viewpoint import Viewpoint


def offer(
    viewpoint: Viewpoint,
    action: Action,
    *,
    icon: str = "",
    chips: list[Chip] | None = None,
    tone: Tone = "",
    label: str = "",
) -> Offer:
    """Shows what the action does to one's holdings, unless given other `chips`; or why it is refused."""
    label = label or label_of(viewpoint, action)
    if refusal := viewpoint.state.refusal(action):
        return Offer(label, icon=icon, reason=viewpoint.why(refusal))
    return Offer(
        label, str(action), icon, effect(viewpoint.state, action) if chips is None else chips, tone=tone
    )


def label_of(viewpoint: Viewpoint, action: Action) -> str:
    facts = named(viewpoint.lang, structs.asdict(action))
    variant = f".{facts['reward']}" if "reward" in facts else ""
    return viewpoint.say(f"ask.do.{action.word}{variant}", **facts)


def per_good(
    viewpoint: Viewpoint, actions: Iterable[Action], title: str = "", *, beside: bool = True
) -> Group:
    """A row of goods to pick one from."""
    offers = [offer(viewpoint, each, icon=f"good-{structs.astuple(each)[0]}", chips=[]) for each in actions]
    return Group(offers, title, grid=True, beside=beside)


def sale(viewpoint: Viewpoint, kind: type[Sell]) -> Builder | None:
    """Lets the goods of a sale be chosen, starting from the largest."""
    best = largest_sale(viewpoint.state, kind)
    if best is None:
        return None
    sales = [action.goods for action in viewpoint.legal if isinstance(action, Sell) and type(action) is kind]
    pieces = [
        BuilderPiece(good, f"good-{good}", viewpoint.say(f"names.good.{good}"), index < best.goods.of(good))
        for good in GOODS
        for index in range(max(goods.of(good) for goods in sales))
    ]
    results = [_sale_result(viewpoint, count) for count in range(MAX_SALE + 2)]
    if viewpoint.state.is_last_round:
        _guard_last_sale(viewpoint, results, best.goods.total)
    return Builder(kind.word, pieces, results)


def _guard_last_sale(viewpoint: Viewpoint, results: list[Offer], largest: int) -> None:
    """Makes each sale ask first that pays less than another could: no card or good is of use later."""
    state = viewpoint.state
    best, supposed = (outlook(Plan(state, supposes=each)).prospects[-1].plan for each in (False, True))
    most, needed = best.me.lira - viewpoint.me.lira, means.in_words(viewpoint, best.actions)
    for count in range(1, largest + 1):
        lira, result = PAYOUTS[state.site][count], results[count]
        if lira < most:
            key = "ask.untaken.sale.aided" if needed else "ask.untaken.sale"
            result.confirm, result.tone = viewpoint.say(key, lira=most, means=needed), ""
        elif supposed.me.lira > best.me.lira:
            result.confirm = before_going_on(viewpoint)


def _sale_result(viewpoint: Viewpoint, count: int) -> Offer:
    if not 1 <= count <= MAX_SALE:
        return Offer(viewpoint.say("ask.sell.none"), reason=viewpoint.why(SaleSize(MAX_SALE)))
    lira = PAYOUTS[viewpoint.state.site][count]
    return Offer(viewpoint.say("ask.sell.count", count=count), chips=[("lira", signed(lira))], tone="main")
