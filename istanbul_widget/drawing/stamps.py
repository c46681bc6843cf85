"""Symbols that are stamped out rather than drawn: the pieces in each seat's colour, frames and tables."""

from collections.abc import Iterator

from ..engine.components import ASSISTANTS
from .crowd import DISC_HEIGHT, FIGURE_HEIGHT, FIGURE_WIDTH, stack_height
from .geometry import CELL_HEIGHT, SHAPES, BoardMeasures
from .markup import paint
from .palette import CREAM, EMBLEM_COLORS, GOLD, RIBBON_COLORS, SEAT_COLORS, WOOD
from .tables import TABLES

# Each piece's size, and the centre and scale of the emblem on it.
_PIECES = {
    "merchant": (FIGURE_WIDTH, FIGURE_HEIGHT, "translate(14 23)scale(.92)"),
    "assistant": (20, 20, "translate(10 8.8)scale(.8)"),
    "family": (21, 24, "translate(10.5 17)scale(.7)"),
    "emblem": (20, 20, "translate(10 10)scale(1.05)"),
}


def stamps() -> Iterator[str]:
    for seat in range(len(SEAT_COLORS)):
        yield from (_piece(kind, seat) for kind in _PIECES)
        yield from (_stack(seat, discs) for discs in range(1, ASSISTANTS + 2))
    for shape in SHAPES.values():
        yield _frame(shape)
        for name, color in RIBBON_COLORS.items():
            width, height = shape.width + 2 * shape.gutter, shape.height + 2 * shape.gutter
            yield _symbol(
                f"{shape.name}-{name}",
                width,
                height,
                f'<use href="#frame-{shape.name}" fill="{color}"/>',
            )
    for name, cell in TABLES.items():
        yield _symbol(
            name, cell.width, CELL_HEIGHT, f'<g font-weight="700">{paint(cell.sprites, cell.labels)}</g>'
        )


def _symbol(name: str, width: int, height: int, content: str) -> str:
    return f'<symbol id="{name}" viewBox="0 0 {width} {height}">{content}</symbol>'


def _piece(kind: str, seat: int) -> str:
    width, height, transform = _PIECES[kind]
    body = f'<use href="#{kind}" width="{width}" height="{height}" color="{SEAT_COLORS[seat]}"/>'
    emblem = f'<use href="#mark-{seat}" transform="{transform}" fill="{EMBLEM_COLORS[seat]}"/>'
    return _symbol(f"{kind}-{seat}", width, height, body + emblem)


def _stack(seat: int, discs: int) -> str:
    heights = [DISC_HEIGHT * index for index in reversed(range(discs))]
    outline = f"M2 4v{DISC_HEIGHT * discs}c0 4 24 4 24 0V4"
    halo = f'<path d="{outline}" fill="none" stroke="#fffaf0" stroke-width="3.4"/>'
    pile = "".join(f'<use href="#disc" y="{y}"/>' for y in heights)
    content = f'{halo}<g fill="{SEAT_COLORS[seat]}">{pile}</g>'
    return _symbol(f"stack-{seat}-{discs}", FIGURE_WIDTH, stack_height(discs), content)


def _frame(shape: BoardMeasures) -> str:
    """A ribbon in the user's fill, a plaque, and the wood round a tile, which also rounds its corners."""
    width, height, plaque_top = shape.width, shape.height, shape.height - shape.plaque
    gutter, flag = shape.gutter, shape.number_width - 1
    outside = _round_box(-gutter, -gutter, width + 2 * gutter, height + 2 * gutter, gutter)
    return (
        f'<g id="frame-{shape.name}" transform="translate({gutter} {gutter})" pointer-events="none">'
        f'<path d="M-1-1H{width + 1}V{shape.ribbon}H-1z"/>'
        f'<path d="M-1-1H{flag}l2 {shape.ribbon / 2 + 1:g}L{flag} {shape.ribbon}H-1z" fill="#f7d070"/>'
        f'<path d="M-1 {plaque_top}H{width + 1}V{height + 1}H-1z" fill="{CREAM}"/>'
        f'<path d="M0 {shape.ribbon}H{width}" stroke="{GOLD}"/>'
        f'<path d="M0 {plaque_top - 0.5}H{width}" stroke="#8a5530"/>'
        f'<path d="{outside}{_round_box(0, 0, width, height, 4)}" fill="{WOOD}" fill-rule="evenodd"/></g>'
    )


def _round_box(x: int, y: int, width: int, height: int, r: int) -> str:
    across, down = width - 2 * r, height - 2 * r
    return (
        f"M{x + r} {y}h{across}q{r} 0 {r} {r}v{down}q0 {r}-{r} {r}"
        f"h-{across}q-{r} 0-{r}-{r}v-{down}q0-{r} {r}-{r}z"
    )
