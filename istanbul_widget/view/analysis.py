"""The analysis of the position shown, as the page receives it."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from ..analysis.findings import Candidate, Findings
from ..analysis.instructions import instructions
from ..analysis.review_notes import caveats_on_rules
from ..analysis.routes import last_stop, legs, percent, route_in_words
from ..engine import Action
from .parts import ViewPart
from .play_out import Leg, PlayOutView
from .viewpoint import Viewpoint


class ChanceView(ViewPart):
    thousandths: int
    text: str


class CandidateView(ViewPart):
    """A turn, named by its `notation`. It takes the action of `place`, and `later` are the next turns' legs.

    `played` says whether the game went on so: to the end of `text`, or only as far as a roll within it.
    """

    notation: str
    value: str
    text: str
    place: int
    legs: list[Leg]
    then: str
    later: list[list[Leg]]
    played: Literal["", "wholly", "to_the_roll"] = ""


class FindingsView(ViewPart):
    """Is always of the position shown. `depth` counts the searches done, of all that there will be."""

    chances: list[ChanceView]
    turns: list[CandidateView]
    places: dict[int, str]
    no_choice: Literal["", "chance", "over"]
    depth: tuple[int, int]
    caveats: list[str]


class AnalysisView(ViewPart):
    """A view has one wherever analysis is allowed. It says little until a page opens it."""

    is_open: bool = False
    can_play: bool = False
    findings: FindingsView | None = None
    play_out: PlayOutView | None = None
    play_outs_started: int = 0


def findings_view(
    viewpoint: Viewpoint, findings: Findings, depth: tuple[int, int], played: Sequence[Action]
) -> FindingsView:
    """`played` are all the decisions of the turn that the game went on with."""
    return FindingsView(
        chances=[ChanceView(round(1000 * chance), percent(chance)) for chance in findings.chances],
        turns=[
            _candidate_view(viewpoint, each, played if each == findings.played else ())
            for each in findings.candidates
        ],
        places={place: percent(value) for place, value in findings.places.items()},
        no_choice="over" if findings.state.is_over else "" if findings.best else "chance",
        depth=depth,
        caveats=caveats_on_rules(findings.state.rules, viewpoint.lang),
    )


def _candidate_view(viewpoint: Viewpoint, candidate: Candidate, played: Sequence[Action]) -> CandidateView:
    plan = candidate.plan
    view = CandidateView(
        notation=str(candidate.turn),
        value=percent(candidate.turn.value),
        text=instructions(plan.plays, viewpoint.lang, viewpoint.names),
        place=last_stop(plan),
        legs=legs(plan),
        then=route_in_words(candidate.later, viewpoint.lang),
        later=[legs(each) for each in candidate.later],
    )
    if played:
        is_whole = Counter(played[: len(plan.plays)]) == Counter(plan.actions)
        view.played = "wholly" if is_whole else "to_the_roll"
    return view
