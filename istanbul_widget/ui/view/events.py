"""What happened since the board was last drawn: dice, gains and payments, where they happened."""

from ...engine.actions.chance import Roll
from ...game.tree import Node, Step
from .chips import card_changes, changes, dice_chips
from .shapes import Chip, Shape
from .sight import Sight

_MOST_STEPS = 8  # a longer leap is a jump, not something to watch


class Event(Shape):
    seat: int
    place: int
    chips: list[Chip]


def events(sight: Sight, since: Node | None) -> list[Event]:
    steps: list[Step] = []
    node = sight.node
    while node is not since:
        if not isinstance(node, Step) or len(steps) == _MOST_STEPS:
            return []
        steps.append(node)
        node = node.parent
    return [event for step in reversed(steps) for event in _events(sight, step)]


def _events(sight: Sight, step: Step) -> list[Event]:
    found, place = [], _where(step)
    if isinstance(step.action, Roll):
        found.append(Event(step.seat, place, dice_chips(step.action.dice)))
    for seat, (was, now) in enumerate(zip(step.before.players, step.state.players, strict=True)):
        if was is not now and not step.state.is_over:
            face_up = seat in sight.hands or not step.is_chance
            if chips := changes(was, now) + card_changes(was, now, face_up=face_up):
                found.append(Event(seat, place, chips))
    return found


def _where(step: Step) -> int:
    """The family member's place throughout its action, and otherwise the merchant's."""
    node = step.parent
    while isinstance(node, Step) and node.state.then:
        node = node.parent
    return node.state.site
