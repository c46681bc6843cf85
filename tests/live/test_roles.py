"""Every kind of message in every role: one that needs a higher role reaches no handler."""

import pytest

from istanbul_widget import Game
from istanbul_widget.live import protocol
from istanbul_widget.live.access import Access, Role
from tests.live.headless import ManualScheduler, matches_on, viewer_of
from tests.support import close_finish, position

FOR_SPECTATORS = {
    *("arrive", "leave", "language", "dismiss", "clear_output", "seek", "older_turns", "inspect", "lines"),
    *("hide_hint", "review", "review_page", "show_better", "select"),
    *("analysis", "play_out", "play_out_verdict", "stop_play_out", "resume_play_out"),
}
FOR_PLAYERS = FOR_SPECTATORS | {
    *("act", "undo", "redo", "peek", "pace", "pause", "skip_bots", "coach", "hint", "play_turn"),
    *("open_lesson", "course", "lesson", "dismiss_novelty", "hand_in", "reply", "roll_trial"),
    *("name", "answer_undo"),
}
ALL = {kind.__struct_config__.tag for kind in protocol.MESSAGES}


def viewer_with(access, game):
    scheduler = ManualScheduler()
    return viewer_of(game, matches_on(scheduler), scheduler, access)


def handled(viewer):
    reached = set()
    handlers = dict.fromkeys(protocol.MESSAGES, lambda message: reached.add(message.__struct_config__.tag))
    viewer._handlers = lambda: handlers
    for kind in protocol.MESSAGES:
        fields = dict.fromkeys(kind.__struct_fields__)
        viewer.handle(kind(**fields | ({"revision": viewer.view().revision} if "revision" in fields else {})))
    return reached


@pytest.mark.parametrize(
    ("role", "allowed"), [(Role.SPECTATOR, FOR_SPECTATORS), (Role.PLAYER, FOR_PLAYERS), (Role.HOST, ALL)]
)
def test_a_role_reaches_only_its_own_messages(role, allowed):
    assert handled(viewer_with(Access(role), Game(2))) == allowed
    assert handled(viewer_with(Access(role), close_finish())) == allowed | {"download"}


def test_a_message_that_names_no_role_is_for_the_host_alone():
    assert [protocol.Message.is_open_to(role, has_ended=True) for role in Role] == [False, False, True]


def test_a_host_may_hold_just_one_seat():
    game = Game(2, start=position(cards=["far"], rivals=[{"cards": ["gem"]}]))
    viewer = viewer_with(Access(Role.HOST, 1), game)
    viewer.handle(protocol.Act(viewer.view().revision, "move 2"))
    view = viewer.view()
    assert (game.history, view.game.face_up, view.controls.is_host) == ((), [1], True)
