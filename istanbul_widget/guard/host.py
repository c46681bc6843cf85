"""The program that runs in a bot's process. It is told only what the bot may know."""

import faulthandler
import importlib
import math
import os
import pickle
import random
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from time import process_time
from typing import Any

from msgspec import msgpack

from ..engine import IllegalAction
from ..game.bot_files import BotFile, BotInDoubt, Choose
from ..game.thinking import checked_choice
from . import messages
from .messages import LOADING_SECONDS, Load, Reply
from .parcel import unpacked

_LONGEST_TEXT, _LONGEST_TRACEBACK = 500, 8_000
_OUR_FRAMES = (str(Path(__file__).parents[1]), "<string>", "<frozen ")


def serve(ticket: str) -> None:
    """Answers the referee until it hangs up. `ticket` stands for this end of the connection."""
    connection = pickle.loads(bytes.fromhex(ticket)) if sys.platform == "win32" else Connection(int(ticket))
    lifeline = os.dup(0)
    faulthandler.enable(os.dup(2))  # the referee reads it after a crash
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 2):
        os.dup2(nowhere, stream)
    host = _Host(connection)
    threading.Thread(target=host.follow, args=(lifeline,), daemon=True).start()
    with suppress(EOFError, OSError):
        host.run()
    _end()


class _Host:
    _choose: Choose

    def __init__(self, connection: Connection) -> None:
        self._connection, self._lock = connection, threading.Lock()
        self._seed = 0
        self._may_pause = False  # true while the bot chooses, except inside an import

    def run(self) -> None:
        # Python calls this, from `import` and `import_module` alike, only for a module that is not loaded.
        machinery: Any = vars(importlib)["_bootstrap"]
        machinery._find_and_load = self._off_the_clock(machinery._find_and_load)
        self._send("done", str(os.getpid()))
        while True:
            request = pickle.loads(self._connection.recv_bytes())
            _die_after_cpu(2 * (request.seconds + LOADING_SECONDS))
            try:
                answer = self._load(request) if isinstance(request, Load) else self._answer(request)
            except BaseException as error:
                answer = _failure(error)
            self._send(*answer)

    def follow(self, lifeline: int) -> None:
        """Tells where the bot is when the referee asks, and ends this process if the referee has gone."""
        with suppress(OSError):
            while os.read(lifeline, 1):
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                self._send("timeout", "", _written(traceback.extract_stack(frame)))
        _end()

    def _load(self, request: Load) -> tuple[str, ...]:
        self._seed = request.seed
        random.seed(self._seed)
        self._seed_numpy()
        bot = unpacked(request.packed_bot)
        self._choose = bot.load() if isinstance(bot, BotFile) else bot.choose
        return ("done",)

    def _answer(self, request: messages.Choose) -> tuple[str, ...]:
        self._may_pause = True
        try:
            choice = self._choose(request.state)
        finally:
            self._may_pause = False
        try:
            return "done", str(checked_choice(request.state, choice))
        except IllegalAction as error:
            return "illegal", str(error), f"IllegalAction: {error}\n"

    def _off_the_clock(self, find_and_load: Callable[..., object]) -> Callable[..., object]:
        def load(name: str, *others: Any, **options: Any) -> object:
            pauses = self._may_pause and threading.current_thread() is threading.main_thread()
            if pauses:
                self._may_pause = False
                self._send("importing")
            is_new = name not in sys.modules
            try:
                return find_and_load(name, *others, **options)
            finally:
                if is_new and name == "numpy.random":
                    self._seed_numpy()
                if pauses:
                    self._may_pause = True
                    self._send("imported")

        return load

    def _seed_numpy(self) -> None:
        if generator := sys.modules.get("numpy.random"):
            generator.seed(self._seed % 2**32)

    def _send(self, kind: Any, text: str = "", stack: str = "") -> None:
        text, stack = text[:_LONGEST_TEXT], stack[-_LONGEST_TRACEBACK:]
        reply = Reply(
            kind, process_time(), *(each.encode(errors="replace").decode() for each in (text, stack))
        )
        with self._lock:
            self._connection.send_bytes(msgpack.encode(reply))


def _failure(error: BaseException) -> tuple[str, str, str]:
    """Returns the kind of fault, its reason and its traceback."""
    report = traceback.TracebackException.from_exception(error)
    report.stack = _from_the_bot(report.stack)
    stack = "".join(report.format())
    if isinstance(error, BotInDoubt):
        return "doubt", str(error), stack
    if isinstance(error, SystemExit):
        return "exit", f"It called exit({'' if error.code is None else repr(error.code)}).", stack
    return "error", next(line for line in report.format_exception_only() if line[0] != " ").strip(), stack


def _from_the_bot(stack: traceback.StackSummary) -> traceback.StackSummary:
    """Drops the frames that lead up to the bot's own code."""
    first = next((at for at, frame in enumerate(stack) if not frame.filename.startswith(_OUR_FRAMES)), None)
    return traceback.StackSummary.from_list([] if first is None else stack[first:])


def _written(stack: traceback.StackSummary) -> str:
    return "".join(["Traceback (most recent call last):\n", *_from_the_bot(stack).format()])


def _die_after_cpu(seconds: float) -> None:
    """Has the system end a loop inside C code, which `follow` cannot, should the referee be killed."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds if math.isfinite(seconds) else 0)


def _end() -> None:
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)  # with whatever the bot has started
    os._exit(0)
