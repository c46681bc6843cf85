"""Everything that passes between a page and its viewer: the messages, the view, and the answers.

`js/src/protocol.ts` is generated from these types. The parts of the view are declared in `view/`.
"""

from functools import reduce
from operator import or_
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

from ..analysis.mistakes import Kind
from ..drawing.scene import Scene
from ..engine import components as box
from ..game import draft
from ..game.game import MAX_COMMENT, Dice
from ..record.library_entry import MAX_TITLE
from ..view.analysis import AnalysisView
from ..view.career import CareerView
from ..view.company import CompanyView
from ..view.course import CourseView
from ..view.editor import EditorView
from ..view.game import GameView
from ..view.hint import HintView
from ..view.inspector import Inspection
from ..view.invitation import InvitationPage, InvitingView
from ..view.library import LibraryView
from ..view.log import LogEntry
from ..view.parts import ViewPart
from ..view.pointing import PointingView
from ..view.practice import PracticeView
from ..view.review import ReviewPage, ReviewStatus
from ..view.roll import RollView
from ..view.setup import RuleValues, SeatForm, SetupView
from ..view.timeline import TimelineView
from ..view.variations import VariationsPage
from .access import Role

MAX_GUEST_NAME = 40

_Short = Annotated[str, Meta(max_length=200)]
_Turn = Annotated[str, Meta(max_length=2000)]
_FileName = Annotated[str, Meta(max_length=255)]
_Index = Annotated[int, Meta(ge=0)]
_Place = Annotated[int, Meta(ge=box.PLACES[0], le=box.PLACES[-1])]
_PlaceOrOff = Annotated[int, Meta(ge=draft.OFF_BOARD, le=len(box.PLACES))]


class Message(Struct, tag_field="type", forbid_unknown_fields=True):
    """What a page may send. A viewer of a lower role than it `needs` is refused."""

    needs: ClassVar[Role] = Role.HOST
    needs_after_the_end: ClassVar[Role | None] = None  # if a finished game asks for less
    # Of guests in that role, those who may send it: "alone" are those whose game nobody shares.
    for_guests: ClassVar[Literal["all", "alone", "none"]] = "all"

    @classmethod
    def is_open_to(cls, role: Role, *, has_ended: bool) -> bool:
        lowered = cls.needs_after_the_end if has_ended else None
        return role >= (cls.needs if lowered is None else lowered)


class AboutPosition(Message):
    """Is dropped unless the page was looking at the position that is shown now."""

    revision: _Short


class Query(Message):
    """Changes nothing, and is answered with the field of `Answers` that has its tag."""


# Looking on


class Arrive(Message, tag="arrive"):
    """A page has begun to show the board, or wants it in another shape."""

    needs = Role.SPECTATOR
    page: _Short
    shape: Literal["wide", "narrow"]


class Depart(Message, tag="leave"):
    needs = Role.SPECTATOR
    page: _Short


class SetLanguage(Message, tag="language"):
    needs = Role.SPECTATOR
    lang: _Short


class DismissNotice(Message, tag="dismiss"):
    needs = Role.SPECTATOR


class ClearOutput(Message, tag="clear_output"):
    needs = Role.SPECTATOR


class Seek(Message, tag="seek"):
    """Shows a step; without one, the game as it stands."""

    needs = Role.SPECTATOR
    step: _Index | None = None


class OlderTurns(Query, tag="older_turns"):
    needs = Role.SPECTATOR
    before: _Index


class Inspect(Query, tag="inspect"):
    needs = Role.SPECTATOR


class Select(Message, tag="select"):
    """A place was chosen, and nothing played."""

    needs = Role.SPECTATOR
    place: _Place


# Playing


class Act(AboutPosition, tag="act"):
    """`place` is the one that was clicked for it, if any."""

    needs = Role.PLAYER
    action: _Short
    place: _Place | None = None


class Undo(AboutPosition, tag="undo"):
    needs = Role.PLAYER


class Redo(AboutPosition, tag="redo"):
    needs = Role.PLAYER


class ShowHand(AboutPosition, tag="peek"):
    needs = Role.PLAYER
    show: bool


class SetPace(Message, tag="pace"):
    needs = Role.PLAYER
    for_guests = "alone"
    pace: _Short


