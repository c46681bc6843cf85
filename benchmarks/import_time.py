"""How long `from istanbul_widget import State` takes, beside `import pandas`.

Each import runs in a new process with warm bytecode, the two in turn, and is timed by CPU time.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile

IMPORTS = ("from istanbul_widget import State", "import pandas")
# The main thread alone: NumPy's idle threads would be counted against pandas.
TIMER = "from time import thread_time as now; start = now(); {}; print(now() - start)"


def seconds(statement: str, bytecode: str) -> float:
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output([sys.executable, "-c", TIMER.format(statement)], env=environment))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=9)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as bytecode:
        _, *warm = ([seconds(statement, bytecode) for statement in IMPORTS] for _ in range(1 + repeats))
    ours, pandas = map(statistics.median, zip(*warm, strict=True))
    for statement, median in zip(IMPORTS, (ours, pandas), strict=True):
        print(f"{statement:36}{median * 1000:6.0f} ms")
    print(f"{'ratio':36}{ours / pandas:6.2f}")


if __name__ == "__main__":
    main()
