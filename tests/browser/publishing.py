"""Builds the static site that the tests visit."""

import json
import shutil

import nbformat

from istanbul_widget import cli
from tests.teaching.samples import lesson

REVIEW = """
from istanbul_widget import Game, review
game = Game(["bot:easy", "bot:easy"], seed=1)
game.play_bots()
review(game.branch(30), progress=False)
"""


def publish(folder, title, *options):
    """Builds `folder/public`, with a course of this title and a notebook that prints it."""
    course, notebook = folder / "week 1.json", folder / "homework.ipynb"
    course.write_text(json.dumps({"title": title, "lessons": [lesson(id="sell")]}), encoding="utf-8")
    cells = [f"print({title!r})", "from istanbul_widget import play\nplay()", REVIEW]
    cells += ["from istanbul_widget import learn\nschool = learn('week 1.json', lesson='sell')\nschool"]
    nbformat.write(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]), notebook)
    essay = shutil.copy(notebook, folder / "essay.ipynb")
    arguments = [folder / "public", "--course", course, "--notebooks", notebook, essay, *options]
    assert cli.main(["site", *map(str, arguments)]) == 0
