"""Each player's holdings."""

from ..drawing.art import SEAT_COLORS
from ..engine.components import Color
from ..engine.goods import GOODS
from .chips import card_face
from .parts import Chip, ViewPart
from .viewpoint import Viewpoint


class Holdings(ViewPart):
    """`cards` lists the hand, with `back` for each card that the viewer may not see."""

    name: str
    color: str
    merchant: int
    rubies: int
    lira: int
    goods: list[Chip]
    capacity: int
    stack: int
    tiles: tuple[Color, ...]
    cards: tuple[str, ...]


def holdings(viewpoint: Viewpoint) -> list[Holdings]:
    found = []
    for seat, p in enumerate(viewpoint.state.players):
        seen = tuple(map(card_face, p.cards))
        name, color = viewpoint.names[seat], SEAT_COLORS[seat]
        goods = [(f"good-{good}", str(p.goods.of(good))) for good in GOODS]
        found.append(
            Holdings(name, color, p.merchant, p.rubies, p.lira, goods, p.capacity, p.stack, p.tiles, seen)
        )
    return found
