"""Running the programs that a build needs."""

import subprocess
from pathlib import Path

_LINES_TOLD = 4


def run(purpose: str, *command: str | Path, cwd: Path | None = None) -> None:
    """Runs a program quietly. Raises `OSError` with the end of its output if it fails."""
    done = subprocess.run(
        command,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        lines = [line.strip() for line in (done.stderr or done.stdout).splitlines() if line.strip()]
        raise OSError(f"Cannot {purpose}: {' '.join(lines[-_LINES_TOLD:])}")
