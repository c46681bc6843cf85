"""What passes between a referee and the process of a bot."""

from typing import Literal

from msgspec import Struct

from ..engine import State

LOADING_SECONDS = 30.0  # for running a bot's file, and for the imports of one choice
GUARDED = "ISTANBUL_WIDGET_GUARDED"  # set in the environment of a bot's process

Fault = Literal["error", "illegal", "timeout", "exit", "doubt"]


class Load(Struct):
    """Begins a game. `seed` is for the bot's own random numbers, and tells nothing of the dice."""

    packed_bot: bytes
    seed: int
    seconds: float


class Choose(Struct):
    state: State
    seconds: float


class Reply(Struct, array_like=True):
    """`cpu` is all the CPU time that the process has used. `text` is the answer, or else what went wrong."""

    kind: Literal["done", "importing", "imported"] | Fault
    cpu: float
    text: str = ""
    traceback: str = ""
