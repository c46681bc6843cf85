"""Each place's live state and who stands there, in words: for tooltips and screen readers."""

from ...engine import components as box
from ...engine.actions.rubies import delivery
from ...engine.words import goods_in_words, listed
from .sight import Sight


def statuses(sight: Sight) -> dict[int, list[str]]:
    lines = {place: [line] for place, line in _live_states(sight).items()}
    for place, figures in _figures(sight).items():
        lines.setdefault(place, []).append(sight.say("ask.status.here", who=listed(sight.lang, figures)))
    return lines


def _live_states(sight: Sight) -> dict[int, str]:
    state, lang, say = sight.state, sight.lang, sight.say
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
        **{mosque: _tiles(sight, mosque) for mosque in (box.SMALL_MOSQUE, box.GREAT_MOSQUE)},
        box.GEMSTONE_DEALER: sold_out
        if state.gem > box.LAST_GEM_PRICE
        else say("ask.status.gem", lira=state.gem),
    }


def _tiles(sight: Sight, mosque: int) -> str:
    prices = [
        sight.say(
            "ask.status.tile",
            tile=sight.say(f"names.tile.{color}"),
            goods=sight.say(f"names.amount.{tile.good}", count=price),
        )
        for color, tile in box.TILES.items()
        if tile.mosque == mosque and (price := sight.state.tile_price(color))
    ]
    return sight.say(
        "ask.status.tiles" if prices else "ask.status.no_tiles", tiles=listed(sight.lang, prices)
    )


def _figures(sight: Sight) -> dict[int, list[str]]:
    state = sight.state
    standing = [(state.governor, "governor", ""), (state.smuggler, "smuggler", "")]
    standing += [(place, "neutral", "") for place in state.neutrals]
    for player, name in zip(state.players, sight.names, strict=True):
        standing += [(player.merchant, "merchant", name), (player.family, "family", name)]
        standing += [(place, "assistant", name) for place in player.assistants]
    figures: dict[int, list[str]] = {}
    for place, kind, name in standing:
        figures.setdefault(place, []).append(sight.say(f"ask.figure.{kind}", name=name))
    return figures
