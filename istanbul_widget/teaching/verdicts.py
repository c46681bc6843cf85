"""What is said of a try that is over. It is computed from the try, or is said only if its condition holds."""

from ..engine import State
from ..engine.actions import KINDS
from ..engine.actions.base import every
from ..engine.actions.chance import Roll
from ..engine.actions.turn import Leave, Pay
from ..engine.components import FOUNTAIN, TILES
from ..engine.phases import ACTING
from ..engine.refusals import NotEnoughLira, NotHere, Refusal
from ..engine.words import explain
from ..game import Step
from ..locales import say
from . import goals
from .attempt import Attempt
from .expectation import Expectation
from .figures import amount_in_words
from .goal_words import deed, place_name, sentences, shortfall
from .lesson import Goal, Wrong, in_language

_ARRIVALS = ("move", "card far", "card stay", "send")


def praise(attempt: Attempt, lang: str) -> str:
    """The closing words of a solved try: the first `praise` whose condition holds, or else `done`."""
    fitting = (each.say for each in attempt.script.praise if _holds(each.when, attempt))
    closing = in_language(next(fitting, attempt.script.lesson.done), lang)
    expectation = attempt.script.expectation
    return sentences(lang, _well_chosen(attempt, expectation, lang), closing) if expectation else closing


def why_lost(attempt: Attempt, lang: str) -> str:
    """The choice that lost a failed try, and then the lesson's own reason if one fits, or a computed one."""
    script, choice = attempt.script, attempt.losing_choice
    fitting = (each.say for each in script.wrong if _fits(each, attempt, choice))
    if script.expectation:
        judged = _poorly_chosen(attempt, script.expectation, lang)
        return sentences(lang, _chosen(choice, lang), judged, in_language(next(fitting, ""), lang))
    if attempt.is_unlucky:
        luck = _bet_after(attempt, choice, lang), say(lang, "questions.unlucky")
        return sentences(lang, _chosen(choice, lang), *luck)
    obstacle = _obstacle(attempt, choice, lang)
    why = in_language(next(fitting, ""), lang) or sentences(
        lang,
        "" if obstacle else _consequence(attempt, choice, lang),
        shortfall(script, attempt.position, lang),
    )
    return sentences(lang, _chosen(choice, lang), obstacle, why)


def _well_chosen(attempt: Attempt, expectation: Expectation, lang: str) -> str:
    """The best mean, and what luck made of it this time."""
    mean, got = expectation.prospect(expectation.start).mean, expectation.amount(attempt.position.state)
    facts = {key: amount_in_words(lang, expectation.measure, n) for key, n in (("mean", mean), ("got", got))}
    luck = "unlucky" if got < mean else "lucky" if got > mean else "even"
    return say(lang, f"questions.best.passed.{luck}", **facts)


def _poorly_chosen(attempt: Attempt, expectation: Expectation, lang: str) -> str:
    """The mean of the choice that lost the try. The best one is left for the learner to find."""
    choice, measure = attempt.losing_choice, expectation.measure
    mean, got = expectation.prospect(choice.state).mean, expectation.amount(attempt.state)
    is_lucky = expectation.is_done(attempt.state) and got > mean
    facts = {key: amount_in_words(lang, measure, n) for key, n in (("mean", mean), ("got", got))}
    return say(lang, "questions.best.failed.lucky" if is_lucky else "questions.best.failed", **facts)


def _holds(condition: Goal, attempt: Attempt) -> bool:
    played = goals.played(condition, (step.action for step in attempt.choices))
    return all(each.holds for each in goals.conditions(condition, attempt.state, attempt.script.seat, played))


def _fits(wrong: Wrong, attempt: Attempt, choice: Step) -> bool:
    if wrong.after and not any(goals.matches(wrong.after, step.action) for step in attempt.choices):
        return False
    if wrong.by and not (
        goals.matches(wrong.by, choice.action) and attempt.is_lost_at(choice.parent) is False
    ):
        return False
    return _holds(wrong.when, attempt)


