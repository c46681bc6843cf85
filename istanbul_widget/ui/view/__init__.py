"""A game as one seat sees it, in one language: all that the page needs to draw, and nothing more."""

from functools import lru_cache

import msgspec

from ...drawing.scene import scene
from ...engine import Rules
from ...game.tree import Node
from ...locales import languages, say, topic
from ...teaching.glossary import glossary
from ...teaching.reference import reference
from . import log
from .events import events
from .players import hand, holdings
from .result import result
from .shapes import Panel
from .sight import Sight
from .status import statuses
from .ways import ways_to_a_ruby

__all__ = ["Sight", "encoded", "game_view", "words"]

RECENT_TURNS = 6


def game_view(
    sight: Sight, since: Node | None, shape: str = "wide", panels: dict[str, Panel] | None = None
) -> dict[str, object]:
    """`since` is the node that the page shows now, from which gains and dice are animated."""
    state = sight.state
    return {
        "step": sight.node.number,
        "steps": sight.game.tree.tip.number,
        "round": state.round,
        "current": state.current,
        "goal": state.rubies_to_end,
        "lastRound": state.is_last_round and not state.is_over,
        "turn": _whose_turn(sight),
        "site": 0 if state.phase in ("move", "over") else state.site,
        "ways": ways_to_a_ruby(state, sight.me) if state.phase == "move" else [],
        "scene": scene(state, sight.lang, shape),
        "statuses": statuses(sight),
        "players": holdings(sight),
        "hand": hand(sight),
        "panels": panels or {},
        "events": events(sight, since),
        "log": log.lines(sight, sight.node, RECENT_TURNS),
        "result": result(sight) if state.is_over else None,
    }


def _whose_turn(sight: Sight) -> str:
    key = "over" if sight.state.is_over else "family" if sight.state.phase == "family" else "player"
    return sight.say(f"ask.turn.{key}", name=sight.names[sight.state.current])


@lru_cache(maxsize=32)
def words(lang: str, rules: Rules, players: int) -> str:
    """The words that do not change from step to step: the page's labels, the tooltips and the rules."""
    return encoded(
        {
            "lang": lang,
            "languages": {code: say(code, "names.language") for code in languages()},
            "labels": topic(lang, "ui"),
            "tips": glossary(lang, rules, players),
            "reference": reference(lang, rules, players),
        }
    )


def encoded(data: object) -> str:
    """Views travel as JSON text, which spares the widget machinery a walk through every nested list."""
    return msgspec.json.encode(data).decode()
