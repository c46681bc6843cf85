"""A hint in three steps: the idea, the place, and the move with its reason."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from ...analysis.instructions import Play, instructions
from ...bots.judgement import BUDGET, ranking
from ...bots.ladder import AFTER_CHANCE
from ...engine import Action, State
from ...engine import components as box
from ...engine.actions.bets import Call, Gamble
from ...engine.actions.errands import Gather, Send
from ...engine.actions.markets import Sell
from ...engine.actions.mosques import TakeTile
from ...engine.actions.rubies import Buy, Deliver
from ...engine.actions.supplies import Extend
from ...locales import say, topic
from ..odds import chance_of
from .plans import Trial, next_turn, trying

TURNS_AHEAD = 3
_PAYOFFS = {Buy: "buy", Deliver: "deliver", TakeTile: "tile", Extend: "extend", Sell: "sell"}


@dataclass(frozen=True)
class Payoff:
    """What a turn leads up to, `turns` turns later, if the rivals change nothing."""

    play: Play
    turns: int
    needs_luck: bool


@dataclass(frozen=True)
class Hint:
    """The expert's turn from `state`, and what it leads up to."""

    state: State
    trial: Trial
    payoff: Payoff | None

    @property
    def actions(self) -> list[Action]:
        """Up to the end of the turn, or to a bet, a draw or a reveal."""
        return [action for _, action in self.trial.sure]

    def place(self, done: int = 0) -> int:
        """Where the merchant or the family member is to go once `done` actions are played; 0 if nowhere."""
        for state, action in self.trial.sure[done:]:
            after = state.apply(action)
            if isinstance(action, Send) or (state.phase == "move" and after.phase != "move"):
                return after.site
        return 0

    def idea(self, lang: str) -> str:
        if self._rubies_won():
            return say(lang, "coach.idea.ruby")
        actions = [action for state, action in self.trial.plays if not state.is_chance]
        main = next((action for action in actions if action.places), None)
        if main is None and self.state.phase == "move":
            return say(lang, "coach.idea.no_action")
        key = f"idea.{(main or actions[0]).word}"
        return say(lang, f"coach.{key if key in topic(lang, 'coach') else 'idea.other'}")

    def move(self, lang: str, names: Sequence[str], done: int = 0) -> str:
        return instructions(self.trial.sure[done:], lang, names)

    def reason(self, lang: str) -> str:
        sentences = [_fact(state, action, lang) for state, action in self.trial.sure]
        if self._rubies_won():
            count, goal = self.trial.end.players[self.state.current].rubies, self.state.rubies_to_end
            key = "rubies" if count < goal else "last_ruby"
            sentences.append(say(lang, f"coach.why.{key}", count=count, goal=goal))
        elif self.payoff:
            sentences += self._outlook(self.payoff, lang)
        return say(lang, "coach.gap").join(filter(None, sentences))

    def _rubies_won(self) -> int:
        """Without luck."""
        state, action = self.trial.sure[-1]
        seat = state.current
        return state.apply(action).players[seat].rubies - self.state.players[seat].rubies

    def _outlook(self, payoff: Payoff, lang: str) -> list[str]:
        (state, action), seat = payoff.play, self.state.current
        kind, was, now = _kind(action), state.players[seat], state.apply(action).players[seat]
        facts = {"count": payoff.turns, "lira": abs(now.lira - was.lira)}
        place = say(lang, f"names.place.{state.site}")
        tile = say(lang, f"names.tile.{action.color}") if isinstance(action, TakeTile) else ""
        had, has = self.state.players[seat].lira, self.trial.end.players[seat].lira
        if kind == "buy" and had < state.gem <= has and not payoff.needs_luck:
            kind = "pays"
        outlook = say(lang, f"coach.plan.{kind}", place=place, tile=tile, **facts)
        return [outlook, say(lang, "coach.plan.luck") if payoff.needs_luck else ""]


def hinting(state: State, actions: Sequence[Action] = ()) -> Generator[None, None, Hint]:
    """The hint for the player to act, in slices. Given `actions`, it explains those."""
    if not actions:
        turns = yield from ranking(state, BUDGET // (1 if state.phase == "move" else AFTER_CHANCE))
        actions = turns[0].actions
    trial = yield from trying(state, actions)
    return Hint(state, trial, (yield from _payoff(trial, state.current)))


def _payoff(trial: Trial, seat: int) -> Generator[None, None, Payoff | None]:
    past = list(trial.plays)
    for turns in range(1, TURNS_AHEAD + 1):
        if trial.end.is_last_round:
            break
        trial = yield from trying(next_turn(trial.end, seat))
        for state, action in trial.plays:
            past.append((state, action))
            if _kind(action):
                return Payoff((state, action), turns, _needs_luck(past))
    return None


def _kind(action: Action) -> str:
    return next((name for kind, name in _PAYOFFS.items() if isinstance(action, kind)), "")


def _needs_luck(plays: list[Play]) -> bool:
    """Whether the last play may rest on a stand-in: any bet, a card played after a draw, or a new demand."""
    for index, (_, action) in enumerate(plays):
        if action.word == "roll":
            return True
        if action.word == "draw" and any(
            later.needs_card or later.word == "discard" for _, later in plays[index:]
        ):
            return True
        if action.word == "reveal" and isinstance(plays[-1][1], Sell):
            return True
    return False


def _fact(state: State, action: Action, lang: str) -> str:
    """What an action gives that its instruction does not show."""
    me = state.players[state.current]
    match action:
        case Call():
            chance = f"{chance_of(action.number, 'red' in me.tiles):.0%}"
            return say(lang, "coach.why.call", number=action.number, chance=chance)
        case Gamble():
            chance = f"{chance_of(min(box.JEWELRY_FOR_ROLL), 'red' in me.tiles):.0%}"
            return say(lang, "coach.why.gamble", chance=chance)
        case Gather():
            return say(lang, "coach.why.gather", had=me.stack, count=me.stack + len(action.origins))
        case Extend():
            return say(lang, "coach.why.extend", capacity=me.capacity + 1, most=box.MAX_CAPACITY)
        case TakeTile():
            return say(lang, "coach.why.tile")
        case _:
            return ""
