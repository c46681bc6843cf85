"""A game in words: the log's sentences as a table."""

import re

import pandas as pd

from ..analysis.html import NO_MATH
from ..game import Game, seats
from ..live.concealment import concealed_run, face_up_seats
from ..locales import check_language
from ..view.log import log_entries
from ..view.viewpoint import Viewpoint

_COLUMNS = {
    **dict.fromkeys(("step", "turn", "round", "seat"), "int64"),
    **dict.fromkeys(("player", "text", "comment"), "string"),
}
_MOST_ROWS_SHOWN = 300


class Story(pd.DataFrame):
    """A DataFrame that shows all its rows and whole sentences, where pandas would cut them short."""

    @property
    def _constructor(self) -> type["Story"]:
        return Story

    def __repr__(self) -> str:
        cells = self._without_gaps()
        if "text" in cells and pd.api.types.is_string_dtype(cells["text"]) and len(cells):
            cells["text"] = cells["text"].str.ljust(
                cells["text"].str.len().max()
            )  # pandas aligns to the right
        return "\n".join(
            map(str.rstrip, cells.to_string(max_rows=_MOST_ROWS_SHOWN, justify="left").split("\n"))
        )

    def _without_gaps(self) -> pd.DataFrame:
        """Returns a copy to show, with an empty cell for a missing comment."""
        return pd.DataFrame(self).fillna(dict.fromkeys(self.select_dtypes("string"), ""))

    def _repr_html_(self) -> str:
        table = self._without_gaps().to_html(max_rows=_MOST_ROWS_SHOWN)
        table = re.sub("<(t[dh])>", r'<\1 style="text-align:left">', table)
        return f'<div class="{NO_MATH}">{table}</div>'


def story(game: Game, lang: str) -> pd.DataFrame:
    """Tells the current line as a spectator sees it. The seed is no column, since it gives the hands away."""
    check_language(lang)
    with game.lock:
        face_up = face_up_seats(game, None)
        line = concealed_run(game.tree.line, face_up)
    end = Viewpoint(line, len(line) - 1, seats.names(game.players, lang), lang, face_up)
    rows = []
    for number, turn in enumerate(log_entries(end, end.node, len(line)), 1):
        steps = line[turn.start + 1 if turn.start else 0 : turn.step + 1]
        comment = "\n".join(step.comment for step in steps if step.comment) or None
        rows.append((turn.step, number, turn.round, turn.seat, end.names[turn.seat], turn.text, comment))
    return Story(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
