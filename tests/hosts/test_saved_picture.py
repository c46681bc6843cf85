"""The picture that stands for a board in a saved notebook."""

import base64
import io
import re
from functools import cache

import nbclient
import nbformat
import pytest
from matplotlib.image import imread
from nbconvert import HTMLExporter, LatexExporter

from istanbul_widget import Game, play
from istanbul_widget.drawing.picture import picture
from istanbul_widget.drawing.raster import png
from istanbul_widget.hosts.notebook import ipython, saved_picture
from istanbul_widget.hosts.notebook import table as table_module
from tests.live.support import send
from tests.live.waiting import in_a_loop, until

SEED = 918273645546
START = {"players": [{"cards": ["sultan"]}, {"cards": ["gem"]}]}
TURN = "move 2, leave, fill, end"
NEW_BOARD = f"tables.append(play(['Ayşe', '\"><b>'], start={START}, seed={SEED}, seat=0))\n"
PLAY_ON = f"""
for table in tables:
    table.game.apply({TURN!r})
    for _ in range(50):
        table.step = 1
        table.step = 4
"""


def svg_in(html):
    return base64.b64decode(re.search(r"data:image/svg\+xml;base64,([^\"]+)", html)[1]).decode()


@cache
def executed():
    cells = [
        "import asyncio, ipywidgets\nfrom istanbul_widget import play\ntables = []",
        NEW_BOARD + "tables[-1]",
        NEW_BOARD + "tables[-1]",
        NEW_BOARD + "ipywidgets.VBox([ipywidgets.HBox([tables[-1]])])",
        "await asyncio.sleep(2.5)  # enough for a board to be let go\nprint(all(t.comm for t in tables))",
        PLAY_ON,
    ]
    return nbclient.execute(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    )


def test_an_executed_notebook_keeps_each_board_at_its_last_position_and_no_secret():
    notebook, game = executed(), Game(["Ayşe", '"><b>'], start=START, seed=SEED)
    game.apply(TURN)
    svg = picture(game.state, names=game.names, hands=False).svg
    assert "card-sultan" not in svg
    assert notebook.cells[4].outputs[0].text == "True\n"

    for cell in notebook.cells[1:4]:
        (bundle,) = [output.data for output in cell.outputs if "text/html" in output.data]
        assert set(bundle) == {"text/html", "image/png", "text/plain"}
        assert svg_in(bundle["text/html"]) == svg
        assert "<b>" not in bundle["text/html"]
    assert base64.b64decode(bundle["image/png"]) == png(svg)
    assert str(SEED) not in str([cell.outputs for cell in notebook.cells]) + str(notebook.metadata)
    (widgets,) = notebook.metadata.widgets.values()
    views = [each["state"]["view"] for each in widgets["state"].values() if "view" in each["state"]]
    assert ['"step":4' in view for view in views] == [True] * 3


def test_exports_to_html_and_latex_hold_each_picture():
    assert HTMLExporter().from_notebook_node(executed())[0].count("data:image/svg+xml;base64,PHN2Zy") >= 3
    latex, resources = LatexExporter().from_notebook_node(executed())
    assert len(resources["outputs"]) == 3
    for name, image in resources["outputs"].items():
        assert name in latex
        assert imread(io.BytesIO(image)).shape[1] > 900


@pytest.fixture
def sent(monkeypatch):
    """Each bundle of a picture that is sent to the notebook."""
    bundles = []
    monkeypatch.setattr(ipython, "keeps_outputs", lambda: True)
    monkeypatch.setattr(saved_picture, "_QUIET", 0.01)
    monkeypatch.setattr(saved_picture, "_QUIET_FOR_PNG", 0.02)
    monkeypatch.setattr(saved_picture, "png", str.encode)
    monkeypatch.setattr(saved_picture, "publish_display_data", lambda bundle, **_: bundles.append(bundle))
    monkeypatch.setattr(table_module, "publish_display_data", lambda *_: None)
    return bundles


@in_a_loop
async def test_on_a_page_the_picture_follows_the_game_hides_the_hands_and_goes_with_the_board(sent):
    table = play(["Ayşe", "Ben"], start=START, autosave=False)
    table._ipython_display_()
    send(table, "arrive", page="laptop", shape="wide")
    table.game.apply("move 2, end")
    await until(lambda: "image/png" in sent[-1])
    assert svg_in(sent[-1]["text/html"]) == picture(table.state, names=table.game.names, hands=False).svg

    table.study = True
    await until(lambda: "card-sultan" in svg_in(sent[-1]["text/html"]) and "image/png" in sent[-1])
    table.study = False
    await until(lambda: "card-sultan" not in svg_in(sent[-1]["text/html"]))
    for bundle in sent:
        if "image/png" in bundle:
            assert base64.b64decode(bundle["image/png"]).decode() == svg_in(bundle["text/html"])
    table.close()
    assert not any(sent[-1].values())
