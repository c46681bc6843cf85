"""Where a hint points: at the next click, or at the button that shows a face-down hand."""

from collections.abc import Sequence

from ..engine import Action
from .clicks import next_click
from .parts import Offer, Panel, ViewPart
from .viewpoint import Viewpoint

MAIN = "main"


class Pointer(ViewPart):
    """A click in a `panel`, which may have to be opened first; or else on the button that shows the hand.

    The click plays `action`. It is on a `place` if one is given, and otherwise on a button. For a builder's
    button, `pieces` says which of its pieces must be chosen.
    """

    panel: str = ""
    action: str = ""
    place: int = 0
    pieces: tuple[bool, ...] = ()
    shows_hand: bool = False


def pointer_to(viewpoint: Viewpoint, panels: dict[str, Panel], actions: Sequence[Action]) -> Pointer | None:
    """Returns the click that begins these actions. A card in a face-down hand must be shown first."""
    click = next_click(panels, actions)
    if click is None:
        return None
    in_reach = {MAIN, *(offer.opens for offer in _offers(panels[MAIN]))}
    if click.panel not in in_reach and viewpoint.state.current not in viewpoint.face_up:
        return Pointer(shows_hand=True)
    return Pointer(click.panel, click.notation, click.place or 0, click.pieces)


def asks_for_a_look(panels: dict[str, Panel]) -> bool:
    """Whether the board asks the player to look at their face-down cards before going on."""
    return MAIN in panels and any(offer.shows_hand for offer in _offers(panels[MAIN]))


def _offers(panel: Panel) -> list[Offer]:
    return [offer for group in panel.groups for offer in group.offers]
