"""A small lesson to vary, and ways to try it."""

from istanbul_widget.teaching import read_course
from istanbul_widget.teaching.attempt import Attempt
from istanbul_widget.teaching.course import built_in
from istanbul_widget.teaching.script import Script
from istanbul_widget.teaching.search import Search

# The built-in lessons that ask nothing, and whose solution must work on every outcome.
SURE = [each for each in built_in().lessons if not (each.questions or Script(each).is_fair)]


def lesson(me=None, **fields):
    """Sell at the Small Market, then buy a ruby."""
    me = me or {"lira": 6, "goods": {"fabric": 1, "spice": 2}}
    return {
        "title": "Sell, then buy",
        "position": {"players": [me, {"merchant": 15}], "neutrals": []},
        "goal": {"rubies": 1},
        "solution": "move 11, leave, sell fabric spice spice, end, move 16, leave, buy",
        **fields,
    }


def tried(source, *clicks):
    """A try at a lesson's data, or at the built-in lesson with this id."""
    if isinstance(source, str):
        chosen = next(each for each in built_in().lessons if each.id == source)
    else:
        [chosen] = read_course(source).lessons
    attempt = Attempt(Script(chosen))
    for click in clicks:
        attempt.apply(click)
        attempt.play_bots()
    return attempt


class PlainSearch(Search):
    """Tries everything with the engine, and drops no line early."""

    def _is_hopeless(self, *_):
        return False
