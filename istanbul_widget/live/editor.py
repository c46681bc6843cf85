"""The position editor."""

from collections.abc import Callable
from typing import cast

from msgspec import structs

from ..engine import State
from ..engine import components as box
from ..engine.hands import has_unknown_cards, sealed
from ..game import Game, draft, seats
from ..locales import say
from ..view.editor import editor_view
from . import protocol
from .pages import Pages
from .protocol import Edit, UseEditor, View
from .screen import Handlers, Settings


class EditorScreen:
    """Edits the position that a viewer `sees`, in which cards may be unknown.

    `new_game` makes a game of a draft. `finish` is given that game, or `None` if editing is cancelled.
    """

    def __init__(
        self,
        sees: State,
        players: tuple[seats.Seat, ...],
        settings: Settings,
        pages: Pages,
        new_game: Callable[[State], Game],
        finish: Callable[[Game | None], None],
        keeps_old_game: Callable[[], bool],
        *,
        has_real_dice: bool,
        matches_a_real_table: bool = False,
    ) -> None:
        self._players, self._settings, self._pages = players, settings, pages
        self._new_game, self._finish, self._keeps_old_game = new_game, finish, keeps_old_game
        self._has_real_dice, self._matches_a_real_table = has_real_dice, matches_a_real_table
        self._drafts = [draft.at_start_of_turn(sees)]  # the last is shown, and the others wait for undo
        notes = {
            "real": matches_a_real_table,
            "hidden": has_unknown_cards(sees) and not has_real_dice,
            "midturn": sealed(sees) != self._drafts[0],
        }
        self._notes = [note for note, holds in notes.items() if holds]
        self._refusal = ""

    def handlers(self) -> Handlers:
        return {UseEditor: self._use, **dict.fromkeys(Edit.__subclasses__(), self._edit)}

    def fill(self, view: View) -> None:
        lang, state = self._settings.lang, self._drafts[-1]
        names, shape = seats.names(self._players, lang), self._pages.shape
        view.editor = shown = editor_view(state, names, lang, shape, has_real_dice=self._has_real_dice)
        shown.notes = [say(lang, f"study.note.{note}") for note in self._notes]
        shown.refusal = self._refusal and say(lang, f"study.refusal.{self._refusal}")
        shown.can_undo, shown.keeps_old_game = len(self._drafts) > 1, self._keeps_old_game()
        self._pages.add_narrow_scene(view, state, lang)

    def _use(self, message: UseEditor) -> None:
        lang, state = self._settings.lang, self._drafts[-1]
        if message.to == "cancel":
            self._finish(None)
        elif message.to == "play" and not draft.problems(state, seats.names(self._players, lang), lang):
            self._finish(self._new_game(state))
        elif message.to == "undo" and len(self._drafts) > 1:
            self._drafts.pop()
            self._refusal = ""

    def _edit(self, message: Edit) -> None:
        state = self._drafts[-1]
        if (message.seat or 0) >= len(state.players):
            return
        is_unknown = isinstance(message, protocol.AddCard) and message.card == box.UNKNOWN
        if is_unknown and (message.seat is None or not self._has_real_dice):
            return
        try:
            edited, self._refusal = _edited(self._ready_for(state, message), message), ""
        except draft.ImpossibleEdit as refusal:
            edited, self._refusal = state, str(refusal)
        if edited != state:
            self._drafts.append(edited)

    def _ready_for(self, state: State, edit: Edit) -> State:
        """At a real table's set-up, a card that is named is the one that was dealt, and not a second."""
        is_named = isinstance(edit, protocol.AddCard) and edit.card != box.UNKNOWN
        if not (self._matches_a_real_table and is_named) or edit.seat is None:
            return state
        is_as_dealt = state.players[edit.seat].cards == (box.UNKNOWN,)
        return draft.without_card(state, edit.seat, 0) if is_as_dealt else state


def game_from_draft(model: Game, original: State, seed: int | None, edited: State) -> Game:
    """Makes a game with the players and the kind of dice of `model`, and the hidden cards of `original`."""
    start = edited if model.dice == "manual" else draft.with_hidden_cards_back(edited, original)
    return Game(model.players, seed=seed, start=start.to_dict(), dice=model.dice)


def _edited(state: State, edit: Edit) -> State:
    seat = edit.seat or 0
    match edit:
        case protocol.MovePiece():
            return draft.with_piece(state, seat, edit.piece, edit.origin, edit.place)
        case protocol.SetNumber():
            value = draft.number(state, seat, edit.field) if edit.value is None else edit.value
            return draft.with_number(state, seat, edit.field, value + edit.by)
        case protocol.ToggleTile():
            return draft.with_tile_toggled(state, seat, edit.color)
        case protocol.AddCard():
            return draft.with_card(state, edit.seat, cast("box.Card", edit.card))
        case protocol.RemoveCard():
            return draft.without_card(state, edit.seat, edit.index)
        case protocol.SetDemand():
            change = draft.with_top_tile if edit.to == "top" else draft.with_use_toggled
            return change(state, edit.market, box.DEMAND_TILES[draft.MARKETS[edit.market]][edit.tile])
        case _:
            return structs.replace(state, current=seat)
