"""The artwork as SVG symbols: the files in `static/art`, and those stamped out from them."""

import re
import xml.etree.ElementTree as ET
from functools import cache
from pathlib import Path

from .palette import GOOD_COLORS, SEAT_COLORS
from .stamps import stamps

__all__ = ["GOOD_COLORS", "SEAT_COLORS", "symbols", "symbols_for"]

_FOLDER = Path(__file__).parent.parent / "static" / "art"
_WRAPPING = re.compile(r"<!--.*?-->|</?(?:svg|defs)\b[^>]*>", re.DOTALL)
_REFERENCE = re.compile(r'href="#([^"]+)"')


@cache
def symbols() -> str:
    """All the artwork, as markup to put inside an SVG's `<defs>`."""
    drawn = "".join(path.read_text(encoding="utf-8") for path in sorted(_FOLDER.glob("*.svg")))
    return re.sub(r">\s+", ">", _WRAPPING.sub("", drawn)).strip() + "".join(stamps())


def symbols_for(markup: str) -> str:
    """Only the artwork that some markup uses, directly or through other symbols."""
    definitions, needed = _definitions(), set[str]()
    waiting = _REFERENCE.findall(markup)
    while waiting:
        definition = definitions[waiting.pop()]
        if definition not in needed:
            needed.add(definition)
            waiting += _REFERENCE.findall(definition)
    return "".join(sorted(needed))


@cache
def _definitions() -> dict[str, str]:
    """For each id, the markup of the outermost element that holds it."""
    definitions: dict[str, str] = {}
    for element in ET.fromstring(f"<defs>{symbols()}</defs>"):
        markup = ET.tostring(element, encoding="unicode").replace(" />", "/>")
        definitions |= {part.attrib["id"]: markup for part in element.iter() if "id" in part.attrib}
    return definitions
