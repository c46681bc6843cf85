"""Downloading a game, and opening a file."""

from datetime import datetime

from ..game import Game
from ..locales import say
from ..record import dumps, loads
from ..view.library import told_of_file
from .protocol import GameFile, OpenFile
from .screen import Notice


def game_file(game: Game) -> GameFile:
    """Returns the saved game to download, named for this minute."""
    return GameFile(f"istanbul-{datetime.now().astimezone():%Y%m%d-%H%M}.json", dumps(game))


def read_game(file: OpenFile, lang: str) -> Game:
    """Opens a file that the page has sent. Raises `Notice`."""
    try:
        return loads(file.data)
    except ValueError as error:
        raise Notice(
            say(lang, "study.unopened", name=file.name, error=told_of_file(str(error), lang))
        ) from None
