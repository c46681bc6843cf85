"""Hints, warnings and the review, as a page gets them."""

import pytest

from istanbul_widget import Game, play
from tests.live.support import click, main_panel, send, send_about_game, table_at, view
from tests.live.waiting import in_a_loop, settle, until
from tests.support import close_finish, position

ONE_RUBY_SHORT = position(merchant=9, lira=15, rubies=5, family=2, rivals=[{"rubies": 5, "lira": 14}])


def test_a_hint_opens_step_by_step_and_stays_while_it_is_followed():
    table, seen = table_at(ONE_RUBY_SHORT), []
    for _ in range(3):
        send_about_game(table, "hint")
        seen.append((view(table)["hint"].get("place"), view(table)["hint"].get("pointer")))
    assert seen == [
        (None, None),
        (16, None),
        (None, {"panel": "main", "action": "move 16, leave", "place": 16}),
    ]
    click(table, "move 16, leave")
    assert view(table)["hint"]["pointer"]["action"] == "buy"
    click(table, "skip")
    assert view(table).get("hint") is None


def test_nobody_gets_a_hint_for_another_seat():
    table = table_at(position(current=1))
    send_about_game(table, "hint")
    assert (view(table).get("hint"), view(table)["controls"]["canAskHint"]) == (None, False)


@in_a_loop
async def test_a_hint_is_thought_out_between_clicks_and_dropped_when_the_game_moves_on():
    table = table_at(position())
    send_about_game(table, "hint")
    assert view(table)["hint"] == {}
    click(table, "move 2, leave")
    await settle()
    assert view(table).get("hint") is None
    send_about_game(table, "hint")
    await until(lambda: view(table)["hint"])


def test_the_coach_asks_before_a_slip_only_while_it_is_on():
    table = table_at(ONE_RUBY_SHORT, coach=True)
    targets = main_panel(table)["targets"]
    assert "last ruby" in targets["3"]["confirm"]
    assert "confirm" not in targets["16"]
    table.coach = False
    assert "confirm" not in main_panel(table)["targets"]["3"]


def test_a_running_game_is_reviewed_only_in_study_mode():
    table = table_at(position(), "move 2, leave, fill")
    send(table, "review")
    assert (view(table).get("review"), send(table, "review_page")) == (None, None)
    table.study = True
    assert view(table)["review"] == {"canStart": True}


@in_a_loop
async def test_a_review_shows_its_progress_then_the_better_turn_and_another_try():
    table = play(close_finish(), autosave=False)
    played = table.game.history
    send(table, "review")
    assert view(table)["review"] == {"progress": [0, 2]}
    await until(lambda: "progress" not in view(table)["review"])
    ayse, _ = send(table, "review_page")["seats"]
    assert (ayse["moments"], ayse["turns"][0]["grade"], ayse["chances"][-1]) == ([1], "blunder", 0)

    send_about_game(table, "show_better", turn=1)
    await until(lambda: view(table)["hint"])
    assert (table.step, view(table)["hint"]["pointer"]["place"]) == (0, 16)

    send_about_game(table, "try_again", turn=1)
    click(table, "move 16, leave")
    assert view(table)["review"] == {"canStart": True, "isLeft": True}
    send_about_game(table, "back_to_review")
    assert (table.game.history, len(table.game.variations)) == (played, 2)
    assert view(table)["review"]["shown"]


@in_a_loop
async def test_findings_are_shown_turn_by_turn():
    game = Game(["bot:easy"] * 2, seed=1)
    game.play_bots(3)
    table = play(Game(seed=1), study=True, autosave=False)
    table.game.apply(", ".join(str(step) for step in game.history if not step.is_chance))
    send(table, "review")
    await until(lambda: view(table)["review"].get("shown"))
    page = send(table, "review_page")
    assert "progress" in view(table)["review"]
    assert 0 < page["steps"][-1] < page["last"] == len(game.history)
    assert sum(len(seat["turns"]) for seat in page["seats"]) == len(page["steps"]) - 1
    table.close()


def test_seats_are_reviewed_one_at_a_time():
    def graded():
        return [(seat["isGraded"], len(seat["turns"])) for seat in send(table, "review_page")["seats"]]

    table = play(close_finish(), autosave=False)
    send(table, "review", seat=7)
    assert view(table)["review"] == {"canStart": True}
    send(table, "review", seat=1)
    assert graded() == [(False, 0), (True, 1)]
    send(table, "review", seat=0)
    assert graded() == [(True, 1), (True, 1)]


def test_the_better_turn_may_play_a_card_that_was_named_only_later():
    rival = {"merchant": 11, "rubies": 5, "lira": 15}
    start = position(merchant=9, lira=10, rubies=5, cards=["unknown"], rivals=[rival])
    game = Game(start=start, dice="manual")
    game.apply("card lira, move 3, leave, fill, end")
    table = play(game, study=True, autosave=False)
    send(table, "review")
    send_about_game(table, "show_better", turn=1)
    assert "Buy a ruby" in str(view(table)["hint"])


@pytest.mark.parametrize("actions", ["", "move 6, leave, take deck, draw unknown, take deck, draw unknown"])
def test_the_coach_passes_over_clicks_that_name_an_unknown_card(actions):
    table = table_at(position(cards=["unknown"]), actions, ["Ayşe", "Ken"], dice="manual", coach=True)
    assert view(table)["notice"] == ""
