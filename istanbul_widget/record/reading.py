"""Replaying a saved game, with every step checked against the rules."""

from typing import NamedTuple

from .._help import plain_signature
from ..engine import IllegalAction, State, checks
from ..engine.checks import folded, folded_keys
from ..engine.entries import Entry, checked, of_text
from ..engine.notation import as_written, most_actions
from ..game import Game, Seat, Step, dice
from ..game.game import MAX_COMMENT, Players
from ..game.marks import read_marks
from ..game.seats import MAX_NAME, check_text
from ..game.tree import Node, Tree
from . import schema
from .decoding import decoded
from .schema import SavedGame, SavedVariation


class _ReplayedLine(NamedTuple):
    """The node at which a line parts from its parent, then its own."""

    nodes: list[Node]

    def at(self, field: str, step: object) -> Node:
        first, last = self.nodes[0].number, self.nodes[-1].number
        return self.nodes[checks.number(field, step, first, last) - first]


@plain_signature
def loads(data: str | bytes, *, players: Players | None = None) -> Game:
    """The game in the text or bytes of a file. Raises `ValueError`, naming the cause and the step."""
    saved = decoded(data)
    every_line: list[SavedGame | SavedVariation] = [saved, *saved.variations]
    schema.check_steps(sum(most_actions("\n".join(line.turns)) for line in every_line if line.turns))
    try:
        start = State.from_dict({"rules": saved.rules, **folded_keys(saved.start)})
    except ValueError as error:
        raise ValueError(f"start: {error}") from None
    if players is None:
        players = seats(saved)
    game = Game(players, seed=saved.seed, rules=saved.rules, start=start, dice=saved.dice)
    game.tree = Tree(game.at(0))
    # The turns may call the players by the file's names, whoever is seated now.
    names = tuple(seat.name or shown for seat, shown in zip(saved.players, game.names, strict=False))
    names += game.names[len(names) :]
    lines = [_replayed(game, game.tree.root, saved, names)]
    for number, variation in enumerate(saved.variations, 1):
        try:
            lines.append(_replayed(game, _fork(game, lines, variation), variation, names))
        except ValueError as error:
            raise ValueError(f"variation {number}, {error}") from None
    marks = (line.nodes[0] for line in lines[1:] if len(line.nodes) == 1)
    game.tree.played = next((node for node in marks if not node.children), None)
    _go_to_current(game, lines, saved.current)
    return game


def seats(saved: SavedGame) -> list[Seat]:
    """The seats of a saved game, with our bots named by their level but not yet made."""
    return [
        Seat(seat.name and check_text(f"players[{index}]", seat.name, MAX_NAME), level=folded(seat.bot))
        for index, seat in enumerate(saved.players)
    ]


def _fork(game: Game, lines: list[_ReplayedLine], variation: SavedVariation) -> Node:
    parent = lines[checks.number("parent", variation.parent, 0, len(lines) - 1)]
    node = parent.at("fork", variation.fork)
    if game.dice == "auto" and node.state.is_chance:
        raise ValueError(f"fork: chance takes step {node.number + 1}, and only manual dice can fall two ways")
    return node


def _replayed(
    game: Game, node: Node, saved: SavedGame | SavedVariation, names: tuple[str, ...]
) -> _ReplayedLine:
    line = _ReplayedLine([node])
    for turn in saved.turns:
        if steps := _grown_quickly(game, line.nodes[-1], turn):
            line.nodes.extend(steps)
            continue
        for entry in of_text(turn, names):
            line.nodes.append(_grown(game, line.nodes[-1], entry, names))
            schema.check_steps(len(line.nodes) - 1)
    for step, comment in saved.comments.items():
        line.at("comments", _step_number(step)).comment = check_text("comments", comment, MAX_COMMENT)
    for step, marks in saved.marks.items():
        marked = line.at("marks", _step_number(step))
        try:
            marked.marks = read_marks(marks.highlight, marks.arrows)
        except ValueError as error:
            raise ValueError(f"marks of step {marked.number}, {error}") from None
    # Only a file that was shortened by hand ends with the dice in the air.
    line.nodes.extend(_chance_after(game, line.nodes[-1]))
    return line


def _step_number(key: str) -> int | str:
    """Reads a key of `comments` or `marks`. One that is no number is left for the error to quote."""
    return int(key) if key.isdecimal() and len(key) < 10 else key


def _grown_quickly(game: Game, node: Node, turn: str) -> list[Node]:
    """Returns the steps of a legal turn as `dumps` wrote it. Any other is left to `_grown`."""
    steps: list[Node] = []
    for action in as_written(turn):
        try:
            node = node.grow(action)
        except IllegalAction:
            return []
        if node.state.real_table and game.dice == "auto":
            return []
        steps.append(node)
    return steps


def _grown(game: Game, node: Node, entry: Entry, names: tuple[str, ...]) -> Step:
    try:
        step = node.grow(checked(node.state, entry, names))
        if step.state.real_table and game.dice == "auto":
            raise IllegalAction(f"{entry.heading}: only a game with manual dice has unknown cards.")
        return step
    except IllegalAction as error:
        raise ValueError(f"step {node.number + 1}: {error}") from None


def _chance_after(game: Game, node: Node) -> list[Node]:
    """The steps that a game which rolls its own dice takes from here unasked."""
    steps: list[Node] = []
    while game.dice == "auto" and node.state.is_chance:
        if not node.children:
            node.grow(dice.outcome(game.seed, node.counts, node.state))
        node = node.children[0]
        steps.append(node)
    return steps


def _go_to_current(game: Game, lines: list[_ReplayedLine], current: schema.Current | None) -> None:
    """Goes to where the game stood. The rest of that line was taken back, so another move replaces it."""
    tree = game.tree
    line = checks.number("current.line", current.line, 0, len(lines) - 1) if current else 0
    tree.go_to(lines[line].nodes[-1])
    if current:
        tip = _ReplayedLine(tree.line).at("current.step", current.step)
        tree.take_back([tip, *_chance_after(game, tip)][-1])
