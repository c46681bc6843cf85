"""Turns that are being played out, as the page receives them."""

from collections.abc import Sequence
from typing import Literal

from ..analysis.instructions import instructions
from ..analysis.plans import TurnPlan
from ..analysis.routes import last_stop, legs, percent
from ..bots.rollouts import Estimate, TurnResult
from .parts import ViewPart
from .viewpoint import Viewpoint

Leg = tuple[int, int]  # from a place to a place


class ShareView(ViewPart):
    """A share of wins. `thousandths` are its interval's low end, itself, and the high end."""

    thousandths: tuple[int, int, int]
    text: str
    interval: str


class TrialView(ViewPart):
    """One turn. `difference` sets it against the first, and `verdict` says what that interval allows."""

    text: str
    place: int
    legs: list[Leg]
    is_played: bool = False
    share: ShareView | None = None
    difference: str = ""
    verdict: Literal["", "better", "worse", "unclear"] = ""


class PlayOutView(ViewPart):
    """`step` is where its position stands on the line, if it does. `progress` counts each turn's games."""

    title: str
    about: str
    step: int | None
    is_running: bool
    progress: tuple[int, int]
    trials: list[TrialView]


def trial_views(
    viewpoint: Viewpoint, plans: Sequence[TurnPlan], results: Sequence[TurnResult], played: int | None
) -> list[TrialView]:
    """There are no `results` before the first games. `played` is the index of the turn that was played."""
    lang, names = viewpoint.lang, viewpoint.names
    trials = [
        TrialView(instructions(plan.plays, lang, names), last_stop(plan), legs(plan), index == played)
        for index, plan in enumerate(plans)
    ]
    for trial, result in zip(trials, results, strict=False):
        trial.share = _share_view(viewpoint, result.share)
        if trial is not trials[0]:
            gap, low, high = result.difference
            trial.verdict = "better" if low > 0 else "worse" if high < 0 else "unclear"
            trial.difference = viewpoint.say(
                "analysis.difference", gap=_points(gap), low=_points(low), high=_points(high)
            )
    return trials


def _share_view(viewpoint: Viewpoint, share: Estimate) -> ShareView:
    mean, low, high = share
    interval = viewpoint.say("analysis.interval", low=f"{100 * low:.0f}", high=f"{100 * high:.0f}")
    return ShareView((round(1000 * low), round(1000 * mean), round(1000 * high)), percent(mean), interval)


def _points(difference: float) -> str:
    whole = round(100 * difference)
    return f"{whole:+}".replace("-", "\N{MINUS SIGN}") if whole else "0"
