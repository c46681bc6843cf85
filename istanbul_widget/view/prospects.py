"""What a place's action would give the player who stands there."""

from typing import NamedTuple

from ..engine import Action, State
from ..engine import components as box
from ..engine.actions.errands import Gather, Send
from ..engine.actions.markets import Sell
from ..engine.actions.mosques import TakeTile
from ..engine.actions.rubies import Buy, Deliver
from ..engine.actions.supplies import Extend, TakeDeck
from ..engine.goods import NO_GOODS
from ..engine.refusals import Refusal
from ..teaching.odds import expected_lira
from .chips import MINUS, effect, signed
from .parts import Chip

# Where nothing can be done, the refusal of these says why.
_TRIES: dict[int, tuple[Action, ...]] = {
    box.WAINWRIGHT: (Extend(),),
    box.CARAVANSARY: (TakeDeck(),),
    box.FOUNTAIN: (Gather(()),),
    box.POLICE_STATION: (Send(box.FOUNTAIN),),
    box.SULTANS_PALACE: (Deliver(NO_GOODS),),
    box.GEMSTONE_DEALER: (Buy(),),
    **dict.fromkeys(box.PAYOUTS, (Sell(NO_GOODS),)),
    **{
        mosque: tuple(TakeTile(color) for color, tile in box.TILES.items() if tile.mosque == mosque)
        for mosque in (box.SMALL_MOSQUE, box.GREAT_MOSQUE)
    },
}


class Prospect(NamedTuple):
    """`is_free` if there is something to gain and nothing to pay."""

    chips: list[Chip]
    refusals: list[Refusal]
    is_free: bool = False


def place_actions(state: State) -> list[Action]:
    """The legal actions of the place, without those that take a card."""
    return [action for action in state.legal_actions() if action.places and not action.needs_card]


def tries(state: State) -> tuple[Action, ...]:
    return _TRIES.get(state.site, ())


def prospect(state: State) -> Prospect:
    """For a state in which a place's action is due."""
    actions = place_actions(state)
    if not actions:
        return Prospect([], [refusal for action in tries(state) if (refusal := state.refusal(action))])
    if chips := _beyond_holdings(state):
        return Prospect(chips, [], is_free=state.site != box.POLICE_STATION)
    best = max(actions, key=lambda action: action.goods.total if isinstance(action, Sell) else 0)
    shown = actions if isinstance(best, TakeTile) else [best]
    chips = list(dict.fromkeys(chip for action in shown for chip in effect(state, action)))
    is_free = bool(chips) and not any(text.startswith(MINUS) for _, text in chips)
    return Prospect([chip for chip in chips if chip[0] == "lira" or MINUS not in chip[1]], [], is_free)


def _beyond_holdings(state: State) -> list[Chip]:
    """The places whose action depends on dice or further choices, or moves people."""
    seat, me = state.current, state.players[state.current]
    match state.site:
        case box.CARAVANSARY:
            return [("card-back", signed(1))]
        case box.FOUNTAIN:
            return [(f"assistant-{seat}", signed(len(me.assistants)))]
        case box.BLACK_MARKET:
            most = min(max(box.JEWELRY_FOR_ROLL.values()), me.capacity - me.goods.jewelry)
            jewelry = [("good-jewelry", f"0\N{EN DASH}{most}")] if most else []
            return [("good-any", signed(1)), *jewelry]
        case box.TEA_HOUSE:
            mean = max(expected_lira(call, "red" in me.tiles) for call in box.CALLS)
            return [("dice", ""), ("lira", f"\N{ALMOST EQUAL TO}{mean:.0f}")]
        case box.POLICE_STATION:
            return [(f"family-{seat}", "\N{RIGHTWARDS ARROW}")]
        case _:
            return []
