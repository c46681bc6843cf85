"""The engine stands alone."""

import subprocess
import sys

HEAVY = {"IPython", "anywidget", "ipywidgets", "traitlets", "jupyter_core", "numpy", "pandas", "matplotlib"}


def test_playing_loads_no_jupyter_numpy_pandas_or_matplotlib():
    program = (
        "import sys; from istanbul_widget import Game, IllegalAction, Rules, State; "
        "Game(2).apply('move 2, leave, fill, end'); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "istanbul_widget.engine" in loaded
    assert loaded & HEAVY == set()
