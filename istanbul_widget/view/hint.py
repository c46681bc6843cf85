"""The coach's hint, as far as it has been opened."""

from enum import IntEnum
from typing import Literal

from ..teaching.coach import Hint
from .parts import Panel, ViewPart
from .pointer import Pointer, pointer_to
from .viewpoint import Viewpoint


class HintDepth(IntEnum):
    """How far a hint has been opened."""

    IDEA = 1
    PLACE = 2
    MOVE = 3


class HintView(ViewPart):
    """Empty while the coach thinks. `more` names the next depth.

    `place` is marked while the hint says where to look; once it gives the move, `pointer` shows each click.
    """

    text: str = ""
    reason: str = ""
    more: Literal["", "place", "move"] = ""
    place: int = 0
    pointer: Pointer | None = None


def hint_view(viewpoint: Viewpoint, panels: dict[str, Panel], hint: Hint, depth: HintDepth) -> HintView:
    """Tells a hint for the position shown, to a given depth."""
    lang, place = viewpoint.lang, hint.place
    if depth == HintDepth.MOVE:
        roll_first = viewpoint.say("coach.roll_first") if viewpoint.state.is_chance else ""
        text = _joined(viewpoint, roll_first, hint.move(lang, viewpoint.names))
        pointer = pointer_to(viewpoint, panels, hint.actions)
        return HintView(text, _with_caveat(viewpoint, hint.reason(lang)), pointer=pointer)
    if depth == HintDepth.PLACE and place:
        where = viewpoint.say("coach.place", place=viewpoint.place(place))
        return HintView(hint.idea(lang), _with_caveat(viewpoint, where), "move", place)
    return HintView(hint.idea(lang), _with_caveat(viewpoint, ""), "place" if place else "move")


def look_first_view(viewpoint: Viewpoint) -> HintView:
    """Returns the hint for a decision that should not be made with the cards face down."""
    if viewpoint.has_unnamed_cards:
        return HintView(viewpoint.say("coach.name_cards"))
    return HintView(viewpoint.say("coach.show_cards"), pointer=Pointer(shows_hand=True))


def _with_caveat(viewpoint: Viewpoint, reason: str) -> str:
    caveat = viewpoint.say("coach.unknown" if viewpoint.has_unnamed_cards else "coach.face_down")
    return _joined(viewpoint, reason, caveat if viewpoint.has_unseen_cards else "")


def _joined(viewpoint: Viewpoint, *sentences: str) -> str:
    return viewpoint.say("coach.gap").join(filter(None, sentences))
