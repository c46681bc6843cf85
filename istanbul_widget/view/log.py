"""The log: each turn told in a sentence."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import structs

from ..drawing.letters import shortened
from ..engine import Action, Player
from ..engine.actions.bets import jewelry_won, lira_won, total_with_four
from ..engine.actions.chance import Draw, Roll, Show, as_it_turns_out
from ..engine.actions.turn import toll_at
from ..engine.components import UNKNOWN
from ..engine.words import named, surplus_in_words
from ..game.tree import Node, Step
from .parts import ViewPart
from .viewpoint import Viewpoint

# Steps that the sentence passes over, or tells through the step that follows.
_UNTOLD = {"leave", "gamble", "take deck", "reveal", "end", "show"}
_MOST_LETTERS = 140  # of a comment
# What was last told of the turn up to a step, and in which language and names. Every view tells it again.
_SENTENCES: WeakKeyDictionary[Step, tuple[tuple[str, tuple[str, ...]], str]] = WeakKeyDictionary()


class LogEntry(ViewPart):
    """A turn, from the step after `start` to `step`."""

    start: int
    step: int
    round: int
    seat: int
    text: str
    rubies: int = 0
    comments: tuple[str, ...] = ()


def log_entries(viewpoint: Viewpoint, end: Node, count: int) -> list[LogEntry]:
    """Tells the last turns up to a node, oldest first."""
    found: list[LogEntry] = []
    while isinstance(end, Step) and len(found) < count:
        steps = turn_until(end)
        found.append(_entry(viewpoint, steps))
        end = steps[0].parent
    return found[::-1]


def turn_until(last: Step) -> list[Step]:
    steps = [last]
    while isinstance(step := steps[-1].parent, Step) and (step.seat, step.round) == (last.seat, last.round):
        steps.append(step)
    return steps[::-1]


def _entry(viewpoint: Viewpoint, steps: list[Step]) -> LogEntry:
    first, last, reader = steps[0], steps[-1], (viewpoint.lang, viewpoint.names)
    told_to, text = _SENTENCES.get(last, (None, ""))
    if told_to != reader:
        _SENTENCES[last] = reader, (text := _sentences(viewpoint, steps))
    rubies = last.state.players[first.seat].rubies - first.before.players[first.seat].rubies
    comments = tuple(shortened(step.comment, _MOST_LETTERS) for step in steps if step.comment)
    return LogEntry(first.number - 1, last.number, first.round, first.seat, text, rubies, comments)


def _sentences(viewpoint: Viewpoint, steps: list[Step]) -> str:
    clauses = list(_without_repeats(viewpoint, steps)) or [viewpoint.say("log.idle")]
    most = viewpoint.say("log.comma").join(clauses[:-1])
    told = viewpoint.say("log.and", most=most, last=clauses[-1]) if most else clauses[0]
    text = viewpoint.say("log.sentence", name=viewpoint.names[steps[0].seat], clauses=told)
    return viewpoint.say("log.gap").join([text, *_about_the_end(viewpoint, steps)])


def _without_repeats(viewpoint: Viewpoint, steps: list[Step]) -> Iterator[str]:
    """Yields the clauses of a turn, and one that comes several times in a row only once, with its count."""
    told = ((clause, is_hidden_draw(step.action)) for step in steps for clause in _clauses(viewpoint, step))
    for (clause, is_draw), repeats in groupby(told):
        count = len(list(repeats))
        key = "log.draw.hidden" if is_draw else "log.twice" if count == 2 else "log.times"
        yield viewpoint.say(key, clause=clause, count=count) if count > 1 else clause


def _about_the_end(viewpoint: Viewpoint, steps: list[Step]) -> Iterator[str]:
    """Tells that a turn made its round the last, and whose cards were shown and cashed at the end."""
    first, last = steps[0], steps[-1]
    if last.state.is_last_round and not first.before.is_last_round:
        yield viewpoint.say(
            "log.last_round", name=viewpoint.names[first.seat], count=last.state.rubies_to_end
        )
    for step in steps:
        if isinstance(shown := step.action, Show):
            card = viewpoint.say(f"names.card.{shown.card}")
            yield viewpoint.say("log.show", name=viewpoint.names[shown.seat], card=card)
    yield from cashings(viewpoint, last)


def cashings(viewpoint: Viewpoint, last: Step) -> Iterator[str]:
    """Tells, if a step ends the game, whose leftover cards were cashed, and for what."""
    for seat, now in enumerate(last.state.players if last.state.is_over else ()):
        was = _before_cashing(last, seat)
        if count := len(was.cards) - len(now.cards):
            gain = surplus_in_words(viewpoint.lang, now, was)
            yield viewpoint.say("log.cashed", name=viewpoint.names[seat], count=count, gain=gain)
        if last.state.real_table and (count := now.cards.count(UNKNOWN)):
            yield viewpoint.say("log.uncashed", name=viewpoint.names[seat], count=count)


def _before_cashing(step: Step, seat: int) -> Player:
    """Returns a player after a step, but before the cashing. A lost bet is paid and ends the game at once."""
    if not step.state.is_over:
        return step.state.players[seat]
    was, total = as_it_turns_out(step.before, step.action).players[seat], _settled_total(step)
    return (
        structs.replace(was, lira=was.lira + lira_won(step.before.call, total))
        if total and seat == step.seat
        else was
    )


def _settled_total(step: Step) -> int:
    """Returns the total on which a step pays a bet, or 0 if it pays none."""
    action, before = step.action, step.before
    if isinstance(action, Roll):
        return sum(action.dice) if before.phase.endswith("roll_bet") and step.state.phase != "red_tile" else 0
    if action.word == "four":
        return total_with_four(before.dice)
    return sum(before.dice) if action.word == "keep" else 0


def is_hidden_draw(action: Action) -> bool:
    return action == Draw(UNKNOWN)


def _clauses(viewpoint: Viewpoint, step: Step) -> Iterator[str]:
    word, phase = step.action.word, step.before.phase
    if word == "end" and phase != "encounters":
        yield viewpoint.say(f"log.end.{phase}")
    if word in _UNTOLD:
        return
    facts = _facts(viewpoint, step)
    yield viewpoint.say(f"log.{_key(step)}", **facts)
    if total := _settled_total(step):
        yield viewpoint.say(f"log.{_outcome(step, total, is_paid=bool(facts['gain']))}", **facts)
    if (
        word in ("extend", "tile")
        and step.state.players[step.seat].rubies > step.before.players[step.seat].rubies
    ):
        yield viewpoint.say("log.ruby")


def _outcome(step: Step, total: int, *, is_paid: bool) -> str:
    if total < step.before.call:
        return "lost" if step.state.phase == "encounters" else "lost.ends"
    return "winnings" if is_paid else "no_room.jewelry" if jewelry_won(total) else "no_winnings"


def _key(step: Step) -> str:
    action, phase = step.action, step.before.phase
    match action.word:
        case "roll" if _stays(step):
            return f"roll.{phase}.stays"
        case "roll" | "pay":
            return f"{action.word}.{phase}"
        case "draw":
            return "draw.hidden" if is_hidden_draw(action) else "draw"
        case "catch" | "card family":
            return f"{action.word}.{structs.asdict(action)['reward']}"
        case "fill" | "good" if step.before.players[step.seat].goods == step.state.players[step.seat].goods:
            return "no_room"
        case _:
            return action.word


def _stays(step: Step) -> bool:
    """Whether a roll that moves a figure left it where it stood."""
    if not isinstance(step.action, Roll) or step.before.phase.endswith("roll_bet"):
        return False
    return sum(step.action.dice) == step.before.site


def _facts(viewpoint: Viewpoint, step: Step) -> dict[str, object]:
    was, now = step.before.players[step.seat], _before_cashing(step, step.seat)
    facts: dict[str, Any] = {"count": 1} if is_hidden_draw(step.action) else structs.asdict(step.action)
    dice = facts.get("dice", ())
    if step.action.word == "take discard":
        facts["card"] = step.before.discard[-1]
    if "origins" in facts:
        facts["count"] = len(facts["origins"])
    if "seat" in facts:
        facts["name"] = viewpoint.names[facts["seat"]]
    facts["place"] = facts.get("place") or sum(dice) or step.before.site
    return named(viewpoint.lang, facts) | {
        "total": sum(dice),
        "gain": surplus_in_words(viewpoint.lang, now, was),
        "cost": surplus_in_words(viewpoint.lang, was, now),
        "toll": toll_at(step.before, was.merchant),
    }
