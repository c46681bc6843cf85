"""What happened since the board was last drawn: dice, gains and payments, where they happened."""

from ..engine.actions.chance import Roll
from ..engine.actions.mosques import Extra
from ..engine.phases import ACTING
from ..game.tree import Step
from .chips import card_changes, changes, dice_chips
from .parts import Chip, ViewPart
from .viewpoint import Viewpoint

_MOST_STEPS = 8  # a longer leap is a jump, not something to watch


class Happening(ViewPart):
    seat: int
    place: int
    chips: list[Chip]


def events(viewpoint: Viewpoint, since: int | None) -> list[Happening]:
    if since is None or viewpoint.step - since > _MOST_STEPS:
        return []
    steps = (node for node in viewpoint.line[since + 1 : viewpoint.step + 1] if isinstance(node, Step))
    return [event for step in steps for event in events_of(step)]


def events_of(step: Step) -> list[Happening]:
    found, place = [], _where(step)
    if isinstance(step.action, Roll):
        found.append(Happening(step.seat, place, dice_chips(step.action.dice)))
    for seat, (was, now) in enumerate(zip(step.before.players, step.state.players, strict=True)):
        chips = changes(was, now) + card_changes(was, now, step.action) if was != now else []
        if chips and not step.state.is_over and step.before.phase != "show":
            found.append(Happening(seat, place, chips))
    return found


def _where(step: Step) -> int:
    """The family member's place throughout its action and its follow-ups, and otherwise the merchant's."""
    node = step.parent
    if step.before.follow_up and (step.action.places or isinstance(step.action, Extra)):
        while isinstance(node, Step) and node.state.phase not in ACTING:
            node = node.parent
    while isinstance(node, Step) and node.state.then:
        node = node.parent
    return node.state.site
