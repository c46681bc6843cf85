"""The cards and tiles that a gain needs: as marks, in words, and as the button that uses them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from ..engine import Action, notation
from ..engine.actions.mosques import Recall
from ..engine.words import listed
from .parts import Chip, Offer
from .plans import AIDS
from .tally import effect
from .viewpoint import Viewpoint


def _needed(actions: Iterable[Action]) -> Counter[tuple[str, str]]:
    needs = (need for each in actions for need in (("card", each.needs_card), ("tile", each.needs_tile)))
    return Counter((kind, which) for kind, which in needs if which)


def marks(actions: Iterable[Action]) -> list[Chip]:
    """Lists the cards and tiles that some actions use."""
    return [
        (f"{kind}-{which}", f"\N{MULTIPLICATION SIGN}{count}" if count > 1 else "")
        for (kind, which), count in _needed(actions).items()
    ]


def in_words(viewpoint: Viewpoint, actions: Iterable[Action]) -> str:
    """Names the cards and tiles that some actions use."""
    names = (_name(viewpoint, kind, which, count) for (kind, which), count in _needed(actions).items())
    return listed(viewpoint.lang, names)


def _name(viewpoint: Viewpoint, kind: str, which: str, count: int) -> str:
    """Spells a count out, since a card's name may begin with a figure."""
    is_one_of = kind == "card" and sum(card == which for card in viewpoint.me.cards) > 1
    return viewpoint.say(
        f"ask.means.{'cards' if count > 1 else 'one_of' if is_one_of else kind}",
        name=viewpoint.say(f"names.{kind}.{which}"),
        copies=viewpoint.say(f"coach.copies.{count}"),
    )


def card_offer(viewpoint: Viewpoint, card: str) -> Offer:
    """Makes the button that opens a card's panel."""
    label = viewpoint.say("ask.play_card", card=viewpoint.say(f"names.card.{card}"))
    return Offer(label, icon=f"card-{card}", opens=f"card.{card}")


def aid_offer(viewpoint: Viewpoint, actions: Sequence[Action]) -> Offer | None:
    """Makes the button for the cards that a plan starts with, if it starts with any."""
    cards = list(takewhile(lambda each: isinstance(each, AIDS) and not isinstance(each, Recall), actions))
    if not cards:
        return None
    label = viewpoint.say("ask.means.play", means=in_words(viewpoint, cards))
    return Offer(label, notation.write(cards), marks(cards)[0][0], effect(viewpoint.state, *cards))
