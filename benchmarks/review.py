"""Whether the review adds up, whether its losses are real, and what it costs.

Games between the weaker bots are reviewed, and `hard` bots play each flagged decision out against the advised
one. All work is written to the folder as it is done, so a run that was stopped, or is given more `--games` or
`--deals`, goes on where it was.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
from collections import Counter
from collections.abc import Iterable
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

import pandas as pd
from _resuming import results

from istanbul_widget import Game, State
from istanbul_widget.analysis.grading import TRIFLE, GradedGame, GradedTurn, turns_in
from istanbul_widget.analysis.reviewing import LineReview
from istanbul_widget.analysis.verdicts import METHOD, TurnJudge
from istanbul_widget.bots.identity import judge_name
from istanbul_widget.bots.judgement import BUDGET
from istanbul_widget.bots.rollouts import difference, plan_rollout
from istanbul_widget.engine.actions.turn import Move
from istanbul_widget.game.thinking import run_to_end

TABLES = [("easy", "normal"), ("normal", "hard"), ("hard", "easy"), ("easy", "normal", "hard", "normal")]
LAYOUTS = ("short", "long", "random")
FIRST_SEED = 2000  # of games that none of the review's settings was chosen on
WITHIN = 0.05
MISTAKE = 0.07
CLOSE = 0.15  # how far the mover's chance may lie from an even share
PLANTED = 2  # wasted turns in each game
Z = 1.96

Row = dict[str, Any]


def played(levels: Iterable[str], seed: int, layout: str = "short") -> Game:
    game = Game([f"bot:{level}" for level in levels], layout=layout, seed=seed)
    game.play_bots()
    return game


def close_moments(report: GradedGame, rng: Random) -> list[int]:
    """Picks steps at which a turn starts whose player has about an even share of the chances."""
    even = 1 / len(report.chances[0])
    close = [turn for turn in report.turns if abs(report.change(turn)[0] - even) <= CLOSE]
    return [turn.steps[0].number - 1 for turn in rng.sample(close, min(PLANTED, len(close)))]


def with_a_wasted_turn(game: Game, step: int, rng: Random) -> Game:
    """Returns the game up to a step, at which the mover then walks somewhere and does nothing."""
    wasted = game.branch(step)
    seat = wasted.state.current
    wasted.apply(rng.choice([action for action in wasted.state.legal_actions() if type(action) is Move]))
    while wasted.state.current == seat and not wasted.state.is_over:
        legal = {action.word: action for action in reversed(wasted.state.legal_actions())}
        wasted.apply(legal.get("end") or legal.get("skip") or legal["catch"])
    return wasted


def is_found(wasted: Game) -> bool:
    turn = turns_in(wasted.tree.line)[-1]
    return run_to_end(TurnJudge(turn, [node.state for node in wasted.tree.line], BUDGET).grade(0)).is_flagged


def review_game(number: int) -> Row:
    """Reviews the first seat alone, to time it, and then the others."""
    levels = TABLES[number % len(TABLES)]
    game, rng = played(levels, FIRST_SEED + number, LAYOUTS[number % len(LAYOUTS)]), Random(number)
    work = LineReview(game.tree.line, None)
    start = process_time()
    run_to_end(work.grading([0]))
    seconds = process_time() - start
    report = run_to_end(work.grading(range(len(levels))))
    turns = [turn_row(report, turn) for turn in report.turns]
    planted = [is_found(with_a_wasted_turn(game, step, rng)) for step in close_moments(report, rng)]
    return {"levels": levels, "seconds": seconds, "turns": turns, "planted": planted}


def turn_row(report: GradedGame, turn: GradedTurn) -> Row:
    before, after = report.change(turn)
    row: Row = {"luck": turn.luck, "loss": turn.loss, "rest": after - before - turn.luck + turn.loss}
    if turn.is_flagged:
        worst = turn.key_decision
        lines = [", ".join(map(str, each)) for each in (worst.played, worst.best)]
        row["flagged"] = {"state": worst.state.to_dict(), "lines": lines, "said": worst.loss}
    return row


def review_experts(number: int) -> Row:
    """Times a game of `expert` against itself, and counts its flagged turns."""
    start = process_time()
    line = played(["expert"] * 2, number).tree.line
    seconds = process_time() - start
    turns = run_to_end(LineReview(line, None).grading([0, 1])).turns
    return {"seconds": seconds, "flagged": [turn.is_flagged for turn in turns]}


def play_out(flagged: list[Row], game: int, deal: int) -> Row:
    """Plays one deal for each flagged decision of a game, and returns what the advised line gained in it."""
    gains = []
    for index, each in enumerate(flagged):
        plan = plan_rollout(State.from_dict(each["state"]), each["lines"], seed=1000 * game + index)
        as_played, as_advised = run_to_end(plan.playing(deal))
        gains.append(as_advised - as_played)
    return {"gains": gains}


def report_sums(games: list[Row]) -> None:
    turns = pd.DataFrame(
        [{"players": len(game["levels"]), **turn} for game in games for turn in game["turns"]]
    )
    for players, part in [*turns.groupby("players"), ("any number of", turns)]:
        rest, luck = part["rest"].abs(), part["luck"]
        print(
            f"{players} players: {(rest <= WITHIN).sum()} of {len(part)} turns add up "
            f"({(rest <= WITHIN).mean():.1%}), the worst is off by {rest.max():.1%}; "
            f"luck {luck.mean():+.2%} ± {Z * luck.std() / sqrt(len(luck)):.2%} a turn"
        )
    sound = turns.loc[turns["loss"] < TRIFLE, "rest"].abs()
    print(
        f"graded best, so that no loss takes up any error: {(sound <= WITHIN).sum()} of {len(sound)} add up"
    )
    planted = [is_flagged for game in games for is_flagged in game["planted"]]
    print(f"{sum(planted)} of {len(planted)} planted wasted turns are flagged")


def report_losses(pairs: list[tuple[float, list[float]]]) -> None:
    """Each pair is the loss said of a decision, and the advised line's gain in each deal."""
    for name, least in (("flagged decisions", 0), ("mistakes and blunders", MISTAKE)):
        if part := [(said, gains) for said, gains in pairs if said >= least]:
            found = difference(Counter(gain for _, gains in part for gain in gains))
            print(
                f"{len(part)} {name}: said {sum(said for said, _ in part) / len(part):.1%}, "
                f"found {found.mean:.1%} ± {(found.high - found.low) / 2:.1%}; "
                f"a quarter is {found.mean / 4:.1%}"
            )


