"""Compiles the C++ beside this file, and calls it. Self-play through the engine would take many hours."""

import ctypes
import os
import struct
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from istanbul_widget import State
from istanbul_widget.bots.master import fields
from istanbul_widget.bots.network import Floats
from istanbul_widget.engine import Player
from istanbul_widget.engine.components import CARDS, COLORS, DEMAND_TILES, PLACES, SETUPS, UNKNOWN

Bytes = NDArray[np.uint8]

ROW = 320
TARGET = 6 + len(PLACES)
_LANES = 16
_MOST_SEATS = max(SETUPS)
_MOST_ROUNDS = 64
_FLAGS = ("-std=c++17", "-O3", "-march=native", "-fno-math-errno", "-fno-strict-aliasing", "-shared", "-fPIC")
_TOPS = fields.TOPS.ljust(ROW, b"\0")


@cache
def library() -> ctypes.CDLL:
    """Returns the compiled code. `CXX` names the compiler, which must be GCC or Clang."""
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("selfplay.cpp"), Path(folder, "selfplay.so")
        subprocess.run([os.environ.get("CXX", "c++"), *_FLAGS, source, "-o", built], check=True)
        return ctypes.CDLL(str(built))


def play(
    layers: Sequence[Floats], starts: Sequence[State], seed: int, haste: float, trace: float
) -> tuple[Bytes, Floats]:
    """Plays a game from each start, and returns the rows and targets that `selfplay.cpp` writes."""
    most = sum(_MOST_ROUNDS * len(start.players) ** 2 for start in starts)
    played, targets = np.empty((most, ROW), np.uint8), np.empty((most, TARGET), np.float32)
    games = (
        b"".join(map(_start, starts)),
        len(starts),
        ctypes.c_uint64(seed),
        *map(ctypes.c_float, (haste, trace)),
    )
    count = library().play(_TOPS, _weights(layers), *games, played.ctypes, targets.ctypes)
    return played[:count, : len(fields.TOPS)], targets[:count]


def rows(start: State) -> list[bytes]:
    """Returns each seat's row at the start of a turn."""
    found = np.empty((len(start.players), ROW), np.uint8)
    library().rows(_start(start), found.ctypes)
    return [row.tobytes()[: len(fields.TOPS)] for row in found]


def chances(layers: Sequence[Floats], start: State) -> Floats:
    """Returns each seat's chance if the turn that starts is played best."""
    value = np.empty(2 * _MOST_SEATS, np.float32)
    library().value(_TOPS, _weights(layers), _start(start), value.ctypes)
    return value[: len(start.players)]


def _weights(layers: Sequence[Floats]) -> bytes:
    padded = (np.pad(layer, ((0, 0), (0, -layer.shape[1] % _LANES))) for layer in layers)
    return b"".join(layer.astype(np.float32).tobytes() for layer in padded)


def _start(state: State) -> bytes:
    """Returns a `Table` and a `Position` at the start of a turn, as `position.h` lays them out."""
    rules, seats = state.rules, len(state.players)
    setting = fields.setting(state.layout, rules, seats)
    table = struct.pack(
        "5B6s17x272sB48sx",
        *(seats, state.rubies_to_end, rules.max_steps, rules.mosque_price == "all", rules.lost_bet_ends_turn),
        *(bytes(SETUPS[seats].tile_prices), b"".join(state.layout.steps), len(setting), setting),
    )
    markets = [bytes(map(tiles.index, state.demand(market))) for market, tiles in DEMAND_TILES.items()]
    return table + struct.pack(
        "120s3B3s5B5s5sB26s6x",
        b"".join(map(_player, state.players)),
        *(state.current, state.governor, state.smuggler, bytes(state.neutrals)),
        *(state.post, state.sultan, state.gem, *map(len, markets), *markets),
        *(len(state.discard), bytes(map(CARDS.index, state.discard))),
    )


def _player(player: Player) -> bytes:
    return struct.pack(
        "2H20B",
        *(sum(1 << (place - 1) for place in player.assistants), player.lira),
        *(player.merchant, player.family, player.capacity, player.rubies),
        sum(1 << COLORS.index(color) for color in player.tiles),
        *player.goods,
        *map(player.cards.count, (*CARDS, UNKNOWN)),
    )
