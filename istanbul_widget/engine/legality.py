"""What may be done in a state, and why something may not: both read off the actions' own rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, get_args

from msgspec import Struct

from .actions import KINDS, Action
from .actions.base import every
from .components import PLACES, Card, Color
from .phases import ACTING, Phase
from .player import Player
from .refusals import CardNotHeld, NotHere, NotNow, Refusal, TileNotHeld

if TYPE_CHECKING:
    from .state import State

Check = Callable[["State", Player], Refusal | None]
ListActions = Callable[["State", Player], Sequence[Action]]

_NOWHERE = 0  # the site in a phase in which no place's action is next


def refusal(state: State, action: Action) -> Refusal | None:
    """Why an action is not legal, or `None` if it is."""
    me, kind = state.players[state.current], type(action)
    if untimely := _untimely(kind, state.phase, state.site if state.phase in ACTING else _NOWHERE):
        return untimely
    if kind.needs_card and kind.needs_card not in me.cards:
        return CardNotHeld(kind.needs_card)
    if kind.needs_tile and kind.needs_tile not in me.tiles:
        return TileNotHeld(kind.needs_tile)
    return action.refusal(state, me)


def _untimely(kind: type[Action], phase: Phase, site: int) -> Refusal | None:
    if phase not in kind.phases:
        return NotNow(phase)
    if site and kind.places and site not in kind.places:
        return NotHere(site)
    return None


class _Menu(Struct, frozen=True):
    """The kinds of action that are timely at one moment, sorted by how much is left to find out."""

    sure: list[Action]
    checks: list[tuple[Check, Action]]
    offers: list[ListActions]
    with_tile: list[tuple[Color, ListActions]]
    with_card: list[tuple[Card, ListActions]]
    cards: set[Card]


def _menu(phase: Phase, site: int) -> _Menu:
    menu = _Menu([], [], [], [], [], set())
    for kind in KINDS.values():
        if _untimely(kind, phase, site):
            continue
        if kind.needs_card:
            menu.with_card.append((kind.needs_card, kind.offers))
            menu.cards.add(kind.needs_card)
        elif kind.needs_tile:
            menu.with_tile.append((kind.needs_tile, kind.offers))
        elif "offers" in vars(kind):
            menu.offers.append(kind.offers)
        elif kind.refusal is Action.refusal:
            menu.sure.extend(every(kind))
        else:
            menu.checks.extend((action.refusal, action) for action in every(kind))
    return menu


_MENUS = {phase: _menu(phase, _NOWHERE) for phase in get_args(Phase) if phase not in ACTING}
_MENUS_AT = {phase: {place: _menu(phase, place) for place in PLACES} for phase in ACTING}

# In each phase, the kinds that only their own `refusal` can stop.
OPEN: dict[Phase, frozenset[type]] = {
    phase: frozenset(
        kind
        for kind in KINDS.values()
        if phase in kind.phases and not (kind.places or kind.needs_card or kind.needs_tile)
    )
    for phase in get_args(Phase)
}


def legal_actions(state: State) -> list[Action]:
    """What the current player may do; at a chance step, what may happen."""
    me = state.players[state.current]
    menu = _MENUS_AT[state.phase][state.site] if state.phase in ACTING else _MENUS[state.phase]
    actions = [*menu.sure]
    for check, action in menu.checks:
        if check(state, me) is None:
            actions.append(action)
    for offer in menu.offers:
        actions += offer(state, me)
    for tile, offer in menu.with_tile:
        if tile in me.tiles:
            actions += offer(state, me)
    if not menu.cards.isdisjoint(me.cards):
        for card, offer in menu.with_card:
            if card in me.cards:
                actions += offer(state, me)
    return actions
