"""A board follows the rules in force, and the set-up screen those on its form."""

import json
import re

import pytest

from istanbul_widget import Rules, play
from istanbul_widget.engine.rules import HOUSE_RULES, PRESETS
from istanbul_widget.hosts.encoding import encoded
from istanbul_widget.locales import languages, say
from istanbul_widget.view.words import words
from tests.live.support import send, table_at, view
from tests.live.test_setup import start
from tests.support import at, position


def describes(table, rules, players):
    return json.loads(table._words) == json.loads(encoded(words(table.lang, rules, players)))


def test_the_tooltips_and_the_reference_follow_the_form_and_then_the_game_again():
    assert describes(play(rules="guide"), PRESETS["guide"], 2)
    table = play(4, rules={"toll": 9}, autosave=False)
    send(table, "show_setup", show=True)
    assert describes(table, Rules(toll=9), 4)
    send(table, "choose_rules", players=3, rules={"fee": 5, "max_steps": 3})
    assert describes(table, Rules(fee=5, max_steps=3), 3)
    send(table, "show_setup", show=False)
    assert describes(table, Rules(toll=9), 4)


def test_a_half_typed_number_leaves_the_rest_of_the_form_followed():
    table = play(rules={"toll": 4})
    send(table, "choose_rules", players=5, rules={"toll": "", "mosque_price": "all"})
    assert describes(table, Rules(toll=4, mosque_price="all"), 5)
    assert not view(table)["notice"]


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_number_out_of_range_starts_nothing_and_the_notice_names_the_range(name, lang):
    table, (least, most) = play(lang=lang, autosave=False), HOUSE_RULES[name]
    for wrong in (least - 1, most + 1, "", "2.5"):
        send(table, "dismiss")
        start(table, rules={name: wrong})
        label, _, limits = view(table)["notice"].partition(say(lang, f"ui.setup.house.{name}"))
        assert (table.game, label, re.findall(r"\d+", limits)) == (None, "", [str(least), str(most)])
    start(table, rules={name: most})
    assert getattr(table.state.rules, name) == most


@pytest.mark.parametrize(
    "actions",
    ["", "fill", "fill, governor, draw far", "fill, smuggler fruit"],
    ids=lambda text: text or "action",
)
def test_no_panel_asks_for_the_printed_fee_under_another(actions):
    facts = {"governor": 2, "smuggler": 2, "tiles": ["green", "yellow"], "assistants": [5], "lira": 30}
    table = table_at(at(2, rules={"fee": 9}, **facts), actions, dice="manual")
    text = json.dumps(view(table)["game"]["panels"])
    assert set(re.findall(r"(\d+) lira", text)) == {"9"}


def test_a_game_that_cannot_be_won_says_so_and_only_bots_alone_give_up():
    hopeless = position(gem=24, sultan=11)
    for state, players, told in [
        (hopeless, ["bot:easy"] * 2, (True, True, False)),
        (hopeless, ["bot:easy", "Ayşe"], (True, False, True)),
        (position(), ["bot:easy"] * 2, (False, False, True)),
    ]:
        shown = view(table_at(state, players=players))
        controls = shown["controls"]
        assert (shown["game"]["cannotBeWon"], controls["botsGaveUp"], controls["botToAct"]) == told
