"""A hint in three steps: the idea, the place, and the move with its reason."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from ...analysis.instructions import instructions
from ...analysis.plans import TurnPlan, past_figure_rolls, plan_turn
from ...bots.judgement import BUDGET, ranking
from ...bots.ladder import AFTER_CHANCE
from ...engine import Action, State
from ...engine.words import named
from ...locales import say
from .ideas import idea_of
from .payoffs import Route, find_route, payoff_of
from .reasons import Reason, reasons_for


@dataclass(frozen=True)
class Hint:
    """Master's plan for the turn from `state`, and the later turns that show what it is good for."""

    state: State
    plan: TurnPlan
    route: Route

    @property
    def actions(self) -> list[Action]:
        """What to play, up to the end of the turn, or to a bet, a draw or a reveal."""
        return self.plan.actions

    @property
    def place(self) -> int:
        """Where the merchant, or else the family member, is to go next; 0 if nowhere."""
        return next(iter(self.plan.destinations()), 0)

    def rest(self, done: int, state: State) -> Hint:
        """Returns the hint for `state`, which playing so many of its actions has led to."""
        plan = self.plan._replace(plays=self.plan.plays[done:])
        return Hint(past_figure_rolls(state), plan, self.route)

    def idea(self, lang: str) -> str:
        return say(lang, f"coach.idea.{idea_of(self.plan)}", fee=self.state.rules.fee)

    def move(self, lang: str, names: Sequence[str]) -> str:
        return instructions(self.plan.plays, lang, names)

    def reasons(self) -> list[Reason]:
        return reasons_for(self.plan, payoff_of(self.state, self.plan, self.route))

    def reason(self, lang: str) -> str:
        sentences = (say(lang, f"coach.{key}", **named(lang, facts)) for key, facts in self.reasons())
        return say(lang, "coach.gap").join(sentences)


def find_hint(state: State, actions: Sequence[Action] = ()) -> Generator[None, None, Hint]:
    """Works out the hint for the player to act, yielding between slices. Given `actions`, it explains those.

    Some action must be legal, which is not so when a card must be discarded and all lie face down.
    """
    if not actions:
        turns = yield from ranking(state, BUDGET // (1 if state.phase == "move" else AFTER_CHANCE))
        actions = turns[0].actions
    plan = yield from plan_turn(state, actions)
    return Hint(state, plan, (yield from find_route(plan)))
