"""`gather`: from a class's files to its results."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..._help import plain_signature
from ...engine import checks
from ...game.seats import MAX_NAME, check_text
from ...locales import check_language
from ...storage.paths import FilePath
from ..reading import Source, read_course
from . import inbox
from .gradebook import collate
from .reports import Note, Report, name_key

if TYPE_CHECKING:
    from .results import ClassResults


@plain_signature
def gather(
    files: FilePath | Iterable[FilePath],
    course: Source | None = None,
    *,
    roster: Iterable[str] | None = None,
    without: str | Iterable[str] = (),
    lang: str = "en",
) -> ClassResults:
    """Gathers the files that a class has handed in: a folder, a ZIP, a pattern like `"*.csv"`, or a list.

    A file that cannot be used is named in the result's `notes`, and the rest count. Without a `course`, it
    is the one that most files are on. `roster` lists the class, so that those who are missing get a row.
    `without` names learners or files to leave out, such as your own trial.
    """
    from .results import ClassResults

    lang, lessons = check_language(lang), None if course is None else read_course(course)
    names, unwanted = None if roster is None else _roster(roster), _names("without", without)
    found = list(inbox.read(files))
    reports = [each for each in found if isinstance(each, Report)]
    unread = [each for each in found if isinstance(each, Note)]
    skipped = {note.facts["file"] for note in unread}.intersection(unwanted)
    book = collate(
        reports, lessons, roster=names, without=[n for n in unwanted if n not in skipped], lang=lang
    )
    notes = [note for note in unread if note.facts["file"] not in skipped]
    return ClassResults(book._replace(notes=notes + book.notes), lang)


def _names(field: str, given: object) -> list[str]:
    listed = [given] if isinstance(given, str) else list(given) if isinstance(given, Iterable) else given
    return [
        check_text(field, each, MAX_NAME).strip() for each in checks.items(field, listed, inbox.MAX_FILES)
    ]


def _roster(given: object) -> list[str]:
    if isinstance(given, str):
        raise ValueError(f"roster: expected a list of names, not {checks.brief(given)}")
    names = [name for name in _names("roster", given) if name]
    counts = Counter(map(name_key, names))
    if twice := [name for name in names if counts[name_key(name)] > 1]:
        raise ValueError(f"roster: {twice[0]!r} is there twice; give each a name of their own")
    return names
