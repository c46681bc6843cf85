"""Every kind of action. A subclass of `Action` with a `word`, in a module listed here, is a rule."""

from collections.abc import Iterator

from . import bets, cards, chance, encounters, errands, markets, mosques, rubies, supplies, turn
from .base import Action

_RULES = (turn, supplies, errands, bets, markets, rubies, mosques, encounters, cards, chance)


def _kinds() -> Iterator[type[Action]]:
    for module in _RULES:
        for kind in vars(module).values():
            own = isinstance(kind, type) and kind.__module__ == module.__name__
            if own and issubclass(kind, Action) and "word" in vars(kind):
                yield kind


KINDS: dict[str, type[Action]] = {kind.word: kind for kind in _kinds()}

__all__ = ["KINDS", "Action"]
