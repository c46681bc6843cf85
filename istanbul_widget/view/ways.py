"""What a player still lacks for each ruby that is left to them."""

from collections.abc import Iterator

from ..engine import Player, State
from ..engine import components as box
from ..engine.actions.rubies import shortfall
from ..engine.actions.turn import toll_at
from .chips import goods_chips
from .parts import Chip


def ways_to_a_ruby(state: State, me: Player) -> list[tuple[int, list[Chip]]]:
    """Each place that can still give a ruby, with what is missing.

    The toll that stands there and an assistant to leave are counted, and cards in hand are not.
    """
    ways = []
    for place, price, others in _needs(state, me):
        lira = max(0, price + toll_at(state, place) - me.lira)
        has_assistant = me.stack or place in me.assistants
        missing = [
            *others,
            ("lira", str(lira)),
            (f"assistant-{state.current}", "0" if has_assistant else "1"),
        ]
        ways.append((place, [chip for chip in missing if chip[1] != "0"]))
    return ways


def _needs(state: State, me: Player) -> Iterator[tuple[int, int, list[Chip]]]:
    """Yields each place, the lira that its ruby itself costs, and what else is missing."""
    if state.gem <= box.LAST_GEM_PRICE:
        yield box.GEMSTONE_DEALER, state.gem, []
    if state.sultan <= box.LAST_DELIVERY:
        named, any_kind = shortfall(me.goods, state.sultan)
        yield box.SULTANS_PALACE, 0, [*goods_chips(named), ("good-any", str(any_kind))]
    if me.capacity < box.MAX_CAPACITY:
        extensions = box.MAX_CAPACITY - me.capacity
        yield box.WAINWRIGHT, extensions * state.rules.extension_price, [("extension", str(extensions))]
    for mosque in (box.SMALL_MOSQUE, box.GREAT_MOSQUE):
        colors = [
            color for color, tile in box.TILES.items() if tile.mosque == mosque and color not in me.tiles
        ]
        if colors and all(map(state.tile_price, colors)):
            yield mosque, 0, [(f"tile-{color}", "") for color in colors]
