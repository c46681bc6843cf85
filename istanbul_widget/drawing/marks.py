"""What a scene is made of. All are NamedTuples, so that they travel as compact JSON arrays."""

from typing import NamedTuple


class Tile(NamedTuple):
    """A place's picture. `preview_y` tops a strip that holds nothing but illustration."""

    place: int
    x: int
    y: int
    width: int
    height: int
    preview_y: int


class Sprite(NamedTuple):
    """A symbol put somewhere. `topic` names its tooltip, or is empty."""

    key: str
    symbol: str
    x: int
    y: int
    width: int
    height: int
    topic: str = ""


class Label(NamedTuple):
    """Bold text on the baseline `y`. `fit` is the length to set it to, or 0 for its natural one."""

    text: str
    x: int
    y: int
    size: int
    anchor: str
    fill: str
    fit: int = 0


class Scene(NamedTuple):
    """The board, to be painted in the order of these fields. A piece keeps its key from state to state."""

    width: int
    height: int
    tiles: tuple[Tile, ...]
    sprites: tuple[Sprite, ...]
    labels: tuple[Label, ...]
    pieces: tuple[Sprite, ...]
