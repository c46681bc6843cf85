"""A position that is being edited. It is a `State` that has not been checked, and may be impossible."""

from collections import Counter
from typing import Any, Literal

from msgspec import NODEFAULT, structs

from ..engine import State
from ..engine import components as box
from ..engine.goods import GOODS, Good, Goods
from ..engine.hands import unseen_copies
from ..engine.layout import layout_of
from ..engine.piles import with_item, without_item
from ..engine.positions import MAX_NUMBER
from ..locales import say

Number = Literal["lira", "rubies", "capacity", "round", "post", "sultan", "gem"] | Good
Piece = Literal["merchant", "family", "assistant", "governor", "smuggler", "neutral", "place"]
Market = Literal["small_market", "large_market"]

OFF_BOARD = 0  # for an assistant, the stack; for a neutral merchant, the box
MARKETS: dict[Market, int] = {"small_market": box.SMALL_MARKET, "large_market": box.LARGE_MARKET}
PLAYER_NUMBERS: dict[Number, range] = {
    "lira": range(MAX_NUMBER + 1),
    "rubies": range(MAX_NUMBER + 1),
    **dict.fromkeys(GOODS, range(box.MAX_CAPACITY + 1)),
    "capacity": range(box.MIN_CAPACITY, box.MAX_CAPACITY + 1),
}
TABLE_NUMBERS: dict[Number, range] = {
    "round": range(1, MAX_NUMBER + 1),
    "post": range(len(box.MAIL)),
    "sultan": range(min(setup.first_delivery for setup in box.SETUPS.values()), box.LAST_DELIVERY + 2),
    "gem": range(min(setup.first_gem_price for setup in box.SETUPS.values()), box.LAST_GEM_PRICE + 2),
}


class ImpossibleEdit(Exception):
    """An edit whose result could not even be drawn. It carries the key of the reason."""


def at_start_of_turn(state: State) -> State:
    fields = structs.fields(State)
    return structs.replace(state, **{f.name: f.default for f in fields if f.default is not NODEFAULT})


def _with_player(state: State, seat: int, **changes: Any) -> State:
    player = structs.replace(state.players[seat], **changes)
    if player.stack < 0:
        raise ImpossibleEdit("stack")
    return structs.replace(state, players=(*state.players[:seat], player, *state.players[seat + 1 :]))


def number(state: State, seat: int, field: Number) -> int:
    player = state.players[seat]
    owner = state if field in TABLE_NUMBERS else player.goods if field in GOODS else player
    return int(getattr(owner, field))


def with_number(state: State, seat: int, field: Number, value: int) -> State:
    span = (PLAYER_NUMBERS | TABLE_NUMBERS)[field]
    change: dict[str, Any] = {field: max(span[0], min(value, span[-1]))}
    if field in TABLE_NUMBERS:
        return structs.replace(state, **change)
    if field in GOODS:
        change = {"goods": state.players[seat].goods._replace(**change)}
    return _with_player(state, seat, **change)


def with_piece(state: State, seat: int, piece: Piece, origin: int, place: int) -> State:
    """A `place` changes squares with the other one."""
    if piece == "assistant":
        waiting = _moved(state.players[seat].assistants, origin, place)
        if len(set(waiting)) < len(waiting):
            raise ImpossibleEdit("assistant")
        return _with_player(state, seat, assistants=waiting)
    if piece == "neutral":
        neutrals = _moved(state.neutrals, origin, place)
        return structs.replace(state, neutrals=neutrals) if len(neutrals) <= most_neutrals(state) else state
    if OFF_BOARD in (origin, place):
        return state
    if piece == "place":
        swap = {origin: place, place: origin}
        rows = tuple(tuple(swap.get(each, each) for each in row) for row in state.layout.rows)
        return structs.replace(state, layout=layout_of(rows))
    if piece in ("merchant", "family"):
        return _with_player(state, seat, **{piece: place})
    return structs.replace(state, **{piece: place})


def most_neutrals(state: State) -> int:
    return len(box.NEUTRAL_STARTS) if len(state.players) == min(box.SETUPS) else 0


