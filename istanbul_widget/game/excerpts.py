"""The part of a game that is shown or exported: a line, steps of it, and the hands that may be seen."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..engine import checks
from .tree import Node, Step, Tree
from .variations import Variation, first_nodes

LineChoice = str | int | Variation
LINE_NAMES = ("current", "played", "main")


class NoSuchStep(ValueError, IndexError):
    """A step's number, or a round, lies outside the line."""


@dataclass(frozen=True, repr=False)
class Export:
    """A replay that has been written: its `path`, a sentence on what it `holds`, and what is `left_out`."""

    path: Path
    holds: str
    left_out: str

    def __repr__(self) -> str:
        return f"{self.path}: {self.holds} {self.left_out}".rstrip()


def line_to(end: Node) -> list[Node]:
    """Returns the nodes from the start of the game to this one."""
    line = [end]
    while isinstance(node := line[-1], Step):
        line.append(node.parent)
    return line[::-1]


def chosen_line(tree: Tree, line: object) -> list[Node]:
    """Returns the nodes of a line that is given by its name, as a variation, or by its number among them."""
    if isinstance(line, Variation):
        nodes = line_to(line.last_node())
        if nodes[0] is not tree.root:
            raise ValueError("line: that variation belongs to another game")
        return nodes
    if not isinstance(line, str):
        firsts = first_nodes(tree.root)
        return line_to(firsts[checks.number("line", line, 0, len(firsts) - 1)].main_end())
    name = checks.name("line", line, LINE_NAMES)
    end = tree.tip if name == "current" else tree.root.main_end() if name == "main" else tree.played_end()
    if end is None:
        raise ValueError("line: the line that was played has been deleted")
    return line_to(end)


def step_number(line: Sequence[Node], step: object, field: str = "step") -> int:
    """Checks a step of a line. A negative one counts from the end."""
    try:
        return checks.number(field, step, -len(line), len(line) - 1) % len(line)
    except ValueError:
        raise NoSuchStep(f"{field}: {checks.brief(step)} is not a step from 0 to {len(line) - 1}") from None


def step_or_round(line: Sequence[Node], step: object, round_: object) -> int:
    """Returns the step that is given, or the one at which a round begins, or else the last."""
    if round_ is None:
        return step_number(line, -1 if step is None else step)
    if step is not None:
        raise ValueError("round: give a step or a round, not both")
    first, last = line[0].state.round, line[-1].state.round
    try:
        wanted = checks.number("round", round_, first, last)
    except ValueError:
        raise NoSuchStep(f"round: {checks.brief(round_)} is not a round from {first} to {last}") from None
    return bisect_left(line, wanted, key=lambda node: node.state.round)


def step_range(line: Sequence[Node], start: object, stop: object) -> tuple[int, int]:
    """Checks a first and a last step. `None` stands for that end of the line."""
    first = step_number(line, 0 if start is None else start, "start")
    last = step_number(line, -1 if stop is None else stop, "stop")
    if first > last:
        raise ValueError(f"start: step {first} comes after the stop, which is step {last}")
    return first, last


def reaches_the_end(root: Node) -> bool:
    """Whether any line of a game is finished. Its hands have then been shown, whatever is tried later."""
    return root.state.is_over or any(step.state.is_over for step in root.descendants())
