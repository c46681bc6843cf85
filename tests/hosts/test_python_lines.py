"""What the inspector gives to copy runs as it is, and the comment on step 0 is in the log."""

import pytest

from istanbul_widget import Game, play
from istanbul_widget.engine.hands import concealed
from istanbul_widget.view.python_line import python_line
from tests.live.support import send, view
from tests.support import play_on

SEED = 918273645


@pytest.mark.parametrize(("players", "rules"), [(2, "standard"), (3, {"toll": 3}), (5, "guide")])
def test_the_line_gives_every_state_of_a_game_as_it_is_seen(players, rules):
    game = play_on(Game(players, "random", SEED, rules))
    for step in range(len(game.history) + 1):
        seen = concealed(game.at(step), [{0}, set(), range(players)][step % 3])
        assert eval(python_line(seen), {}) == seen


def test_the_line_gives_a_real_table_with_a_card_that_nobody_saw():
    game = Game(2, seed=SEED, dice="manual")
    game.apply("move 6, leave, take deck, draw unknown, take deck, draw unknown")
    assert [eval(python_line(step.state), {}) for step in game.history] == [
        step.state for step in game.history
    ]


@pytest.mark.parametrize(("options", "face_up"), [({"seat": 1}, {1}), ({"seat": "spectator"}, ()), ({}, ())])
def test_a_board_gives_away_no_hidden_card_and_no_seed(options, face_up):
    table = play(Game(2, seed=SEED), autosave=False, **options)
    inspection = send(table, "inspect")
    assert eval(inspection["position"], {}) == concealed(table.state, face_up) != table.state
    assert str(SEED) not in str(inspection)


def test_the_game_is_named_by_the_users_own_variable_and_only_with_all_hands_open(kernel):
    kernel.run("""
def reference(board):
    return board._viewer.receive({"n": 1, "message": {"type": "inspect"}})["answer"]["reference"]
evening = Game(2)
masa, hidden, boards = play(3, study=True), play(evening), [play(evening, study=True), play(2, study=True)]
""")
    lines = kernel.value("[reference(each) for each in (masa, hidden, *boards)]")
    assert lines == ["masa.game.at(0)", "", "evening.at(0)", ""]


def test_the_comment_on_step_0_opens_the_log():
    table = play(Game(2, seed=1), autosave=False)
    table.game.comment(0, "Ayşe starts.")
    for turns in range(9):
        table._throttle.flush()
        log = view(table)["game"]["log"]
        if log[0]["start"] > 0:
            log = send(table, "older_turns", before=log[0]["start"]) + log
        assert ["".join(entry.get("comments", ())) for entry in log] == ["Ayşe starts.", *[""] * turns]
        mover = table.state.current
        while table.game.state.current == mover:
            table.game.apply(table.game.state.legal_actions()[0])