def _chosen(choice: Step, lang: str) -> str:
    """What the learner did."""
    before, word = choice.before, choice.action.word
    if word in ("move", "send"):
        return say(lang, f"lessons.did.{word}", place=place_name(lang, choice.state.site))
    if word in ("end", "skip"):
        key = f"end.{before.phase}" if word == "end" else word
        return say(lang, f"lessons.did.{key}", place=place_name(lang, before.site))
    if word in ("sell", "card market"):
        was, now = before.players[choice.seat], choice.state.players[choice.seat]
        return say(
            lang, "lessons.did.sell", count=was.goods.total - now.goods.total, lira=now.lira - was.lira
        )
    return say(lang, "lessons.did.other", deed=deed(choice.action, lang))


def _consequence(attempt: Attempt, choice: Step, lang: str) -> str:
    """That the choice left no way to the goal, or only a lucky one. The dice are named only in that case."""
    script, position = attempt.script, attempt.position_at(choice)
    if position.turns >= script.turns or position.state.is_over:
        return say(lang, "lessons.then.last_turn")
    match attempt.judge.is_beyond_luck(position):
        case True:
            return say(lang, "lessons.then.no_way", count=script.turns)
        case False:
            return sentences(lang, say(lang, "lessons.then.luck"), _bet_after(attempt, choice, lang))
        case _:
            return say(lang, "lessons.then.no_sure_way", count=script.turns)


def _bet_after(attempt: Attempt, choice: Step, lang: str) -> str:
    for step in attempt.history[choice.number :][:1]:
        if isinstance(step.action, Roll) and step.before.phase.endswith("_bet"):
            low, high = step.action.dice
            return say(lang, "lessons.then.rolled", low=low, high=high, total=low + high)
    return ""


def _obstacle(attempt: Attempt, choice: Step, lang: str) -> str:
    """Why nothing can be done where the learner has arrived, if so, and if the goal needs something done."""
    lacking = {each.kind for each in attempt.script.conditions(attempt.position_at(choice)) if not each.holds}
    state = choice.state
    if choice.action.word not in _ARRIVALS or lacking <= {"at"} or state.site == FOUNTAIN or _may_act(state):
        return ""
    reasons = dict.fromkeys(_reason(state, each, lang) for each in _refusals(state))
    return say(lang, "lessons.then.stuck", reason=say(lang, "lessons.then.and").join(reasons))


def _reason(arrival: State, refusal: Refusal, lang: str) -> str:
    """A refusal as a clause, which says so if it counts the purse after a toll that is not paid yet."""
    clause = explain(refusal, lang, say(lang, "names.you"))
    is_later = isinstance(refusal, NotEnoughLira) and refusal.have != arrival.players[arrival.current].lira
    return say(lang, "lessons.then.after_toll", clause=clause) if is_later else clause


def _may_act(state: State) -> bool:
    """Whether the place's action can be taken, if need be with the help of cards and tiles."""
    seen, waiting = {state}, [state]
    while waiting:
        state = waiting.pop()
        for action in state.legal_actions():
            if action.places:
                return True
            after = state.apply(action)
            if action.word not in ("end", "skip") and after not in seen:
                seen.add(after)
                waiting.append(after)
    return False


def _refusals(state: State) -> list[Refusal]:
    """What stands between the learner and the action of the place: at a mosque, for each of its tiles."""
    while state.phase not in ACTING:
        step = (
            Leave()
            if state.phase == "assistant"
            else Pay()
            if state.phase == "toll"
            else state.legal_actions()[0]
        )
        if refusal := state.refusal(step):
            return [refusal]
        state = state.apply(step)
    kinds = (kind for kind in KINDS.values() if state.site in kind.places and not kind.needs_card)
    refusals = (state.refusal(action) for kind in kinds for action in every(kind))
    here = [each for each in refusals if each and not isinstance(each, NotHere)]
    return here if any(tile.mosque == state.site for tile in TILES.values()) else here[:1]
