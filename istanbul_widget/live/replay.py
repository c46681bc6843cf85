"""A game as one HTML file that replays it, with the board's own components and no Python."""

import gzip
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from io import BytesIO
from pathlib import Path

from msgspec import json, structs

from ..drawing.art import symbols
from ..drawing.scene import scene
from ..locales import say
from ..view.game import game_view
from ..view.log import LogEntry, log_entries
from ..view.opening import opening_entries
from ..view.replay import ReplayStart, ReplayStep
from ..view.timeline import neighbouring_turns, timeline
from ..view.viewpoint import Viewpoint
from ..view.words import words
from .replay_excerpt import ReplayExcerpt

_SCRIPT = Path(__file__).parents[1] / "static" / "replay.js"
_PAGE = """<!doctype html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
body {{ margin: 0; background: #24140b; color: #fff6e0; font-family: system-ui }}
h1 {{ margin: 0; padding: 2px 8px; font-size: 14px; line-height: 18px; text-align: center }}
h1 {{ overflow: hidden; text-overflow: ellipsis; white-space: nowrap }}
</style>
</head>
<body>
<main><h1>{title}</h1><noscript>{no_script}</noscript></main>
<script type="application/gzip" id="replay">{data}</script>
<script>{script}</script>
</body>
</html>
"""


def replay_page(excerpt: ReplayExcerpt) -> str:
    """Writes the page. If it holds less than the game as played, its title says so.

    All that users wrote, but for the title, is inside the compressed data, where it cannot pass for markup.
    """
    end, lang = excerpt.end, excerpt.end.lang
    title = say(lang, "study.replay.title", names=say(lang, "names.comma").join(end.names))
    return _PAGE.format(
        lang=lang,
        title=escape(title if excerpt.is_whole else f"{title} · {excerpt.holds}"),
        no_script=say(lang, "study.replay.no_script"),
        data=b64encode(_packed(_records(end, excerpt.first))).decode(),
        script=_SCRIPT.read_text(encoding="utf-8"),
    )


def _packed(records: Iterator[object]) -> bytes:
    """Compresses records as they come, a line of JSON each, since together they are thirty times as large."""
    packed = BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as file:
        file.write(json.encode(next(records)))
        for record in records:
            file.write(b"\n" + json.encode(record))
    return packed.getvalue()


def _records(end: Viewpoint, first: int) -> Iterator[object]:
    """Yields the words, what all steps share, then each step. Neighbours differ little."""
    line, lang = end.line, end.lang
    turns = opening_entries(end) + [
        _with_whole_comments(end, turn)
        for turn in log_entries(end, end.node, len(line))
        if turn.step >= first
    ]
    yield words(lang, end.state.rules, len(end.names))
    yield ReplayStart(symbols(), turns, timeline(line, 0, first))
    for step, node in enumerate(line[first:], first):
        viewpoint = replace(end, step=step)
        view = game_view(viewpoint, step - 1 if step else None)
        view.log = [_with_whole_comments(end, turn) for turn in log_entries(viewpoint, node, 1)]
        before, after = neighbouring_turns(line, step)
        yield ReplayStep(view, scene(node.state, lang, "narrow"), (max(before, first), after))


def _with_whole_comments(viewpoint: Viewpoint, turn: LogEntry) -> LogEntry:
    steps = viewpoint.line[turn.start + 1 : turn.step + 1]
    return structs.replace(turn, comments=tuple(step.comment for step in steps if step.comment))
