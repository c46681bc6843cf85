"""A player's holdings, for the static picture."""

from collections import Counter

from ..engine import Player
from ..engine.components import CARDS, COLORS
from . import letters, text
from .cells import Cell, card, figure, good, icon, overlay, row
from .marks import Label
from .markup import paint, plain
from .palette import CREAM, GOLD, INK, MUTED, SEAT_COLORS

WIDTH, HEIGHT = 340, 90
_PADDING = 7
_NAME_LEFT, _NAME_ROOM = 33, 198
_RUBY_SLOTS = 7
_NO_SEAT = "#a39c94"


def holdings(
    player: Player, seat: int | None, name: str, *, goal: int = 0, hand: bool = True, acting: bool = False
) -> str:
    """A card `WIDTH` by `HEIGHT` at the origin. `goal` is how many rubies end the game, if that is known."""
    who = "any" if seat is None else seat
    rubies, things = _rubies(player.rubies, goal), _things(player, hand)
    contents = overlay(
        WIDTH,
        icon("merchant-any" if seat is None else f"emblem-{seat}", 22).at(_PADDING, 1),
        Cell(_NAME_ROOM, labels=_name(name)),
        rubies.at(WIDTH - _PADDING - rubies.width, 1),
        _stock(player, f"assistant-{who}").at(_PADDING, 30),
        things.at(_PADDING, 58),
    )
    color = _NO_SEAT if seat is None else SEAT_COLORS[seat]
    outline = f'stroke="{GOLD}" stroke-width="3"' if acting else 'stroke="#8a5530"'
    return (
        f'<title>{plain(name)}</title><rect width="{WIDTH}" height="{HEIGHT}" rx="5" fill="{CREAM}"/>'
        f'<path d="M0 30V5q0-5 5-5h{WIDTH - 10}q5 0 5 5v25z" fill="{color}" opacity=".24"/>'
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="5" fill="none" {outline}/>'
        f"{paint(contents.sprites, contents.labels)}"
    )


def _name(name: str) -> tuple[Label, ...]:
    """On one line if a little squeezing will do, or else on two; what is still left over is cut."""
    if text.width(name, 14) <= _NAME_ROOM * 1.2:
        return (Label(name, _NAME_LEFT, 20, 14, "start", INK, text.fit(name, _NAME_ROOM, 14)),)
    first, rest = letters.cut(name, _NAME_ROOM)
    lines = {14: first, 26: letters.clipped(rest, _NAME_ROOM)} if rest else {19: first}
    return tuple(
        Label(line, _NAME_LEFT, y, text.SIZE, "start", INK, text.fit(line, _NAME_ROOM))
        for y, line in lines.items()
    )


def _rubies(held: int, goal: int) -> Cell:
    if not goal or held >= _RUBY_SLOTS:
        return row(icon("ruby", 20), figure(held), gap=2)
    slots = range(max(held, goal))
    gap = -1 if len(slots) < _RUBY_SLOTS else -3  # to stay clear of the name
    return row(*(icon("ruby" if slot < held else "ruby-empty", 17) for slot in slots), gap=gap)


def _stock(player: Player, assistant: str) -> Cell:
    """Lira, each good out of the wheelbarrow's capacity, and the assistants in the stack."""
    goods = (
        row(good(name, 20), figure(count), figure(f"/{player.capacity}", 12, MUTED).at(-2, 1), gap=0)
        for name, count in player.goods._asdict().items()
    )
    return overlay(
        WIDTH,
        row(icon("lira", 20), figure(player.lira), gap=2),
        row(*goods, gap=7).at(68),
        row(icon(assistant, 20), figure(player.stack), gap=2).at(292),
    )


def _things(player: Player, hand: bool) -> Cell:
    """The mosque tiles, each in its own slot, and the cards by kind."""
    tiles = row(*(icon(f"tile-{color if color in player.tiles else 'none'}", 22) for color in COLORS))
    counts = Counter(player.cards if hand else ())
    piles: dict[str, int] = {kind: counts[kind] for kind in CARDS}
    piles["back"] = len(player.cards) - sum(piles.values())
    cards = [_pile(kind, count) for kind, count in piles.items() if count]
    spare = WIDTH - 2 * _PADDING - tiles.width - 8 - sum(pile.width for pile in cards)
    return row(tiles, row(*cards, gap=min(3, spare // max(len(cards) - 1, 1))), gap=8)


def _pile(kind: str, count: int) -> Cell:
    if kind == "back":
        return row(card(kind, 28), figure(count), gap=2)
    return row(*[card(kind, 28)] * count, gap=-17)
