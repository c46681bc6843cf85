"""The position editor."""

import pytest

from istanbul_widget import State, play
from istanbul_widget.engine.components import DEMAND_TILES
from tests.live.support import send, table_at, view
from tests.live.waiting import in_a_loop, settle, until
from tests.support import position


def editing(state=None, actions="", **options):
    table = table_at(state or position(), actions, **options)
    send(table, "open_editor")
    return table


def edited(table):
    send(table, "editor", to="play")
    assert "editor" not in view(table)
    return table.game.state


def test_every_piece_can_be_moved():
    table = editing(position(neutrals=[14], assistants=[2]))
    moves = [("merchant", 7, 1), ("family", 12, 3), ("assistant", 2, 4), ("assistant", 0, 5)]
    moves += [
        ("governor", 8, 6),
        ("smuggler", 9, 10),
        ("neutral", 14, 11),
        ("neutral", 0, 11),
        ("place", 15, 16),
    ]
    for piece, origin, place in moves:
        send(table, "edit_piece", seat=0, piece=piece, origin=origin, place=place)
    state = edited(table)
    me = state.players[0]
    assert (me.merchant, me.family, me.assistants) == (1, 3, (4, 5))
    assert (state.governor, state.smuggler, state.neutrals) == (6, 10, (11, 11))
    assert (state.layout.rows[0][0], state.layout.rows[3][3]) == (16, 15)


def test_numbers_cards_tiles_markets_and_the_turn_can_be_set():
    table = editing()
    send(table, "edit_number", seat=1, field="lira", value=40)
    send(table, "edit_number", seat=1, field="jewelry", by=1)
    send(table, "edit_number", field="gem", value=99)
    send(table, "edit_tile", seat=1, color="blue")
    for card in ("gem", "far"):
        send(table, "add_card", seat=1, card=card)
    send(table, "remove_card", seat=1, index=0)
    send(table, "add_card", card="post")
    send(table, "edit_demand", market="large_market", tile=4, to="top")
    send(table, "edit_turn", seat=1)
    line = view(table)["editor"]["python"]
    state = edited(table)
    rival = state.players[1]
    assert (rival.lira, rival.goods.jewelry, rival.tiles, rival.cards) == (40, 1, ("blue",), ("gem",))
    assert (state.gem, state.discard, state.current) == (24, ("post",), 1)
    assert state.large_market == (DEMAND_TILES[10][4],)
    assert eval(line, {"State": State}) == state


@pytest.mark.parametrize(
    ("lang", "problem"),
    [("en", "Ayşe has 5 spice, but the wheelbarrow holds only 2 of each."), ("ja", "香辛料5個")],
)
def test_an_impossible_position_says_what_is_wrong_and_cannot_be_played(lang, problem):
    table = editing(lang=lang)
    game = table.game
    send(table, "edit_number", seat=0, field="spice", value=5)
    assert problem in view(table)["editor"]["problems"][0]
    send(table, "editor", to="play")
    assert table.game is game
    send(table, "editor", to="undo")
    assert view(table)["editor"]["problems"] == []


def test_more_cards_than_exist_and_a_second_assistant_on_a_place_are_refused():
    table = editing(position(assistants=[2]))
    send(table, "edit_piece", seat=0, piece="assistant", origin=0, place=2)
    assert "already waits there" in view(table)["editor"]["refusal"]
    for _ in range(3):
        send(table, "add_card", seat=0, card="gem")
    assert "only 2 exist" in view(table)["editor"]["problems"][0]


def test_the_editor_shows_the_backs_of_face_down_cards_and_cancelling_loses_nothing():
    table = editing(position(rivals=[{"cards": ["gem"]}]), "move 2")
    assert view(table)["editor"]["players"][1]["cards"] == ["back"]
    assert len(view(table)["editor"]["notes"]) == 2
    send(table, "editor", to="cancel")
    assert (table.state.players[1].cards, view(table)["game"]["step"]) == (("gem",), 1)


def test_a_game_with_real_dice_starts_by_matching_the_real_table():
    table = play(seed=1, autosave=False)
    setup = view(table)["setup"]
    send(table, "start", seats=[{}, {}], layout=setup["layouts"]["short"][1], rules={}, dice="manual")
    assert "Match your table" in view(table)["editor"]["notes"][0]
    send(table, "edit_piece", piece="governor", origin=table.state.governor, place=2)
    assert (edited(table).governor, table.game.dice) == (2, "manual")


@in_a_loop
async def test_bots_wait_while_the_position_is_edited():
    table = editing(position(current=1), pace="instant")
    await settle()
    assert table.game.history == ()
    send(table, "editor", to="cancel")
    await until(lambda: table.game.history)


def test_hands_that_were_dealt_in_the_editor_outlast_opening_it_again():
    table = editing()
    for card in ("gem", "far"):
        send(table, "add_card", seat=1, card=card)
    edited(table)
    send(table, "open_editor")
    send(table, "edit_number", seat=0, field="lira", value=9)
    assert edited(table).players[1].cards == ("far", "gem")


def test_a_face_down_card_whose_copies_are_dealt_elsewhere_is_drawn_anew_without_a_word():
    table = editing(position(rivals=[{"cards": ["gem", "far"]}]))
    for _ in range(2):
        send(table, "add_card", seat=0, card="gem")
    assert view(table)["editor"]["problems"] == []
    mine, theirs = (player.cards for player in edited(table).players)
    assert (mine, len(theirs), "far" in theirs, "gem" in theirs) == (("gem", "gem"), 2, True, False)
