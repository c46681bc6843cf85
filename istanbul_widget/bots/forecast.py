"""What the rivals will probably do while a seat carries out its plan."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ..engine import State
from ..engine.components import LAST_DELIVERY, LAST_GEM_PRICE, MAIL
from .graph import SearchNode
from .slices import Work


class Forecast:
    """`rounds[n]` is the table after each rival has had `n` turns, and the seat none."""

    def __init__(self, rounds: Sequence[State]) -> None:
        self.rounds = rounds

    def next_turn(self, end: State, turns_ahead: int) -> State:
        """The start of the seat's next turn, given the position in which one so far ahead has ended."""
        start = start_of_turn(end, end.current, end.round + 1)
        if turns_ahead + 1 >= len(self.rounds):
            return start
        before, after = self.rounds[turns_ahead], self.rounds[turns_ahead + 1]
        # A family member whom the seat has caught stays caught, and no rival ends the search.
        players = [
            now
            if seat == end.current
            else replace(
                new,
                family=now.family if new.family == old.family else new.family,
                rubies=min(new.rubies, end.rubies_to_end - 1),
                cards=now.cards,
            )
            for seat, (now, old, new) in enumerate(
                zip(end.players, before.players, after.players, strict=True)
            )
        ]
        return replace(
            start,
            players=tuple(players),
            gem=min(end.gem + after.gem - before.gem, LAST_GEM_PRICE + 1),
            sultan=min(end.sultan + after.sultan - before.sultan, LAST_DELIVERY + 1),
            post=(end.post + after.post - before.post) % len(MAIL),
        )


def forecast_rivals(play: Callable[[State], Work[State]], state: State, rounds: int) -> Work[Forecast]:
    """Lets each rival take its turns for some rounds. `play` goes from a turn's start to its end."""
    seat, count = state.current, len(state.players)
    tables = [state]
    for _ in range(rounds):
        for rival in [*range(seat + 1, count), *range(seat)]:
            if state.players[rival].rubies < state.rubies_to_end:
                state = yield from play(start_of_turn(state, rival, state.round))
        tables.append(state)
    return Forecast(tables)


def start_of_turn(state: State, seat: int, round_: int) -> State:
    return replace(
        state, current=seat, round=round_, phase="move", then=(), used=(), follow_up=None, call=0, dice=()
    )


def likely_end(node: SearchNode) -> State:
    """Returns where a judged turn ends with the best choices and the likeliest luck."""
    while node.state is None:
        node = node.children[node.odds.index(max(node.odds))] if node.odds else node.best()
    return node.state
