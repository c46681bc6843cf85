"""The tables and signs printed on the places. Each becomes one symbol, which keeps a scene small."""

from itertools import pairwise

from ..engine import components as box
from ..engine.rules import HOUSE_RULES
from .cells import ARROW, Cell, figure, good, icon, overlay, row, two_lines
from .geometry import CELL_HEIGHT
from .palette import MUTED

_CHEAPEST, _DEAREST = HOUSE_RULES["extension_price"]
# Where the rules of each grid's artwork stand.
_EDGES = {"payout-grid": (0, 13, 27, 46, 66, 86), "roll-grid": (0, 15, 36, 57, 86)}


def _grid(name: str, columns: list[tuple[Cell, Cell]]) -> Cell:
    edges = _EDGES[name]
    placed = [
        two_lines(*(cell.at((right - left - cell.width) // 2) for cell in column)).at(left)
        for column, (left, right) in zip(columns, pairwise(edges), strict=True)
    ]
    return overlay(edges[-1], icon(name, edges[-1], height=CELL_HEIGHT), *placed)


def _payouts(market: int) -> Cell:
    """How many goods are sold, over the lira that they fetch."""
    sales = range(1, box.MAX_SALE + 1)
    return _grid("payout-grid", [(figure(n, 12, MUTED), figure(box.PAYOUTS[market][n], 12)) for n in sales])


def _jewelry_rolls() -> Cell:
    """The least roll for each amount of jewelry, over that amount."""
    least = {amount: roll for roll, amount in sorted(box.JEWELRY_FOR_ROLL.items(), reverse=True)}
    columns = [(figure(f"{least[amount]}+", 12, MUTED), figure(amount, 12)) for amount in sorted(least)]
    return _grid("roll-grid", [(icon("dice", 14), good("jewelry", 13)), *columns])


def _black_market_goods() -> Cell:
    first, *others = (good(name, 16) for name in box.BLACK_MARKET_GOODS)
    return row(first, *(row(figure("/", 12, MUTED), each, gap=-2) for each in others), gap=-1)


def _bet() -> Cell:
    won = row(figure("≥N", 12), ARROW, icon("lira", 13), figure("N", 12), gap=2)
    lost = row(figure("<N", 12), ARROW, icon("lira", 13), figure(box.LOST_BET_LIRA, 12), gap=2)
    return row(icon("dice", 20), two_lines(won.at(0, -1), lost.at(0, -1)), gap=3)


def _mail(lowered: int) -> Cell:
    """The Post Office's four columns. Markers go down one by one from the left; what shows is collected."""
    first, last = (mail.goods.names() for mail in (box.MAIL[0], box.MAIL[-1]))
    columns = [
        (f"good-{last[0]}", f"good-{first[0]}"),
        ("lira-pair", "lira"),
        (f"good-{last[1]}", f"good-{first[1]}"),
        ("lira-pair", "lira"),
    ]
    cells = []
    for index, (upper, lower) in enumerate(columns):
        top, bottom = (upper, "mail-marker") if index < lowered else ("mail-marker", lower)
        cells.append(two_lines(icon(top, 13).at(0, -1), icon(bottom, 13).at(0, -1)))
    return row(*cells, gap=2)


TABLES = {
    **{f"payouts-{market}": _payouts(market) for market in box.PAYOUTS},
    **{f"mail-{lowered}": _mail(lowered) for lowered in range(len(box.MAIL))},
    "jewelry-rolls": _jewelry_rolls(),
    "one-of-three": _black_market_goods(),
    "bet": _bet(),
    **{
        f"fill-{name}": row(good(name, 22), ARROW, icon("wheelbarrow", 22), gap=2)
        for name in box.WAREHOUSES.values()
    },
    "gather": row(row(*[icon("assistant-any", 17)] * 2, gap=-6), ARROW, icon("merchant-any", 21, height=24)),
    "send": row(icon("family-any", 21, height=24), ARROW, icon("pin", 20)),
    **{
        f"extend-{price}": row(icon("lira"), figure(price), ARROW, icon("extension"), gap=0)
        for price in range(_CHEAPEST, _DEAREST + 1)
    },
    "complete": row(icon("wheelbarrow"), figure(box.MAX_CAPACITY), ARROW, icon("ruby"), gap=0),
    "earn": row(ARROW, icon("ruby")),
}


def table(name: str, topic: str = "") -> Cell:
    return icon(name, TABLES[name].width, topic, height=CELL_HEIGHT)
