"""A game as one viewer sees it: all that the page needs to draw the board, and nothing more."""

from ..drawing.scene import Scene, scene
from ..game.marks import Marks
from .events import Happening, events
from .hand import Hand, HandOver, hand, hand_over
from .log import LogEntry
from .opening import entries_with_opening
from .parts import Chip, Panel, ViewPart
from .players import Holdings, holdings
from .result import GameResult, result
from .status import statuses
from .viewpoint import Viewpoint
from .ways import ways_to_a_ruby

RECENT_TURNS = 6


class GameView(ViewPart):
    """The page drops whatever it has kept of earlier views and answers when `face_up` changes."""

    step: int
    steps: int
    round: int
    current: int
    goal: int
    last_round: bool
    cannot_be_won: bool
    turn: str
    site: int
    ways: list[tuple[int, list[Chip]]]
    scene: Scene
    statuses: dict[int, list[str]]
    players: list[Holdings]
    face_up: list[int]
    hand: Hand | None
    hand_over: HandOver | None
    panels: dict[str, Panel]
    events: list[Happening]
    log: list[LogEntry]
    result: GameResult | None
    marks: Marks | None = None


def game_view(
    viewpoint: Viewpoint, since: int | None, shape: str = "wide", panels: dict[str, Panel] | None = None
) -> GameView:
    """Builds the view. Gains and dice are animated from step `since`, which the page shows now."""
    state = viewpoint.state
    return GameView(
        step=viewpoint.step,
        steps=len(viewpoint.line) - 1,
        round=state.round,
        current=state.current,
        goal=state.rubies_to_end,
        last_round=state.is_last_round and not state.is_over,
        cannot_be_won=not state.can_be_won,
        turn=_whose_turn(viewpoint),
        site=0 if state.phase in ("move", "over") else state.site,
        ways=ways_to_a_ruby(state, viewpoint.me) if state.phase == "move" else [],
        scene=scene(state, viewpoint.lang, shape),
        statuses=statuses(viewpoint),
        players=holdings(viewpoint),
        face_up=sorted(viewpoint.face_up),
        hand=hand(viewpoint),
        hand_over=hand_over(viewpoint),
        panels=panels or {},
        events=events(viewpoint, since),
        log=entries_with_opening(viewpoint, viewpoint.node, RECENT_TURNS),
        result=result(viewpoint) if state.is_over else None,
        marks=viewpoint.node.marks or None,
    )


def _whose_turn(viewpoint: Viewpoint) -> str:
    state = viewpoint.state
    key = state.phase if state.phase in ("over", "show", "family") else "player"
    return viewpoint.say(f"ask.turn.{key}", name=viewpoint.names[state.current])
