"""Each place's live state and who stands there, in words: for tooltips and screen readers."""

from ..engine import components as box
from ..engine.actions.rubies import delivery
from ..engine.words import goods_in_words, listed
from .viewpoint import Viewpoint


def statuses(viewpoint: Viewpoint) -> dict[int, list[str]]:
    lines = {place: [line] for place, line in _live_states(viewpoint).items()}
    for place, figures in _figures(viewpoint).items():
        lines.setdefault(place, []).append(
            viewpoint.say("ask.status.here", who=listed(viewpoint.lang, figures))
        )
    return lines


def _live_states(viewpoint: Viewpoint) -> dict[int, str]:
    state, lang, say = viewpoint.state, viewpoint.lang, viewpoint.say
    goods, lira = box.MAIL[state.post]
    sold_out = say("ask.status.sold_out")
    named, any_count = delivery(state.sultan)
    top = say(f"names.card.{state.discard[-1]}") if state.discard else ""
    return {
        box.POST_OFFICE: say("ask.status.post", goods=goods_in_words(lang, goods), lira=lira),
        box.CARAVANSARY: say("ask.status.discard" if top else "ask.status.no_discard", card=top),
        **{
            market: say("ask.status.demand", goods=goods_in_words(lang, state.demand(market)[0]))
            for market in box.PAYOUTS
        },
        box.SULTANS_PALACE: sold_out
        if state.sultan > box.LAST_DELIVERY
        else say(
            f"ask.status.sultan{'.any' * bool(any_count)}", goods=goods_in_words(lang, named), n=any_count
        ),
        **{mosque: _tiles(viewpoint, mosque) for mosque in (box.SMALL_MOSQUE, box.GREAT_MOSQUE)},
        box.GEMSTONE_DEALER: sold_out
        if state.gem > box.LAST_GEM_PRICE
        else say("ask.status.gem", lira=state.gem),
    }


def _tiles(viewpoint: Viewpoint, mosque: int) -> str:
    prices = [
        viewpoint.say(
            "ask.status.tile",
            tile=viewpoint.say(f"names.tile.{color}"),
            goods=viewpoint.say(f"names.amount.{tile.good}", count=price),
        )
        for color, tile in box.TILES.items()
        if tile.mosque == mosque and (price := viewpoint.state.tile_price(color))
    ]
    return viewpoint.say(
        "ask.status.tiles" if prices else "ask.status.no_tiles", tiles=listed(viewpoint.lang, prices)
    )


def _figures(viewpoint: Viewpoint) -> dict[int, list[str]]:
    state = viewpoint.state
    standing = [(state.governor, "governor", ""), (state.smuggler, "smuggler", "")]
    standing += [(place, "neutral", "") for place in state.neutrals]
    for player, name in zip(state.players, viewpoint.names, strict=True):
        standing += [(player.merchant, "merchant", name), (player.family, "family", name)]
        standing += [(place, "assistant", name) for place in player.assistants]
    figures: dict[int, list[str]] = {}
    for place, kind, name in standing:
        figures.setdefault(place, []).append(viewpoint.say(f"ask.figure.{kind}", name=name))
    return figures
