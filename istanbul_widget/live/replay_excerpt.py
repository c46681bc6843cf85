"""What a replay holds of a game, and what it leaves out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..game import Game, excerpts, seats
from ..game.marks import NO_MARKS
from ..game.tree import Node, Tree
from ..locales import say
from ..view.viewpoint import Viewpoint
from .concealment import concealed_run, face_up_seats


class ReplayExcerpt(NamedTuple):
    """The steps from `first` to the viewpoint's own, of a line that has `steps` in all.

    `holds` and `left_out` are sentences. `is_whole` if it is the game as played, from start to end.
    """

    end: Viewpoint
    first: int
    steps: int
    holds: str
    left_out: str
    is_whole: bool
    leaves_the_played_line: bool


def replay_excerpt(
    game: Game,
    lang: str = "en",
    *,
    line: object = "current",
    start: object = 0,
    stop: object = None,
    hands: object = None,
) -> ReplayExcerpt:
    """Copies a stretch of a line, without the cards that are not to be seen."""
    with game.lock:
        tree, face_up = game.tree, face_up_seats(game, hands)
        nodes = excerpts.chosen_line(tree, line)
        first, last = excerpts.step_range(nodes, start, stop)
        kept, played = nodes[first : last + 1], _played_line(tree)
        missing = [*_missing(tree, kept, played, lang)]
        copies = concealed_run(nodes[: last + 1], face_up)
    for earlier in copies[:first]:
        earlier.comment, earlier.marks = "", NO_MARKS
    if len(face_up) < len(game.players):
        missing.append(say(lang, "figures.out.hands"))
    is_played = last < len(played) and played[last] is kept[-1]
    which = "played" if is_played else "variation"
    steps = len(played if is_played else nodes) - 1
    return ReplayExcerpt(
        end=Viewpoint(copies, last, seats.names(game.players, lang), lang, face_up),
        first=first,
        steps=len(nodes) - 1,
        holds=say(lang, f"figures.holds.{which}", first=first, last=last, steps=steps),
        left_out=say(lang, "figures.out", things=say(lang, "figures.out.gap").join(missing))
        if missing
        else "",
        is_whole=is_played and len(kept) == len(played),
        leaves_the_played_line=bool(played) and not any(node is played[-1] for node in nodes),
    )


def _played_line(tree: Tree) -> list[Node]:
    end = tree.played_end()
    return excerpts.line_to(end) if end else []


def _missing(tree: Tree, kept: Sequence[Node], played: Sequence[Node], lang: str) -> Iterator[str]:
    """Counts what the game has beyond the kept nodes."""
    shown = set(map(id, kept))
    untold = {id(step) for step in tree.root.descendants()} - shown
    of_played = len(untold & set(map(id, played)))
    others = [node for node in (tree.root, *tree.root.descendants()) if id(node) not in shown]
    counts = {
        "played": of_played,
        "variations": len(untold) - of_played,
        "comments": sum(bool(node.comment or node.marks) for node in others),
    }
    for key, count in counts.items():
        if count:
            yield say(lang, f"figures.out.{key}", count=count, steps=len(played) - 1)
