"""Stand the pieces on their places, as large as they can be without hiding one another."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..engine import State
from .geometry import BoardMeasures
from .marks import Sprite, Tile

FIGURE_WIDTH, FIGURE_HEIGHT = 28, 32
DISC_HEIGHT = 5
_STACK_TOP = 23
_MARGIN = 2
# Neighbours may share their pale halos.
_HALO = 2
_THRONG = 8
_SCALES = [percent / 100 for percent in range(100, 30, -2)]


def stack_height(discs: int) -> int:
    """The height of the symbol for a stack."""
    return 9 + DISC_HEIGHT * discs


class _Piece(NamedTuple):
    key: str
    kind: str
    seat: int | None = None
    width: int = FIGURE_WIDTH
    height: int = FIGURE_HEIGHT
    discs: int = 0

    @property
    def stature(self) -> int:
        return _STACK_TOP + stack_height(self.discs) if self.discs else self.height


_Row = list[_Piece]


class Crowds(NamedTuple):
    """The pieces, and a veil for each picture that so many stand on that it would only confuse."""

    pieces: tuple[Sprite, ...]
    veils: tuple[Sprite, ...]


def crowds(state: State, tiles: tuple[Tile, ...], shape: BoardMeasures) -> Crowds:
    present: dict[int, _Row] = defaultdict(list)
    for place, piece in _list_pieces(state):
        # A stack would leave a narrow tile's merchant too small to see. The holdings count it too.
        present[place].append(piece._replace(discs=0) if shape.is_narrow else piece)
    arranged = [_arrange(tuple(present[tile.place]), tile, shape) for tile in tiles if tile.place in present]
    # The order never depends on where pieces stand: a browser drops the transition of a reordered element.
    pieces = sorted(sprite for crowd in arranged for sprite in crowd.pieces)
    return Crowds(tuple(pieces), tuple(veil for crowd in arranged for veil in crowd.veils))


def _list_pieces(state: State) -> Iterator[tuple[int, _Piece]]:
    """Each piece with its place, the tall ones first. Keys sort a stack before the merchant on it."""
    for seat, player in enumerate(state.players):
        yield player.merchant, _Piece(f"m{seat}", "merchant", seat, discs=player.stack)
    # A state does not tell neutrals apart. Keyed by place, at least those that stay do not seem to move.
    for index, place in enumerate(state.neutrals):
        yield place, _Piece(f"n{place}.{state.neutrals[:index].count(place)}", "neutral")
    yield state.governor, _Piece("g", "governor")
    yield state.smuggler, _Piece("s", "smuggler")
    for seat, player in enumerate(state.players):
        yield player.family, _Piece(f"f{seat}", "family", seat, 21, 24)
    for seat, player in enumerate(state.players):
        for place in player.assistants:
            yield place, _Piece(f"a{seat}.{place}", "assistant", seat, 21, 21)


@lru_cache(maxsize=1024)
def _arrange(crowd: tuple[_Piece, ...], tile: Tile, shape: BoardMeasures) -> Crowds:
    room = tile.width - 2 * _MARGIN
    rows, scale = _fit(crowd, room, shape.floor)
    sprites: list[Sprite] = []
    ground: float = tile.y + tile.height - shape.plaque
    for row in reversed(rows):
        for piece, x in zip(row, _spread(row, room / scale), strict=True):
            sprites += _stand(piece, tile.x + _MARGIN + x * scale, ground, scale)
        ground -= scale * _depth(row)
    veil = Sprite(f"v{tile.place}", "veil", tile.x, tile.preview_y, tile.width, shape.preview + shape.floor)
    return Crowds(tuple(sprites), (veil,) if len(crowd) >= _THRONG else ())


def _fit(crowd: tuple[_Piece, ...], width: int, height: int) -> tuple[list[_Row], float]:
    """The rows and their scale. One row reads best, so it is worth some loss of size."""
    scale = next(
        scale for scale in _SCALES if scale * sum(map(_depth, _rows(crowd, width / scale))) <= height
    )
    line = list(crowd)
    in_line = min(1, width / _length(line), height / _depth(line))
    return ([line], in_line) if in_line >= 0.8 * scale else (_rows(crowd, width / scale), scale)


def _rows(crowd: tuple[_Piece, ...], room: float) -> list[_Row]:
    """Rows from back to front. The back row is kept for the tall pieces."""
    rows: list[_Row] = [[]]
    for piece in crowd:
        behind_figures = len(rows) == 1 and bool(rows[0]) and piece.width < rows[0][0].width
        if behind_figures or _length([*rows[-1], piece]) > room:
            rows.append([])
        rows[-1].append(piece)
    return rows


def _length(row: _Row) -> int:
    return sum(piece.width - _HALO for piece in row) + _HALO


def _depth(row: _Row) -> int:
    return max(piece.stature for piece in row)


def _spread(row: _Row, room: float) -> Iterator[float]:
    """Merchants keep to the left and the others to the right, which leaves the picture's middle in view."""
    x, spare = 0, room - _length(row)
    for piece in row:
        yield x if piece.kind in ("merchant", "neutral") else x + spare
        x += piece.width - _HALO


def _stand(piece: _Piece, x: float, ground: float, scale: float) -> Iterator[Sprite]:
    left, width, top = round(x), round(piece.width * scale), ground - piece.stature * scale
    names = [piece.kind] if piece.seat is None else [piece.kind, str(piece.seat)]
    symbol, topic = "-".join(names), ".".join(names)
    yield Sprite(piece.key, symbol, left, round(top), width, round(piece.height * scale), topic)
    if piece.discs:
        symbol, height = f"stack-{piece.seat}-{piece.discs}", round(stack_height(piece.discs) * scale)
        yield Sprite(f"d{piece.seat}", symbol, left, round(ground) - height, width, height, topic)
