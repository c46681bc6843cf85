"""A game's steps as pictures and films: each with the names, the turn's move, its marks and its words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import pairwise
from numbers import Real
from typing import TYPE_CHECKING

from ..drawing.caption import Caption
from ..drawing.picture import Picture
from ..drawing.sheet import Move, Notes, Sheet, sheet
from ..engine import checks
from ..game import Game, excerpts, seats
from ..game.game import MAX_COMMENT
from ..game.marks import Marks, joined, read_marks
from ..game.tree import Node, Step, turn_of
from ..locales import check_language, say
from ..view.log import log_entries, turn_until
from ..view.viewpoint import Viewpoint
from .concealment import concealed_run, face_up_seats

if TYPE_CHECKING:
    from ..drawing.film import Film

MAX_FRAMES = 600  # each takes half a megabyte while the GIF is written
_SECONDS = (0.02, 60)


def game_picture(
    game: Game,
    *,
    step: int | None,
    round_: int | None,
    line: object,
    hands: object,
    caption: str | None,
    move: bool,
    lang: str,
    highlight: Iterable[int | str],
    arrows: Iterable[tuple[int | str, int | str]],
) -> Picture:
    """Draws one step; `Game.picture` explains the arguments."""
    with game.lock:
        nodes = excerpts.chosen_line(game.tree, line)
        node = nodes[excerpts.step_or_round(nodes, step, round_)]
        seen = _turn_as_seen(node, _names(game, lang), lang, face_up_seats(game, hands))
    notes = _notes(seen, joined(seen.node.marks, read_marks(highlight, arrows)))
    if caption is not None:
        words = seats.check_text("caption", caption, MAX_COMMENT).strip()
        notes = notes._replace(caption=Caption(words, None, _when(seen)) if words else None)
    if not checks.flag("move", move):
        notes = notes._replace(move=None)
    return Picture(_sheet(seen, notes).svg())


def step_picture(step: Step) -> Picture:
    """Draws a step of a history, which knows its players but not its game."""
    root = excerpts.line_to(step)[0]
    players = root.seats or (seats.Seat(),) * len(step.state.players)
    face_up = frozenset(range(len(players)) if step.state.is_over or excerpts.reaches_the_end(root) else ())
    seen = _turn_as_seen(step, seats.names(players, "en"), "en", face_up)
    return Picture(_sheet(seen, _notes(seen, step.marks)).svg())


def game_film(
    game: Game, *, start: object, stop: object, line: object, hands: object, seconds: object, lang: str
) -> Film:
    """Draws the first step, the end of each turn and the last step; `Game.animate` explains the arguments."""
    from ..drawing.film import Film

    names, (shortest, longest) = _names(game, lang), _SECONDS
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, Real)
        or not shortest <= float(seconds) <= longest
    ):
        raise ValueError(
            f"seconds: expected a number from {shortest} to {longest}, not {checks.brief(seconds)}"
        )
    with game.lock:
        nodes, face_up = excerpts.chosen_line(game.tree, line), face_up_seats(game, hands)
        first, last = excerpts.step_range(nodes, start, stop)
        ends = (step for step in range(first + 1, last) if turn_of(nodes[step]) != turn_of(nodes[step - 1]))
        steps = sorted({first, *ends, last})
        if len(steps) > MAX_FRAMES:
            raise ValueError(
                f"stop: that makes {len(steps):,} frames, but a film has at most {MAX_FRAMES}; "
                f"stop={steps[MAX_FRAMES - 1]} would fit"
            )
        turns = [_turn_as_seen(nodes[step], names, lang, face_up) for step in steps]
        marks = [
            reduce(joined, (node.marks for node in nodes[shown + 1 : step + 1]))
            for shown, step in pairwise([first - 1, *steps])
        ]
    title = say(lang, "study.replay.title", names=say(lang, "names.comma").join(names))
    sheets = [_sheet(seen, _notes(seen, own)) for seen, own in zip(turns, marks, strict=True)]
    return Film(sheets, float(seconds), title)


def _names(game: Game, lang: str) -> tuple[str, ...]:
    return seats.names(game.players, check_language(lang))


def _turn_as_seen(node: Node, names: tuple[str, ...], lang: str, face_up: frozenset[int]) -> Viewpoint:
    """Returns a viewpoint whose line is only the turn that leads to a node."""
    steps = turn_until(node) if isinstance(node, Step) else []
    line = concealed_run([steps[0].parent, *steps] if steps else [node], face_up)
    return Viewpoint(line, len(line) - 1, names, lang, face_up)


def _sheet(seen: Viewpoint, notes: Notes) -> Sheet:
    return sheet(seen.state, seen.names, seen.lang, seen.face_up, notes)


def _notes(seen: Viewpoint, marks: Marks) -> Notes:
    steps = [node for node in seen.line if isinstance(node, Step)]
    if not steps:
        return Notes(*marks, caption=Caption(seen.say("study.replay.start"), None, _when(seen)))
    told = log_entries(seen, seen.node, 1)[0]
    return Notes(*marks, _move(steps), Caption(told.text, told.seat, _when(seen)))


def _when(seen: Viewpoint) -> tuple[str, str]:
    """Returns the round of the turn that is told, and the step shown."""
    round_, step = seen.line[0].state.round, seen.node.number
    return seen.say("figures.round", round=round_), seen.say("figures.step", step=step)


def _move(steps: Sequence[Step]) -> Move:
    seat = steps[0].seat
    changes = [(step, step.before.players[seat], step.state.players[seat]) for step in steps]
    walks = [(was.merchant, now.merchant) for _, was, now in changes if was.merchant != now.merchant]
    errands = [(was.family, now.family) for _, was, now in changes if was.family != now.family]
    has_arrived = any(step.state.phase != "move" for step in steps)
    return Move(seat, steps[-1].state.players[seat].merchant if walks or has_arrived else 0, walks, errands)
