"""The referee's end of a bot's process."""

import os
import pickle
import select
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
from .clock import Clock, Look
from .messages import GUARDED, LOADING_SECONDS, Choose, Fault, Load, Reply

_PROGRAM = (
    "import sys; tickets, *sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    f"from {__package__}.host import serve; serve(tickets)"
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
        self._bell, ringer = Pipe(duplex=False)
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._lock, self._is_killed = threading.Lock(), False
        self._has_started, self._cpu = False, 0.0
        self._plays_on = False  # whether its next choice comes unasked
        self.seconds = 0.0  # that the last answer took
        # In a group of its own, Ctrl+C does not reach it, and so is not taken for the bot's fault.
        options: dict[str, Any]
        if sys.platform == "win32":
            tickets = [bytes(ForkingPickler.dumps(end)).hex() for end in (theirs, ringer)]
            options = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
        else:
            ends = [theirs.fileno(), ringer.fileno()]
            tickets, options = list(map(str, ends)), {"pass_fds": ends, "start_new_session": True}
        with theirs, ringer:
            self._child = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, " ".join(tickets), *map(str, sys.path)],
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
            return not (self._is_killed or self._plays_on or (self._has_started and self._has_written()))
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
        task = "for one choice"
        return self._await(seconds, task) if self._plays_on else self._ask(Choose(state, seconds), task)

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
        for each in (self._connection, self._bell, self._errors, self._child.stdin):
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
        self._plays_on, reply = False, None
        try:
            while True:
                reply = self._next_reply(clock)
                self._plays_on = reply is not None and reply.kind == "more"
                if reply is None or clock.is_up:
                    reason = f"It took more than {clock.limit:g} s {task if clock is own else 'to import'}."
                    raise self._timed_out(reason, is_busy=reply is None or reply.kind.startswith("import"))
                if reply.kind == "done" or reply.kind == "more":
                    return reply.text
                if reply.kind != "importing" and reply.kind != "imported":
                    raise Forfeit(reply.kind, reply.text, reply.traceback)
                clock = imports if reply.kind == "importing" else own
                clock.start(reply.cpu)
        except (EOFError, OSError, psutil.NoSuchProcess):
            raise self._died() from None
        finally:
            self.seconds = max(own.spent, reply.waited if reply else 0)

    def _next_reply(self, clock: Clock) -> Reply | None:
        """Waits for a reply while the clock runs, and returns `None` if the time is up first."""
        while not self._has_written():
            if _is_readable(self._bell, clock.tick):
                with suppress(EOFError, OSError):  # it has died, but what it wrote is still to be read
                    self._bell.recv_bytes()
                    continue
                if self._connection.poll(clock.tick):
                    break
            if self._has_written():
                break
            with self._python.oneshot():
                status, times = self._python.status(), self._python.cpu_times()
            if self._has_written():  # it was seen after its answer, and so off the clock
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

    def _has_written(self) -> bool:
        return _is_readable(self._connection, 0)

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


def _is_readable(connection: Any, seconds: float) -> bool:
    """As `Connection.poll`, which on POSIX builds a selector each time."""
    if not hasattr(select, "poll"):
        return bool(connection.poll(seconds))
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    return bool(poller.poll(1000 * seconds))
