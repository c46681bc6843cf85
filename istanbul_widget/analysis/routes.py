"""Where plans lead, as pairs of places for arrows and in words."""

from collections.abc import Sequence
from itertools import pairwise

from ..locales import say
from .plans import TurnPlan


def legs(plan: TurnPlan) -> list[tuple[int, int]]:
    """Returns the merchant's walk, and then the family member's."""
    way = [plan.start.players[plan.start.current].merchant, *plan.destinations()]
    return [(start, end) for start, end in pairwise(way) if start != end]


def last_stop(plan: TurnPlan) -> int:
    """Returns the place whose action the plan takes."""
    return _stops(plan)[-1]


def _stops(plan: TurnPlan) -> list[int]:
    return plan.destinations() or [plan.start.site]


def route_in_words(later: Sequence[TurnPlan], lang: str) -> str:
    """Names the place of each turn, with the rubies that it brings."""
    return say(lang, "analysis.next").join(_stop_in_words(plan, lang) for plan in later)


def _stop_in_words(plan: TurnPlan, lang: str) -> str:
    seat, way = plan.start.current, [say(lang, f"names.place.{place}") for place in _stops(plan)]
    stop = say(lang, "analysis.errand", station=way[0], place=way[-1]) if way[1:] else way[0]
    rubies = plan.end.players[seat].rubies - plan.start.players[seat].rubies
    return say(lang, "analysis.with_rubies", stop=stop, count=rubies) if rubies else stop


def percent(share: float) -> str:
    """Writes a chance as a whole percentage. Only what is certain reads as 0% or 100%."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
