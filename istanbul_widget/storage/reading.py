"""Reading a JSON file, however an editor left it, within stated limits."""

import json
import os
import re
from itertools import accumulate
from pathlib import Path
from typing import Any

from ..engine.checks import brief
from .retry import retried

MAX_NESTING = 16
MAX_PARTS = 600_500  # lists and objects; each step of the longest saved game may be a variation, with three
MAX_DIGITS = 300  # converting a number takes quadratic time

# The closing quote is optional, so that text which lacks it is still passed over only once.
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?', re.DOTALL)
_NOT_BRACKETS = re.compile(r"[^\[\]{}]+")
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1}


def read_bytes(file: Path, limit: int) -> bytes:
    """The content of a file, but no more than it takes to see that it is over the limit."""

    def read() -> bytes:
        with file.open("rb") as opened:
            return opened.read(limit + 1)

    return retried(read) if os.name == "nt" else read()  # elsewhere, a denial is final


def parse_json(data: str | bytes, limit: int) -> object:
    """The value in a JSON text of at most `limit` bytes. Raises `ValueError`, naming the cause."""
    if len(data) > limit:
        raise ValueError(f"too large: it may have at most {limit:,} bytes")
    try:
        return json.loads(data.lstrip("\ufeff") if isinstance(data, str) else data, cls=_Decoder)
    except UnicodeDecodeError as error:
        if error.end == len(error.object) and error.reason.startswith(("unexpected end", "truncated")):
            raise ValueError("truncated: it ends in the middle of a character") from None
        raise ValueError(
            f"not text in UTF-8 or UTF-16 (byte {error.start}); if an editor changed it, save it as UTF-8"
        ) from None


class _Decoder(json.JSONDecoder):
    """Checks the limits before it builds any value, and refuses a key that is there twice."""

    def __init__(self) -> None:
        super().__init__(object_pairs_hook=_unique, parse_int=_whole_number)

    def decode(self, s: str, *_: object, **__: object) -> Any:
        text = s.lstrip("\ufeff")
        if not text.strip():
            raise ValueError("empty: it holds nothing")
        unclosed = _unclosed_brackets(text)
        try:
            return super().decode(text)
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            if unclosed > 0 and not text.rstrip().endswith(("\n}", "\n]")):
                raise ValueError(f"truncated: the JSON breaks off at {where}") from None
            raise ValueError(f"not valid JSON at {where}: {error.msg}") from None


def _unclosed_brackets(text: str) -> int:
    """How many brackets are open at the end. Raises `ValueError` if there are too many, or too deep."""
    brackets = _NOT_BRACKETS.sub("", _STRING.sub("", text))
    depths = list(accumulate(map(_DEPTH.__getitem__, brackets[: 2 * MAX_PARTS]), initial=0))
    if max(depths) > MAX_NESTING:
        raise ValueError(f"nested too deeply: it may have at most {MAX_NESTING} levels")
    if len(brackets) > 2 * MAX_PARTS:
        raise ValueError(f"too large: it has more parts than the {MAX_PARTS:,} that are allowed")
    return depths[-1]


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values: dict[str, object] = {}
    for key, value in pairs:
        if key in values:
            raise ValueError(f"damaged: the key {brief(key)} is there twice")
        values[key] = value
    return values


def _whole_number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise ValueError(f"damaged: it holds a number of {len(digits):,} digits")
    return int(digits)
