"""The messages of the position editor."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, structs

from ...engine import State
from ...engine import components as box
from ..messages import Message
from . import draft
from .editor import Editor
from .files import replace_game
from .source import without_hidden_cards

if TYPE_CHECKING:
    from ..table import Table

Index = Annotated[int, Meta(ge=0)]
PlaceOrOff = Annotated[int, Meta(ge=draft.OFF_BOARD, le=len(box.PLACES))]
DemandTile = Annotated[int, Meta(ge=0, lt=len(box.DEMAND_TILES[box.SMALL_MARKET]))]


class OpenEditor(Message, tag="open_editor"):
    """The game stays, and waits, until the edited position is played."""

    def handle(self, table: Table) -> None:
        sight = table.sight()
        if sight and table.is_host:
            state = without_hidden_cards(sight)
            notes = {"hidden": state != sight.state, "midturn": state != draft.at_start_of_turn(state)}
            table.editor = Editor(sight.game, state, [note for note, holds in notes.items() if holds])


class UseEditor(Message, tag="editor"):
    to: Literal["undo", "cancel", "play"]

    def handle(self, table: Table) -> None:
        editor = table.editor
        if editor is None:
            return
        if self.to == "play":
            replace_game(table, editor.game())
        elif self.to == "cancel":
            table.editor = None
        elif len(editor.drafts) > 1:
            editor.drafts.pop()
            editor.refusal = ""


class Edit(Message, kw_only=True):
    """A change to the draft. Without a seat, it is about the table, as a card is about the discards."""

    seat: Index | None = None

    def handle(self, table: Table) -> None:
        editor = table.editor
        if editor is None or self.owner >= len(editor.state.players):
            return
        try:
            edited, editor.refusal = self.edited(editor.state), ""
        except draft.Refused as refusal:
            edited, editor.refusal = editor.state, str(refusal)
        if edited != editor.state:
            editor.drafts.append(edited)

    @property
    def owner(self) -> int:
        return self.seat or 0

    def edited(self, state: State) -> State:
        raise NotImplementedError


class MovePiece(Edit, tag="edit_piece"):
    piece: draft.Piece
    origin: PlaceOrOff
    place: PlaceOrOff

    def edited(self, state: State) -> State:
        return draft.with_piece(state, self.owner, self.piece, self.origin, self.place)


class SetNumber(Edit, tag="edit_number"):
    """A stepper's buttons send `by`, so that quick clicks add up; its field sends `value`."""

    field: draft.Number
    value: int | None = None
    by: int = 0

    def edited(self, state: State) -> State:
        value = draft.number(state, self.owner, self.field) if self.value is None else self.value
        return draft.with_number(state, self.owner, self.field, value + self.by)


class SetTurn(Edit, tag="edit_turn"):
    def edited(self, state: State) -> State:
        return structs.replace(state, current=self.owner)


class ToggleTile(Edit, tag="edit_tile"):
    color: box.Color

    def edited(self, state: State) -> State:
        return draft.with_tile_toggled(state, self.owner, self.color)


class AddCard(Edit, tag="add_card"):
    card: box.Card

    def edited(self, state: State) -> State:
        return draft.with_card(state, self.seat, self.card)


class RemoveCard(Edit, tag="remove_card"):
    index: Index

    def edited(self, state: State) -> State:
        return draft.without_card(state, self.seat, self.index)


class SetDemand(Edit, tag="edit_demand"):
    market: draft.Market
    tile: DemandTile
    to: Literal["top", "used"]

    def edited(self, state: State) -> State:
        change = draft.with_top_tile if self.to == "top" else draft.with_use_toggled
        return change(state, self.market, box.DEMAND_TILES[draft.MARKETS[self.market]][self.tile])
