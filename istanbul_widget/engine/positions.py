"""States as plain JSON data, and back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from . import checks, midturn, notation
from .actions.chance import Reveal
from .arguments import NotationError
from .components import (
    ALL_CARDS,
    ASSISTANTS,
    CARD_COPIES,
    CARDS,
    COLORS,
    DEMAND_TILES,
    LARGE_MARKET,
    LAST_DELIVERY,
    LAST_GEM_PRICE,
    MAIL,
    MAX_CAPACITY,
    MAX_SALE,
    MIN_CAPACITY,
    NEUTRAL_STARTS,
    SETUPS,
    SMALL_MARKET,
    STARTING_LIRA,
    UNKNOWN,
    Card,
)
from .goods import GOODS, Goods
from .hands import at_real_table
from .layout import read_layout, write_layout
from .player import Player
from .rules import read_rules, write_rules
from .spellings import printed_names, read_place, squeezed

if TYPE_CHECKING:
    from .state import State

MAX_NUMBER = 1_000_000  # of lira, rubies or rounds

_KEYS = (
    *("layout", "rules", "round", "current", "players", "governor", "smuggler", "neutrals", "post"),
    *("sultan", "gem", "discard", "small_market", "large_market", "known", "real_table", "turn"),
)
_PLAYER_KEYS = (
    *("merchant", "stack", "assistants", "family", "lira"),
    *("goods", "capacity", "rubies", "tiles", "cards"),
)
_DEFAULT_GOVERNOR, _DEFAULT_SMUGGLER = 8, 9


def write(state: State) -> dict[str, Any]:
    position: dict[str, Any] = {
        "layout": write_layout(state.layout),
        "rules": write_rules(state.rules),
        "round": state.round,
        "current": state.current,
        "players": [_write_player(player) for player in state.players],
        "governor": state.governor,
        "smuggler": state.smuggler,
        "neutrals": list(state.neutrals),
        "post": state.post,
        "sultan": state.sultan,
        "gem": state.gem,
        "discard": list(state.discard),
        "small_market": [list(tile.names()) for tile in state.small_market],
        "large_market": [list(tile.names()) for tile in state.large_market],
    }
    if any(player.known for player in state.players):
        position["known"] = [list(player.known) for player in state.players]
    if state.real_table:
        position["real_table"] = True
    if turn := midturn.write(state):
        position["turn"] = turn
    return position


def _write_player(player: Player) -> dict[str, Any]:
    values = {key: getattr(player, key) for key in _PLAYER_KEYS} | {"goods": player.goods._asdict()}
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}


def read(make: type[State], position: object) -> State:
    data = checks.record("position", position, _KEYS)
    players = _read_players(data)
    setup = SETUPS[len(players)]
    rules = read_rules(data.get("rules", "standard"))
    neutrals = NEUTRAL_STARTS if len(players) == 2 and rules.neutral_merchants else ()
    state = make(
        layout=read_layout(data.get("layout", "short")),
        rules=rules,
        round=checks.number("round", data.get("round", 1), 1, MAX_NUMBER),
        current=checks.number("current", data.get("current", 0), 0, len(players) - 1),
        players=players,
        governor=read_place("governor", data.get("governor", _DEFAULT_GOVERNOR)),
        smuggler=read_place("smuggler", data.get("smuggler", _DEFAULT_SMUGGLER)),
        neutrals=_places("neutrals", data.get("neutrals", neutrals), len(NEUTRAL_STARTS)),
        post=checks.number("post", data.get("post", 0), 0, len(MAIL) - 1),
        sultan=_cost("sultan", data.get("sultan", setup.first_delivery), SETUPS[4].first_delivery),
        gem=_cost("gem", data.get("gem", setup.first_gem_price), SETUPS[4].first_gem_price),
        discard=_cards("discard", data.get("discard", ())),
        small_market=_demand("small_market", data, SMALL_MARKET),
        large_market=_demand("large_market", data, LARGE_MARKET),
    )
    _check_supply(state)
    if checks.choice("real_table", data.get("real_table", False), (False, True)):
        state = at_real_table(state)
    return midturn.read(state, data["turn"]) if "turn" in data else state


def _cost(field: str, value: object, lowest: int) -> int:
    sold_out = 1 + (LAST_DELIVERY if field == "sultan" else LAST_GEM_PRICE)
    return checks.number(field, value, lowest, sold_out)


def _places(field: str, value: object, most: int) -> tuple[int, ...]:
    return tuple(sorted(read_place(field, place) for place in checks.items(field, value, most)))


def _cards(field: str, value: object, kinds: tuple[Card, ...] = CARDS) -> tuple[Card, ...]:
    return tuple(
        checks.name(field, _card_word(card), kinds) for card in checks.items(field, value, ALL_CARDS)
    )


def _card_word(card: object) -> object:
    """Returns the notation's word for a card's printed name, and anything else as it is."""
    if not isinstance(card, str) or card in CARDS:
        return card
    return printed_names("card").get(squeezed(card), card)


def _tile(field: str, value: object) -> Goods:
    """Reads a demand tile: a list of goods, or a text such as `reveal` takes."""
    if not isinstance(value, str):
        return Goods.listing(checks.name(field, good, GOODS) for good in checks.items(field, value, MAX_SALE))
    with suppress(NotationError):
        match notation.parse(f"{Reveal.word} {value}"):
            case [Reveal(goods=goods)]:
                return goods
    raise ValueError(
        f'{field}: expected goods, such as "1 fabric, 3 spice, 1 fruit", not {checks.brief(value)}'
    )


def _demand(field: str, data: Mapping[str, object], market: int) -> tuple[Goods, ...]:
    printed = DEMAND_TILES[market]
    if field not in data:
        return printed[:1]
    seen = []
    for entry in checks.items(
        field, [data[field]] if isinstance(data[field], str) else data[field], len(printed)
    ):
        tile = _tile(field, entry)
        if tile not in printed:
            raise ValueError(f"{field}: no demand tile of this market shows {list(tile.names())}")
        if tile in seen:
            raise ValueError(f"{field}: the tile {list(tile.names())} is there twice")
        seen.append(printed[printed.index(tile)])
    if not seen:
        raise ValueError(f"{field}: the top demand tile is missing")
    return tuple(seen)


def _read_players(data: Mapping[str, object]) -> tuple[Player, ...]:
    entries = data.get("players")
    if not isinstance(entries, (list, tuple)) or len(entries) not in SETUPS:
        raise ValueError(
            f"players: expected a list of {min(SETUPS)} to {max(SETUPS)} players, not {checks.brief(entries)}"
        )
    players = [_read_player(f"players[{seat}]", entry, seat) for seat, entry in enumerate(entries)]
    for seat, cards in enumerate(checks.items("known", data.get("known", ()), len(players))):
        known = tuple(sorted(_cards(f"known[{seat}]", cards)))
        if Counter(known) - Counter(players[seat].cards):
            raise ValueError(f"known[{seat}]: names a card that is not in that hand")
        players[seat] = replace(players[seat], known=known)
    return tuple(players)


def _read_player(field: str, entry: object, seat: int) -> Player:
    given = checks.record(field, entry, _PLAYER_KEYS)
    data = {**_write_player(Player(lira=STARTING_LIRA + seat)), **given}
    capacity = checks.number(f"{field}.capacity", data["capacity"], MIN_CAPACITY, MAX_CAPACITY)
    goods = checks.record(f"{field}.goods", data["goods"], GOODS)
    colors = checks.items(f"{field}.tiles", data["tiles"], len(COLORS))
    tiles = tuple(sorted(checks.name(f"{field}.tiles", color, COLORS) for color in colors))
    player = Player(
        merchant=read_place(f"{field}.merchant", data["merchant"]),
        assistants=_places(f"{field}.assistants", data["assistants"], ASSISTANTS + ("blue" in tiles)),
        family=read_place(f"{field}.family", data["family"]),
        lira=checks.number(f"{field}.lira", data["lira"], 0, MAX_NUMBER),
        goods=Goods(*(_load(f"{field}.goods.{good}", goods.get(good, 0), capacity) for good in GOODS)),
        capacity=capacity,
        rubies=checks.number(f"{field}.rubies", data["rubies"], 0, MAX_NUMBER),
        tiles=tiles,
        cards=tuple(sorted(_cards(f"{field}.cards", data["cards"], (*CARDS, UNKNOWN)))),
    )
    checks.distinct(f"{field}.tiles", tiles)
    checks.distinct(f"{field}.assistants", player.assistants)
    stack = checks.number(f"{field}.stack", given.get("stack", player.stack), 0, MAX_NUMBER)
    if stack != player.stack:
        raise ValueError(f"{field}.stack: {stack} does not fit the assistants, which leave {player.stack}")
    return player


def _load(field: str, value: object, capacity: int) -> int:
    amount = checks.number(field, value, 0, MAX_NUMBER)
    if amount > capacity:
        raise ValueError(f"{field}: {amount} is more than the wheelbarrow's capacity of {capacity}")
    return amount


def _check_supply(state: State) -> None:
    """No more cards, merchants and tiles are out than the box holds."""
    cards = Counter([*state.discard, *(card for player in state.players for card in player.cards)])
    for card, count in cards.items():
        if card != UNKNOWN and count > CARD_COPIES[card]:
            raise ValueError(
                f"cards: {count} {card!r} cards are in hands and discard, but only {CARD_COPIES[card]} exist"
            )
    if state.deck_size < 0:
        raise ValueError(f"cards: {cards.total()} are in hands and discard, but only {ALL_CARDS} exist")
    if state.neutrals and len(state.players) > min(SETUPS):
        raise ValueError(f"neutrals: only a game of {min(SETUPS)} players has neutral merchants")
    in_play = len(SETUPS[len(state.players)].tile_prices)
    for color, count in Counter(color for player in state.players for color in player.tiles).items():
        if count > in_play:
            raise ValueError(f"tiles: {count} players hold a {color} tile, but only {in_play} exist")
