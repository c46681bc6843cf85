"""Bradley–Terry ratings on the Elo scale.

At a table of any size, a bot's chance of winning is its strength as a share of the table's (Luce's form of
the model). The fit is the mode of the posterior, and the intervals come from its curvature there.
"""

from collections.abc import Mapping
from math import log
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

ELO = 400 / log(10)  # points for a factor of e in the odds
PRIOR_SPREAD = 600  # points; it keeps the rating of a bot that never wins, or never loses, finite

# In the order in which they are preferred as the anchor. Each step is the measured share of wins against the
# level below; `random` has never beaten `easy`, and is given half a win in its 200 games.
LADDER = {"easy": 1000, "normal": 1320, "hard": 1850, "expert": 2240, "master": 2530, "random": -40}

_Z = NormalDist().inv_cdf(0.975)
_Floats = NDArray[np.float64]


def fit(bots: int, tables: NDArray[np.int64], shares: _Floats) -> tuple[_Floats, _Floats]:
    """Returns each bot's rating less the mean of all, and the margin of its 95% interval.

    `tables` has a row of bots' indexes for each game, and `shares` each seat's part of that game's one win.
    """
    precision, seats = (ELO / PRIOR_SPREAD) ** 2, tables.shape[1]
    strengths = np.zeros(bots)
    for _ in range(500):
        weights = np.exp(strengths[tables])
        chances = weights / weights.sum(axis=1, keepdims=True)
        slope = np.bincount(tables.ravel(), (shares - chances).ravel(), bots) - precision * strengths
        curvature = precision * np.eye(bots)
        spread = chances[:, :, None] * (np.eye(seats) - chances[:, None, :])
        np.add.at(curvature, (tables[:, :, None], tables[:, None, :]), spread)
        step = np.linalg.solve(curvature, slope)
        strengths += step / max(1, np.abs(step).max())  # a full step of Newton's can overshoot
        if np.abs(step).max() < 1e-9:
            break
    centring = np.eye(bots) - 1 / bots
    variances = np.diag(centring @ np.linalg.inv(curvature) @ centring)
    return ELO * (centring @ strengths), ELO * _Z * np.sqrt(variances)


def anchor_among(levels: Mapping[str, str]) -> str | None:
    """Returns the bot whose rating is fixed, given the level of each bot that is one of ours."""
    return min(levels, key=lambda name: list(LADDER).index(levels[name]), default=None)
