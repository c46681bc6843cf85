"""A game as one HTML file that replays it, with the board's own components and no Python."""

import gzip
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from pathlib import Path

from msgspec import structs

from ...drawing.art import symbols
from ...drawing.scene import scene
from ...game import Game
from ...game.tree import Node, Step
from ...locales import check_language, say
from ..access import sight_of
from ..view import Sight, encoded, game_view, log, words
from .timeline import neighbouring_turns, timeline

_SCRIPT = Path(__file__).parents[2] / "static" / "replay.js"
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
body {{ max-width: 1280px; margin: 0 auto; background: #24140b; color: #fff6e0; font-family: system-ui }}
h1 {{ margin: 12px; font-size: 18px; overflow-wrap: anywhere }}
</style>
</head>
<body>
<main><h1>{title}</h1><noscript>{no_script}</noscript></main>
<script type="application/gzip" id="replay">{data}</script>
<script>{script}</script>
</body>
</html>
"""


def replay_page(game: Game, lang: str = "en") -> str:
    """The current line, as a spectator sees it: hands show if the game is over, or is played with real dice.

    All that users wrote, but for the title, is inside the compressed data, where it cannot pass for markup.
    """
    check_language(lang)
    with game.lock:
        data = gzip.compress("\n".join(_records(game, lang)).encode(), mtime=0)
        names = say(lang, "names.comma").join(_sight(game, game.tree.root, lang).names)
    return _PAGE.format(
        lang=lang,
        title=escape(say(lang, "study.replay.title", names=names)),
        no_script=say(lang, "study.replay.no_script"),
        data=b64encode(data).decode(),
        script=_SCRIPT.read_text(encoding="utf-8"),
    )


def _sight(game: Game, node: Node, lang: str) -> Sight:
    return sight_of(game, node, lang, "spectator", study=False, peeked=None)


def _records(game: Game, lang: str) -> Iterator[str]:
    """Lines of JSON: the words, what all steps share, then each step. Neighbours differ little."""
    line, end = game.tree.line, _sight(game, game.tree.tip, lang)
    turns = [_with_whole_comments(end, turn) for turn in log.lines(end, end.node, len(line))]
    root = line[0]
    if root.comment:
        text = say(lang, "study.replay.start")
        turns.insert(0, log.Line(-1, 0, root.state.round, root.state.current, text, 0, (root.comment,)))
    yield words(lang, end.state.rules, len(end.names))
    yield encoded({"art": symbols(), "turns": turns, "timeline": timeline(line, 0)})
    for node in line:
        sight = _sight(game, node, lang)
        view = game_view(sight, node.parent if isinstance(node, Step) else None)
        view["log"] = [_with_whole_comments(sight, turn) for turn in log.lines(sight, node, 1)]
        narrow = scene(node.state, lang, "narrow")
        yield encoded({"game": view, "narrow": narrow, "turns": neighbouring_turns(line, node.number)})


def _with_whole_comments(sight: Sight, turn: log.Line) -> log.Line:
    steps = sight.game.tree.line[turn.start + 1 : turn.step + 1]
    return structs.replace(turn, comments=tuple(step.comment for step in steps if step.comment))
