"""A game as the text of its file."""

import json
from collections.abc import Iterator

import msgspec

from ..engine import State
from ..engine.rules import write_rules
from ..game import Game, Seat, Step
from ..game.seats import MAX_NAME
from ..game.tree import Node, Tree
from . import schema
from .schema import Current, SavedGame, SavedMarks, SavedSeat, SavedVariation, Standing

_ON_ONE_LINE = {"rules", "standing", "current", "layout", "turn", "known", "neutrals", "discard"}
_AN_ENTRY_A_LINE = {"players", "small_market", "large_market"}


def dumps(game: Game) -> str:
    """The text that `save` writes. Raises `ValueError` if it would be beyond the limits of `loads`."""
    with game.lock:
        saved = _document(game)
    State.from_dict(saved.start)
    text = _format_json("", msgspec.to_builtins(saved), "") + "\n"
    schema.check_size(len(text.encode()))
    return text


def _document(game: Game) -> SavedGame:
    root, state = game.tree.root, game.state
    lines = _lines(root)
    schema.check_steps(sum(len(steps) for _, steps in lines))
    (_, main), *others = lines
    current, stop = _current(game.tree, [steps for _, steps in lines])
    has_marks = any(node.marks for node in (root, *root.descendants()))
    has_unknown_cards = any(node.state.real_table for node in (root, *root.descendants()))
    return SavedGame(
        format=schema.FORMAT,
        version=schema.lowest_version(state.rules, has_marks=has_marks, has_unknown_cards=has_unknown_cards),
        players=[_seat(seat, name) for seat, name in zip(game.players, game.names, strict=True)],
        rules=write_rules(state.rules),
        seed=game.seed,
        dice=game.dice,
        standing=Standing(
            round=state.round, rubies=[player.rubies for player in state.players], winners=list(state.winners)
        ),
        start=root.state.to_dict(),
        turns=_turns(main),
        comments=_comments([root, *main]),
        marks=_marks([root, *main]),
        variations=[
            SavedVariation(
                parent=parent,
                fork=steps[0].number - 1,
                turns=_turns(steps),
                comments=_comments([*steps]),
                marks=_marks([*steps]),
            )
            for parent, steps in others
        ]
        + stop
        + _played_mark(game.tree, [steps for _, steps in lines]),
        current=current,
    )


def _seat(seat: Seat, shown_as: str) -> SavedSeat:
    """Describes a seat. A user's own bot is code, which no file holds, so it is saved by name."""
    if seat.bot is not None and seat.level is None:
        return SavedSeat(name=shown_as[:MAX_NAME])
    return SavedSeat(name=seat.name, bot=seat.level)


def _lines(root: Node) -> list[tuple[int, list[Step]]]:
    """Each line's parent and own steps. A flat list, so that the file is no deeper for a deep tree."""
    lines = [(0, list(_main_line(root)))]
    for index, (_, steps) in enumerate(lines):
        for node in steps if index else (root, *steps):
            lines += [(index, [first, *_main_line(first)]) for first in node.children[1:]]
    return lines


def _main_line(node: Node) -> Iterator[Step]:
    while node.children:
        node = node.children[0]
        yield node


def _turns(steps: list[Step]) -> list[str]:
    turns: list[list[str]] = []
    seat = None
    for step in steps:
        if step.seat != seat:
            seat = step.seat
            turns.append([])
        turns[-1].append(str(step.action))
    return [", ".join(turn) for turn in turns]


def _comments(nodes: list[Node]) -> dict[str, str]:
    return {str(node.number): node.comment for node in nodes if node.comment}


def _marks(nodes: list[Node]) -> dict[str, SavedMarks]:
    return {
        str(node.number): SavedMarks(
            highlight=list(node.marks.highlight), arrows=[list(arrow) for arrow in node.marks.arrows]
        )
        for node in nodes
        if node.marks
    }


def _current(tree: Tree, lines: list[list[Step]]) -> tuple[Current | None, list[SavedVariation]]:
    """Where the game stands, on the line that `redo` would follow; nothing for the end of the main line.

    A reader takes the rest of that line as undone, to be replaced by another move. If it was not undone,
    the game stands at the end of an empty variation, which is returned too.
    """
    tip = end = tree.tip
    while end.children:
        end = end.visited or end.children[0]
    line = next((index for index, steps in enumerate(lines) if steps and steps[-1] is end), 0)
    if end is tip:
        return Current(line=line, step=tip.number) if line else None, []
    ahead = tip.visited or tip.children[0]
    if ahead.is_taken_back or ahead.main_end() is not end:
        return Current(line=line, step=tip.number), []
    parent = next((index for index, steps in enumerate(lines) if any(step is tip for step in steps)), 0)
    return Current(line=len(lines), step=tip.number), [
        SavedVariation(parent=parent, fork=tip.number, turns=[])
    ]


def _played_mark(tree: Tree, lines: list[list[Step]]) -> list[SavedVariation]:
    """Marks the line that was played, unless it is the main one, by an empty variation at its end.

    Version 1 holds that, and an older release reads past it.
    """
    end = tree.played_end()
    return [
        SavedVariation(parent=index, fork=steps[-1].number, turns=[])
        for index, steps in enumerate(lines)
        if index and steps[-1] is end
    ]


def _format_json(key: str, value: object, indent: str) -> str:
    """Writes JSON with a line for each turn, player and comment, so that two saves differ in few lines."""
    if not value or key in _ON_ONE_LINE or not isinstance(value, (dict, list)):
        return _compact(value)
    inner = indent + "  "
    if isinstance(value, dict) and key == "marks":
        entries = [f"{_compact(step)}: {_compact(marks)}" for step, marks in value.items()]
    elif isinstance(value, dict):
        entries = [f"{_compact(name)}: {_format_json(name, entry, inner)}" for name, entry in value.items()]
    elif key in _AN_ENTRY_A_LINE:
        entries = [_compact(entry) for entry in value]
    else:
        entries = [_format_json("", entry, inner) for entry in value]
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n{inner}" + f",\n{inner}".join(entries) + f"\n{indent}{closing}"


_compact = json.JSONEncoder(ensure_ascii=False).encode
