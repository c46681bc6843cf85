"""Every lira, good, card and ruby that is gained or spent, with its cause.

The amounts are read off the states before and after a step, so no rule is written here a second time.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from ..engine import Action, Player, State
from ..engine import components as box
from ..engine.actions.chance import as_it_turns_out
from ..engine.components import Card
from ..engine.goods import GOODS
from ..engine.phases import ACTING, Phase
from ..engine.scoring import after_cashing
from ..game import Step

Cause = Literal[
    "start",
    "wainwright",
    "warehouse",
    "post_office",
    "caravansary",
    "black_market",
    "tea_house",
    "large_market",
    "small_market",
    "sultans_palace",
    "mosque",
    "gemstone_dealer",
    "toll",
    "catch",
    "governor",
    "smuggler",
    "green_tile",
    "yellow_tile",
    "bonus_card",
    "cashing",
]
CAUSES: tuple[Cause, ...] = get_args(Cause)
ITEMS = ("lira", *GOODS, "card", "ruby")

_AT_PLACE: dict[int, Cause] = {
    box.WAINWRIGHT: "wainwright",
    **dict.fromkeys(box.WAREHOUSES, "warehouse"),
    box.POST_OFFICE: "post_office",
    box.CARAVANSARY: "caravansary",
    box.BLACK_MARKET: "black_market",
    box.TEA_HOUSE: "tea_house",
    box.LARGE_MARKET: "large_market",
    box.SMALL_MARKET: "small_market",
    box.SULTANS_PALACE: "sultans_palace",
    box.SMALL_MOSQUE: "mosque",
    box.GREAT_MOSQUE: "mosque",
    box.GEMSTONE_DEALER: "gemstone_dealer",
}
# For actions that are no place's own. A phase that is under way, or waits, tells what the rest belong to.
_OF_WORD: dict[str, Cause] = {
    "catch": "catch",
    "smuggler": "smuggler",
    "extra": "green_tile",
    "recall": "yellow_tile",
}
_OF_PHASE: dict[Phase, Cause] = {
    "toll": "toll",
    "governor": "governor",
    "smuggler": "smuggler",
    "discard": "caravansary",
}


class LedgerEntry(NamedTuple):
    """`item` is `lira`, a good, `card` or `ruby`; `amount` is negative if it was spent.

    `card` says which card it was. It may be a secret: show it only to `seat` while the game runs.
    """

    seat: int
    item: str
    amount: int
    cause: Cause
    card: Card | None = None


def opening(state: State) -> list[LedgerEntry]:
    """What the players hold at the start."""
    return [
        LedgerEntry(seat, item, amount, "start", card)
        for seat, player in enumerate(state.players)
        for item, amount, card in _differences(Player(lira=0), player)
    ]


def entries(step: Step) -> list[LedgerEntry]:
    """What one step brought and cost each seat."""
    found: list[LedgerEntry] = []
    before = as_it_turns_out(step.before, step.action)
    for seat, (was, now) in enumerate(zip(before.players, step.state.players, strict=True)):
        if was == now:
            continue
        if step.state.is_over:
            found += _at_the_end(seat, was, now)
        else:
            changes = _differences(was, now)
            found += [LedgerEntry(seat, item, n, _cause(step, item, n), card) for item, n, card in changes]
    return found


_Difference = tuple[str, int, Card | None]


def _differences(was: Player, now: Player) -> Iterator[_Difference]:
    amounts = zip(("lira", *GOODS), (was.lira, *was.goods), (now.lira, *now.goods), strict=True)
    yield from ((item, after - before, None) for item, before, after in amounts if after != before)
    if now.cards != was.cards:
        cards = Counter(now.cards)
        cards.subtract(was.cards)
        yield from (("card", amount, card) for card, amount in cards.items() if amount)
    if now.rubies != was.rubies:
        yield "ruby", now.rubies - was.rubies, None


def _at_the_end(seat: int, was: Player, now: Player) -> Iterator[LedgerEntry]:
    """Splits the last step into the cashing of leftover cards and the rest: a lost bet can end the game."""
    cashed = after_cashing(was)
    yield from (LedgerEntry(seat, item, n, "tea_house", card) for item, n, card in _differences(cashed, now))
    yield from (LedgerEntry(seat, item, n, "cashing", card) for item, n, card in _differences(was, cashed))


def _cause(step: Step, item: str, amount: int) -> Cause:
    action, state = step.action, step.before
    if action.needs_card and (not action.places or (item == "card" and amount < 0)):
        return "bonus_card"
    if action.places:
        return _AT_PLACE[state.site if state.phase in ACTING else action.places[0]]
    if action.word in _OF_WORD:
        return _OF_WORD[action.word]
    if state.phase == "draw":
        waiting = (_OF_PHASE[phase] for phase in state.then if phase in ("governor", "discard"))
        return next(waiting, "bonus_card" if _previous(step).needs_card else "catch")
    return _OF_PHASE.get(state.phase) or ("tea_house" if state.call else "black_market")


def _previous(step: Step) -> Action:
    return step.parent.action if isinstance(step.parent, Step) else step.action
