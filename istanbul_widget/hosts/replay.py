"""Writing a game's replay to a file."""

import warnings

from ..game import Game
from ..game.excerpts import Export
from ..live.replay import replay_page
from ..live.replay_excerpt import ReplayExcerpt, replay_excerpt
from ..locales import check_language
from ..storage.atomic import output_path, write_atomically
from ..storage.paths import FilePath


def write_replay(excerpt: ReplayExcerpt, path: FilePath) -> Export:
    file = output_path(path)
    write_atomically(file, replay_page(excerpt).encode())
    return Export(file, excerpt.holds, excerpt.left_out)


def export(
    game: Game, path: FilePath, *, line: object, start: object, stop: object, hands: object, lang: str
) -> Export:
    """Writes a replay; `Game.export` explains the arguments."""
    excerpt = replay_excerpt(
        game,
        check_language(lang),
        line="current" if line is None else line,
        start=start,
        stop=stop,
        hands=hands,
    )
    written = write_replay(excerpt, path)
    if line is None and excerpt.leaves_the_played_line:
        warnings.warn(f'{written.left_out} Give line="played" for the game as played.', stacklevel=3)
    return written
