"""`library`: the kept games as a table."""

from datetime import datetime

import pandas as pd

from ..locales import check_language, say
from ..record.library import user_library
from ..record.library_entry import Entry

_COLUMNS = {
    "path": "string",
    "date": "datetime64[us, UTC]",
    "title": "string",
    "players": "string",
    "round": "Int64",
    "finished": "bool",
    "winners": "string",
    "problem": "string",
}


def library(*, lang: str = "en") -> pd.DataFrame:
    """A row for each game that the boards have kept, newest first. A `path` works wherever a `Game` does.

    A file that cannot be read has the reason in `problem`.
    """
    check_language(lang)
    rows = [_row(entry, lang) for entry in user_library().entries()]
    frame = pd.DataFrame(rows, columns=list(_COLUMNS), dtype=object)
    frame["date"] = pd.to_datetime(frame["date"], utc=True)
    frame = frame.astype(_COLUMNS)
    frame["date"] = frame["date"].dt.tz_convert(datetime.now().astimezone().tzinfo)
    return frame.sort_values("date", ascending=False, kind="stable", ignore_index=True)


def _row(entry: Entry, lang: str) -> tuple[object, ...]:
    names, comma = entry.names(lang), say(lang, "names.comma")
    players, winners = comma.join(names), comma.join(names[seat] for seat in entry.winners)
    standing = entry.round, bool(winners), winners or None
    return entry.location, entry.date, entry.title(lang), players or None, *standing, entry.problem
