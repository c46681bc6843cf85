import json
import re
from collections import Counter
from itertools import combinations

import pytest

from istanbul_widget.drawing.art import symbols
from istanbul_widget.drawing.geometry import SHAPES
from istanbul_widget.drawing.scene import scene
from istanbul_widget.drawing.tables import TABLES
from istanbul_widget.engine.components import MAIL
from istanbul_widget.locales import languages, say

from .positions import everyone_at, most_to_draw, neutrals_at, played, position, richest

IDS = set(re.findall(r'<symbol id="([^"]+)"', symbols()))
STRAINED = [everyone_at(10), neutrals_at(13), most_to_draw(), richest()]
STATES = STRAINED + [state for players in range(2, 6) for state in list(played(players))[::10]]

every_shape = pytest.mark.parametrize("shape", SHAPES)
every_language = pytest.mark.parametrize("lang", languages())


def on(tile, marks):
    return [m for m in marks if 0 <= m.x - tile.x < tile.width and 0 <= m.y - tile.y < tile.height]


def tile_of(board, place):
    return next(tile for tile in board.tiles if tile.place == place)


def plaque(state, place, shape="wide"):
    """The symbols and the words under a place's picture."""
    board = scene(state, "en", shape)
    tile = tile_of(board, place)
    labels = [label.text for label in on(tile, board.labels) if label.y > tile.preview_y]
    return [sprite.symbol for sprite in on(tile, board.sprites) if sprite.y > tile.preview_y], labels


def overlap(a, b):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    return min(across, min(a.y + a.height, b.y + b.height) - max(a.y, b.y))


@every_shape
@every_language
def test_places_lie_as_in_the_layout_with_number_and_name(shape, lang):
    state = position(layout="long")
    board = scene(state, lang, shape)
    in_reading_order = sorted(board.tiles, key=lambda tile: (tile.y, tile.x))
    assert [tile.place for tile in in_reading_order] == [place for row in state.layout.rows for place in row]
    for tile in board.tiles:
        number, name = (label.text for label in on(tile, board.labels) if label.y < tile.preview_y)
        assert number == str(tile.place)
        assert name == say(lang, f"{'names.place' if shape == 'wide' else 'drawing.short'}.{tile.place}")


def test_sizes():
    assert scene(position(), "en", "wide")[:2] == (640, 504)
    assert scene(position(), "en", "narrow")[:2] == (354, 370)


@every_shape
@every_language
def test_any_scene_is_small_legible_and_drawn_from_the_artwork(shape, lang):
    for state in STATES:
        board = scene(state, lang, shape)
        sprites = board.sprites + board.pieces
        assert {sprite.symbol for sprite in sprites} <= IDS
        assert len({sprite.key for sprite in sprites}) == len(sprites)
        assert all(label.size >= (12 if shape == "wide" else 11) for label in board.labels)
        assert len(json.dumps(board, separators=(",", ":"), ensure_ascii=False).encode()) < 8000


@every_shape
@every_language
def test_live_state_stays_on_the_plaque(shape, lang):
    for state in STATES:
        board = scene(state, lang, shape)
        contents = [each for each in board.sprites if not each.symbol.startswith((shape, "veil"))]
        assert sum(len(on(tile, contents)) for tile in board.tiles) == len(contents)
        for tile in board.tiles:
            bottom = tile.y + tile.height
            for sprite in on(tile, contents):
                assert bottom - SHAPES[shape].plaque <= sprite.y <= bottom - sprite.height
                assert sprite.x + sprite.width <= tile.x + tile.width


@every_shape
def test_pieces_hide_neither_each_other_nor_the_preview_nor_the_plaque(shape):
    for state in STATES:
        board = scene(state, "en", shape)
        for tile in board.tiles:
            pieces = on(tile, board.pieces)
            for piece in pieces:
                assert tile.preview_y + SHAPES[shape].preview <= piece.y
                assert piece.y + piece.height <= tile.y + tile.height - SHAPES[shape].plaque + 1
                assert piece.x + piece.width <= tile.x + tile.width
                assert piece.width >= (11 if shape == "wide" else 6)
            # Only halos may touch, except that a merchant stands on its own stack.
            assert all(overlap(a, b) <= 3 for a, b in combinations(pieces, 2) if a.topic != b.topic)


@every_shape
def test_every_piece_stands_where_the_state_has_it(shape):
    for state in STATES:
        expected = Counter([(state.governor, "governor"), (state.smuggler, "smuggler")])
        expected.update((place, "neutral") for place in state.neutrals)
        for seat, player in enumerate(state.players):
            expected.update([(player.merchant, f"merchant-{seat}"), (player.family, f"family-{seat}")])
            expected.update((place, f"assistant-{seat}") for place in player.assistants)
            if player.stack and shape == "wide":
                expected.update([(player.merchant, f"stack-{seat}-{player.stack}")])
        board = scene(state, "en", shape)
        assert (
            Counter((t.place, piece.symbol) for t in board.tiles for piece in on(t, board.pieces)) == expected
        )


def test_a_piece_keeps_its_key_and_its_turn_to_be_painted_as_it_travels():
    before, after = (scene(state).pieces for state in (position(), position().apply("move 2")))
    assert [(piece.key, piece.symbol) for piece in before] == [(piece.key, piece.symbol) for piece in after]
    assert before != after


