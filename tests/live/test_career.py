"""The page on one's own games, and practising their mistakes."""

import pytest

from istanbul_widget import Game, bots, career
from istanbul_widget.analysis import reviewing
from istanbul_widget.live import practice, protocol
from istanbul_widget.record.library import user_library
from tests.careers import finished
from tests.live import support
from tests.live.headless import ManualScheduler, matches_on, viewer_of


@pytest.fixture(autouse=True)
def _quick_judge(monkeypatch):
    monkeypatch.setattr(reviewing.LineReview.__init__, "__defaults__", (0, None))
    monkeypatch.setattr(practice, "BUDGET", 0)


def opened(*games):
    for game in games:
        user_library().save(game)
    scheduler, seen = ManualScheduler(), []
    viewer = viewer_of(None, matches_on(scheduler), scheduler)
    viewer._host = viewer._host._replace(on_change=lambda: seen.append(viewer.view()))
    viewer.handle(protocol.ShowCareer(True))
    return viewer, scheduler, seen


def test_results_come_first_and_reviews_follow_one_by_one():
    running = Game(["Ayşe", "bot:easy"])
    running.apply("move 2")
    viewer, scheduler, seen = opened(finished(1), running, finished(2), finished(3, "Ken"))
    scheduler.run_until_idle()
    stages = {
        (len(view.career.games), sum(game.loss is not None for game in view.career.games)) for view in seen
    }
    assert stages == {(0, 0), (2, 0), (2, 1), (2, 2)}
    page, tables = viewer.view().career, career(budget=0, progress=False)
    assert page.progress is None
    assert [game.luck[0] for game in page.games] == pytest.approx(list(tables.games.luck), abs=1e-4)
    assert [habit.kind for habit in page.habits] == list(tables.habits.index)
    viewer.handle(protocol.ChoosePlayer(page.players[1][0]))
    scheduler.run_until_idle()
    assert (page.players[1][1], len(viewer.view().career.games)) == ("Ken", 1)


def test_leaving_the_page_stops_its_work():
    viewer, scheduler, _ = opened(finished(1))
    viewer.handle(protocol.ShowCareer(False))
    scheduler.run_until_idle()
    assert viewer.view().setup
    assert not any(name.endswith(".review") for name in user_library()._store.names())


def test_a_game_opens_at_the_review_of_the_line_that_was_played():
    game = finished(1, seat=1)
    steps = len(game.history)
    game.apply("move 12, end", at=0)
    viewer, scheduler, _ = opened(game)
    scheduler.run_until_idle()
    viewer.handle(protocol.Resume(viewer.view().career.games[0].id))
    scheduler.run_until_idle()
    assert viewer.view().game.steps == steps
    assert [seat.is_graded for seat in viewer.handle(protocol.FetchReview()).seats] == [False, True]


def test_each_puzzle_fails_the_mistake_passes_the_better_turn_and_judges_any_other_way(monkeypatch):
    viewer, scheduler, _ = opened(finished(1), finished(2))
    scheduler.run_until_idle()
    viewer.handle(protocol.Practise())

    def ask(what):
        viewer.handle(protocol.InPractice(viewer.view().revision, what))

    def stage_after(actions):
        ask("again")
        for action in actions:
            viewer.handle(protocol.Act(viewer.view().revision, str(action)))
        scheduler.run_until_idle()
        shown = viewer.view()
        assert shown.notice == ""
        assert shown.game.current == shown.practice.seat or not shown.game.ways
        return shown.practice.stage

    for record, slip in viewer.screens.cover._puzzles:
        shown = viewer.view().game
        assert shown.face_up == [record.seat]
        assert set(shown.players[1 - record.seat].cards) <= {"back"}
        assert (stage_after(slip.played), stage_after(slip.better)) == ("failed", "solved")
        turns = bots.rank_turns(slip.state, 0)
        assert stage_after(turns[1].actions) == "solved" or turns[0].value - turns[1].value >= 0.01
        assert stage_after(turns[-1].actions) == "failed"
        with monkeypatch.context() as unrecognised:
            unrecognised.setattr(viewer.screens.cover, "_is", lambda _: False)
            assert (stage_after(slip.played), stage_after(slip.better)) == ("failed", "solved")
        ask("answer")
        assert (viewer.view().practice.stage, viewer.view().game.step) == ("shown", len(slip.better))
        last = viewer.view().practice
        ask("next")
    assert (last.has_next, "solved 0 of" in last.text) == (False, True)
    ask("leave")
    assert viewer.view().career


def test_python_opens_the_puzzles_of_one_kind_and_saves_nothing():
    mine = career([finished(1), finished(2)], budget=0, progress=False)
    kind = mine.habits.index[0]
    table = mine.practise(kind)
    first = support.view(table)
    assert 1 <= int(first["practice"]["title"].split()[-1]) <= mine.habits.times[kind]
    support.click(table, support.clickable(support.main_panel(table))[0])
    assert support.view(table)["game"]["step"] > 0
    assert (first["practice"]["canLeave"], [*user_library().entries()]) == (False, [])