def _moved(places: tuple[int, ...], origin: int, place: int) -> tuple[int, ...]:
    if origin != OFF_BOARD and origin not in places:
        return places
    rest = places if origin == OFF_BOARD else without_item(places, origin)
    return rest if place == OFF_BOARD else tuple(sorted((*rest, place)))


def with_tile_toggled(state: State, seat: int, color: box.Color) -> State:
    return _with_player(state, seat, tiles=tuple(sorted({*state.players[seat].tiles} ^ {color})))


def with_card(state: State, seat: int | None, card: box.Card) -> State:
    """No seat means the discards."""
    if state.deck_size == 0:
        raise ImpossibleEdit("deck")
    if seat is None:
        return structs.replace(state, discard=(*state.discard, card))
    return _with_player(state, seat, cards=tuple(sorted((*state.players[seat].cards, card))))


def without_card(state: State, seat: int | None, index: int) -> State:
    if seat is None:
        return structs.replace(state, discard=state.discard[:index] + state.discard[index + 1 :])
    player = state.players[seat]
    cards = player.cards[:index] + player.cards[index + 1 :]
    known = tuple((Counter(player.known) & Counter(cards)).elements())
    return _with_player(state, seat, cards=cards, known=known)


def with_top_tile(state: State, market: Market, tile: Goods) -> State:
    """The old top tile takes the place of the new one, among the used or the unseen."""
    top, *used = state.demand(MARKETS[market])
    return structs.replace(state, **{market: (tile, *(top if each == tile else each for each in used))})


def with_use_toggled(state: State, market: Market, tile: Goods) -> State:
    top, *used = state.demand(MARKETS[market])
    toggled = [each for each in used if each != tile] if tile in (top, *used) else [*used, tile]
    return structs.replace(state, **{market: (top, *toggled)})


def with_hidden_cards_back(draft: State, original: State) -> State:
    """Puts each hand's face-down cards back as they were, as far as the draft leaves a copy of each.

    The rest stay unknown, for a new game to deal. Refusing instead would tell the editor what is hidden.
    """
    spare, players = Counter(unseen_copies(draft)), []
    for edited, was in zip(draft.players, original.players, strict=True):
        cards = edited.cards
        for card in (Counter(was.cards) - Counter(was.known)).elements():
            if box.UNKNOWN in cards and spare[card] > 0:
                cards = with_item(without_item(cards, box.UNKNOWN), card)
                spare[card] -= 1
        players.append(structs.replace(edited, cards=cards))
    return structs.replace(draft, players=tuple(players))


def problems(state: State, names: tuple[str, ...], lang: str) -> list[str]:
    """Why a draft is impossible. The engine decides; these sentences only put its reasons into words."""
    try:
        State.from_dict(state.to_dict())
    except ValueError as error:
        return [*_overloads(state, names, lang), *_shortages(state, lang)] or [str(error)]
    return []


def _overloads(state: State, names: tuple[str, ...], lang: str) -> list[str]:
    return [
        say(
            lang,
            "study.problem.goods",
            name=name,
            goods=say(lang, f"names.amount.{good}", count=player.goods.of(good)),
            capacity=player.capacity,
        )
        for name, player in zip(names, state.players, strict=True)
        for good in GOODS
        if player.goods.of(good) > player.capacity
    ]


def _shortages(state: State, lang: str) -> list[str]:
    cards = Counter([*state.discard, *(card for player in state.players for card in player.cards)])
    tiles = Counter(color for player in state.players for color in player.tiles)
    in_play = len(box.SETUPS[len(state.players)].tile_prices)
    out = [
        *(("card", card, count, box.CARD_COPIES[card]) for card, count in cards.items() if card in box.CARDS),
        *(("tile", color, count, in_play) for color, count in tiles.items()),
    ]
    return [
        say(lang, f"study.problem.{kind}", name=say(lang, f"names.{kind}.{which}"), count=count, most=most)
        for kind, which, count, most in out
        if count > most
    ]