def test_neutrals_that_stay_keep_their_keys():
    before, after = (scene(position(neutrals=places)).pieces for places in ([14, 15, 16], [5, 14, 15]))
    assert sum(piece.symbol == "neutral" for piece in set(before) & set(after)) == 2


def test_only_a_thronged_picture_is_veiled():
    assert [each.key for each in scene(everyone_at(10)).sprites if each.symbol == "veil"] == ["v10"]
    assert all(each.symbol != "veil" for each in scene(position(5)).sprites)


def test_hands_do_not_show():
    assert scene(position([{"cards": ["far"]}, {}])) == scene(position([{}, {"cards": ["gem"]}]))


def test_a_market_shows_its_demand_and_its_payouts():
    state = position(small_market=[["fabric", "spice", "spice", "spice", "fruit"]])
    goods = ["good-fabric", *["good-spice"] * 3, "good-fruit"]
    assert plaque(state, 11)[0] == ["demand", *goods, "payouts-11"]
    assert [label.text for label in TABLES["payouts-11"].labels[1::2]] == ["2", "5", "9", "14", "20"]
    assert [label.text for label in TABLES["payouts-10"].labels[1::2]] == ["3", "7", "12", "18", "25"]


def test_a_demand_tile_lies_face_down_until_it_is_revealed():
    state = position([{"goods": {"spice": 1}}, {}]).apply("move 11, leave, sell spice")
    assert plaque(state, 11)[0] == ["demand-back", "payouts-11"]


def test_the_black_market_shows_what_each_roll_wins():
    assert [label.text for label in TABLES["jewelry-rolls"].labels] == ["7+", "1", "9+", "2", "11+", "3"]


@pytest.mark.parametrize("post", range(len(MAIL)))
def test_the_mail_markers_uncover_what_is_collected(post):
    goods = [f"good-{name}" for name in MAIL[post].goods.names()]
    assert plaque(position(post=post), 5) == (
        [f"mail-{post}", "arrow", *goods, "lira"],
        [str(MAIL[post].lira)],
    )
    shown = [sprite.symbol for sprite in TABLES[f"mail-{post}"].sprites]
    assert [symbol for symbol in shown if symbol.startswith("good")] == goods
    assert shown.count("lira") + 2 * shown.count("lira-pair") == MAIL[post].lira


def test_the_palace_shows_the_next_delivery_and_the_rubies_left():
    shown, words = plaque(position(sultan=7), 13)
    assert shown[:7] == [
        f"good-{name}" for name in ["jewelry"] * 2 + ["fabric"] * 2 + ["spice", "fruit", "any"]
    ]
    assert words == ["Left", "4"]


def test_the_dealer_shows_the_price_and_the_rubies_left():
    assert plaque(position(gem=17), 16)[1] == ["17", "Left", "7"]


@pytest.mark.parametrize("place", [13, 16])
def test_sold_out(place):
    assert plaque(position(sultan=11, gem=24), place) == (["ruby-empty"], ["Sold out"])


def test_a_mosque_shows_its_prices_and_the_rubies_left():
    state = position([{"tiles": ["red", "green"]}, {"tiles": ["red"]}])
    assert plaque(state, 14) == (["tile-none", "tile-green", "good-spice", "ruby"], ["4", "Left", "1"])
    assert plaque(state, 15)[1] == ["2", "2", "Left", "2"]


def test_the_wainwright_keeps_a_ruby_for_each_unfinished_wheelbarrow():
    assert plaque(position([{"capacity": 5}, {"capacity": 4}, {}]), 1)[1] == ["Left", "2"]


def test_the_caravansary_shows_the_top_discard():
    shown = plaque(position(discard=["gem", "far"]), 6)
    assert shown == (["card-back", "card-far"], ["Deck", "24", "Discards", "2"])


def test_a_narrow_board_shows_the_same_goods_cards_tiles_and_prices_as_a_wide_one():
    for state in STATES:
        for place in (5, 6, 10, 11, 13, 14, 15, 16):
            (wide, wide_words), (narrow, narrow_words) = (plaque(state, place, shape) for shape in SHAPES)
            assert live_symbols(narrow) == live_symbols(wide)
            assert not Counter(narrow_words) - Counter(wide_words)


def live_symbols(symbols):
    return [symbol for symbol in symbols if symbol.startswith(("good-", "card-", "tile-"))]


@pytest.mark.parametrize(("field", "value"), [("lang", "xx"), ("shape", "round"), ("shape", [])])
def test_bad_arguments_are_named(field, value):
    with pytest.raises(ValueError, match=f"^{field}: "):
        scene(position(), **{field: value})


@pytest.mark.parametrize("price", [1, 7, 20])
def test_the_wainwright_shows_the_price_in_force_within_its_tile(price):
    state = position(rules={"extension_price": price})
    assert plaque(state, 1, "narrow")[1] == [str(price)]
    board = scene(state, "en", "wide")
    tile = tile_of(board, 1)
    (sign,) = [sprite for sprite in on(tile, board.sprites) if sprite.symbol.startswith("extend")]
    assert [label.text for label in TABLES[sign.symbol].labels] == [str(price)]
    assert sign.x + sign.width <= tile.x + tile.width
