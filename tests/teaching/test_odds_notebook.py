"""The class on probability: its checks tell right from wrong, and its results reach the teacher."""

import random
import re
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest

from tests.live.support import send_about_game

CELLS = nbformat.read(Path(__file__).parents[2] / "examples/class-odds.ipynb", as_version=4).cells
SOLUTIONS = {
    found[2]: found[1]
    for cell in CELLS
    if (found := re.search(r"```python\n(def (\w+).*?)\n```", cell.source, re.DOTALL))
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the notebook with each exercise's function replaced, and returns its names."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", plt.close)
    random.seed(1)

    def run_with(written, names, cells=CELLS):
        for cell in cells:
            if cell.cell_type == "code":
                stub = r"def (\w+)\(\w+\):\n    return \.\.\.$"
                exec(re.sub(stub, lambda found: written(found[1]), cell.source, flags=re.MULTILINE), names)
        return names

    return run_with


def test_the_solutions_pass_and_a_students_work_is_gathered(run, capsys):
    names = run(SOLUTIONS.get, {})
    assert capsys.readouterr().out.splitlines() == ["Right!"] * 5
    board = names["board"]
    board.open_lesson("class-odds-ruby")
    send_about_game(board, "reply", text="1")
    board.hand_in("handed-in-odds", name="Aki")
    lessons = run(SOLUTIONS.get, names, CELLS[-4:])["results"].lessons.set_index("lesson")
    assert lessons.common_wrong["class-odds-ruby"] == "question 1: 7"
    assert 1 - names["WINS"][7] == pytest.approx(5 / 12)  # the hands that the teacher will count


def test_a_wrong_function_fails_its_check(run, capsys):
    run(lambda name: f"def {name}(n):\n    return n / 2", {})
    assert [line.partition(":")[0] for line in capsys.readouterr().out.splitlines()] == ["Not yet"] * 5
