"""The comment on step 0, which belongs to no turn, as the first entry of the log."""

from ..game.tree import Node
from .log import LogEntry, log_entries
from .viewpoint import Viewpoint


def opening_entries(viewpoint: Viewpoint) -> list[LogEntry]:
    """Returns the entry for the comment on step 0, if there is one."""
    root = viewpoint.line[0]
    if not root.comment:
        return []
    text = viewpoint.say("study.replay.start")
    return [LogEntry(-1, 0, root.state.round, root.state.current, text, 0, (root.comment,))]


def entries_with_opening(viewpoint: Viewpoint, end: Node, count: int) -> list[LogEntry]:
    """Tells the last turns up to a node, after the comment on step 0 if they reach back so far."""
    turns = log_entries(viewpoint, end, count)
    return turns if turns and turns[0].start else opening_entries(viewpoint) + turns
