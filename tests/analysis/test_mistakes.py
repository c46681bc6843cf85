"""The kind of a mistake."""

import pytest

from istanbul_widget import Game
from istanbul_widget.analysis.mistakes import KINDS, kind_of
from istanbul_widget.analysis.plans import plan_turn
from istanbul_widget.engine.notation import parse
from istanbul_widget.game.thinking import run_to_end
from istanbul_widget.locales import languages, say
from tests.support import at, position

FAR = {"governor": 12, "smuggler": 12}
CASES = {
    "ruby": (at(16, lira=20, **FAR), "skip, end", "buy, end"),
    "idle": (position(**FAR), "move 14, end", "move 2, leave, fill, end"),
    "tile": (position(fabric=2, lira=9, **FAR), "move 3, leave, fill, end", "move 14, leave, tile red, end"),
    "extension": (
        position(lira=9, **FAR),
        "move 3, leave, fill, end",
        "move 1, leave, extend, end",
    ),
    "assistants": (
        position(merchant=2, assistants=[2], **FAR),
        "move 3, leave, fill, end",
        "move 7, gather 2, end",
    ),
    "sale": (at(11, fabric=2, spice=2, **FAR), "sell fabric", "sell fabric spice"),
    "cards": (at(2, cards=["lira"], **FAR), "card lira, fill, end", "fill, end"),
    "bet": (at(9, **FAR), "call 12", "call 7"),
    "encounter": (at(2, governor=2, smuggler=12), "fill, end", "fill, governor"),
    "route": (position(**FAR), "move 2, leave, fill, end", "move 3, leave, fill, end"),
    "action": (at(8, **FAR), "good fruit", "good spice"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_told_and_has_its_words(kind):
    start, played, better = CASES[kind]
    game = Game(start=start, dice="manual")
    game.apply(played)
    assert kind_of(game.history, run_to_end(plan_turn(start, parse(better)))) == kind
    assert len({say(lang, f"review.kind.{kind}") for lang in languages()}) == len(languages())
