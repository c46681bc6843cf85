"""The analysis and its play-outs, as a page gets them."""

from itertools import count

import pytest

from istanbul_widget import Game, analyze, bots, play
from istanbul_widget.analysis import review_notes
from istanbul_widget.analysis.routes import percent
from istanbul_widget.live import analysis, jobs, protocol
from istanbul_widget.live.access import HOST, SPECTATOR
from tests.live.headless import ManualScheduler, matches_on, viewer_of
from tests.live.support import send, view
from tests.support import close_finish, position

BUDGETS = (0, 100, 300)


@pytest.fixture(autouse=True)
def quick_thought(monkeypatch):
    """Shallow searches, which take one slice for each call of the scheduler on any machine."""
    monkeypatch.setattr(analysis, "BUDGETS", BUDGETS)
    monkeypatch.setattr(jobs, "monotonic", count(step=0.006).__next__)


class Page(ManualScheduler):
    """A page with the analysis open, and the loop of its kernel."""

    def __init__(self, game, *, step=None, study=False, access=HOST):
        super().__init__()
        self.game, self.viewer = game, viewer_of(game, matches_on(self), self, access)
        self.send(protocol.Arrive("page", "wide"), protocol.SetStudy(study), protocol.Seek(step))
        self.send(protocol.OpenAnalysis(on=True))

    def send(self, *messages):
        for message in messages:
            self.viewer.handle(message)
        assert self.viewer.view().notice == ""

    def click(self, kind, *fields):
        self.send(kind(self.viewer.view().revision, *fields))

    @property
    def analysis(self):
        return self.viewer.view().analysis

    def slice(self):
        due, self._due = self._due, []
        for *_, call in due:
            call()

    def until(self, condition):
        while not condition(self.analysis):
            assert self._due
            self.slice()

    def turns(self):
        self.until(lambda shown: shown.findings)
        return self.analysis.findings.turns

    def is_idle(self):
        """After a few slices, for what was due already."""
        for _ in range(3):
            self.slice()
        return not self._due


def test_a_running_game_is_analysed_only_in_study_mode():
    page = Page(Game(2, start=position(), dice="manual"))
    page.click(protocol.PlayOut, ["move 2, leave, fill, end"], 5)
    page.click(protocol.PlayTurn, "move 2, leave, fill, end")
    assert (page.analysis, page.is_idle(), page.game.history) == (None, True, ())

    page.send(protocol.SetStudy(on=True))
    assert (page.analysis.is_open, page.is_idle()) == (False, True)
    page.send(protocol.OpenAnalysis(on=True))
    best = page.turns()[0].notation
    page.click(protocol.PlayOut, [best], 5)
    page.send(protocol.SetStudy(on=False))
    page.click(protocol.ResumePlayOut)
    page.click(protocol.PlayTurn, best)
    assert (page.analysis, page.is_idle(), page.game.history) == (None, True, ())


def test_it_deepens_to_what_analyze_says_and_then_rests():
    page, depths = Page(Game(2, start=position()), study=True), set()
    assert page.analysis.findings is None
    while page._due:
        page.slice()
        depths.add(page.analysis.findings and page.analysis.findings.depth)
    assert depths - {None} == {(1, 3), (2, 3), (3, 3)}
    expected, findings = analyze(page.game, budget=BUDGETS[-1], count=4), page.analysis.findings
    assert [(each.notation, each.value, each.text, each.then) for each in findings.turns] == [
        (row.turn, percent(row.value), row.text, row.then) for row in expected.turns.itertuples()
    ]
    assert [each.text for each in findings.chances] == list(map(percent, expected.chances))
    assert findings.places == expected.places.map(percent).to_dict()


def test_at_each_step_it_shows_that_positions_turns_or_none_and_marks_what_was_played():
    game = Game(["bot:easy"] * 2, seed=5)
    game.play_bots(2)
    page, marks = Page(game, study=True, step=0), set()
    page.send(protocol.Pause(on=True))
    for step in game.history:
        page.send(protocol.Seek(step.number - 1))
        assert page.analysis.findings is None
        turns = page.turns()
        assert page.analysis.findings.no_choice == ("chance" if step.is_chance else "")
        following = ", ".join(str(each.action) for each in game.history[step.number - 1 :])
        for turn in turns:
            step.before.apply(turn.notation)
            assert bool(turn.played) == following.startswith(turn.notation)
        assert sum(bool(turn.played) for turn in turns) == (not step.is_chance)
        marks |= {turn.played for turn in turns}
    assert "wholly" in marks
    page.send(protocol.Seek(0))
    assert page.analysis.findings is not None


def test_words_that_go_on_past_a_roll_are_not_said_to_be_played_if_they_were_not():
    game = Game(2, start=position(neutrals=[2], lira=9), seed=1)
    game.apply("move 2, leave, pay, skip, end")
    (played,) = (turn for turn in Page(game, study=True, step=0).turns() if turn.played)
    assert ("Load" in played.text, played.played) == (True, "to_the_roll")


@pytest.mark.parametrize(
    "message", [protocol.OpenAnalysis(on=False), protocol.Depart("page"), protocol.Arrive("reloaded", "wide")]
)
def test_it_stops_thinking_once_no_page_may_be_showing_it(message):
    page = Page(Game(2, start=position()), study=True)
    page.click(protocol.PlayOut, [page.turns()[0].notation], 50)
    assert not page.is_idle()
    page.send(message)
    assert (page.is_idle(), page.analysis.is_open) == (True, False)


