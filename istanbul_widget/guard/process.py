"""The referee's end of a bot's process."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.reduction import ForkingPickler
from typing import Any

import psutil
from msgspec import msgpack

from ..engine import State
from .clock import TICK, Clock, Look
from .messages import GUARDED, LOADING_SECONDS, Choose, Fault, Load, Reply

_PROGRAM = (
    "import sys; ticket, *sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    f"from {__package__}.host import serve; serve(ticket)"
)
_ENVIRONMENT = {
    GUARDED: "1",
    "PYTHONHASHSEED": "0",  # so that a set has the same order in every process
    "PYTHONIOENCODING": "utf-8:replace",
    "MPLBACKEND": "agg",
    # Idle threads of these libraries spin, which would count as the bot's time.
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")},
    "VECLIB_MAXIMUM_THREADS": "1",
}
_STARTING_SECONDS = 120.0
_SECONDS_FOR_A_STACK = 2.0
_LONGEST_DUMP = 8_000


class Forfeit(Exception):
    """A bot has failed, and loses the game."""

    def __init__(self, kind: Fault, reason: str, traceback: str) -> None:
        super().__init__(kind, reason, traceback)
        self.kind, self.reason, self.traceback = kind, reason, traceback


class BotProcess:
    """A Python of its own, which plays one game at a time. Only `kill` may be called from another thread."""

    def __init__(self) -> None:
        self._connection, theirs = Pipe()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._lock, self._is_killed = threading.Lock(), False
        self._has_started, self._cpu = False, 0.0
        self.seconds = 0.0  # that the last answer took
        # In a group of its own, Ctrl+C does not reach it, and so is not taken for the bot's fault.
        options: dict[str, Any]
        if sys.platform == "win32":
            ticket = bytes(ForkingPickler.dumps(theirs)).hex()
            options = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
        else:
            ticket, options = str(theirs.fileno()), {"pass_fds": [theirs.fileno()], "start_new_session": True}
        with theirs:
            self._child = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, ticket, *map(str, sys.path)],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=self._errors,
                env=os.environ | _ENVIRONMENT,
                **options,
            )
        self._launched = self._python = psutil.Process(self._child.pid)

    @property
    def is_usable(self) -> bool:
        """Whether it is waiting for a request. One that has died since its last answer is not."""
        try:
            return not self._is_killed and not (self._has_started and self._connection.poll())
        except OSError:
            return False

    def load(self, packed_bot: bytes, seed: int, seconds: float) -> None:
        """Makes the bot anew, for a game. Raises `Forfeit`, or `OSError` if Python itself does not start."""
        if not self._has_started:
            try:
                pid = self._await(_STARTING_SECONDS, "to start")
            except Forfeit as failure:
                raise OSError(f"No process can be started for a bot: {failure.traceback}") from None
            # On Windows, a virtual environment's Python only launches the real one.
            self._python, self._has_started = psutil.Process(int(pid)), True
        self._ask(Load(packed_bot, seed, max(seconds, LOADING_SECONDS)), "to load")

    def choose(self, state: State, seconds: float) -> str:
        """Returns the notation of the bot's choice. Raises `Forfeit`."""
        return self._ask(Choose(state, seconds), "for one choice")

    def kill(self) -> None:
        """Ends the process, and those that it has started."""
        with self._lock:
            if self._is_killed:
                return
            family = [self._launched]
            with suppress(psutil.Error):
                family += self._launched.children(recursive=True)
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self._child.pid, signal.SIGKILL)
            for member in family:
                with suppress(psutil.Error):
                    member.kill()
            self._child.wait()
            self._is_killed = True

    def close(self) -> None:
        self.kill()
        for each in (self._connection, self._errors, self._child.stdin):
            if each is not None:
                each.close()

    def _ask(self, request: Load | Choose, task: str) -> str:
        with suppress(OSError):  # it has died, which `_await` finds
            self._connection.send_bytes(pickle.dumps(request))
        return self._await(request.seconds, task)

    def _await(self, seconds: float, task: str) -> str:
        own = clock = Clock(seconds)
        imports = Clock(LOADING_SECONDS)
        own.start(self._cpu)
        try:
            while True:
                reply = self._next_reply(clock)
                if reply is None or clock.is_up:
                    reason = f"It took more than {clock.limit:g} s {task if clock is own else 'to import'}."
                    raise self._timed_out(reason, is_busy=reply is None or reply.kind.startswith("import"))
                if reply.kind == "done":
                    return reply.text
                if reply.kind != "importing" and reply.kind != "imported":
                    raise Forfeit(reply.kind, reply.text, reply.traceback)
                clock = imports if reply.kind == "importing" else own
                clock.start(reply.cpu)
        except (EOFError, OSError, psutil.NoSuchProcess):
            raise self._died() from None
        finally:
            self.seconds = own.spent

    def _next_reply(self, clock: Clock) -> Reply | None:
        """Waits for a reply while the clock runs, and returns `None` if the time is up first."""
        while not self._connection.poll(TICK):
            with self._python.oneshot():
                status, times = self._python.status(), self._python.cpu_times()
            if self._connection.poll():  # it was seen after its answer, and so off the clock
                break
            if status == psutil.STATUS_ZOMBIE:  # a child of its own holds the connection open
                raise EOFError
            clock.add(Look(times.user + times.system, status == psutil.STATUS_SLEEPING))
            if clock.is_up:
                return None
        reply = self._received()
        clock.add_cpu(reply.cpu)
        self._cpu = reply.cpu
        return reply

    def _received(self) -> Reply:
        return msgpack.decode(self._connection.recv_bytes(), type=Reply)

    def _timed_out(self, reason: str, *, is_busy: bool) -> Forfeit:
        """Returns the forfeit. A bot that is still at it is asked where, and then killed."""
        stack = ""
        if is_busy and self._child.stdin:
            with suppress(EOFError, OSError):
                self._child.stdin.write(b"?")
                while not stack and self._connection.poll(_SECONDS_FOR_A_STACK):
                    stack = self._received().traceback
            self.kill()
        return Forfeit("timeout", reason, f"{stack}{reason}\n")

    def _died(self) -> Forfeit:
        self.kill()
        status = self._child.returncode
        names = {-each.value: each.name for each in signal.Signals}
        how = f"was killed by {names[status]}" if status in names else f"ended with status {status}"
        self._errors.seek(0)
        dump = self._errors.read(_LONGEST_DUMP).decode(errors="replace")
        return Forfeit("exit", f"Its process {how}.", f"{dump}Its process {how}.\n")
