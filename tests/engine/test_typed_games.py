"""Whole texts and sequences given to `apply`: round numbers, names, totals, and where an error points."""

import json
from itertools import cycle, groupby

import pytest

from istanbul_widget import Game, IllegalAction, State, bots
from istanbul_widget.engine.actions import KINDS
from istanbul_widget.engine.actions.base import every
from istanbul_widget.engine.actions.chance import Roll
from istanbul_widget.engine.components import PLACES
from istanbul_widget.engine.notation import as_written, parse
from istanbul_widget.locales import languages, say
from istanbul_widget.record import dumps, loads
from tests.support import at, finished_game, position

NAMES = ["Ayşe", "Ken Ito"]


def error_of(target, given):
    with pytest.raises(IllegalAction) as caught:
        target.apply(given)
    return caught.value


def as_notes(game, lang):
    """A game's turns as people write them down, a line a turn."""
    for (number, seat), steps in groupby(game.history, lambda step: (step.round, step.seat)):
        actions = [
            f"move {say(lang, f'names.place.{step.action.place}')}"
            if step.action.word == "move"
            else str(step)
            for step in steps
        ]
        yield f"{'' if seat else f'{number}.'} {game.names[seat]}: {'; '.join(actions)}  # fine, I think"


@pytest.mark.parametrize("lang", languages())
def test_every_place_goes_by_its_name(lang):
    for place in PLACES:
        name = say(lang, f"names.place.{place}")
        assert parse(f"move {name}, gather {name.upper()}") == parse(f"move {place}, gather {place}")
        short = say(lang, f"drawing.short.{place}")
        assert parse(f"move to {name}, send to {place}, move {short}") == parse(
            f"move {place}, send {place}, move {place}"
        )
        assert position(governor=name).governor == place
    rows = [
        [say(lang, f"names.place.{place}") for place in row] for row in position(layout="long").layout.rows
    ]
    assert position(layout=rows).layout.name == "long"


@pytest.mark.parametrize("lang", languages())
def test_notes_give_the_same_game_as_text_as_lines_and_in_a_file(lang):
    game = finished_game(NAMES, seed=3)
    lines = list(as_notes(game, lang))
    for given in ("\ufeff" + "\r\n".join(lines), lines, game.history):
        again = Game(NAMES, start=game.at(0), dice="manual")
        again.apply(given)
        assert again.history == game.history
        assert game.at(0).apply(given) == game.state
    for turns in (lines, ["\n".join(lines)], ["、".join(map(str, game.history))]):
        saved = json.dumps(json.loads(dumps(game)) | {"turns": turns})
        assert loads(saved, players=2).history == game.history


def test_an_error_names_the_line_and_the_action_and_lists_what_was_legal_there():
    game = Game(NAMES, start=position(merchant=9, lira=12, cards=["lira"]))
    error = error_of(game, "# Friday\nmove Gemstone Dealer, leave\nbuy\nend")
    reason = "a ruby costs 15 lira and Ayşe has 12. Legal there: skip, card lira."
    assert str(error) == f'Line 3 (round 1, Ayşe), "buy": {reason}'
    assert (error.refusal.need, error.legal) == (15, tuple(parse("skip, card lira")))
    assert (game.history, game.tree.root.children) == ((), ())


def test_a_fault_in_any_line_is_found_there():
    game = finished_game(NAMES, seed=3)
    for step in game.history[::9]:
        for fault in ("mvoe 5", "card far 0", "show 0 lira"):
            text = "\n".join([*map(str, game.history[: step.number - 1]), fault, "end"])
            error = error_of(game.at(0), text)
            assert str(error).startswith(f'Line {step.number}, "{fault}": ')
            assert error.legal == tuple(step.before.legal_actions())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1. move 2, end\n2. move 3", "this is round 1, not 2, and the turn of Ken Ito"),
        ("Ayşe: move 2, leave, fill\nken ito: move 3", "this is the turn of Ayşe, not of Ken Ito"),
        ("move 2, end\nBen: move 3", "no player is called 'ben'; they are Ayşe, Ken Ito"),
    ],
)
def test_round_numbers_and_names_catch_a_missing_turn(text, reason):
    told = str(error_of(Game(NAMES), text))
    assert told.startswith("Line 2 (round 1, ")
    assert f'), "move 3": {reason}. Legal there: ' in told


@pytest.mark.parametrize("heading", ["Round {}\n", "round {}: ", "ROUND {}. ", "Round{} "])
def test_a_round_may_be_spelled_out(heading):
    start = position(round=12)
    assert start.apply(f"{heading.format(12)}Ayşe: move 2") == start.apply("move 2")
    assert "this is round 12, not 13" in str(error_of(start, f"{heading.format(13)}move 2"))


