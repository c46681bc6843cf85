"""The system's nginx on a free loopback port, with its stock MIME types and no special headers."""

import contextlib
import re
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

START_SECONDS = 60
# One process, which keeps the test's own user, and so may read the test's folders.
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    include "{mime_types}";
    default_type application/octet-stream;
    access_log off;
    {temporary_folders}
    server {{
        listen 127.0.0.1:{port};
        {locations}
    }}
}}
"""


@contextlib.contextmanager
def run_nginx(locations):
    """Serve one or more `location` blocks, and yield the address, such as `http://127.0.0.1:40123`."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        if shutil.which("apt-get"):
            raise RuntimeError("No nginx: run `python scripts/test.py`, which installs it.")
        pytest.skip("nginx is not installed")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="istanbul-nginx-") as home:
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        Path(home, "nginx.conf").write_text(
            CONFIGURATION.format(
                mime_types=_stock_configuration(program).with_name("mime.types"),
                temporary_folders=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
                port=port,
                locations=locations,
            )
        )
        log = Path(home, "error.log")
        process = subprocess.Popen([program, "-p", home, "-c", "nginx.conf", "-e", log])
        try:
            _wait_for(process, port, log)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
            process.wait()


def _stock_configuration(program):
    options = subprocess.run([program, "-V"], capture_output=True, text=True, check=True).stderr
    return Path(re.search(r"--conf-path=(\S+)", options)[1])


def _wait_for(process, port, log):
    deadline = time.monotonic() + START_SECONDS
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"nginx stopped or hung. Its log:\n{log.read_text()}")
        time.sleep(0.02)
