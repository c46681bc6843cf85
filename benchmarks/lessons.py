"""What judging a try adds to a click in a lesson, beside the same click in a game from the same position.

Every first departure from the solution of every built-in lesson and puzzle is played on a fresh try.
"""

import statistics
from time import process_time

from istanbul_widget import Game
from istanbul_widget.engine import Action
from istanbul_widget.teaching.attempt import Attempt
from istanbul_widget.teaching.course import built_in
from istanbul_widget.teaching.script import Script
from istanbul_widget.teaching.verdicts import why_lost


def reached(script: Script, count: int) -> Attempt:
    """A try in which so many actions of the solution have been played."""
    attempt = Attempt(script)
    for action in script.solution[:count]:
        attempt.apply(action)
        attempt.play_bots()
    return attempt


def timed(attempt: Attempt, action: Action) -> tuple[float, float]:
    """Milliseconds to play and judge an action, and to play it in a game and draw the board."""
    game, start = Game(start=attempt.state, seed=0), process_time()
    attempt.apply(action)
    if attempt.status == "failed":
        why_lost(attempt, "en")
    judged = process_time()
    game.apply(action)
    game.picture()
    return 1000 * (judged - start), 1000 * (process_time() - judged)


def main() -> None:
    times = [
        timed(reached(script, count), action)
        for script in map(Script, built_in().lessons)
        if not (script.is_fair or script.lesson.questions)
        for count, due in enumerate(script.solution)
        for action in reached(script, count).state.legal_actions()
        if action != due
    ]
    judged, drawn = zip(*times, strict=True)
    cuts = statistics.quantiles(judged, n=100)
    print(f"{len(judged)} tries: median {cuts[49]:.1f} ms, 99% {cuts[98]:.0f} ms, most {max(judged):.0f} ms")
    print(f"Against playing and drawing a step: {cuts[49] / statistics.median(drawn):.2f} at the median")


if __name__ == "__main__":
    main()
