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
from time import monotonic, process_time
from typing import Any

from msgspec import msgpack

from ..engine import IllegalAction, State
from ..game.bot_files import BotFile, BotInDoubt, Choose
from ..game.thinking import checked_choice
from .messages import LOADING_SECONDS, Load, Reply
from .parcel import unpacked

if sys.platform != "win32":
    import resource

_LONGEST_TEXT, _LONGEST_TRACEBACK = 500, 8_000
_OUR_FRAMES = (str(Path(__file__).parents[1]), "<string>", "<frozen ")


def serve(tickets: str) -> None:
    """Answers the referee until it hangs up. `tickets` stand for this end of the connection and the bell."""
    connection, bell = (
        pickle.loads(bytes.fromhex(each)) if sys.platform == "win32" else Connection(int(each))
        for each in tickets.split()
    )
    lifeline = os.dup(0)
    faulthandler.enable(os.dup(2))  # the referee reads it after a crash
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 2):
        os.dup2(nowhere, stream)
    host = _Host(connection, bell)
    threading.Thread(target=host.follow, args=(lifeline,), daemon=True).start()
    with suppress(EOFError, OSError):
        host.run()
    _end()


class _Host:
    _choose: Choose

    def __init__(self, connection: Connection, bell: Connection) -> None:
        self._connection, self._bell, self._lock = connection, bell, threading.Lock()
        self._seed = 0
        self._may_pause = False  # true while the bot chooses, except inside an import
        self._has_imported = False

    def run(self) -> None:
        # Python calls this, from `import` and `import_module` alike, only for a module that is not loaded.
        machinery: Any = vars(importlib)["_bootstrap"]
        machinery._find_and_load = self._off_the_clock(machinery._find_and_load)
        self._send("done", str(os.getpid()))
        while True:
            self._bell.send_bytes(b"")
            request = pickle.loads(self._connection.recv_bytes())
            try:
                if isinstance(request, Load):
                    self._load(request)
                else:
                    self._play_on(request.state, request.seconds)
            except BaseException as error:
                self._send(*_failure(error))

    def follow(self, lifeline: int) -> None:
        """Tells where the bot is when the referee asks, and ends this process if the referee has gone."""
        with suppress(OSError):
            while os.read(lifeline, 1):
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                self._send("timeout", "", _written(traceback.extract_stack(frame)))
        _end()

    def _load(self, request: Load) -> None:
        _die_after_cpu(request.seconds)
        self._seed = request.seed
        random.seed(self._seed)
        self._seed_numpy()
        bot = unpacked(request.packed_bot)
        self._choose = bot.load() if isinstance(bot, BotFile) else bot.choose
        self._send("done")

    def _play_on(self, state: State, seconds: float) -> None:
        """Chooses for as long as the next state follows from this one. The referee checks each choice too."""
        seat, goes_on = state.current, True
        while goes_on:
            _die_after_cpu(seconds)
            choice, waited = self._choice(state)
            try:
                action = checked_choice(state, choice)
            except IllegalAction as error:
                self._send("illegal", str(error), f"IllegalAction: {error}\n")
                return
            state = state.apply(action)
            goes_on = state.current == seat and not (state.is_chance or state.is_over)
            self._send("more" if goes_on else "done", str(action), waited=waited)

    def _choice(self, state: State) -> tuple[object, float]:
        """Returns the bot's answer, and the time on the wall if it slept, which may have gone unseen."""
        began, blocks = monotonic(), _times_blocked()
        self._may_pause, self._has_imported = True, False
        try:
            choice = self._choose(state)
        finally:
            self._may_pause = False
        return choice, monotonic() - began if _times_blocked() > blocks and not self._has_imported else 0

    def _off_the_clock(self, find_and_load: Callable[..., object]) -> Callable[..., object]:
        def load(name: str, *others: Any, **options: Any) -> object:
            pauses = self._may_pause and threading.current_thread() is threading.main_thread()
            if pauses:
                self._may_pause, self._has_imported = False, True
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

    def _send(self, kind: Any, text: str = "", stack: str = "", waited: float = 0) -> None:
        text = text[:_LONGEST_TEXT].encode(errors="replace").decode()
        stack = stack[-_LONGEST_TRACEBACK:].encode(errors="replace").decode()
        reply = Reply(kind, process_time(), text, stack, waited)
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
    reason = next(line for line in report.format_exception_only() if line[0] != " ").strip()
    line = error.lineno if isinstance(error, SyntaxError) else _last_own_line(report.stack)
    return "error", f"{reason} (line {line})" if line else reason, stack


def _last_own_line(stack: traceback.StackSummary) -> int | None:
    """Returns where the bot's own file was, also if the error arose in something that it called."""
    return next((frame.lineno for frame in reversed(stack) if frame.filename == stack[0].filename), None)


def _from_the_bot(stack: traceback.StackSummary) -> traceback.StackSummary:
    """Drops the frames that lead up to the bot's own code."""
    first = next((at for at, frame in enumerate(stack) if not frame.filename.startswith(_OUR_FRAMES)), None)
    return traceback.StackSummary.from_list([] if first is None else stack[first:])


def _written(stack: traceback.StackSummary) -> str:
    return "".join(["Traceback (most recent call last):\n", *_from_the_bot(stack).format()])


def _times_blocked() -> int:
    """Counts how often this process has given up its core of its own accord, where the system tells."""
    return 0 if sys.platform == "win32" else resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw


def _die_after_cpu(seconds: float) -> None:
    """Has the system end a loop inside C code, which `follow` cannot, should the referee be killed."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, 2 * (seconds + LOADING_SECONDS) if math.isfinite(seconds) else 0)


def _end() -> None:
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)  # with whatever the bot has started
    os._exit(0)
