"""What a player still lacks for each ruby that is left to them."""

from collections.abc import Iterator

from ..engine import Player, State
from ..engine import components as box
from ..engine.actions.rubies import shortfall
from .chips import goods_chips
from .parts import Chip


def ways_to_a_ruby(state: State, me: Player) -> list[tuple[int, list[Chip]]]:
    """Each place that can still give a ruby, with what is missing. Cards in hand are not counted."""
    return [(place, [chip for chip in chips if chip[1] != "0"]) for place, chips in _missing(state, me)]


def _missing(state: State, me: Player) -> Iterator[tuple[int, list[Chip]]]:
    if state.gem <= box.LAST_GEM_PRICE:
        yield box.GEMSTONE_DEALER, [("lira", str(max(0, state.gem - me.lira)))]
    if state.sultan <= box.LAST_DELIVERY:
        named, any_kind = shortfall(me.goods, state.sultan)
        yield box.SULTANS_PALACE, [*goods_chips(named), ("good-any", str(any_kind))]
    if me.capacity < box.MAX_CAPACITY:
        yield box.WAINWRIGHT, [("extension", str(box.MAX_CAPACITY - me.capacity))]
    for mosque in (box.SMALL_MOSQUE, box.GREAT_MOSQUE):
        colors = [
            color for color, tile in box.TILES.items() if tile.mosque == mosque and color not in me.tiles
        ]
        if colors and all(map(state.tile_price, colors)):
            yield mosque, [(f"tile-{color}", "") for color in colors]
