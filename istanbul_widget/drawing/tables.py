"""The tables printed on the places. They never change, so each becomes a symbol, and a scene stays small."""

from ..engine import components as box
from .cells import ARROW, Cell, figure, good, icon, overlay, row, two_lines
from .geometry import CELL_HEIGHT
from .palette import MUTED

_PAYOUT_COLUMNS = (0, 13, 27, 46, 66)
_PAYOUT_WIDTH = 86
_MAIL_COLUMN = 15


def _centred(cell: Cell, width: int) -> Cell:
    return overlay(width, cell.at((width - cell.width) // 2))


def _payouts(market: int) -> Cell:
    """How many goods are sold, over the lira that they fetch."""
    edges = zip(_PAYOUT_COLUMNS, (*_PAYOUT_COLUMNS[1:], _PAYOUT_WIDTH), strict=True)
    columns = [
        two_lines(
            _centred(figure(sold, 12, MUTED), right - left),
            _centred(figure(box.PAYOUTS[market][sold], 12), right - left),
        ).at(left)
        for sold, (left, right) in enumerate(edges, start=1)
    ]
    return overlay(_PAYOUT_WIDTH, icon("payout-band", _PAYOUT_WIDTH, height=CELL_HEIGHT), *columns)


def _jewelry_rolls() -> Cell:
    """The least roll for each amount of jewelry, over that amount."""
    columns = []
    for amount in sorted(set(box.JEWELRY_FOR_ROLL.values())):
        least = min(roll for roll, won in box.JEWELRY_FOR_ROLL.items() if won == amount)
        roll, rings = figure(f"{least}+", 12), row(*[good("jewelry", 14)] * amount, gap=-5)
        width = max(roll.width, rings.width)
        columns.append(two_lines(_centred(roll, width).at(0, -1), _centred(rings, width).at(0, -1)))
    return row(icon("dice", 18), *columns, gap=-1)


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
    return row(*cells, gap=_MAIL_COLUMN - 13)


TABLES = {
    **{f"payouts-{market}": _payouts(market) for market in box.PAYOUTS},
    **{f"mail-{lowered}": _mail(lowered) for lowered in range(len(box.MAIL))},
    "jewelry-rolls": _jewelry_rolls(),
    "bet": _bet(),
}


def table(name: str, topic: str = "") -> Cell:
    return icon(name, TABLES[name].width, topic, height=CELL_HEIGHT)
