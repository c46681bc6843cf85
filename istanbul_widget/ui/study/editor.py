"""The position editor's screen."""

from msgspec import Struct

from ...drawing.scene import scene
from ...engine import State
from ...engine import components as box
from ...engine.goods import GOODS
from ...game import Game, seats
from ...locales import say
from . import draft
from .source import python_line

_ICONS = {"lira": "lira", "rubies": "ruby", "capacity": "wheelbarrow"}
_SCENE_PIECES: dict[str, draft.Piece] = {
    piece[0]: piece for piece in ("merchant", "family", "assistant", "governor", "smuggler", "neutral")
}


class Stepper(Struct):
    field: str
    label: str
    icon: str
    value: int
    least: int
    most: int


class Movable(Struct):
    """A piece to pick. `sprite` is its key in the scene, unless it is off the board."""

    sprite: str
    piece: draft.Piece
    seat: int | None
    origin: int
    icon: str
    label: str


class Editor:
    """`model` lends its players and its kind of dice to the new game. `notes` are keys of sentences."""

    def __init__(self, model: Game, state: State, notes: list[str], seed: int | None = None) -> None:
        self.model, self.notes, self.seed = model, notes, seed
        self.drafts = [draft.at_start_of_turn(state)]  # the last is shown, and the others wait for undo
        self.refusal = ""

    @property
    def state(self) -> State:
        return self.drafts[-1]

    def game(self) -> Game:
        """Raises `ValueError` if the position is impossible."""
        return Game(self.model.players, seed=self.seed, start=self.state.to_dict(), dice=self.model.dice)

    def view(self, lang: str, shape: str) -> dict[str, object]:
        state, names = self.state, seats.names(self.model.players, lang)
        players = [
            {
                "name": name,
                "numbers": _steppers(state, seat, draft.PLAYER_NUMBERS, lang),
                "tiles": {color: color in player.tiles for color in box.COLORS},
                "cards": player.cards,
            }
            for seat, (name, player) in enumerate(zip(names, state.players, strict=True))
        ]
        return {
            "scene": scene(state, lang, shape),
            "pieces": _movables(state, names, lang),
            "current": state.current,
            "players": players,
            "numbers": _steppers(state, 0, draft.TABLE_NUMBERS, lang),
            "discard": state.discard,
            "cards": box.CARDS,
            "markets": [_market(state, market, lang) for market in draft.MARKETS],
            "notes": [say(lang, f"study.note.{note}") for note in self.notes],
            "refusal": self.refusal and say(lang, f"study.refusal.{self.refusal}"),
            "problems": draft.problems(state, names, lang),
            "python": python_line(state),
            "canUndo": len(self.drafts) > 1,
        }


def _steppers(state: State, seat: int, spans: dict[draft.Number, range], lang: str) -> list[Stepper]:
    return [
        Stepper(
            field,
            say(lang, f"names.good.{field}" if field in GOODS else f"study.field.{field}"),
            f"good-{field}" if field in GOODS else _ICONS.get(field, ""),
            draft.number(state, seat, field),
            span[0],
            span[-1],
        )
        for field, span in spans.items()
    ]


def _movables(state: State, names: tuple[str, ...], lang: str) -> list[Movable]:
    standing: list[tuple[str, int | None, int]] = [("g", None, state.governor), ("s", None, state.smuggler)]
    for index, place in enumerate(state.neutrals):
        standing.append((f"n{place}.{state.neutrals[:index].count(place)}", None, place))
    if len(state.neutrals) < draft.most_neutrals(state):
        standing.append(("n", None, draft.OFF_BOARD))
    for seat, player in enumerate(state.players):
        standing += [(f"m{seat}", seat, player.merchant), (f"f{seat}", seat, player.family)]
        standing += [(f"a{seat}.{place}", seat, place) for place in player.assistants]
        standing += [(f"a{seat}", seat, draft.OFF_BOARD)] * (player.stack > 0)
    return [_movable(*each, names, lang) for each in standing]


def _movable(sprite: str, seat: int | None, origin: int, names: tuple[str, ...], lang: str) -> Movable:
    piece = _SCENE_PIECES[sprite[0]]
    who = say(lang, f"ask.figure.{piece}", name="" if seat is None else names[seat])
    where = say(lang, f"names.place.{origin}" if origin else f"study.off_board.{piece}")
    label = say(lang, "study.piece", who=who, where=where)
    return Movable(sprite, piece, seat, origin, piece if seat is None else f"{piece}-{seat}", label)


def _market(state: State, market: draft.Market, lang: str) -> dict[str, object]:
    place = draft.MARKETS[market]
    top, *used = state.demand(place)
    tiles = [
        {"goods": tile.names(), "isTop": tile == top, "isUsed": tile in used}
        for tile in box.DEMAND_TILES[place]
    ]
    return {"market": market, "name": say(lang, f"names.place.{place}"), "tiles": tiles}
