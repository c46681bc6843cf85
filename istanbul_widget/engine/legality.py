"""What may be done in a state, and why something may not: both read off the actions' own rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, get_args

from msgspec import Struct

from .actions import KINDS, Action
from .actions.base import every
from .components import PLACES, UNKNOWN, Card, Color
from .hands import card_named_by, named, sealed, unseen_copies
from .phases import ACTING, Phase
from .player import Player
from .refusals import AllCopiesSeen, CardNotHeld, NotHere, NotNow, Refusal, TileNotHeld

if TYPE_CHECKING:
    from .state import State

Check = Callable[["State", Player], Refusal | None]
ListActions = Callable[["State", Player], Sequence[Action]]
# What may refuse an action, if anything can, and what plays it.
Rule = tuple[
    Callable[[Any, "State", Player], Refusal | None] | None, Callable[[Any, "State", Player], "State"]
]

_NOWHERE = 0  # the site in a phase in which no place's action is next


def refusal(state: State, action: Action) -> Refusal | None:
    """Why an action is not legal, or `None` if it is."""
    me, kind, phase = state.players[state.current], type(action), state.phase
    if untimely := _timing_refusal(kind, phase, state.site if phase in ACTING else _NOWHERE):
        return untimely
    if state.real_table and (card := card_named_by(state, action)):
        if not unseen_copies(state)[card]:
            return AllCopiesSeen(card)
        return refusal(named(state, state.current, card), action)
    if kind.needs_card and kind.needs_card not in me.cards:
        return CardNotHeld(kind.needs_card)
    if kind.needs_tile and kind.needs_tile not in me.tiles:
        return TileNotHeld(kind.needs_tile)
    return action.refusal(state, me)


def _timing_refusal(kind: type[Action], phase: Phase, site: int) -> Refusal | None:
    """Returns why a kind of action does not belong to this phase or place, or `None` if it does."""
    if phase not in kind.phases:
        return NotNow(phase)
    if site and kind.places and site not in kind.places:
        return NotHere(site)
    return None


def _is_sure(kind: type[Action], phase: Phase) -> bool:
    return kind.refusal is Action.refusal or phase in kind.sure_in


class _Menu(Struct, frozen=True):
    """The kinds of action that are timely at one moment, sorted by how much is left to find out."""

    sure: list[Action]
    checks: list[tuple[Check | None, Action]]
    offers: list[ListActions]
    with_tile: list[tuple[Color, ListActions]]
    with_card: list[tuple[Card, ListActions]]
    cards: set[Card]


def _menu(phase: Phase, site: int) -> _Menu:
    menu = _Menu([], [], [], [], [], set())
    for kind in KINDS.values():
        if _timing_refusal(kind, phase, site):
            continue
        if kind.needs_card:
            menu.with_card.append((kind.needs_card, _offers(kind)))
            menu.cards.add(kind.needs_card)
        elif kind.needs_tile:
            menu.with_tile.append((kind.needs_tile, kind.offers))
        elif "offers" in vars(kind):
            menu.offers.append(kind.offers)
        elif kind.refusal is Action.refusal:
            menu.sure.extend(every(kind))
        else:
            is_sure = _is_sure(kind, phase)
            menu.checks.extend((None if is_sure else action.refusal, action) for action in every(kind))
    return menu


def _offers(kind: type[Action]) -> ListActions:
    """Returns `kind.offers`, or a quicker form of it if nothing can refuse an action of that kind."""
    if kind.refusal is not Action.refusal:
        return kind.offers
    actions = every(kind)
    return lambda _state, _me: actions


_MENUS = {phase: _menu(phase, _NOWHERE) for phase in get_args(Phase) if phase not in ACTING}
_MENUS_AT = {phase: {place: _menu(phase, place) for place in PLACES} for phase in ACTING}


def _rule(kind: type[Action], phase: Phase) -> Rule:
    places = kind.places if phase in ACTING else ()
    card, tile, own_refusal = kind.needs_card, kind.needs_tile, kind.refusal
    if not (places or card or tile):
        return None if _is_sure(kind, phase) else own_refusal, kind.play

    def check(action: Action, state: State, me: Player) -> Refusal | None:
        if card and card not in me.cards:
            return CardNotHeld(card)
        if (places and state.site not in places) or (tile and tile not in me.tiles):
            return refusal(state, action)
        return own_refusal(action, state, me)

    return check, kind.play


# For each phase, the kinds of action that belong to it. `State.apply` looks no further unless one is refused.
STEP_RULES: dict[Phase, dict[type, Rule]] = {
    phase: {kind: _rule(kind, phase) for kind in KINDS.values() if phase in kind.phases}
    for phase in get_args(Phase)
}


def legal_actions(state: State) -> list[Action]:
    """Returns what the current player may do; at a chance step, what may happen."""
    me, phase = state.players[state.current], state.phase
    menu = _MENUS_AT[phase][state.site] if phase in ACTING else _MENUS[phase]
    actions = menu.sure.copy()
    # Most lists are empty, and testing one is quicker than looping over it.
    if menu.checks:
        for check, action in menu.checks:
            if check is None or check(state, me) is None:
                actions.append(action)
    if menu.offers:
        for offer in menu.offers:
            actions += offer(state, me)
    if me.tiles:
        for tile, offer in menu.with_tile:
            if tile in me.tiles:
                actions += offer(state, me)
    if me.cards and not menu.cards.isdisjoint(me.cards):
        for card, offer in menu.with_card:
            if card in me.cards:
                actions += offer(state, me)
    return actions + _with_an_unknown_card(state, me) if state.real_table else actions


def _with_an_unknown_card(state: State, me: Player) -> list[Action]:
    """Returns the actions that play or discard an unknown card, for each kind that it could be."""
    return [
        action
        for card, copies in unseen_copies(state).items()
        if copies and card not in me.cards and UNKNOWN in me.cards
        for action in legal_actions(sealed(named(state, state.current, card)))
        if action.card_given_up == card
    ]
