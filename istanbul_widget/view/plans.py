"""Lines of play within a turn, and the cards and tiles that clear the way for an action.

Nothing here knows a rule: the engine plays each step, and its refusal says what is lacking.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ..engine import Action, Player, State, refusals
from ..engine.actions.cards import FamilyCard, GoodCard, LiraCard, ReturnCard
from ..engine.actions.mosques import Recall
from ..engine.components import UNKNOWN, Card
from ..engine.hands import named, unseen_copies

AIDS = (LiraCard, FamilyCard, GoodCard, Recall, ReturnCard)


class Plan(NamedTuple):
    """The state that some steps lead to. Each step is an action with the state before it.

    A plan that `supposes` takes each face-down card for whichever it needs, to find what might be possible.
    """

    state: State
    steps: tuple[tuple[State, Action], ...] = ()
    supposes: bool = False

    @property
    def me(self) -> Player:
        return self.state.players[self.state.current]

    @property
    def actions(self) -> list[Action]:
        return [action for _, action in self.steps]

    def then(self, action: Action) -> Plan:
        state = self.state.apply(action)
        if state.phase == "roll_neutral":  # where he is sent makes no difference to this turn
            state = replace(state, phase="action", then=())
        return Plan(state, (*self.steps, (self.state, action)), self.supposes)

    def holding(self, card: Card | None) -> Plan:
        """Returns the plan with a face-down card taken for this one, if it supposes and that could be so."""
        state, me = self.state, self.me
        if not (self.supposes and card and card not in me.cards and UNKNOWN in me.cards):
            return self
        if not unseen_copies(state)[card]:
            return self
        return self._replace(state=named(state, state.current, card))


def ways_to(plan: Plan, action: Action) -> Iterator[Plan]:
    """Yields the plan with an action added, after no more aids than it takes.

    A delivery stands for all deliveries, whatever is given for "any".
    """
    plan = plan.holding(action.needs_card)
    refusal = plan.state.refusal(action)
    if refusal is None:
        yield plan.then(action)
    elif isinstance(refusal, refusals.WrongNumberOfAny) and (ready := action.offers(plan.state, plan.me)):
        yield from map(plan.then, ready)
    else:
        for aid in _remedies(plan, refusal):
            for helped in aided(plan, aid):
                yield from ways_to(helped, action)


def aided(plan: Plan, aid: Action) -> Iterator[Plan]:
    """Yields the plan with an aid played at the last moment at which it is open."""
    if plan.state.phase in aid.phases:
        yield from ways_to(plan, aid)
    elif plan.steps:
        before, last = plan.steps[-1]
        yield from (each.then(last) for each in aided(Plan(before, plan.steps[:-1], plan.supposes), aid))


def _remedies(plan: Plan, refusal: refusals.Refusal) -> list[Action]:
    match refusal:
        case refusals.NotEnoughLira() | refusals.NoCardsLeft():
            return [LiraCard(), FamilyCard("lira")]
        case refusals.FamilyAway():
            return [FamilyCard("lira")]
        case refusals.EmptyStack():
            return [Recall(plan.me.assistants[0]), ReturnCard(plan.me.assistants[0])]
        case refusals.NotEnoughGoods(goods=missing):
            return [GoodCard(missing.names()[0])]
        case refusals.TileTooDear(good=good):
            return [GoodCard(good)]
        case refusals.WrongNumberOfAny():
            return [*GoodCard.offers(plan.state, plan.me)[:1]]
        case _:
            return []
