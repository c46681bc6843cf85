"""Which screen a viewer shows, and the ways from one game to the next."""

from collections.abc import Callable, Sequence
from functools import partial

from ..analysis.career.records import Puzzle, played_line
from ..engine import Rules, State
from ..engine.components import SETUPS
from ..engine.hands import concealed
from ..game import Game
from ..locales import say
from ..record.library import Library
from ..view.setup import SetupForm
from . import protocol
from .autosave import FindLibrary
from .career import CareerExits, CareerScreen
from .editor import EditorScreen, game_from_draft
from .files import read_game
from .game_screen import GameScreen
from .jobs import ViewerJobs
from .library import LibraryPanel
from .pages import Pages
from .practice import PracticeLinks, PracticeScreen
from .screen import Handlers, Notice, Screen, Settings, Thinker
from .setup import SetupScreen, form_like, rematch


class Navigator:
    """Holds the `board`, if there is a game, and the `cover`: a screen in front of it, behind which it waits.

    `open_board` leaves the old game's match and joins the new one's. Only a host has a `library`.
    """

    def __init__(
        self,
        settings: Settings,
        pages: Pages,
        jobs: ViewerJobs,
        library: FindLibrary | None,
        open_board: Callable[[Game | None], GameScreen | None],
    ) -> None:
        self._settings, self._pages, self._jobs, self._open_board = settings, pages, jobs, open_board
        self._library: FindLibrary = library or (lambda: None)
        self.board: GameScreen | None = None
        self.cover: Screen | None = None
        self.changes = 0  # of screen

    @property
    def game(self) -> Game | None:
        return self.board.match.game if self.board else None

    @property
    def rules_shown(self) -> tuple[Rules, int]:
        """The rules and the number of players that the tooltips and the reference describe."""
        if isinstance(self.cover, SetupScreen):
            return self.cover.rules, self.cover.players
        return (self.game.state.rules, len(self.game.players)) if self.game else (Rules(), min(SETUPS))

    def handlers(self) -> Handlers:
        own: dict[type[protocol.Message], Callable[..., object]] = {protocol.OpenFile: self._open_file}
        if (library := self._library()) and self._settings.autosave:
            own[protocol.ShowCareer] = partial(self._toggle_career, library)
        if board := self.board:
            own |= board.handlers()
            own[protocol.ShowSetup] = partial(self._toggle_setup, board)
            own[protocol.OpenEditor] = partial(self._open_editor, board)
            own[protocol.Rematch] = partial(self._rematch, board)
        return {**own, **(self.cover.handlers() if self.cover else {})}

    def show_game(self, game: Game | None) -> None:
        """Shows a game; without one, the set-up screen."""
        if game is not self.game:
            self.board = self._open_board(game)
        if game:
            self.show_cover(None)
        else:
            self.show_setup(SetupForm())

    def replace_game(self, game: Game) -> None:
        """Shows a game once the old one is saved as it stands. If that fails, the old one stays."""
        if game is not self.game:
            self.save_or_refuse()
        self.show_game(game)

    def save_or_refuse(self) -> None:
        """Saves the game on the board before it is left. Raises `Notice` if it would be lost."""
        if self.board and self._settings.autosave:
            try:
                self.board.match.autosaver.save_before_leaving()
            except OSError as error:
                raise Notice(
                    say(self._settings.lang, "study.unsaved", error=error.strerror or error)
                ) from error

    def show_cover(self, cover: Screen | None) -> None:
        """Turns the hand down too, since somebody else may be at the screen when the game comes back."""
        if isinstance(self.cover, Thinker):
            self.cover.stop()
        self.cover, self.changes = cover, self.changes + 1
        if self.board:
            self.board.cursor.show_hand(False)

    def show_setup(self, form: SetupForm, seed: int | None = None) -> None:
        if self.board and self._settings.autosave:
            self.board.match.autosaver.save_or_report()  # so that the game is listed as it stands
        library = self._library()
        panel = LibraryPanel(library, self._settings, partial(self._resume, library)) if library else None
        can_return = self.board is not None
        self.show_cover(
            SetupScreen(form, self._settings, panel, self._start, seed=seed, can_return=can_return)
        )

    def show_practice(self, puzzles: Sequence[Puzzle]) -> None:
        """Sets puzzles. Coming from the page on one's games, there is a way back to it."""
        back = partial(self.show_cover, self.cover) if isinstance(self.cover, CareerScreen) else None
        links = PracticeLinks(self._note_change_of_screen, back)
        self.show_cover(PracticeScreen(puzzles, self._settings, self._pages, self._jobs, links))

    def _note_change_of_screen(self) -> None:
        self.changes += 1

    def _toggle_career(self, library: Library, message: protocol.ShowCareer) -> None:
        if message.show and isinstance(self.cover, SetupScreen):
            exits = CareerExits(partial(self._review_played_line, library), self.show_practice)
            self.show_cover(CareerScreen(library, self._settings, self._jobs, exits))
        elif not message.show and isinstance(self.cover, CareerScreen):
            self.show_setup(form_like(self.game) if self.game else SetupForm())

    def _review_played_line(self, library: Library, name: str, seat: int) -> None:
        self._resume(library, name, review=False)
        if board := self.board:
            game = board.match.game
            if (end := played_line(game)[-1]) is not game.tree.tip:
                with game.changing():
                    game.tree.go_to(end)
            board.start_review(seat)

    def _toggle_setup(self, board: GameScreen, message: protocol.ShowSetup) -> None:
        if message.show:
            self.show_setup(form_like(board.match.game))
        else:
            self.show_cover(None)

    def _move_on_to(self, game: Game) -> None:
        """Replaces the game, and ends a study mode that would show friends each other's new hands."""
        has_friends = sum(seat.bot is None for seat in game.players) > 1
        leaves_a_game = self.game not in (None, game)
        self.replace_game(game)
        if has_friends and leaves_a_game:
            self._settings.study = False

    def _start(self, game: Game) -> None:
        self._move_on_to(game)
        if game.dice == "manual":  # the real table was set up by dice and cards of its own
            self._edit(game, game.state, concealed(game.state, ()), matches_a_real_table=True)

    def _resume(self, library: Library, name: str, review: bool) -> None:
        """Shows a game of the library. The one that waits behind the set-up screen keeps its bots."""
        self.save_or_refuse()
        if self.game and library.holds(name, self.game):
            self.show_cover(None)
        else:
            self._move_on_to(library.open(name))
        if review and self.board:
            self.board.start_review()

    def _rematch(self, board: GameScreen, message: protocol.Rematch) -> None:
        if board.cursor.node.state.is_over:
            company, game = board.match.company, rematch(board.match.game, message)
            self._start(game)
            if company:
                company.door.move_to(game)

    def _open_file(self, message: protocol.OpenFile) -> None:
        self._move_on_to(read_game(message, self._settings.lang))

    def _open_editor(self, board: GameScreen, _: protocol.OpenEditor) -> None:
        if self.cover is None:
            self._edit(board.match.game, board.cursor.node.state, board.viewpoint().state)

    def _edit(self, model: Game, original: State, seen: State, *, matches_a_real_table: bool = False) -> None:
        new_game = partial(game_from_draft, model, original, model.seed if matches_a_real_table else None)
        editor = EditorScreen(
            seen,
            model.players,
            self._settings,
            self._pages,
            new_game,
            partial(self._finish_editing, is_position=not matches_a_real_table),
            lambda: self._settings.autosave and self._library() is not None,
            has_real_dice=model.dice == "manual",
            matches_a_real_table=matches_a_real_table,
        )
        self.show_cover(editor)

    def _finish_editing(self, game: Game | None, *, is_position: bool) -> None:
        if game is None:
            self.show_cover(None)
            return
        if library := self._library():
            library.keep_from_editor(game, is_position=is_position)
        self.replace_game(game)
