"""Which hands a board shows, and for which seats it plays."""

from typing import Literal

from ..game import Game
from ..game.tree import Node
from .view import Sight

SeatChoice = int | Literal["spectator"] | None  # `None` is the screen that all the people share
Turn = tuple[int, int]


def turn_of(node: Node) -> Turn:
    return node.state.round, node.state.current


def played_seats(game: Game, seat: SeatChoice) -> frozenset[int]:
    people = frozenset(index for index, player in enumerate(game.players) if player.bot is None)
    return people if seat is None else people & {seat}


def sight_of(
    game: Game, node: Node, lang: str, seat: SeatChoice, *, study: bool, peeked: Turn | None
) -> Sight:
    """`peeked` is the turn whose player has asked to see their hand."""
    state, played = node.state, played_seats(game, seat)
    is_past = node is not game.tree.tip
    acts = _may_decide(game, node, played) and not (is_past and seat is not None)
    if study or game.state.is_over or game.dice == "manual":
        # In a study, a line may be tried out for any player.
        tries = is_past and seat is None and not state.is_over and not state.is_chance
        return Sight(game, node, lang, frozenset(range(len(game.players))), acts or tries)
    if len(played) < 2:
        return Sight(game, node, lang, frozenset({seat}) if isinstance(seat, int) else played, acts)
    # One who must discard has asked for the cards, and cannot go on without seeing them.
    face_up = acts and (peeked == turn_of(node) or state.phase == "discard")
    hands = frozenset({state.current} if face_up else ())
    return Sight(game, node, lang, hands, acts, may_peek=acts and state.phase != "discard")


def _may_decide(game: Game, node: Node, played: frozenset[int]) -> bool:
    state = node.state
    if state.is_chance:
        for_a_bot = game.players[state.current].bot is not None and bool(played)
        return game.dice == "manual" and (state.current in played or for_a_bot)
    return not state.is_over and state.current in played
