"""Pictures and films of a game's steps."""

import re
import xml.etree.ElementTree as ET
from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from istanbul_widget import Game
from istanbul_widget.drawing import film, raster
from istanbul_widget.drawing.palette import ACCENT, SEAT_COLORS
from istanbul_widget.drawing.scene import scene
from istanbul_widget.live import figures
from istanbul_widget.locales import say
from tests.record.games import stored
from tests.support import position

FAMILY = "👩‍👩‍👧‍👦"


def words(svg):
    return [text.text for text in ET.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def cards(svg):
    return set(re.findall(r'href="#\w+-card-(\w+)" x="\d+" y="58"', svg))


def arrows(svg, color):
    """Each arrow's start and direction."""
    found = re.findall(r'translate\((\d+) (\d+)\)rotate\(([-\d.]+)\)" stroke-linecap(.*?)</g>', svg)
    return [(int(x), int(y), float(angle)) for x, y, angle, body in found if color in body]


def frames(data):
    image = Image.open(BytesIO(data))
    return [np.asarray(image.convert("RGB"), int) for index in range(image.n_frames) if not image.seek(index)]


def opening():
    game = Game(["Ayşe", "Kenji"], seed=7)
    game.apply("move 9, leave, call 7, end")
    return game


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_each_move_is_drawn_from_where_it_began_and_told(lang):
    game = stored()
    for step in [each for each in game.history if each.action.word == "move"][::4]:
        svg, tiles = game.picture(step.number, lang=lang).svg, {t.place: t for t in scene(step.state).tiles}
        start, end = tiles[step.before.players[step.seat].merchant], tiles[step.action.place]
        [(x, y, angle)] = arrows(svg, SEAT_COLORS[step.seat])
        assert 0 < x - start.x < start.width
        assert 0 < y - start.y < start.height
        assert angle == round(np.degrees(np.arctan2(end.y - start.y, end.x - start.x)), 1)
        assert say(lang, f"names.place.{end.place}") in ET.fromstring(svg)[0].text


def test_a_step_and_a_game_draw_themselves_with_names():
    game = opening()
    assert game.history[0]._repr_svg_() == game.picture(step=1).svg
    assert game._repr_svg_() == game.picture(step=-1).svg
    assert {"Ayşe", "Kenji", "Ayşe went to the Tea House."} <= set(words(game.picture(step=1).svg))


def test_a_round_begins_after_the_last_turn_of_the_one_before():
    game = stored()
    for number in range(1, game.state.round + 1):
        first = next(step for step in game.history if step.round == number)
        assert game.at(round=number) == first.before
    assert game.picture(round=number) == game.picture(step=first.number - 1)


def test_a_running_game_shows_no_card_unless_asked(tmp_path):
    games = [Game(start=position(cards=[card]), seed=seed) for seed, card in ((1, "far"), (2, "gem"))]
    for game in games:
        game.apply("move 6, leave, take deck")
    assert games[0].history[-1].action != games[1].history[-1].action
    assert games[0].picture() == games[1].picture()
    assert games[0].history[-1]._repr_svg_() == games[1].history[-1]._repr_svg_()
    assert games[0].animate()._repr_html_() == games[1].animate()._repr_html_()
    assert "far" in cards(games[0].picture(hands=True).svg) & cards(games[0].picture(hands=[0]).svg)
    assert "far" not in cards(games[0].picture(hands=[1]).svg)


def test_a_finished_game_shows_its_hands_at_every_step_unless_told_not_to():
    assert "back" not in cards(stored().picture(step=0).svg)
    assert cards(stored().picture(step=0, hands=False).svg) == {"back"}


def test_a_card_that_nobody_saw_lies_face_down():
    game = Game(start=position(cards=[]), dice="manual")
    game.apply("move 6, leave, take deck, draw unknown")
    assert "back" in cards(game.picture(hands=True).svg)


def test_marks_are_drawn_on_their_step_and_in_their_turns_frame():
    game = opening()
    game.mark(2, highlight=[3], arrows=[(9, 3)])
    assert [len(arrows(game.picture(step).svg, ACCENT)) for step in (1, 2, 3)] == [0, 1, 0]
    assert [len(arrows(sheet.svg(), ACCENT)) for sheet in game.animate()._sheets] == [0, 1]


@pytest.mark.parametrize("caption", ["<b>Why</b> & " + "word " * 60, "茶屋へ、" * 40, FAMILY * 100])
def test_ones_own_caption_is_wrapped_whole(caption):
    game = opening()
    bare = words(game.picture(caption="").svg)
    lines = words(game.picture(caption=caption).svg)[len(bare) : -2]
    assert len(lines) > 1
    assert "".join(lines).replace(" ", "") == caption.replace(" ", "")
    assert not any(line[0] in "、\u200d" or line[-1] == "\u200d" for line in lines)


def test_a_long_name_is_cut_between_letters():
    shown = [text for text in words(Game([FAMILY * 28, "B"]).picture().svg) if "👩" in text]
    assert shown
    assert not any("\u200d" in text.replace(FAMILY, "") for text in shown)


def test_a_picture_saves_as_png_and_draws_into_an_axes(tmp_path):
    picture, ax = opening().picture(), Figure().subplots()
    picture.save(tmp_path / "step.PNG")
    assert picture.plot(ax) is ax
    assert np.array_equal(np.round(ax.images[0].get_array() * 255), Image.open(tmp_path / "step.PNG"))
    assert ax.images[0].get_array().shape[1] == 2 * 986


def test_a_line_in_two_fonts_stays_clear_of_the_notes_beside_it():
    svg = opening().picture(caption="Ayşe" + "茶屋" * 40).svg
    pixels = np.asarray(Image.open(BytesIO(raster.rendered(svg))))
    assert len(np.unique(pixels[506:550, 885:905].reshape(-1, 4), axis=0)) == 1


def test_letters_that_no_font_has_are_warned_of(monkeypatch, tmp_path):
    monkeypatch.setattr(raster, "_glyph", lambda letter: b"box")
    with pytest.warns(UserWarning, match="no font for letters such as 茶"):
        Game(["茶", "B"]).picture().save(tmp_path / "step.png", scale=0.1)


def test_a_films_frames_are_the_pictures_of_its_turns(tmp_path):
    game = stored()
    ends = [step.number for step in game.history if step.state.current != step.seat and step.number > 200]
    steps = [200, *ends[:3], ends[2] + 1]
    clip = game.animate(200, steps[-1], seconds=0.5)
    clip.save(tmp_path / "clip.gif")
    data = (tmp_path / "clip.gif").read_bytes()
    assert b64decode(re.search('base64,([^"]+)', clip._repr_html_())[1]) == data
    assert Image.open(BytesIO(data)).info["duration"] == 500
    for step, frame in zip(steps, frames(data), strict=True):
        still = np.asarray(Image.open(BytesIO(raster.rendered(game.picture(step).svg))).convert("RGB"), int)
        assert (abs(frame[: len(still)] - still).max(axis=2) > 60).sum() < 150
    assert len(data) < 200_000 + 25_000 * len(clip)


def test_a_film_too_large_is_drawn_smaller_and_one_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(film, "_MOST_BYTES", len(opening().animate()._gif))
    assert frames(opening().animate()._gif)[0].shape[1] == round(986 * 0.85)
    monkeypatch.setattr(figures, "MAX_FRAMES", 5)
    with pytest.raises(ValueError, match="would fit") as error:
        stored().animate()
    assert len(stored().animate(stop=int(re.search(r"stop=(\d+)", str(error.value))[1]))) == 5


@pytest.mark.parametrize(
    ("call", "options"),
    [
        *(("picture", {"step": step}) for step in (99, "1", True)),
        *(("picture", {"hands": hands}) for hands in ("no", [2])),
        *(("picture", {"line": line}) for line in ("best", 1, Game().variations[0])),
        ("picture", {"step": 1, "round": 1}),
        ("picture", {"caption": 3}),
        ("picture", {"move": "no"}),
        *(("at", {"round": number}) for number in (0, 2, 1.5)),
        ("at", {"step": None}),
        ("animate", {"stop": 1, "start": 2}),
        *(("animate", {"seconds": seconds}) for seconds in (0, "1", float("nan"))),
        ("animate", {"lang": "xx"}),
    ],
)
def test_bad_arguments_are_named(call, options):
    with pytest.raises(ValueError, match=f"^{list(options)[-1]}: "):
        getattr(opening(), call)(**options)