class Pause(Message, tag="pause"):
    needs = Role.PLAYER
    for_guests = "alone"
    on: bool


class SkipBots(Message, tag="skip_bots"):
    """Also makes a bot that failed try again."""

    needs = Role.PLAYER
    for_guests = "alone"


# The coach and the review


class SetCoach(Message, tag="coach"):
    needs = Role.PLAYER
    on: bool


class AskHint(AboutPosition, tag="hint"):
    needs = Role.PLAYER


class HideHint(Message, tag="hide_hint"):
    needs = Role.SPECTATOR


class StartReview(Message, tag="review"):
    """Grades the turns of one more `seat`, or else everybody's."""

    needs = Role.SPECTATOR
    seat: int | None = None


class FetchReview(Query, tag="review_page"):
    needs = Role.SPECTATOR


class ShowBetter(AboutPosition, tag="show_better"):
    needs = Role.SPECTATOR
    turn: int


class TryAgain(AboutPosition, tag="try_again"):
    """The game goes on from before the decision. What is played next is a variation."""

    needs = Role.HOST
    turn: int


class BackToReview(AboutPosition, tag="back_to_review"):
    needs = Role.HOST


# The analysis


class OpenAnalysis(Message, tag="analysis"):
    """A page has opened the analysis, or has closed it."""

    needs = Role.SPECTATOR
    on: bool


class PlayTurn(AboutPosition, tag="play_turn"):
    """Plays a turn that the analysis has shown."""

    needs = Role.PLAYER
    turn: _Turn


class PlayOut(AboutPosition, tag="play_out"):
    """Starts games from turns that the analysis has shown. The others are set against the first."""

    needs = Role.SPECTATOR
    turns: Annotated[list[_Turn], Meta(max_length=100)]
    games: Annotated[int, Meta(ge=1, le=1000)]


class PlayOutVerdict(AboutPosition, tag="play_out_verdict"):
    """Opens the analysis at a turn of the review, and plays it out against the better one."""

    needs = Role.SPECTATOR
    turn: int


class StopPlayOut(Message, tag="stop_play_out"):
    needs = Role.SPECTATOR


class ResumePlayOut(AboutPosition, tag="resume_play_out"):
    needs = Role.SPECTATOR


# Studying


class SetStudy(Message, tag="study"):
    needs = Role.HOST
    on: bool


class ListLines(Query, tag="lines"):
    needs = Role.SPECTATOR


class ChangeLine(Message, tag="change_line"):
    needs = Role.HOST
    line: int
    how: Literal["switch", "promote", "delete"]


class LeaveVariation(AboutPosition, tag="leave_variation"):
    """Goes back to the line that was really played, at the step where the current one parts from it."""

    needs = Role.HOST


class RestoreLine(Message, tag="restore_line"):
    """Undoes the last deletion of a line."""

    needs = Role.HOST


class SetComment(Message, tag="comment"):
    needs = Role.HOST
    id: int
    text: Annotated[str, Meta(max_length=MAX_COMMENT)]


class ToggleMark(AboutPosition, tag="mark"):
    """Draws an arrow on the step shown, or takes it away; a ring if both ends are one place."""

    needs = Role.HOST
    origin: _Place
    place: _Place


class EraseMarks(AboutPosition, tag="erase_marks"):
    needs = Role.HOST


# Other games


class Download(Query, tag="download"):
    """The file holds every hand and the seed."""

    needs = Role.HOST
    needs_after_the_end = Role.SPECTATOR
    for_guests = "none"


class PlanReplay(Query, tag="plan_replay"):
    """Asks what a replay of these steps would hold and leave out. Without `stop` it goes to the end."""

    needs = Role.HOST
    line: _Short
    start: Annotated[int, Meta(ge=0)]
    stop: Annotated[int, Meta(ge=0)] | None


class ExportReplay(Query, tag="export_replay"):
    needs = Role.HOST
    line: _Short
    start: Annotated[int, Meta(ge=0)]
    stop: Annotated[int, Meta(ge=0)] | None


class OpenFile(Message, tag="open"):
    needs = Role.HOST
    name: _Short
    data: bytes


class ShowSetup(Message, tag="show_setup"):
    """The game stays, and waits, until another one is started."""

    needs = Role.HOST
    show: bool


class Shuffle(Message, tag="shuffle"):
    needs = Role.HOST


