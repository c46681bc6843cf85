"""Plays the games behind the chapter "Playing well": `hard` against a `hard` that ignores some advice.

Each deal is played twice, with the seats swapped. The lead is the share of the games that the follower of the
advice wins, less the other's. A lesson may rest on a claim only if the lead's interval is above zero.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from istanbul_widget import Game, State, bots
from istanbul_widget.bots.graph import Graph, Plan, judged_lines
from istanbul_widget.bots.ladder import Opponent
from istanbul_widget.bots.rollouts import difference
from istanbul_widget.bots.slices import Work
from istanbul_widget.engine.actions.errands import Send
from istanbul_widget.engine.actions.markets import Sell
from istanbul_widget.engine.actions.mosques import TakeTile
from istanbul_widget.engine.actions.turn import Move
from istanbul_widget.engine.components import FOUNTAIN, PAYOUTS

RESULTS = Path(__file__).with_name("advice.json")
EARLY_ROUNDS = 10
SMALL_SALE = 2
MAX_ROUNDS = 100  # a game that lasts longer counts as shared

Habit = Callable[[State, Plan], bool]  # whether the bot that ignores the advice would play a line


def without(*words: str) -> Habit:
    return lambda _, line: not any(str(action).split()[0] in words for action in line)


def never_walks_back(state: State, line: Plan) -> bool:
    waiting = set(state.players[state.current].assistants) - {FOUNTAIN}
    return not any(isinstance(action, Move) and action.place in waiting for action in line)


def sells_at_once(state: State, line: Plan) -> bool:
    me, moves = state.players[state.current], state.legal_actions()
    can_sell = any(
        Move(market) in moves and sum(map(min, me.goods, state.demand(market)[0])) >= SMALL_SALE
        for market in PAYOUTS
    )
    return not can_sell or any(isinstance(action, Sell) for action in line)


def takes_tiles_late(state: State, line: Plan) -> bool:
    return state.round > EARLY_ROUNDS or not any(isinstance(action, TakeTile) for action in line)


def never_sends(_: State, line: Plan) -> bool:
    return not any(isinstance(action, Send) for action in line)


def never_pays_a_toll(state: State, line: Plan) -> bool:
    for action in line:
        if state.phase == "toll":
            return False
        state = state.apply(action)
    return True


HABITS: dict[str, Habit] = {
    "loops": never_walks_back,
    "big-sales": sells_at_once,
    "early-tiles": takes_tiles_late,
    "wheelbarrow": without("extend"),
    "errands": never_sends,
    "tolls": never_pays_a_toll,
    "cards": without("card"),
    "deals": without("governor", "smuggler"),
}


class Stubborn(Opponent):
    """Plays as `hard` does, unless that is against its habit: then it takes the best turn that is not."""

    def __init__(self, habit: Habit, seed: int) -> None:
        super().__init__("hard", seed)
        self._habit = habit

    def _best_line(self, state: State) -> Work[Plan]:
        usual = yield from super()._best_line(state)
        if self._habit(state, usual):
            return usual
        nodes = yield from judged_lines(Graph(state), self._judge(state))
        allowed = [line for line in nodes if self._habit(state, line)]
        return min(allowed, key=lambda line: nodes[line].cost, default=usual)


def lead(claim: str, deal: int) -> float:
    """The follower's share of the wins in the two games of a deal, less the other's."""
    total = 0
    for seat in (0, 1):
        players: list[Opponent] = [Stubborn(HABITS[claim], deal)]
        players.insert(seat, bots.create("hard", deal))
        game = Game(players, seed=deal)
        while not game.is_over and game.state.round <= MAX_ROUNDS:
            game.apply(players[game.state.current].choose(game.state))
        total += (seat in game.winners) - (1 - seat in game.winners)
    return total / 2


def percent_won(leads: list[float]) -> list[float]:
    """The share of the games that the follower won, and the ends of its interval. A tie counts as half."""
    return [50 + 50 * each for each in difference(Counter(leads))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="for each claim")
    parser.add_argument("--results", type=Path, default=RESULTS, help="a run goes on from what is in it")
    arguments = parser.parse_args()
    kept = json.loads(arguments.results.read_bytes()) if arguments.results.exists() else {}
    leads: dict[str, list[float]] = {claim: kept.get(claim, []) for claim in HABITS}
    for deal in range(arguments.deals):
        for claim, own in leads.items():
            if len(own) == deal:
                own.append(lead(claim, deal))
                rows = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in leads.items())
                arguments.results.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
    for claim, own in leads.items():
        mean, low, high = percent_won(own)
        print(f"{claim}: the follower wins {mean:.0f}% ({low:.0f}-{high:.0f}) of {2 * len(own)} games")


if __name__ == "__main__":
    main()
