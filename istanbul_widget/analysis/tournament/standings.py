"""A tournament's rows as standings and as a cross table."""

from collections.abc import Mapping
from itertools import permutations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .ratings import LADDER, anchor_among, fit


def standings(rows: pd.DataFrame, names: list[str], levels: Mapping[str, str]) -> pd.DataFrame:
    """Returns a row for each bot, the best first."""
    ratings, margins = fit(len(names), *_results(rows, names))
    if (anchor := anchor_among(levels)) is not None:
        ratings += LADDER[levels[anchor]] - ratings[names.index(anchor)]
    by_bot = rows.groupby("bot")
    totals = by_bot[["won", "points", "forfeit", "choices", "seconds"]].sum().reindex(names, fill_value=0)
    table = pd.DataFrame(
        {
            "rating": ratings.round(1),
            "low": (ratings - margins).round(1),
            "high": (ratings + margins).round(1),
            "games": by_bot.size().reindex(names, fill_value=0),
            "won": totals["won"],
            "forfeits": totals["forfeit"],
            "points": totals["points"],
            "rubies": by_bot["rubies"].mean().reindex(names),
            "seconds": totals["seconds"] / totals["choices"].where(totals["choices"] > 0),
            "longest": by_bot["longest"].max().reindex(names),
        },
        index=pd.Index(names, name="bot", dtype="string"),
    )
    order = {"rating": False, "forfeits": True, "rubies": False}
    return table.sort_values(list(order), ascending=list(order.values())).reset_index()


def crosstable(rows: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Returns each bot's share of the wins that it and another had in their games together."""
    tables, shares = _results(rows, names)
    wins, meetings = np.zeros((2, len(names), len(names)))
    for one, other in permutations(range(tables.shape[1]), 2):
        np.add.at(wins, (tables[:, one], tables[:, other]), shares[:, one])
        np.add.at(meetings, (tables[:, one], tables[:, other]), 1)
    both = wins + wins.T
    share = np.divide(wins, both, out=np.where(meetings > 0, 0.5, np.nan), where=both > 0)
    return pd.DataFrame(share, pd.Index(names, name="bot"), names)


def _results(rows: pd.DataFrame, names: list[str]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Returns, with a row for each game, who sat there and their shares. With no winner, it is a draw."""
    seats = int(rows["seat"].to_numpy().max(initial=1)) + 1
    tables = pd.Index(names).get_indexer(pd.Index(rows["bot"])).astype(np.int64).reshape(-1, seats)
    points = rows["points"].to_numpy().reshape(-1, seats)
    return tables, np.where(points.any(axis=1, keepdims=True), points, 1 / seats)
