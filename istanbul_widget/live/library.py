"""The kept games on the set-up screen."""

from collections.abc import Callable

from ..game import Game
from ..view.library import kept_game_view
from .autosave import Store
from .protocol import Resume, View
from .screen import Handlers, Notice, Settings

_MOST_RESUMABLE = 3


class LibraryPanel:
    def __init__(self, store: Store, settings: Settings, play: Callable[[Game], None]) -> None:
        self._store, self._settings, self._play = store, settings, play

    def handlers(self) -> Handlers:
        return {Resume: self._resume}

    def fill(self, view: View) -> None:
        if self._settings.autosave:
            lang = self._settings.lang
            unfinished = [saved for saved in self._store.recent(lang) if not saved.is_over]
            view.library = [kept_game_view(saved, lang) for saved in unfinished[:_MOST_RESUMABLE]]

    def _resume(self, message: Resume) -> None:
        try:
            game = self._store.resume(message.id)
        except ValueError as error:
            raise Notice(str(error)) from None
        self._play(game)