def report_costs(games: list[Row], experts: list[Row]) -> None:
    unit = sum(each["seconds"] for each in experts) / len(experts)
    flags = [is_flagged for each in experts for is_flagged in each["flagged"]]
    print(f"expert against itself: {unit:.1f} s a game; {sum(flags)} of {len(flags)} turns are flagged")
    for levels in TABLES:
        if times := [game["seconds"] / unit for game in games if tuple(game["levels"]) == levels]:
            print(f"first of {levels}: {sum(times) / len(times):.2f} of that, at most {max(times):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the work is kept")
    parser.add_argument("--games", type=int, default=40, help="games reviewed")
    parser.add_argument(
        "--deals", type=int, default=40, help="times that each flagged decision is played out"
    )
    parser.add_argument("--experts", type=int, default=2, help="games of expert, timed and reviewed")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    folder = options.folder / f"{judge_name()} {METHOD}".replace(" ", "-")
    print(f"judge: {judge_name()}")
    games = results(review_game, options.games, folder / "games.jsonl", options.jobs)
    report_sums(games)
    if options.experts:
        report_costs(games, results(review_experts, options.experts, folder / "experts.jsonl", options.jobs))
    pairs = []
    for number, game in enumerate(games if options.deals else ()):
        flagged = [turn["flagged"] for turn in game["turns"] if "flagged" in turn]
        work = partial(play_out, flagged, number)
        deals = results(work, options.deals, folder / f"deals-{number}.jsonl", options.jobs)
        pairs += [(each["said"], [deal["gains"][n] for deal in deals]) for n, each in enumerate(flagged)]
    report_losses(pairs)


if __name__ == "__main__":
    main()
