"""From the bytes of a file, however an editor left them, to data that fits the schema."""

import json
import re
from itertools import accumulate

import msgspec

from ..engine.checks import brief
from . import schema
from .schema import SavedGame

# The closing quote is optional, so that text which lacks it is still passed over only once.
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?', re.DOTALL)
_NOT_BRACKETS = re.compile(r"[^\[\]{}]+")
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1}
_MOST_BRACKETS = 6 * schema.MAX_STEPS + 1000  # a variation of one step takes six
_LONGEST_MESSAGE = 300


def decoded(data: str | bytes) -> SavedGame:
    """Checks everything that can be checked without replaying the game. Raises `ValueError`."""
    document = _parsed(_text(data))
    if not isinstance(document, dict) or document.get("format") != schema.FORMAT:
        raise ValueError(f'not a saved game: it is JSON, but lacks "format": "{schema.FORMAT}"')
    _check_version(document.get("version"))
    try:
        return msgspec.convert(document, SavedGame)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ValueError(f"damaged: {str(error)[:_LONGEST_MESSAGE]}") from None


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise ValueError(f"version: expected a whole number from 1, not {brief(version)}")
    if version > schema.VERSION:
        raise ValueError(
            f"version: the file has the newer format version {brief(version)}, and this release reads up to "
            f"{schema.VERSION}; upgrade istanbul-widget to open it"
        )


def _text(data: str | bytes) -> str:
    if not isinstance(data, (str, bytes, bytearray, memoryview)):
        raise ValueError(f"expected the text or bytes of a saved game, not {brief(data)}")
    schema.check_size(len(data))
    if not isinstance(data, str):
        data = bytes(data)
        try:
            data = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError as error:
            if error.end == len(error.object) and error.reason.startswith(("unexpected end", "truncated")):
                raise ValueError("truncated: it ends in the middle of a character") from None
            raise ValueError(
                f"not text in UTF-8 or UTF-16 (byte {error.start}); if an editor changed it, save it as UTF-8"
            ) from None
    return data.lstrip("\ufeff")


def _parsed(text: str) -> object:
    if not text.strip():
        raise ValueError("empty: it holds no game")
    brackets = _NOT_BRACKETS.sub("", _STRING.sub("", text))
    depths = list(accumulate(map(_DEPTH.__getitem__, brackets[:_MOST_BRACKETS]), initial=0))
    if max(depths) > schema.MAX_NESTING:
        raise ValueError(f"nested too deeply: a saved game has at most {schema.MAX_NESTING} levels")
    if len(brackets) > _MOST_BRACKETS:
        raise ValueError(f"too large: it has more parts than a game of {schema.MAX_STEPS:,} steps can have")
    try:
        return json.loads(text, object_pairs_hook=_unique, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        if depths[-1] > 0 and not text.rstrip().endswith("\n}"):
            raise ValueError(f"truncated: the JSON breaks off at {where}") from None
        raise ValueError(f"not valid JSON at {where}: {error.msg}") from None


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values: dict[str, object] = {}
    for key, value in pairs:
        if key in values:
            raise ValueError(f"damaged: the key {brief(key)} is there twice")
        values[key] = value
    return values


def _whole_number(digits: str) -> int:
    if len(digits) > _LONGEST_MESSAGE:  # converting takes quadratic time
        raise ValueError(f"damaged: it holds a number of {len(digits):,} digits")
    return int(digits)
