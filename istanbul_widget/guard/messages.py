"""What passes between a referee and the process of a bot.

Waking a process costs more than most choices do. So a bot that is asked plays on by itself, up to the next
chance step or the end of its turn. It writes each choice down at once, and rings only when it has finished.
"""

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
    """`cpu` is all the CPU time that the process has used. `text` is the answer, or else what went wrong.

    `more` is a choice after which the bot plays on. `waited` is the time on the wall of one that blocked.
    """

    kind: Literal["done", "more", "importing", "imported"] | Fault
    cpu: float
    text: str = ""
    traceback: str = ""
    waited: float = 0
