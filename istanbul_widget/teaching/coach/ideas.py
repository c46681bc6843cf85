"""The first step of a hint: the idea behind a plan, chosen by what the plan does on the engine."""

from collections import Counter

from ...analysis.instructions import adds_goods
from ...analysis.plans import TurnPlan
from ...engine import Action, State
from ...engine.actions.encounters import Discard, room_refusal
from ...engine.actions.supplies import TakeDiscard

_QUESTIONS = ("red_tile", "discard", "governor", "smuggler")  # phases that ask one thing, which is the idea
_PLAIN = {
    "extend": "extend",
    "collect": "collect",
    "card post": "collect",
    "take deck": "new_card",
    "gather": "gather",
    "send": "send",
    "call": "call",
    "sell": "sell",
    "card market": "free_sale",
    "tile": "tile",
    "extra": "extra",
    "catch": "catch",
    "governor": "governor",
}


def idea_of(plan: TurnPlan) -> str:
    """Returns the name of the idea, as the coach's topic has it after `idea.`."""
    state = plan.start
    me = state.players[state.current]
    if plan.rubies > me.rubies:
        return "ruby"
    if state.is_last_round:
        best_rival = max(each.rubies for seat, each in enumerate(state.players) if seat != state.current)
        return "last_turn.level" if me.rubies == best_rival else "last_turn"
    if state.phase in _QUESTIONS:
        return f"due.{state.phase}"
    for index, (before, action) in enumerate(plan.plays):
        if idea := _PLAIN.get(action.word) or _conditional_idea(plan, index, before, action):
            return idea
    if any(place != me.merchant for place in plan.destinations()):
        return "better_spot"
    if any(action.needs_card for action in plan.actions):
        return "play_card"
    if any(action.word == "recall" for action in plan.actions):
        return "recall"
    return "end"


def _conditional_idea(plan: TurnPlan, index: int, state: State, action: Action) -> str:
    """Returns the idea of an action that is not always a gain, or nothing if it is none here."""
    me = state.players[state.current]
    match action.word:
        case "fill" | "good" if adds_goods(state, action):
            return action.word
        case "gamble" if not room_refusal(me, "jewelry"):
            return "gamble"
        case "gamble" if me.goods.total < len(me.goods) * me.capacity:
            return "good"
        case "smuggler" if _is_a_trade(plan, index):
            return "smuggler"
        case "take discard":
            return _discards_idea(plan, state)
        case _:
            return ""


def _is_a_trade(plan: TurnPlan, index: int) -> bool:
    """Whether the smuggler is paid with something other than the good that he gave."""
    (before, _), (paying, payment) = plan.plays[index : index + 2]
    return paying.apply(payment).players != before.players


def _discards_idea(plan: TurnPlan, taking: State) -> str:
    """Tells apart a card that is played and taken back, and one that lies in the discards already."""
    if len(taking.discard) > len(plan.start.discard):
        return "take_back"
    kept = Counter(state.discard[-1] for state, action in plan.plays if isinstance(action, TakeDiscard))
    kept -= Counter(action.card for action in plan.actions if isinstance(action, Discard))
    return "top_discard" if taking.discard[-1] in kept else "discards" if kept else ""
