"""Playing a lesson's solution through, on every outcome that the lesson leaves to chance."""

from collections.abc import Iterator

from ..engine import Action, IllegalAction
from .expectation import Expectation
from .goal_words import shortfall
from .lesson import Lesson
from .quiz import problems
from .script import Script, ScriptState, blaming, steps_in

MAX_BRANCHES = 30_000

# Each position that the solution may have reached, with the unscripted outcomes that led there.
_Reached = dict[ScriptState, tuple[Action, ...]]


def check(lesson: Lesson) -> None:
    """Raises `ValueError`, saying where, if a lesson cannot be played or its solution can fail."""
    script = Script(lesson)
    problems(lesson.questions, script.start.state)
    if script.expectation:
        _check_best(script, script.expectation)
    elif script.has_goal:
        _check_solution(script)


def _check_best(script: Script, expectation: Expectation) -> None:
    """Checks that there is something to choose, and that a solution is the best up to its first roll."""
    state = script.start.state
    with blaming("goal"):
        if not expectation.has_poor_choice():
            raise ValueError(f"every choice brings the same {expectation.measure} on average")
    for number, action in enumerate(script.solution, 1):
        if state.is_chance or expectation.is_done(state):
            break
        with blaming(f"solution, action {number} ({action})"):
            try:
                after = state.apply(action)
            except IllegalAction as error:
                raise ValueError(f"it fails. {error}") from None
            if action not in (best := expectation.best_choices(state)):
                own, most = (float(expectation.mean_of(state, each)) for each in (action, best[0]))
                raise ValueError(
                    f"its mean is {own:.3f} {expectation.measure}, and that of `{best[0]}` {most:.3f}"
                )
        state = after


def _check_solution(script: Script) -> None:
    if script.is_solved(script.start):
        raise ValueError("goal: it is reached before the learner has done anything")
    if script.par < steps_in(script.solution):
        raise ValueError(f"par: {script.par} is less than the solution's {steps_in(script.solution)} steps")
    trial = _Trial(script)
    reached: _Reached = {script.start: ()}
    for number, action in enumerate(script.solution, 1):
        with blaming(f"solution, action {number} ({action})"):
            reached = trial.played(reached, action)
    if script.is_fair and trial.has_solved:
        return
    for position, luck in reached.items():
        raise ValueError(
            f"solution: it ends short of the goal{_if(luck)}. {shortfall(script, position, 'en')}"
        )


class _Trial:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.left = MAX_BRANCHES
        self.has_solved = False  # on some outcome, which is enough with fair dice

    def played(self, reached: _Reached, action: Action) -> _Reached:
        """Where the learner is next to decide, and has not reached the goal yet."""
        following: _Reached = {}
        if self.script.is_fair:
            lucky = {each: luck for each, luck in reached.items() if self._may_play(each, action)}
            reached = lucky if lucky or self.has_solved else reached
        for position, luck in reached.items():
            if self.script.is_out_of_turns(position):
                raise ValueError(f"no turn is left for it{_if(luck)}; `turns` is {self.script.turns}")
            try:
                position.state.apply(action)
            except IllegalAction as error:
                raise ValueError(f"it fails{_if(luck)}. {error}") from None
            for after, more in self._onward(self.script.after(position, action), luck):
                following.setdefault(after, more)
        return following

    def _may_play(self, position: ScriptState, action: Action) -> bool:
        return not self.script.is_out_of_turns(position) and position.state.refusal(action) is None

    def _onward(
        self, position: ScriptState, luck: tuple[Action, ...]
    ) -> Iterator[tuple[ScriptState, tuple[Action, ...]]]:
        script, waiting = self.script, [(position, luck)]
        while waiting:
            position, luck = waiting.pop()
            self.left -= 1
            if self.left < 0:
                raise ValueError("too much is left to chance for it to be checked; script some of the `dice`")
            if script.is_solved(position):
                self.has_solved = True
                continue
            if script.is_out_of_turns(position) or script.is_learners(position):
                yield position, luck
            elif position.state.is_chance:
                outcomes = script.outcomes(position)
                ends = {script.after(position, outcome): outcome for outcome in reversed(outcomes)}
                waiting += [(end, (*luck, each) if len(ends) > 1 else luck) for end, each in ends.items()]
            else:
                waiting.append((script.after(position, self._rival_action(position, luck)), luck))

    def _rival_action(self, position: ScriptState, luck: tuple[Action, ...]) -> Action:
        """The rival's action. Raises `ValueError` if the solution upsets its script, tolls apart."""
        if (cued := self.script.cued(position)) and position.state.phase != "toll":
            with blaming(f"then rivals[{position.rival_turns}]{_if(luck)}"):
                position.state.apply(cued)
        return self.script.rival_action(position)


def _if(luck: tuple[Action, ...]) -> str:
    return f" if chance, which `dice` does not script, gives {', '.join(map(str, luck))}" if luck else ""
