"""The log: each turn told in a sentence."""

from collections.abc import Iterator

from msgspec import structs

from ..engine import Action
from ..engine.actions.chance import Draw
from ..engine.actions.turn import toll_at
from ..engine.components import LOST_BET_LIRA, UNKNOWN
from ..engine.words import named, surplus_in_words
from ..game.tree import Node, Step
from .parts import ViewPart
from .viewpoint import Viewpoint

# Steps that the sentence passes over, or tells through the step that follows.
_UNTOLD = {"leave", "gamble", "take deck", "reveal", "end"}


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
    first, last = steps[0], steps[-1]
    clauses = [clause for step in steps for clause in _clauses(viewpoint, step)] or [
        viewpoint.say("log.idle")
    ]
    most = viewpoint.say("log.comma").join(clauses[:-1])
    told = viewpoint.say("log.and", most=most, last=clauses[-1]) if most else clauses[0]
    text = viewpoint.say("log.sentence", name=viewpoint.names[first.seat], clauses=told)
    rubies = last.state.players[first.seat].rubies - first.before.players[first.seat].rubies
    comments = tuple(_shortened(step.comment) for step in steps if step.comment)
    return LogEntry(first.number - 1, last.number, first.round, first.seat, text, rubies, comments)


def is_hidden_draw(action: Action) -> bool:
    return action == Draw(UNKNOWN)


def _shortened(comment: str, most: int = 140) -> str:
    return comment if len(comment) <= most else comment[:most] + "\N{HORIZONTAL ELLIPSIS}"


def _clauses(viewpoint: Viewpoint, step: Step) -> Iterator[str]:
    word, phase = step.action.word, step.before.phase
    if word == "end" and phase != "encounters":
        yield viewpoint.say(f"log.end.{phase}")
    if word in _UNTOLD:
        return
    facts = _facts(viewpoint, step)
    yield viewpoint.say(f"log.{_key(step)}", **facts)
    settles_bet = word in ("keep", "four") or (phase.endswith("roll_bet") and step.state.phase != "red_tile")
    if settles_bet:
        yield viewpoint.say("log.winnings" if facts["gain"] else "log.no_winnings", **facts)


def _key(step: Step) -> str:
    action, phase = step.action, step.before.phase
    match action.word:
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


def _facts(viewpoint: Viewpoint, step: Step) -> dict[str, object]:
    was, now = step.before.players[step.seat], step.state.players[step.seat]
    if step.state.is_over:  # a lost bet can end the game, whose leftover cards are no part of the winnings
        now = structs.replace(was, lira=was.lira + LOST_BET_LIRA)
    facts = {} if is_hidden_draw(step.action) else structs.asdict(step.action)
    dice = facts.get("dice", ())
    if step.action.word == "take discard":
        facts["card"] = step.before.discard[-1]
    if "origins" in facts:
        facts["count"] = len(facts["origins"])
    if "seat" in facts:
        facts["rival"] = viewpoint.names[facts["seat"]]
    facts["place"] = facts.get("place") or sum(dice) or step.before.site
    return named(viewpoint.lang, facts) | {
        "total": sum(dice),
        "gain": surplus_in_words(viewpoint.lang, now, was),
        "cost": surplus_in_words(viewpoint.lang, was, now),
        "toll": toll_at(step.before, was.merchant),
    }
