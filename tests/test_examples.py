"""The example notebooks run from top to bottom, and ship clean."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

EXAMPLES = Path(__file__).parents[1] / "examples"
every_example = pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("*.ipynb")))


def read(name):
    return nbformat.read(EXAMPLES / name, as_version=4)


@every_example
def test_an_example_runs(name, tmp_path):
    notebook = NotebookClient(read(name), startup_timeout=180).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs
    assert [output.text for output in outputs if "Warning:" in output.get("text", "")] == []


@pytest.mark.parametrize("name", ["play.ipynb", "play.ja.ipynb", "learn.ipynb"])
def test_the_notebooks_for_players_run_without_pandas_and_matplotlib(name, tmp_path):
    notebook = read(name)
    withheld = "import sys; sys.modules.update(pandas=None, matplotlib=None)"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(withheld))
    NotebookClient(notebook, startup_timeout=180).execute(cwd=tmp_path)
    assert all(cell.outputs for cell in notebook.cells[1:] if cell.cell_type == "code")


@every_example
def test_an_example_is_valid_and_has_no_outputs(name):
    notebook = read(name)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert "widgets" not in notebook.metadata
    assert [
        cell.source for cell in notebook.cells if cell.get("outputs") or cell.get("execution_count")
    ] == []


def test_the_first_cell_that_a_newcomer_sees_plays():
    assert read("play.ipynb").cells[0].source == "from istanbul_widget import play\n\nplay()"
