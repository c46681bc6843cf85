"""The colours that Python needs to know. The artwork files use the same ones."""

from ..engine.components import PLACES, WAREHOUSES

INK = "#321"
MUTED = "#764"
CREAM = "#fff6e0"
GOLD = "#f2b632"
WOOD = "#3b2418"
ACCENT = "#3fdc78"

# They differ in lightness as well as hue, which keeps them apart under every kind of colour blindness.
SEAT_COLORS = ("#d8402a", "#2f7fe8", "#f8c81c", "#63d6bc", "#53277e")
EMBLEM_COLORS = ("#fffaf0", "#fffaf0", "#2a1810", "#2a1810", "#fffaf0")
GOOD_COLORS = {"fabric": "#c4262e", "spice": "#4db380", "fruit": "#f9c623", "jewelry": "#2756c4"}

# A place's ribbon says what one goes there for.
RIBBON_COLORS = {"goods": "#96471f", "lira": "#1c6468", "rubies": "#7d1f48", "help": "#35497f"}
RIBBONS = {
    **dict.fromkeys(PLACES, "help"),
    **dict.fromkeys((*WAREHOUSES, 5, 8), "goods"),
    **dict.fromkeys((9, 10, 11), "lira"),
    **dict.fromkeys((1, 13, 14, 15, 16), "rubies"),
}