@pytest.mark.parametrize("lang", languages())
def test_every_card_is_played_by_its_name(lang):
    for kind in KINDS.values():
        for action in every(kind)[-3:] if kind.needs_card else ():
            name = say(lang, f"names.card.{kind.needs_card}")
            assert parse(str(action).replace(kind.word, f"card {name}", 1)) == [action]


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("move Tea Hous", "; perhaps Tea House."),
        ("move Caravanserai", "; perhaps Caravansary."),
        ("move スルタン宮殿", "; perhaps スルタンの宮殿."),
        ("sell 2 fabric 1 jewellery", "; perhaps jewelry."),
        ("discard Long Wlak", "; perhaps Long Walk."),
        ("mvoe 9", "; perhaps move."),
        ("take dekc", "; perhaps deck."),
        ("move 9 leave", "; separate actions by commas."),
        ("move 2 Tea House", "a further name does not belong after 'move 2'."),
        ("draw ?", ", or unknown if it was not seen."),
        ("move Paris", "or its name)."),
    ],
)
def test_a_slip_is_refused_with_what_was_probably_meant(slip, advice):
    assert f"{advice} Legal now" in str(error_of(position(), slip))


def test_only_a_text_as_we_write_it_is_read_the_quick_way():
    for kind in KINDS.values():
        written = ", ".join(map(str, every(kind)))
        assert as_written(written) == parse(written) == list(every(kind))
    for text in ("", "roll 8", "move 2,leave", "sell fabric, spice", "2. move 2", "end # a, end", "end, "):
        assert as_written(text) == []


def test_a_rival_is_caught_by_name():
    game = Game(NAMES, start=at(2, "encounters", rivals=[{"family": 2}]))
    game.apply("catch Ken Ito lira")
    assert str(game.history[0]) == "catch 1 lira"


def ways_on(tiles, roll):
    """All that can come of a roll at the Tea House, for each call."""
    states = [at(9, tiles=tiles).apply(f"call {call}, {roll}") for call in range(6, 13)]
    return [{state.apply(each) for each in state.legal_actions()} for state in states]


@pytest.mark.parametrize("tiles", [[], ["red"]])
def test_a_total_is_taken_exactly_where_the_faces_cannot_matter(tiles):
    bet, refused = at(9, tiles=tiles).apply("call 12"), []
    for total in range(2, 13):
        rolls = [roll for roll in every(Roll) if sum(roll.dice) == total]
        if all(ways_on(tiles, roll) == ways_on(tiles, rolls[0]) for roll in rolls):
            assert bet.apply(f"roll {total}") in [bet.apply(roll) for roll in rolls]
        else:
            refused.append(total)
            reason = str(error_of(bet, f"roll {total}")).partition("Legal")[0]
            assert all(str(roll) in reason for roll in rolls)
    assert refused == ([4, 5, 6, 7, 8, 9] if tiles else [])
    if tiles:
        assert bet.apply("roll 1 1, reroll, roll 7") == bet.apply("roll 1 1, reroll, roll 1 6")


def test_a_game_with_its_own_dice_takes_only_the_total_that_it_rolls():
    game = Game(seed=1)
    game.apply("move 9, leave, call 8")
    total, again = sum(game.history[-1].action.dice), Game(seed=1)
    error = error_of(again, f"move 9, leave, call 8\nroll {2 + (total == 2)}")
    assert str(error).startswith(f'Line 2, "roll {2 + (total == 2)}": this game rolls its own dice.')
    again.apply(f"move 9, leave, call 8, roll {total}")
    assert again.history == game.history


def test_a_turn_or_a_sequence_is_played():
    state = position()
    turn = bots.rank_turns(state, budget=0)[0]
    expected = state.apply(str(turn))
    for given in (turn, [turn], turn.actions, map(str, turn.actions), [*str(turn).split(","), ""]):
        assert state.apply(given) == expected
    game = Game(start=state, dice="manual")
    game.apply(turn)
    assert game.state == expected
    assert state.apply([]) == state.apply("# nothing yet") == state


@pytest.mark.parametrize(
    ("given", "start"),
    [
        (["move 2", "buy"], 'Item 2, "buy": it is time to leave'),
        (["move 2", None], "Item 2, None: expected an Action"),
        (cycle(["move 2", "end"]), 'Item 5, "move 2": '),
    ],
)
def test_an_error_names_the_item_of_a_sequence(given, start):
    assert str(error_of(position(), given)).startswith(start)


def test_a_set_up_is_typed_in_words():
    typed = {"players": [{"cards": ["Long Walk"]}, {}], "small_market": "1 fabric, 3 spice, 果物"}
    tile = ["fabric", "spice", "spice", "spice", "fruit"]
    assert State.from_dict(typed) == State.from_dict(
        {"players": [{"cards": ["far"]}, {}], "small_market": [tile]}
    )
    for field, value in [("small_market", "silk"), ("small_market", "fruit, end"), ("governor", "Market")]:
        with pytest.raises(ValueError, match=f"^{field}: expected .*, not '{value}'"):
            State.from_dict(typed | {field: value})
