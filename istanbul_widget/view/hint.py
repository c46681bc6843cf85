"""The coach's hint, as far as it has been opened."""

from enum import IntEnum
from typing import Literal

from ..teaching.coach import Hint
from .cards import opener
from .parts import ViewPart
from .viewpoint import Viewpoint


class HintDepth(IntEnum):
    IDEA = 1
    PLACE = 2
    MOVE = 3


class HintView(ViewPart):
    """Empty while the coach thinks. `more` names the next depth; the rest is what to point at."""

    text: str = ""
    reason: str = ""
    more: Literal["", "place", "move"] = ""
    place: int = 0
    action: str = ""
    opens: str = ""


def hint_view(viewpoint: Viewpoint, hint: Hint, depth: HintDepth, done: int) -> HintView:
    """Tells a hint, of whose actions `done` have been played."""
    lang, place = viewpoint.lang, hint.place(done)
    caveat = viewpoint.say("coach.face_down") if viewpoint.has_unseen_cards else ""
    if depth == HintDepth.IDEA:
        return HintView(hint.idea(lang), caveat, "place" if place else "move")
    if depth == HintDepth.PLACE and place:
        return HintView(
            hint.idea(lang), viewpoint.say("coach.place", place=viewpoint.place(place)), "move", place
        )
    action = hint.actions[done]
    reason = viewpoint.say("coach.gap").join(filter(None, [hint.reason(lang), caveat]))
    return HintView(hint.move(lang, viewpoint.names, done), reason, "", place, str(action), opener(action))
