"""A game with cards that nobody saw, on the board and in what is told of it."""

import json
from collections import Counter

import pytest

from istanbul_widget import Game, play
from istanbul_widget.engine.hands import concealed
from istanbul_widget.hosts.encoding import encoded
from istanbul_widget.live.replay import replay_page
from istanbul_widget.live.replay_excerpt import replay_excerpt
from istanbul_widget.view.choices import panels
from istanbul_widget.view.viewpoint import Viewpoint
from tests.live.support import click, clickable, main_panel, offers, send, send_about_game, table_at, view
from tests.real_table import as_noted
from tests.support import at, finished_game, position


@pytest.fixture(scope="module")
def noted():
    return as_noted(finished_game(3, seed=3))


def tie():
    rival = {"rubies": 6, "lira": 3, "cards": ["unknown"] * 2}
    start = position(rubies=6, lira=7, current=1, rivals=[rival], turn={"phase": "encounters"})
    return table_at(start, "end", ["Ayşe", "Ken"], dice="manual")


def test_all_that_is_legal_can_be_clicked_and_nobody_is_asked_to_look(noted):
    for step in (
        step for step in noted.history if step.seat and step.number % 2 and step.action.word != "show"
    ):
        lang, state = ("en", "ja")[step.round % 2], step.before
        viewpoint = Viewpoint(
            noted.tree.line, step.number - 1, noted.names, lang, frozenset(range(3)), acts=True
        )
        shown = json.loads(encoded(panels(viewpoint)))
        clicks = [action for panel in shown.values() for action in clickable(panel)]
        extra = {"draw unknown"} if state.phase == "draw" else set()
        assert {action.split(", ")[0] for action in clicks} == set(map(str, state.legal_actions())) | extra
        for action in clicks:
            state.apply(action)
        buttons = [each for panel in shown.values() for each in offers(panel)]
        assert {each["opens"] for each in buttons if "opens" in each} <= shown.keys()
        assert not any(each.get("showsHand") for each in buttons)


def test_an_unknown_card_is_drawn_and_played_by_clicks():
    table = table_at(at(8, "encounters"), "governor", dice="manual")
    for action in ("draw unknown", "pay", "roll 1 1"):
        assert action in clickable(main_panel(table))
        click(table, action)
    assert view(table)["game"]["hand"]["cards"] == [{"card": "unknown", "count": 1}]
    click(table, "card lira")
    assert (table.state.players[0].lira, table.game.at(2).players[0].cards) == (5, ("unknown",))
    assert "drew a card" in view(table)["game"]["log"][-1]["text"]


def test_a_face_down_hand_offers_and_accepts_no_card():
    table = table_at(position(cards=["lira"]), players=["Ayşe", "Ken"])
    assert not any(key.startswith("card.") for key in view(table)["game"]["panels"])
    click(table, "card lira")
    assert table.game.history == ()


def test_leftover_cards_are_shown_by_clicks_and_told():
    table = tie()
    assert (main_panel(table)["groups"][0]["title"], view(table)["game"].get("result")) == ("Ken", None)
    for action in ("show 1 far", "show 1 lira"):
        assert action in clickable(main_panel(table))
        click(table, action)
    game = view(table)["game"]
    told = "Ken showed Long Walk. Ken showed 5 Lira. At the end, Ken cashed a card for 5 lira."
    assert game["log"][-1]["text"].endswith(told)
    assert table.state.winners == (1,)
    last = table.game.ledger().query("step > 0")
    assert list(zip(last.item, last.amount, last.cause, strict=True)) == [
        ("lira", 5, "cashing"),
        ("card", -1, "cashing"),
    ]


def test_the_result_says_whose_cards_stay_unknown():
    start = position(rubies=6, current=1, rivals=[{"cards": ["unknown"]}], turn={"phase": "encounters"})
    (told,) = view(table_at(start, "end", ["Ayşe", "Ken"], dice="manual"))["game"]["result"]["cashed"]
    assert told.startswith("An unknown card of Ken was left uncashed")


def test_the_ledger_names_a_card_as_it_leaves_and_adds_up(noted):
    cards = noted.ledger().query("item == 'card'")
    assert "unknown" not in set(cards[cards.amount < 0].card)
    assert "unknown" in set(cards.card)
    assert list(cards.groupby("seat").amount.sum()) == [len(each.cards) for each in noted.state.players]
    assert Counter(noted.steps().action)["draw unknown"] > 0


def test_it_is_drawn_and_exported(noted):
    assert "card-back" in Game(start=noted.at(0), dice="manual").picture().svg
    assert noted.names[1] in replay_page(replay_excerpt(noted.branch(60)))


def test_matching_a_real_table_begins_with_unknown_cards():
    table = play(seed=1, autosave=False)
    send(
        table,
        "start",
        seats=[{}, {}],
        layout=view(table)["setup"]["layouts"]["short"][1],
        rules={},
        dice="manual",
    )
    assert [each["cards"] for each in view(table)["editor"]["players"]] == [["unknown"]] * 2
    send(table, "remove_card", seat=0, index=0)
    for seat, card in ((0, "far"), (1, "unknown"), (None, "unknown")):
        send(table, "add_card", seat=seat, card=card)
    send(table, "editor", to="play")
    assert [each.cards for each in table.state.players] == [("far",), ("unknown", "unknown")]
    assert table.state.discard == ()
    assert table.state.real_table
    assert not concealed(table.state, [0, 1]).real_table


@pytest.mark.parametrize(
    ("added", "hand"),
    [(["far"], ("far",)), (["far", "gem"], ("far", "gem")), (["far", "unknown"], ("far", "unknown"))],
)
def test_the_first_card_that_is_named_at_the_set_up_is_the_one_that_was_dealt(added, hand):
    table = play(seed=1, autosave=False)
    layout = view(table)["setup"]["layouts"]["short"][1]
    send(table, "start", seats=[{}, {}], layout=layout, rules={}, dice="manual")
    for card in added:
        send(table, "add_card", seat=0, card=card)
    send(table, "editor", to="play")
    assert [each.cards for each in table.state.players] == [hand, ("unknown",)]


def hinted(table):
    for _ in range(3):
        send_about_game(table, "hint")
    return view(table)["hint"]


def test_a_hint_counts_on_no_unknown_card_and_says_so():
    hint = hinted(table_at(at(16, lira=10, cards=["unknown"]), dice="manual"))
    assert hint["pointer"]["action"].startswith("skip")
    assert hint["reason"].endswith("This leaves out the unknown cards in your hand.")
    blind = table_at(at(6), "take deck, draw unknown, take deck, draw unknown", dice="manual")
    assert hinted(blind) == {"text": "The coach cannot choose among cards that it does not know."}
