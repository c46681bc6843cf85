"""Install the game into .venv and open it in JupyterLab. Needs only Python 3.10 or later.

Arguments go to the command `istanbul-widget`: try --help, --port=8890, or `app` for a plain web page.
"""

import os
import signal
import subprocess
import sys
from typing import NoReturn

from _environment import Environment, SetupError

EXTRAS = ("app", "site")  # each is needed by the subcommand of its name


def main(arguments: list[str]) -> NoReturn:
    environment = Environment()
    requirement = ("--editable", f".[{arguments[0]}]" if arguments and arguments[0] in EXTRAS else ".")
    if not environment.has(*requirement):
        print(f"Installing into {environment.folder}. This is needed only once.", flush=True)
        environment.install(*requirement)
    os.environ["PATH"] = os.pathsep.join(
        [str(environment.programs), *os.get_exec_path()]
    )  # for its terminals
    command = [str(environment.python), "-m", "istanbul_widget", *arguments]
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for Jupyter to answer
        sys.exit(subprocess.call(command))
    if os.geteuid() == 0 and _starts_jupyterlab(arguments):
        command.append("--allow-root")  # a container often has no other user
    os.execv(command[0], command)


def _starts_jupyterlab(arguments: list[str]) -> bool:
    first = arguments[0] if arguments else "lab"
    return (first == "lab" or first.startswith("-")) and "--allow-root" not in arguments


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except SetupError as error:
        sys.exit(str(error))
