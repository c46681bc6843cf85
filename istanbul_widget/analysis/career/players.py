"""Who is who across games. A person is known by name, however it was typed and wherever they sat."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ...engine.checks import folded
from ...game import Seat, seats
from ...locales import say

UNNAMED = ""  # the key of a person who gave no name, and played against bots alone


def keys_of(players: Sequence[Seat]) -> list[str]:
    """Returns what each seat is known by. Two seats of one name are told apart by their numbers."""
    people = [seat for seat in players if _is_person(seat)]
    return [
        UNNAMED if people == [seat] and not seat.name else folded(name)
        for seat, name in zip(players, seats.names(players, "en"), strict=True)
    ]


def people_at(tables: Iterable[Sequence[Seat]], lang: str) -> dict[str, str]:
    """Returns each person's key and name, beginning with the one who sat at the most tables."""
    counts, names = Counter[str](), dict[str, str]()
    for players in tables:
        for seat, key, name in zip(players, keys_of(players), seats.names(players, lang), strict=True):
            if _is_person(seat):
                counts[key] += 1
                names.setdefault(key, say(lang, "career.unnamed") if key == UNNAMED else name)
    return {key: names[key] for key, _ in counts.most_common()}


def _is_person(seat: Seat) -> bool:
    return seat.bot is None and not seat.level
