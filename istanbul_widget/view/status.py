"""Each place's live state and who stands there, in words: for tooltips and screen readers.

Few places change in a step, so each sentence is kept for the facts that it tells.
"""

from functools import lru_cache

from ..engine import State
from ..engine import components as box
from ..engine.actions.rubies import delivery
from ..engine.goods import Goods
from ..engine.words import goods_in_words, listed
from ..locales import say
from .viewpoint import Viewpoint

Figure = tuple[str, str]  # its kind, and its owner's name

_kept = lru_cache(maxsize=256)


def statuses(viewpoint: Viewpoint) -> dict[int, list[str]]:
    state, lang = viewpoint.state, viewpoint.lang
    lines = {
        box.POST_OFFICE: [_mail(lang, state.post)],
        box.CARAVANSARY: [_discards(lang, state.discard[-1:])],
        box.SULTANS_PALACE: [_delivery(lang, state.sultan)],
        box.GEMSTONE_DEALER: [_gem_price(lang, state.gem)],
    }
    for market in box.PAYOUTS:
        lines[market] = [_demand(lang, state.demand(market)[0])]
    for mosque in (box.SMALL_MOSQUE, box.GREAT_MOSQUE):
        colors = [color for color, tile in box.TILES.items() if tile.mosque == mosque]
        lines[mosque] = [_tiles(lang, *[(color, state.tile_price(color)) for color in colors])]
    for place, figures in _figures(state, viewpoint.names).items():
        lines.setdefault(place, []).append(_who_is_here(lang, *figures))
    return lines


@_kept
def _mail(lang: str, post: int) -> str:
    goods, lira = box.MAIL[post]
    return say(lang, "ask.status.post", goods=goods_in_words(lang, goods), lira=lira)


@_kept
def _discards(lang: str, top: tuple[box.Card, ...]) -> str:
    if not top:
        return say(lang, "ask.status.no_discard")
    return say(lang, "ask.status.discard", card=say(lang, f"names.card.{top[0]}"))


@_kept
def _demand(lang: str, goods: Goods) -> str:
    return say(lang, "ask.status.demand", goods=goods_in_words(lang, goods))


@_kept
def _delivery(lang: str, size: int) -> str:
    if size > box.LAST_DELIVERY:
        return say(lang, "ask.status.sold_out")
    named, any_count = delivery(size)
    key = "ask.status.sultan.any" if any_count else "ask.status.sultan"
    return say(lang, key, goods=goods_in_words(lang, named), n=any_count)


@_kept
def _gem_price(lang: str, price: int) -> str:
    return say(lang, "ask.status.sold_out" if price > box.LAST_GEM_PRICE else "ask.status.gem", lira=price)


@_kept
def _tiles(lang: str, *prices: tuple[box.Color, int | None]) -> str:
    tiles = [
        say(
            lang,
            "ask.status.tile",
            tile=say(lang, f"names.tile.{color}"),
            goods=say(lang, f"names.amount.{box.TILES[color].good}", count=price),
        )
        for color, price in prices
        if price
    ]
    return say(lang, "ask.status.tiles" if tiles else "ask.status.no_tiles", tiles=listed(lang, tiles))


@_kept
def _who_is_here(lang: str, *figures: Figure) -> str:
    who = listed(lang, [say(lang, f"ask.figure.{kind}", name=name) for kind, name in figures])
    return say(lang, "ask.status.here", who=who)


def _figures(state: State, names: tuple[str, ...]) -> dict[int, list[Figure]]:
    standing = [(state.governor, "governor", ""), (state.smuggler, "smuggler", "")]
    standing += [(place, "neutral", "") for place in state.neutrals]
    for player, name in zip(state.players, names, strict=True):
        standing += [(player.merchant, "merchant", name), (player.family, "family", name)]
        standing += [(place, "assistant", name) for place in player.assistants]
    figures: dict[int, list[Figure]] = {}
    for place, kind, name in standing:
        figures.setdefault(place, []).append((kind, name))
    return figures
