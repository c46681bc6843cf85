"""What the first chapter leaves out, for the coached game to explain at the moment that it first matters."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ..engine import State
from ..engine.actions.turn import Move
from ..engine.components import (
    CARDS,
    COLORS,
    FOUNTAIN,
    MAX_CAPACITY,
    MIN_CAPACITY,
    POLICE_STATION,
    SETUPS,
    SULTANS_PALACE,
    TILES,
    WAINWRIGHT,
)
from ..engine.phases import ACTING
from ..locales import say, topic
from .glossary import glossary

_PLACE_LESSONS = {
    1: "wainwright",
    5: "post-office",
    6: "caravansary",
    8: "black-market",
    9: "tea-house",
    10: "large-market",
    13: "sultan",
}

# Each novelty, named by its topic in the glossary if it has one, with the id of the lesson that teaches it.
LESSONS = {
    **{f"place.{place}": lesson for place, lesson in _PLACE_LESSONS.items()},
    **{f"card.{card}": f"card-{card}" for card in CARDS},
    **{f"tile.{color}": f"{color}-tile" for color in COLORS},
    "card": "card-lira",
    "tile": "mosque",
    "mosque_ruby": "mosque-ruby",
    "family": "police-station",
    "catch": "catch",
    "governor": "governor",
    "smuggler": "smuggler",
    "neutral": "two-players",
    "last_round": "last-round",
}
_OFFERS = {"catch": "catch", "governor": "governor", "smuggler": "smuggler", "keep": "tile.red"}


class Explanation(NamedTuple):
    title: str
    text: str


def explanation(novelty: str, state: State, lang: str) -> Explanation:
    """A novelty in a sentence or two, under the rules in force: in its own words, or else the glossary's."""
    rules = state.rules
    if f"new.{novelty}" not in topic(lang, "lessons"):
        return Explanation(*glossary(lang, rules, len(state.players))[novelty])
    facts = {
        "reward": rules.catch_reward,
        "extension": rules.extension_price,
        "capacity": MAX_CAPACITY,
        "tile_price": say(lang, f"lessons.new.tile.{rules.mosque_price}"),
    }
    return Explanation(
        say(lang, f"lessons.new.{novelty}.title"), say(lang, f"lessons.new.{novelty}", **facts)
    )


def at_hand(state: State) -> Iterator[str]:
    """The novelties that the decision which is due is about."""
    me, legal = state.players[state.current], state.legal_actions()
    if state.is_last_round:
        yield "last_round"
    if state.phase in ACTING:
        yield from _of_place(state, state.site)
    yield from (_OFFERS[action.word] for action in legal if action.word in _OFFERS)
    if state.phase == "toll" and me.merchant in state.neutrals:
        yield "neutral"
    for action in legal:
        # What can be played at every turn can wait for a quiet moment. These are open only now.
        if action.word == "extra":
            yield "tile.green"
        elif action.needs_card and action.places:
            yield f"card.{action.needs_card}"


def ahead(state: State) -> Iterator[str]:
    """At the start of a turn, the novelties that bear on where to go, the weightiest first."""
    me, legal = state.players[state.current], state.legal_actions()
    in_reach = [action.place for action in legal if isinstance(action, Move)]
    if me.cards:
        yield "card"
    for place in (SULTANS_PALACE, *dict.fromkeys(tile.mosque for tile in TILES.values()), WAINWRIGHT):
        if place in in_reach and _has_action(state, place):
            yield from _of_place(state, place)
    yield from (f"card.{action.needs_card}" for action in legal if action.needs_card)
    yield from (f"tile.{color}" for color in me.tiles)
    if POLICE_STATION in in_reach and me.family == POLICE_STATION:
        yield "family"
    yield from _used_by_rivals(state)
    if any(place in in_reach and place != FOUNTAIN for place in state.neutrals):
        yield "neutral"


def _of_place(state: State, place: int) -> Iterator[str]:
    if place == POLICE_STATION:
        yield "family"
    elif place in _PLACE_LESSONS:
        yield f"place.{place}"
    elif colors := [color for color, tile in TILES.items() if tile.mosque == place]:
        yield "tile"
        if any(color in state.players[state.current].tiles for color in colors):
            yield "mosque_ruby"


def _has_action(state: State, place: int) -> bool:
    """Whether the player could pay for the action of a place."""
    me = state.players[state.current]
    there = replace(state, players=state.seating(replace(me, merchant=place)), phase="action")
    return any(action.places for action in there.legal_actions())


def _used_by_rivals(state: State) -> Iterator[str]:
    """A way to a ruby matters, too, once anybody has taken it."""
    if state.sultan > SETUPS[len(state.players)].first_delivery:
        yield f"place.{SULTANS_PALACE}"
    if any(player.tiles for player in state.players):
        yield "tile"
    if any(player.capacity > MIN_CAPACITY for player in state.players):
        yield f"place.{WAINWRIGHT}"


class Introductions:
    """Picks the one novelty to explain at each of a learner's decisions, and never the same one twice.

    `knows` says whether the learner has solved the lesson with an id; its novelty then needs no words.
    """

    def __init__(self, knows: Callable[[str], bool]) -> None:
        self.shown: str | None = None
        self._knows = knows
        self._told: set[str] = set()
        self._state: State | None = None

    def decide(self, state: State) -> None:
        """Takes note of the decision that is due. What is shown stays until the turn ends, or more is new."""
        if state == self._state:
            return
        before, self._state = self._state, state
        is_new_turn = before is None or (before.round, before.current) != (state.round, state.current)
        new = self._first_new(
            [*at_hand(state), *(ahead(state) if is_new_turn and state.phase == "move" else ())]
        )
        if new or is_new_turn:
            self.shown = new

    def dismiss(self) -> None:
        """Puts away what is shown, for the next novelty of the same decision if it has another."""
        self.shown = self._first_new(at_hand(self._state)) if self._state else None

    def _first_new(self, novelties: Iterable[str]) -> str | None:
        """The first that is neither told nor known, which counts as told from here on."""
        for novelty in novelties:
            if novelty not in self._told and not self._knows(LESSONS[novelty]):
                self._told.add(novelty)
                return novelty
        return None
