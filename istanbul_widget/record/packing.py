"""A saved game as one short word, to carry in the cell of a table."""

import base64
import zlib

from ..game import Game
from . import schema
from .reading import loads
from .writing import dumps


def pack(game: Game) -> str:
    return base64.b64encode(zlib.compress(dumps(game).encode(), 9)).decode()


def unpack(word: str) -> Game:
    """Raises `ValueError`."""
    try:
        # One byte beyond the limit is enough for `loads` to refuse it.
        data = zlib.decompressobj().decompress(base64.b64decode(word), schema.MAX_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise ValueError(f"damaged: {error}") from None
    return loads(data)
