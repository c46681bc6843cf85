"""A web server in a process of its own, on a free loopback port."""

import contextlib
import os
import re
import secrets
import socket
import subprocess
import sys
import time

import psutil

from tests.isolation import isolated_environment

START_SECONDS = 120


class Server:
    """Keeps its notebooks, settings and log under `home`. Give `port` and `token` to `start`."""

    def __init__(self, home):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.token = secrets.token_hex(16)
        self.folder = home / "notebooks"
        self.folder.mkdir(parents=True)
        self.environment = isolated_environment(home) | {"TMPDIR": str(home)}
        self._log = home / "server.log"
        self._process = None

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self, module, *arguments):
        """Run `python -m module arguments`, and return once it listens."""
        with self._log.open("wb") as log:
            self._process = psutil.Popen(
                [sys.executable, "-m", module, *arguments],
                cwd=self.folder,
                env={**os.environ, **self.environment},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        self._wait_for(self._is_listening)

    def wait_for_log(self, pattern):
        """Return the first match of the pattern in the server's output, once there is one."""
        return self._wait_for(lambda: re.search(pattern, self.log))[0]

    def addresses(self):
        """The IP addresses that the server listens on."""
        sockets = self._process.net_connections()
        return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}

    def stop(self):
        """End the server and the kernels that it started."""
        if self._process is None or self._process.poll() is not None:
            return
        family = [self._process, *self._process.children(recursive=True)]
        for process in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self._process.wait()

    def _wait_for(self, condition):
        deadline = time.monotonic() + START_SECONDS
        while not (result := condition()):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The server stopped or hung. Its output:\n{self.log}")
            time.sleep(0.05)
        return result

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