class ChooseRules(Message, tag="choose_rules"):
    """Tells what the set-up screen's form holds, so that the tooltips and the reference can follow it."""

    needs = Role.HOST
    players: Annotated[int, Meta(ge=min(box.SETUPS), le=max(box.SETUPS))]
    rules: RuleValues


class Start(Message, tag="start"):
    needs = Role.HOST
    seats: Annotated[list[SeatForm], Meta(max_length=20)]
    layout: Annotated[list[Annotated[list[int], Meta(max_length=20)]], Meta(max_length=20)]
    rules: RuleValues
    dice: Dice


class ListGames(Message, tag="list_games"):
    """Turns to the page of the library that begins with this game, counted from 0."""

    needs = Role.HOST
    start: _Index


class Resume(Message, tag="resume"):
    needs = Role.HOST
    id: _FileName
    review: bool = False


class RenameGame(Message, tag="rename_game"):
    needs = Role.HOST
    id: _FileName
    title: Annotated[str, Meta(max_length=MAX_TITLE)]


class DeleteGame(Message, tag="delete_game"):
    needs = Role.HOST
    id: _FileName


class Rematch(AboutPosition, tag="rematch"):
    needs = Role.HOST
    layout: Literal["same", "random"]


# Guests


class SetName(Message, tag="name"):
    """Says what to call the viewer's seat. An empty name leaves the one that it has."""

    needs = Role.PLAYER
    name: Annotated[str, Meta(max_length=MAX_GUEST_NAME)]


class AnswerUndo(Message, tag="answer_undo"):
    """From the one who asked, a "no" withdraws the request."""

    needs = Role.PLAYER
    number: int
    agrees: bool


class ShowLinks(Message, tag="show_links"):
    """Also invites, unless that has been done."""

    needs = Role.HOST
    show: bool


class FetchLinks(Query, tag="links"):
    needs = Role.HOST


class ListenOn(Message, tag="listen_on"):
    needs = Role.HOST
    address: _Short


class WithdrawLink(Message, tag="withdraw_link"):
    """Without a seat, the spectators' link."""

    needs = Role.HOST
    seat: _Index | None


class SeatBot(Message, tag="seat_bot"):
    """Without a level, gives the seat back to a person."""

    needs = Role.HOST
    seat: _Index
    level: _Short | None


class PlayHere(Message, tag="play_here"):
    """Says which one seat is the host's own, if any."""

    needs = Role.HOST
    seat: _Index | None


class AllowHelp(Message, tag="allow_help"):
    needs = Role.HOST
    on: bool


class FreeName(Message, tag="free_name"):
    needs = Role.HOST
    name: _Short


class EndInvitation(Message, tag="end_invitation"):
    needs = Role.HOST


# One's own games


class ShowCareer(Message, tag="show_career"):
    """Goes from the set-up screen to the page on one's games, or back."""

    needs = Role.HOST
    show: bool


class ChoosePlayer(Message, tag="choose_player"):
    needs = Role.HOST
    player: Annotated[str, Meta(max_length=1000)]


class Practise(Message, tag="practise"):
    needs = Role.HOST
    kind: Kind | None = None


class InPractice(AboutPosition, tag="practice"):
    needs = Role.HOST
    ask: Literal["again", "answer", "next", "leave"]


# The position editor


class OpenEditor(Message, tag="open_editor"):
    """The game stays, and waits, until the edited position is played."""

    needs = Role.HOST


class UseEditor(Message, tag="editor"):
    needs = Role.HOST
    to: Literal["undo", "cancel", "play"]


class Edit(Message, kw_only=True):
    """A change to the draft. Without a seat, it is about the table, as a card is about the discards."""

    needs = Role.HOST
    seat: _Index | None = None


class MovePiece(Edit, tag="edit_piece"):
    piece: draft.Piece
    origin: _PlaceOrOff
    place: _PlaceOrOff


class SetNumber(Edit, tag="edit_number"):
    """A stepper's buttons send `by`, so that quick clicks add up; its field sends `value`."""

    field: draft.Number
    value: int | None = None
    by: int = 0


class SetTurn(Edit, tag="edit_turn"):
    """Gives the seat the turn."""


class ToggleTile(Edit, tag="edit_tile"):
    color: box.Color


class AddCard(Edit, tag="add_card"):
    card: box.Card | Literal["unknown"]


