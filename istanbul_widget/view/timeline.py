"""The marks on the timeline. Rounds and rubies only rise along a line, so each is found by bisection."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from ..game.tree import Node, turn_of
from .parts import ViewPart

_MOST_ROUND_MARKS = 30


class TimelineView(ViewPart):
    """`rounds` pairs a step with the round that begins there, and `rubies` with the seat that gained one."""

    rounds: list[tuple[int, int]]
    rubies: list[tuple[int, int]]
    previous_turn: int
    next_turn: int
    first: int


def timeline(line: Sequence[Node], step: int, first: int = 0) -> TimelineView:
    """Marks a line from step `first` on, which is 0 except in a replay of some steps."""
    rounds, rubies = ([mark for mark in marks if mark[0] > first] for marks in (_rounds(line), _rubies(line)))
    return TimelineView(rounds, sorted(rubies), *neighbouring_turns(line, step), first)


def neighbouring_turns(line: Sequence[Node], step: int) -> tuple[int, int]:
    """The nearest steps before and after at which a turn begins, or else the ends of the line."""
    before = bisect_left(line, turn_of(line[max(0, step - 1)]), key=turn_of)
    after = bisect_right(line, turn_of(line[step]), key=turn_of)
    return before, min(after, len(line) - 1)


def _rounds(line: Sequence[Node]) -> list[tuple[int, int]]:
    first, last = line[0].state.round, line[-1].state.round
    stride = 1
    while last - first > stride * _MOST_ROUND_MARKS:
        stride *= 5
    marked = range(first + stride - first % stride, last + 1, stride)
    return [(bisect_left(line, number, key=lambda node: node.state.round), number) for number in marked]


def _rubies(line: Sequence[Node]) -> Iterator[tuple[int, int]]:
    for seat, (was, now) in enumerate(zip(line[0].state.players, line[-1].state.players, strict=True)):
        for count in range(was.rubies, now.rubies):
            yield _first_with_more(line, seat, count), seat


def _first_with_more(line: Sequence[Node], seat: int, rubies: int) -> int:
    return bisect_right(line, rubies, key=lambda node: node.state.players[seat].rubies)
