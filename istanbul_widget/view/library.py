"""A page of the library, as the set-up screen lists it."""

import re

from ..engine.words import listed
from ..locales import say
from ..record.library import Page
from ..record.library_entry import MAX_TITLE, Entry
from .parts import ViewPart

# How the message of a reader begins, by the key of what a board says instead.
_PROBLEMS = {
    "empty": "empty",
    "truncated": "truncated",
    "encoding": "not text",
    "syntax": r"not valid JSON at line (?P<line>\d+)",
    "foreign": "not a saved game",
    "newer": "version: the file has the newer",
    "large": "too large|too long|nested too deeply",
    "step": r"(variation \d+, )?step (?P<step>\d+):",
    "unreadable": "unreadable",
}


class KeptGameView(ViewPart):
    """`given_title` is what its owner called it. `detail` says how it stands, or why it cannot be opened."""

    id: str
    title: str
    given_title: str
    detail: str
    when: str | None
    is_over: bool
    is_unreadable: bool


class LibraryView(ViewPart):
    """`games` begin at number `start` of `total`, counted from 0."""

    games: list[KeptGameView]
    start: int
    total: int
    page_size: int
    longest_title: int


def library_view(page: Page, start: int, page_size: int, lang: str) -> LibraryView:
    games = [_kept_game_view(entry, lang) for entry in page.entries]
    return LibraryView(games, start, page.total, page_size, MAX_TITLE)


def told_of_file(problem: str, lang: str) -> str:
    """Says why a file cannot be opened. The reader's own message may quote a hand or the seed."""
    for key, pattern in _PROBLEMS.items():
        if found := re.match(pattern, problem):
            return say(lang, f"library.problem.{key}", **found.groupdict())
    return say(lang, "library.problem.damaged")


def _kept_game_view(entry: Entry, lang: str) -> KeptGameView:
    return KeptGameView(
        id=entry.name,
        title=entry.title(lang),
        given_title=entry.notes.title,
        detail=_detail(entry, lang),
        when=entry.date.isoformat() if entry.date else None,
        is_over=bool(entry.winners),
        is_unreadable=entry.problem is not None,
    )


def _detail(entry: Entry, lang: str) -> str:
    if entry.problem:
        return say(lang, "library.unopened", problem=told_of_file(entry.problem, lang))
    names = entry.names(lang)
    if entry.winners:
        standing = say(lang, "library.won", names=listed(lang, (names[seat] for seat in entry.winners)))
    else:
        standing = say(lang, "ui.round", round=entry.round)
    return f"{say(lang, 'names.comma').join(names)} · {standing}" if entry.notes.title else standing
