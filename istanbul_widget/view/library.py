"""The kept games that the set-up screen offers."""

from ..locales import say
from ..record.autosave import Saved
from .parts import ViewPart


class KeptGameView(ViewPart):
    id: str
    names: str
    round: int
    when: str


def kept_game_view(saved: Saved, lang: str) -> KeptGameView:
    names = say(lang, "names.comma").join(saved.names)
    return KeptGameView(saved.id, names, saved.round, saved.modified.isoformat())
