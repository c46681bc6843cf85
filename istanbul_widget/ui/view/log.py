"""The log: each turn told in a sentence."""

from collections.abc import Iterator

from msgspec import structs

from ...engine.actions.turn import toll_at
from ...engine.components import LOST_BET_LIRA
from ...engine.words import named, surplus_in_words
from ...game.tree import Node, Step
from .shapes import Shape
from .sight import Sight

# Steps that the sentence passes over, or tells through the step that follows.
_UNTOLD = {"leave", "gamble", "take deck", "reveal", "end"}


class Line(Shape):
    """A turn, from the step after `start` to `step`."""

    start: int
    step: int
    round: int
    seat: int
    text: str
    rubies: int = 0
    comments: tuple[str, ...] = ()


def lines(sight: Sight, end: Node, count: int) -> list[Line]:
    """The last turns up to a node, oldest first."""
    found: list[Line] = []
    while isinstance(end, Step) and len(found) < count:
        steps = turn_until(end)
        found.append(_line(sight, steps))
        end = steps[0].parent
    return found[::-1]


def turn_until(last: Step) -> list[Step]:
    steps = [last]
    while isinstance(step := steps[-1].parent, Step) and (step.seat, step.round) == (last.seat, last.round):
        steps.append(step)
    return steps[::-1]


def _line(sight: Sight, steps: list[Step]) -> Line:
    first, last = steps[0], steps[-1]
    clauses = [clause for step in steps for clause in _clauses(sight, step)] or [sight.say("log.idle")]
    most = sight.say("log.comma").join(clauses[:-1])
    told = sight.say("log.and", most=most, last=clauses[-1]) if most else clauses[0]
    text = sight.say("log.sentence", name=sight.names[first.seat], clauses=told)
    rubies = last.state.players[first.seat].rubies - first.before.players[first.seat].rubies
    comments = tuple(_shortened(step.comment) for step in steps if step.comment)
    return Line(first.number - 1, last.number, first.round, first.seat, text, rubies, comments)


def _shortened(comment: str, most: int = 140) -> str:
    return comment if len(comment) <= most else comment[:most] + "\N{HORIZONTAL ELLIPSIS}"


def _clauses(sight: Sight, step: Step) -> Iterator[str]:
    word, phase = step.action.word, step.before.phase
    if word == "end" and phase != "encounters":
        yield sight.say(f"log.end.{phase}")
    if word in _UNTOLD:
        return
    facts = _facts(sight, step)
    yield sight.say(f"log.{_key(sight, step)}", **facts)
    settles_bet = word in ("keep", "four") or (phase.endswith("roll_bet") and step.state.phase != "red_tile")
    if settles_bet:
        yield sight.say("log.winnings" if facts["gain"] else "log.no_winnings", **facts)


def _key(sight: Sight, step: Step) -> str:
    action, phase = step.action, step.before.phase
    match action.word:
        case "roll" | "pay":
            return f"{action.word}.{phase}"
        case "draw":
            return "draw" if step.seat in sight.hands else "draw.hidden"
        case "catch" | "card family":
            return f"{action.word}.{structs.asdict(action)['reward']}"
        case "fill" | "good" if step.before.players[step.seat].goods == step.state.players[step.seat].goods:
            return "no_room"
        case _:
            return action.word


def _facts(sight: Sight, step: Step) -> dict[str, object]:
    was, now = step.before.players[step.seat], step.state.players[step.seat]
    if step.state.is_over:  # a lost bet can end the game, whose leftover cards are no part of the winnings
        now = structs.replace(was, lira=was.lira + LOST_BET_LIRA)
    facts = structs.asdict(step.action)
    dice = facts.get("dice", ())
    if step.action.word == "take discard":
        facts["card"] = step.before.discard[-1]
    if "origins" in facts:
        facts["count"] = len(facts["origins"])
    if "seat" in facts:
        facts["rival"] = sight.names[facts["seat"]]
    facts["place"] = facts.get("place") or sum(dice) or step.before.site
    return named(sight.lang, facts) | {
        "total": sum(dice),
        "gain": surplus_in_words(sight.lang, now, was),
        "cost": surplus_in_words(sight.lang, was, now),
        "toll": toll_at(step.before, was.merchant),
    }
