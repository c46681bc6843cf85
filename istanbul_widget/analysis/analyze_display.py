"""An analysis as the output of a cell."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from ..drawing.palette import SEAT_COLORS
from ..drawing.picture import Picture
from ..locales import say
from .findings import Candidate, Findings
from .html import NO_MATH
from .instructions import instructions
from .review_notes import caveats_on_rules
from .routes import percent, route_in_words

_BAR = 160  # pixels, for a certain win
_SIDE_BY_SIDE = "display:flex;flex-wrap:wrap;gap:12px"
_CELL = '<td style="text-align:left;vertical-align:top;padding:3px 6px">{}</td>'


def as_html(findings: Findings, board: Picture, names: Sequence[str], lang: str) -> str:
    """Returns the board, a bar for each seat, the best turns in words, and whose knowledge that rests on."""
    state = findings.state
    bars = [_bar(seat, names[seat], chance) for seat, chance in enumerate(findings.chances)]
    parts = [_table(say(lang, "ui.review.chances"), bars)]
    if findings.best:
        rows = [_turn(each, names, lang) for each in findings.best]
        parts.append(_table(say(lang, "analysis.best", name=names[state.current]), rows))
    if not state.is_over:
        knowledge = say(lang, "ui.analysis.knowledge", name=names[state.current])
        parts += [f"<p>{escape(note)}</p>" for note in (knowledge, *caveats_on_rules(state.rules, lang))]
    if any(each.later for each in findings.best):
        parts.append(f"<p>{say(lang, 'ui.analysis.then.about')}</p>")
    # An untrusted notebook strips an `svg` element.
    source = f"data:image/svg+xml;base64,{b64encode(board.svg.encode()).decode()}"
    return (
        f'<div lang="{lang}" class="{NO_MATH}" style="{_SIDE_BY_SIDE}">'
        f'<div><img src="{source}" style="max-width:100%" alt="{say(lang, "ui.board")}"></div>'
        f'<div style="flex:1 1 22em;max-width:56em">{"".join(parts)}</div></div>'
    )


def _bar(seat: int, name: str, chance: float) -> list[str]:
    style = f"height:1.1em;width:{chance * _BAR:.0f}px;background:{SEAT_COLORS[seat]};border:1px solid #888"
    return [escape(name), f"<b>{escape(percent(chance))}</b>", f'<div style="{style}"></div>']


def _turn(candidate: Candidate, names: Sequence[str], lang: str) -> list[str]:
    words = escape(instructions(candidate.plan.plays, lang, names))
    if route := route_in_words(candidate.later, lang):
        words += f"<br><i>{escape(say(lang, 'ui.analysis.then', route=route))}</i>"
    return [f"<b>{escape(percent(candidate.turn.value))}</b>", words]


def _table(title: str, rows: list[list[str]]) -> str:
    body = "".join(f"<tr>{''.join(map(_CELL.format, row))}</tr>" for row in rows)
    return f'<b>{escape(title)}</b><table style="margin-left:0;table-layout:auto">{body}</table>'
