"""The position editor's screen."""

from collections.abc import Sequence
from typing import Literal

from ..drawing.scene import Scene, scene
from ..engine import State
from ..engine import components as box
from ..engine.goods import GOODS
from ..game import draft
from ..locales import say
from .chips import card_face
from .parts import ViewPart
from .python_line import python_line

_ICONS = {"lira": "lira", "rubies": "ruby", "capacity": "wheelbarrow"}
_SCENE_PIECES: dict[str, draft.Piece] = {
    piece[0]: piece for piece in ("merchant", "family", "assistant", "governor", "smuggler", "neutral")
}


class Stepper(ViewPart):
    field: draft.Number
    label: str
    icon: str
    value: int
    least: int
    most: int


class Movable(ViewPart):
    """A piece to pick. `sprite` is its key in the scene, unless it is off the board."""

    sprite: str
    piece: draft.Piece
    seat: int | None
    origin: int
    icon: str
    label: str


class EditedPlayer(ViewPart):
    """`cards` has `back` for each card that lies face down."""

    name: str
    numbers: list[Stepper]
    tiles: list[tuple[box.Color, bool]]
    cards: list[str]


class EditedDemand(ViewPart):
    goods: tuple[str, ...]
    is_top: bool
    is_used: bool


class EditedMarket(ViewPart):
    market: draft.Market
    name: str
    tiles: list[EditedDemand]


class EditorView(ViewPart):
    scene: Scene
    pieces: list[Movable]
    current: int
    players: list[EditedPlayer]
    numbers: list[Stepper]
    discard: list[str]
    cards: list[box.Card]
    hand_cards: list[box.Card | Literal["unknown"]]
    markets: list[EditedMarket]
    problems: list[str]
    python: str
    notes: Sequence[str] = ()
    refusal: str = ""
    can_undo: bool = False
    keeps_old_game: bool = False


def editor_view(
    state: State, names: tuple[str, ...], lang: str, shape: str, *, has_real_dice: bool
) -> EditorView:
    """Shows a draft, which may be an impossible position. With real dice a hand may take unknown cards."""
    players = [
        EditedPlayer(
            name,
            _steppers(state, seat, draft.PLAYER_NUMBERS, lang),
            [(color, color in player.tiles) for color in box.COLORS],
            list(player.cards if has_real_dice else map(card_face, player.cards)),
        )
        for seat, (name, player) in enumerate(zip(names, state.players, strict=True))
    ]
    return EditorView(
        scene=scene(state, lang, shape),
        pieces=_movables(state, names, lang),
        current=state.current,
        players=players,
        numbers=_steppers(state, 0, draft.TABLE_NUMBERS, lang),
        discard=list(state.discard),
        cards=list(box.CARDS),
        hand_cards=[*box.CARDS, *[box.UNKNOWN] * has_real_dice],
        markets=[_market(state, market, lang) for market in draft.MARKETS],
        problems=draft.problems(state, names, lang),
        python=python_line(state),
    )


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


def _market(state: State, market: draft.Market, lang: str) -> EditedMarket:
    place = draft.MARKETS[market]
    top, *used = state.demand(place)
    tiles = [EditedDemand(tile.names(), tile == top, tile in used) for tile in box.DEMAND_TILES[place]]
    return EditedMarket(market, say(lang, f"names.place.{place}"), tiles)
