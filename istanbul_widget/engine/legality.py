"""What may be done in a state, and why something may not: both read off the actions' own rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from .actions import KINDS, Action
from .components import Card, Color
from .phases import ACTING, Phase
from .player import Player
from .refusals import CardNotHeld, NotHere, NotNow, Refusal, TileNotHeld

if TYPE_CHECKING:
    from .state import State

Offer = Callable[["State", Player], Sequence[Action]]


def _closed(
    kind: type[Action], phase: Phase, site: int, cards: tuple[Card, ...], tiles: tuple[Color, ...]
) -> Refusal | None:
    """Why no action of this kind is open."""
    if phase not in kind.phases:
        return NotNow(phase)
    if site and kind.places and site not in kind.places:
        return NotHere(site)
    if kind.needs_card and kind.needs_card not in cards:
        return CardNotHeld(kind.needs_card)
    if kind.needs_tile and kind.needs_tile not in tiles:
        return TileNotHeld(kind.needs_tile)
    return None


@lru_cache(maxsize=1 << 14)
def _open(phase: Phase, site: int, cards: tuple[Card, ...], tiles: tuple[Color, ...]) -> tuple[Offer, ...]:
    return tuple(kind.offers for kind in KINDS.values() if not _closed(kind, phase, site, cards, tiles))


def legal_actions(state: State) -> list[Action]:
    me = state.players[state.current]
    actions: list[Action] = []
    for offer in _open(state.phase, state.site if state.phase in ACTING else 0, me.cards, me.tiles):
        actions += offer(state, me)
    return actions


def refusal(state: State, action: Action) -> Refusal | None:
    me = state.players[state.current]
    site = state.site if state.phase in ACTING else 0
    return _closed(type(action), state.phase, site, me.cards, me.tiles) or action.refusal(state, me)
