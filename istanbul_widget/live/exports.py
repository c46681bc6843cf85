"""Exporting a replay from the board."""

from datetime import datetime

from ..game import Game
from ..game.excerpts import LINE_NAMES, chosen_line
from .protocol import ExportReplay, GameFile, PlanReplay, ReplayPlan
from .replay import replay_page
from .replay_excerpt import ReplayExcerpt, replay_excerpt


def replay_plan(game: Game, wish: PlanReplay, lang: str) -> ReplayPlan:
    """Says what a replay would hold and leave out."""
    excerpt = _excerpt(game, wish, lang)
    return ReplayPlan(_distinct_lines(game), excerpt.steps, excerpt.holds, excerpt.left_out)


def replay_file(game: Game, wish: ExportReplay, lang: str) -> GameFile:
    """Returns the replay to download, named for this minute."""
    page = replay_page(_excerpt(game, wish, lang))
    return GameFile(f"istanbul-{datetime.now().astimezone():%Y%m%d-%H%M}.html", page)


def _excerpt(game: Game, wish: PlanReplay | ExportReplay, lang: str) -> ReplayExcerpt:
    """Fits the wish to the game, which may have changed since the page asked."""
    with game.lock:
        line = wish.line if wish.line in _distinct_lines(game) else "current"
        steps = len(chosen_line(game.tree, line)) - 1
        stop = steps if wish.stop is None else min(wish.stop, steps)
        return replay_excerpt(game, lang, line=line, start=min(wish.start, stop), stop=stop)


def _distinct_lines(game: Game) -> list[str]:
    """Names the current line, and those of the played and the main line that end elsewhere."""
    tree, names = game.tree, dict[int, str]()
    for name, end in zip(LINE_NAMES, (tree.tip, tree.played_end(), tree.root.main_end()), strict=True):
        if end:
            names.setdefault(id(end), name)
    return list(names.values())
