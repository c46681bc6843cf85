"""A saved game as one short word, to carry in the cell of a table."""

import base64
import zlib

from ..game import Game, Seat
from . import schema
from .decoding import decoded
from .reading import loads, seats
from .writing import dumps


def pack(game: Game) -> str:
    return base64.b64encode(zlib.compress(dumps(game).encode(), 9)).decode()


def unpack(word: str) -> Game:
    """Raises `ValueError`."""
    return loads(_unzipped(word))


def packed_seats(word: str) -> list[Seat]:
    """Returns who played, without replaying the game. Raises `ValueError`."""
    return seats(decoded(_unzipped(word)))


def _unzipped(word: str) -> bytes:
    try:
        # One byte beyond the limit is enough for `loads` to refuse it.
        return zlib.decompressobj().decompress(base64.b64decode(word), schema.MAX_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise ValueError(f"damaged: {error}") from None