class RemoveCard(Edit, tag="remove_card"):
    index: _Index


class SetDemand(Edit, tag="edit_demand"):
    market: draft.Market
    tile: Annotated[int, Meta(ge=0, lt=len(box.DEMAND_TILES[box.SMALL_MARKET]))]
    to: Literal["top", "used"]


# The course


class OpenLesson(Message, tag="open_lesson"):
    needs = Role.PLAYER
    id: _Short


class Navigate(Message, tag="course"):
    needs = Role.PLAYER
    to: Literal["map", "board", "game"]


class AskInLesson(AboutPosition, tag="lesson"):
    needs = Role.PLAYER
    ask: Literal["hint", "take_back", "answer", "go_on"]


class Reply(AboutPosition, tag="reply"):
    """Answers a lesson's question: a number as it was typed, or that of a choice or a place."""

    needs = Role.PLAYER
    text: _Short


class RollTrial(AboutPosition, tag="roll_trial"):
    needs = Role.PLAYER
    times: Literal[100, 1000]


class HandIn(Query, tag="hand_in"):
    """Asks for the results as a file for the teacher. `name` stands in for the learner's."""

    needs = Role.PLAYER
    for_guests = "none"
    name: _Short = ""


class DismissNovelty(Message, tag="dismiss_novelty"):
    needs = Role.PLAYER


# What the page is sent


UndoKind = Literal["free", "ask", "consent"]  # who is asked first: nobody, the viewer, or the others


class Controls(ViewPart):
    """What the viewer may do around the board. `changes` counts those to the game, comments included."""

    undo: UndoKind | None
    redo: bool
    is_host: bool
    is_spectator: bool
    is_guest: bool
    own_seat: int | None  # unless the viewer has several seats, or none
    is_for_one_seat: bool
    study: bool
    coach: bool
    may_be_helped: bool
    can_ask_hint: bool
    can_download: bool
    download_has_secrets: bool
    keeps_old_game: bool  # whether another game can take this one's place with nothing lost
    pace: str
    paces: list[str]
    paused: bool
    bot_to_act: bool
    bots_gave_up: bool  # they play alone, and nobody can win
    bot_trouble: str
    changes: int
    variation_from: int | None = None  # where the line parts from the one played, if that is offered back


class View(ViewPart):
    """All that is on the screen. `revision` changes whenever a click might mean something new."""

    revision: str
    notice: str
    output: str = ""
    narrow_scene: Scene | None = None  # only while the board stands in a wide output and in a narrow one
    setup: SetupView | None = None
    library: LibraryView | None = None
    editor: EditorView | None = None
    game: GameView | None = None
    controls: Controls | None = None
    timeline: TimelineView | None = None
    hint: HintView | None = None
    review: ReviewStatus | None = None
    analysis: AnalysisView | None = None
    course: CourseView | None = None
    career: CareerView | None = None
    practice: PracticeView | None = None
    pointing: PointingView | None = None
    company: CompanyView | None = None
    inviting: InvitingView | None = None
    roll: RollView | None = None


class GameFile(ViewPart):
    name: str
    text: str


class ReplayPlan(ViewPart):
    """`lines` names those to choose from, and `steps` is the length of the one chosen."""

    lines: list[str]
    steps: int
    holds: str
    left_out: str


class Answers(Struct):
    """The type of each query's answer, by its tag. A query that is refused is answered with null."""

    older_turns: list[LogEntry]
    inspect: Inspection
    review_page: ReviewPage
    lines: VariationsPage
    download: GameFile
    plan_replay: ReplayPlan
    export_replay: GameFile
    hand_in: GameFile
    links: InvitationPage


def _tagged(base: type[Message]) -> list[type[Message]]:
    own = [] if base.__struct_config__.tag in (base.__name__, None) else [base]
    return own + [kind for child in base.__subclasses__() for kind in _tagged(child)]


MESSAGES = tuple(_tagged(Message))
AnyMessage: Any = reduce(or_, MESSAGES)


def read_message(content: object) -> Message | None:
    """Checks JSON data against the messages' types, and returns the message, or `None` if it is malformed."""
    try:
        message: Message = msgspec.convert(content, AnyMessage)
    except (msgspec.ValidationError, UnicodeError, RecursionError):
        return None
    return message
