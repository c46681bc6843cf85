"""From the bytes of a file to data that fits the schema of a saved game."""

from ..engine.checks import brief, folded, folded_keys
from ..storage.reading import parse_json
from ..storage.schemas import convert
from . import schema
from .schema import SavedGame


def decoded(data: str | bytes) -> SavedGame:
    """Checks everything that can be checked without replaying the game. Raises `ValueError`."""
    if not isinstance(data, (str, bytes, bytearray, memoryview)):
        raise ValueError(f"expected the text or bytes of a saved game, not {brief(data)}")
    parsed = parse_json(data if isinstance(data, str) else bytes(data), schema.MAX_BYTES)
    document = folded_keys(parsed) if isinstance(parsed, dict) else {}
    if folded(document.get("format")) != schema.FORMAT:
        raise ValueError(f'not a saved game: it is JSON, but lacks "format": "{schema.FORMAT}"')
    _check_version(document.get("version"))
    try:
        return convert(document, SavedGame)
    except ValueError as error:
        raise ValueError(f"damaged: {error}") from None


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise ValueError(f"version: expected a whole number from 1, not {brief(version)}")
    if version > schema.VERSION:
        raise ValueError(
            f"version: the file has the newer format version {brief(version)}, and this release reads up to "
            f"{schema.VERSION}; upgrade istanbul-widget to open it"
        )
