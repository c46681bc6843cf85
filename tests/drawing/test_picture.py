import re
import xml.etree.ElementTree as ET

import pytest

from istanbul_widget.drawing.picture import picture, player_picture

from .positions import position, richest

SVG = "{http://www.w3.org/2000/svg}"


def texts(image):
    return [text.text for text in ET.fromstring(image.svg).iter(f"{SVG}text")]


def ids(image):
    return {each.get("id") for each in ET.fromstring(image.svg).iter()} - {None}


def embedded(image):
    return {name.split("-", 1)[1] for name in ids(image)}


def test_a_picture_shows_itself_and_saves_as_it_is(tmp_path):
    image = picture(position(), lang="ja")
    image.save(tmp_path / "盤.svg")
    assert (tmp_path / "盤.svg").read_text(encoding="utf-8") == image._repr_svg_() == image.svg
    assert "噴水" in texts(image)
    assert len(repr(image)) < 40


def test_saving_under_another_format_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"should end in \.svg"):
        picture(position()).save(tmp_path / "board.jpg")
    assert not list(tmp_path.glob("board*"))


@pytest.mark.parametrize("image", [picture(richest()), player_picture(richest().players[0], 0)])
def test_a_picture_refers_to_nothing_outside_itself(image):
    assert set(re.findall(r'href="#?([^"]+)"', image.svg)) <= ids(image)


def test_only_the_symbols_used_are_embedded():
    assert "merchant-1" in embedded(picture(position()))
    assert not {"merchant-2", "card-far"} & embedded(picture(position()))
    assert "place-1" not in embedded(player_picture(position().players[0]))


def test_different_pictures_share_no_id_and_the_same_one_is_reproducible():
    assert not ids(picture(position())) & ids(picture(position(), highlight=[7]))
    assert picture(position()) == picture(position())


@pytest.mark.parametrize("name", ['<b>&"', "</svg><script>", ' id="x" href="#ruby"', "{name}", "Ayşe"])
def test_names_stay_text(name):
    assert name in texts(picture(position(), names=[name, "B"]))
    assert name in texts(player_picture(position().players[0], name=name))


def test_characters_that_xml_forbids_are_replaced():
    assert "a\ufffd\ufffd\ufffd\ufffdb" in texts(picture(position(), names=["a\x00\x1b\ud800\uffffb", "B"]))


@pytest.mark.parametrize("name", ["W" * 30, "寿限無" * 10, "Ayşe Hatun of the Golden Horn."])
def test_thirty_characters_are_shown_in_full(name):
    assert name in "".join(texts(player_picture(position().players[0], name=name)))


def test_a_far_longer_name_is_cut_visibly():
    assert texts(player_picture(position().players[0], name="x" * 500))[1].endswith("x…")


def test_hands_can_lie_face_down():
    far, gem = (position([{"cards": [card]}, {}]) for card in ("far", "gem"))
    assert "card-far" in embedded(picture(far))
    assert picture(far, hands=False) == picture(gem, hands=False)


def test_holdings():
    holder = {
        "lira": 17,
        "capacity": 3,
        "goods": {"spice": 2},
        "rubies": 4,
        "assistants": [1],
        "tiles": ["red"],
    }
    image = player_picture(position([holder, {}]).players[0], seat=1)
    assert texts(image) == ["Player 2", "4", "17", "0", "/3", "2", "/3", "0", "/3", "0", "/3", "3"]
    assert {"emblem-1", "tile-red"} <= embedded(image)


def test_the_caption_follows_the_game_to_its_end():
    assert "Round 3: B to play" in texts(picture(position(round=3, current=1), names=["A", "B"]))
    last = position([{"rubies": 6}, {}], current=1)
    assert "Last round: B to play" in texts(picture(last, names=["A", "B"]))
    assert "Game over: A won" in texts(picture(last.apply("move 2, end"), names=["A", "B"]))


def test_a_highlight_surrounds_its_place_and_an_arrow_points_its_way():
    svg = picture(position(layout="in-order"), highlight=[1], arrows=[(1, 5), (2, 1)]).svg
    assert '<rect x="3" y="3" width="157" height="123"' in svg
    assert re.findall(r'rotate\(([-\d.]+)\)" stroke-linecap', svg) == ["90.0", "180.0"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("highlight", value) for value in ([0], [17], ["7"], [True], 7, "7", None)),
        *(("arrows", value) for value in ([(1, 1)], [(1, 2, 3)], [(1, 17)], (1, 2), 3)),
        *(("names", value) for value in (["A"], "AB", ["A", 2])),
        ("lang", "xx"),
    ],
)
def test_bad_arguments_are_named(field, value):
    with pytest.raises(ValueError, match=f"^{field}: "):
        picture(position(), **{field: value})


@pytest.mark.parametrize(("field", "value"), [("seat", 5), ("seat", -1), ("name", 3), ("lang", "xx")])
def test_bad_arguments_for_a_player_are_named(field, value):
    with pytest.raises(ValueError, match=f"^{field}: "):
        player_picture(position().players[0], **{field: value})