def test_a_click_plays_all_that_the_words_say_as_a_variation_in_which_the_bots_wait(monkeypatch):
    monkeypatch.setattr(analysis, "TURNS_SHOWN", 50)
    game = Game(["Ayşe", "bot:easy"], start=position(neutrals=[2], lira=9), seed=1)
    game.apply("move 3, leave, fill, end")
    game.play_bots()
    played, page = game.history, Page(game, study=True, step=0)
    (turn,) = (each for each in page.turns() if each.legs == [(7, 2)])
    page.click(protocol.PlayTurn, turn.notation)
    page.send(protocol.OpenAnalysis(on=False))
    page.run_until_idle()
    assert (turn.notation, game.state.current) == ("move 2, leave, pay", 1)
    assert game.state.players[0].goods.fabric == 2
    assert [len(each.actions) for each in game.variations if each.is_main] == [len(played)]


def test_a_click_on_the_turn_that_was_played_only_steps_on():
    page = Page(close_finish(), step=0)
    page.click(protocol.PlayTurn, next(turn.notation for turn in page.turns() if turn.played))
    assert (page.viewer.view().game.current, len(page.game.variations)) == (1, 1)


def test_a_variation_says_so_and_leads_back_to_where_it_left_the_game():
    game = close_finish()
    played, page = game.history, Page(game, step=0)
    assert page.viewer.view().controls.variation_from is None
    page.click(protocol.PlayTurn, next(turn.notation for turn in page.turns() if not turn.played))
    fork = page.viewer.view().controls.variation_from
    assert game.history[:fork] == played[:fork]
    assert game.history[fork] != played[fork]
    assert Page(game, access=SPECTATOR).viewer.view().controls.variation_from is None
    page.click(protocol.LeaveVariation)
    shown = page.viewer.view()
    assert (game.history, len(game.variations)) == (played, 2)
    assert (shown.game.step, shown.controls.variation_from) == (fork, None)


def test_a_spectator_sees_the_turns_but_cannot_play_them():
    page = Page(close_finish(), step=0, access=SPECTATOR)
    page.click(protocol.PlayTurn, page.turns()[0].notation)
    assert (page.analysis.can_play, page.viewer.view().game.step) == (False, 0)


def test_a_card_that_nobody_knew_at_a_real_table_is_judged_once_it_was_played():
    game = Game(2, start=position(merchant=6, turn={"phase": "action"}), dice="manual")
    game.apply("take deck, draw unknown, take deck, draw lira, discard lira, end, move 2, leave, fill, end")
    step = len(game.history)
    game.apply("card far 16, leave, skip, end")
    page = Page(game, study=True, step=step)
    turns = page.turns()
    assert [turn.notation for turn in turns if turn.played] == ["card far 16, leave, skip, end"]
    page.click(protocol.PlayOut, [turn.notation for turn in turns if turn.played], 1)
    page.until(lambda shown: not shown.play_out.is_running)
    assert page.analysis.play_out.progress == (1, 1)


def test_a_play_out_can_be_stopped_and_taken_up_again_and_gives_what_rollout_gives():
    page = Page(close_finish(), step=0)
    chosen = [turn.notation for rank, turn in enumerate(page.turns()) if rank == 0 or turn.played]
    page.click(protocol.PlayOut, chosen, 12)
    page.until(lambda shown: shown.play_out.progress[0] >= 3)

    page.send(protocol.Seek())
    assert (page.analysis.play_out.step, page.analysis.play_out.is_running) == (0, True)
    page.send(protocol.StopPlayOut())
    assert page.analysis.play_out is None
    page.send(protocol.Seek(0))
    page.run_until_idle()
    assert 3 <= page.analysis.play_out.progress[0] < 12

    page.click(protocol.ResumePlayOut)
    page.run_until_idle()
    run, rows = page.analysis.play_out, bots.rollout(page.game.at(0), chosen, 12, progress=False)
    assert (run.progress, run.is_running) == ((12, 12), False)
    assert [trial.share.thousandths for trial in run.trials] == [
        (round(1000 * row.low), round(1000 * row.win_rate), round(1000 * row.high))
        for row in rows.itertuples()
    ]
    assert [(trial.is_played, trial.verdict) for trial in run.trials] == [(False, ""), (True, "worse")]


def test_a_verdict_of_the_review_is_played_out_against_the_better_turn(monkeypatch):
    monkeypatch.setattr(analysis, "VERDICT_GAMES", 12)
    page = Page(close_finish())
    page.send(protocol.OpenAnalysis(on=False), protocol.StartReview(seat=0))
    page.run_until_idle()
    page.click(protocol.PlayOutVerdict, 1)
    page.run_until_idle()
    better, played = page.analysis.play_out.trials
    assert (page.viewer.view().game.step, better.place, better.is_played) == (0, 16, False)
    assert (played.is_played, played.verdict) == (True, "worse")


def test_house_rules_that_the_judge_was_not_trained_for_are_named(monkeypatch):
    monkeypatch.setattr(review_notes, "untrained_rules", lambda rules: ["toll"])
    page = Page(Game(2, rules={"toll": 9}), study=True)
    page.turns()
    (caveat,) = page.analysis.findings.caveats
    assert ("9" in caveat, caveat in analyze(page.game, budget=0, count=1)._repr_html_()) == (True, True)


def test_without_a_loop_it_answers_at_once():
    table = play(close_finish(), autosave=False)
    table.step = 0
    send(table, "analysis", on=True)
    assert view(table)["analysis"]["findings"]["depth"] == [2, 2]
