"""The library on the set-up screen: its pages, and resuming, reviewing, renaming and deleting a game."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..engine.words import listed
from ..game import Game, seats
from ..locales import say
from ..record.library import Library
from ..record.library_entry import reason
from ..view.library import library_view, told_of_file
from .protocol import DeleteGame, ListGames, RenameGame, Resume, View
from .screen import Handlers, Notice, Settings

PAGE_SIZE = 6


class LibraryPanel:
    """`resume` is given the name of a game's file, and whether to start its review."""

    def __init__(self, library: Library, settings: Settings, resume: Callable[[str, bool], None]) -> None:
        self._library, self._settings, self._resume_game = library, settings, resume
        self._start = 0

    def handlers(self) -> Handlers:
        if not self._settings.autosave:
            return {}
        return {
            ListGames: self._turn_to,
            Resume: self._resume,
            RenameGame: self._rename,
            DeleteGame: self._delete,
        }

    def fill(self, view: View) -> None:
        """Reads the page anew, since other boards and processes add to the library."""
        if not self._settings.autosave:
            return
        lang, start = self._settings.lang, self._start
        try:
            page = self._library.page(start, PAGE_SIZE)
            if start >= page.total > 0:  # the last games were deleted
                start = (page.total - 1) // PAGE_SIZE * PAGE_SIZE
                page = self._library.page(start, PAGE_SIZE)
        except OSError as error:
            view.notice = view.notice or say(lang, "library.unlisted", error=error)
            return
        view.library = library_view(page, start, PAGE_SIZE, lang) if page.total else None

    def _turn_to(self, message: ListGames) -> None:
        self._start = message.start

    def _resume(self, message: Resume) -> None:
        with explained(self._settings.lang):
            self._resume_game(message.id, message.review)

    def _rename(self, message: RenameGame) -> None:
        with explained(self._settings.lang, "library.unchanged"):
            self._library.rename(message.id, message.title)

    def _delete(self, message: DeleteGame) -> None:
        with explained(self._settings.lang, "library.unchanged"):
            self._library.delete(message.id)


@contextmanager
def explained(lang: str, failed_change: str = "") -> Iterator[None]:
    """Turns a failure into a notice. Only a failed change has a message that is free of secrets."""
    try:
        yield
    except Notice:
        raise
    except FileNotFoundError:
        raise Notice(say(lang, "library.gone")) from None
    except (OSError, ValueError) as error:
        if failed_change:
            raise Notice(say(lang, failed_change, error=error)) from None
        raise Notice(say(lang, "library.unopened", problem=told_of_file(reason(error), lang))) from None


def told_of_lost_bots(library: Library, game: Game, lang: str) -> str:
    """Says which seats of a resumed game were users' own bots, and are people's. Empty if there are none."""
    names, bots = seats.names(game.players, lang), library.notes_of(game).own_bots
    lost = [names[seat] for seat, each in enumerate(game.players) if seat in bots and each.bot is None]
    return say(lang, "library.lost_bots", names=listed(lang, lost), count=len(lost)) if lost else ""
