"""What is in the box: the places, cards, tiles, and the printed numbers that `Rules` cannot change."""

from typing import Literal, NamedTuple, cast, get_args

from .goods import Good, Goods

PLACES = tuple(range(1, 17))
WAINWRIGHT = 1
WAREHOUSES: dict[int, Good] = {2: "fabric", 3: "spice", 4: "fruit"}
POST_OFFICE = 5
CARAVANSARY = 6
FOUNTAIN = 7
BLACK_MARKET = 8
TEA_HOUSE = 9
LARGE_MARKET = 10
SMALL_MARKET = 11
POLICE_STATION = 12
SULTANS_PALACE = 13
SMALL_MOSQUE = 14
GREAT_MOSQUE = 15
GEMSTONE_DEALER = 16


class StartingNumbers(NamedTuple):
    """The numbers that depend on how many play."""

    rubies_to_end: int
    first_gem_price: int
    first_delivery: int
    tile_prices: tuple[int, ...]


SETUPS = {
    2: StartingNumbers(6, 15, 5, (2, 4)),
    3: StartingNumbers(5, 14, 5, (2, 3, 4)),
    4: StartingNumbers(5, 12, 4, (2, 3, 4, 5)),
    5: StartingNumbers(5, 12, 4, (2, 3, 4, 5)),
}
ASSISTANTS = 4
STARTING_LIRA = 2
NEUTRAL_STARTS = (SMALL_MOSQUE, GREAT_MOSQUE, GEMSTONE_DEALER)

MIN_CAPACITY = 2
MAX_CAPACITY = 5


class Mail(NamedTuple):
    goods: Goods
    lira: int


MAIL = (
    Mail(Goods(spice=1, fruit=1), 2),
    Mail(Goods(fabric=1, fruit=1), 2),
    Mail(Goods(fabric=1, fruit=1), 3),
    Mail(Goods(fabric=1, jewelry=1), 3),
    Mail(Goods(fabric=1, jewelry=1), 4),
)

FACES = range(1, 7)
BLACK_MARKET_GOODS: tuple[Good, ...] = ("fabric", "spice", "fruit")
JEWELRY_FOR_ROLL = {7: 1, 8: 1, 9: 2, 10: 2, 11: 3, 12: 3}
CALLS = range(3, 13)
LOST_BET_LIRA = 2
RED_TILE_FACE = 4

MAX_SALE = 5
PAYOUTS = {LARGE_MARKET: (0, 3, 7, 12, 18, 25), SMALL_MARKET: (0, 2, 5, 9, 14, 20)}  # by goods sold
DEMAND_TILES = {
    LARGE_MARKET: (
        Goods(1, 1, 1, 2),
        Goods(1, 1, 0, 3),
        Goods(2, 1, 0, 2),
        Goods(1, 0, 1, 3),
        Goods(2, 0, 1, 2),
    ),
    SMALL_MARKET: (
        Goods(1, 2, 1, 1),
        Goods(1, 2, 2, 0),
        Goods(0, 2, 2, 1),
        Goods(1, 1, 2, 1),
        Goods(1, 3, 1, 0),
    ),
}

SULTAN_TRACK: tuple[Good | Literal["any"], ...] = ("jewelry", "fabric", "spice", "fruit", "any") * 2
LAST_DELIVERY = len(SULTAN_TRACK)
LAST_GEM_PRICE = 23

Color = Literal["red", "green", "yellow", "blue"]
COLORS: tuple[Color, ...] = get_args(Color)


class MosqueTile(NamedTuple):
    mosque: int
    good: Good
    partner: Color


TILES: dict[Color, MosqueTile] = {
    "red": MosqueTile(SMALL_MOSQUE, "fabric", "green"),
    "green": MosqueTile(SMALL_MOSQUE, "spice", "red"),
    "yellow": MosqueTile(GREAT_MOSQUE, "fruit", "blue"),
    "blue": MosqueTile(GREAT_MOSQUE, "jewelry", "yellow"),
}

Card = Literal["lira", "good", "family", "far", "stay", "return", "market", "post", "sultan", "gem"]
CARD_COPIES: dict[Card, int] = {
    "lira": 4,
    "good": 4,
    "family": 2,
    "far": 4,
    "stay": 2,
    "return": 2,
    "market": 2,
    "post": 2,
    "sultan": 2,
    "gem": 2,
}
CARDS = tuple(CARD_COPIES)
UNKNOWN = cast(Card, "unknown")  # in a hand: a card that cannot be seen. It sorts after every kind.
ALL_CARDS = sum(CARD_COPIES.values())
CARD_LIRA = 5
FAR_STEPS = (3, 4)

Reward = Literal["lira", "card"]
REWARDS: tuple[Reward, ...] = get_args(Reward)
