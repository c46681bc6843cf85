"""Bots taking their turns in a match, at a pace that can be followed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import NamedTuple, Protocol

from ..engine import Action
from ..game import Bot, BotError, Game
from ..game.thinking import Thought, thinking
from .jobs import each_slice_within
from .output import Output
from .scheduling import Call, Scheduler

PACES = {"slow": 2.0, "normal": 1.0, "fast": 0.35, "instant": 0.0}
_SECONDS_BEFORE = {"move": 0.55, "assistant": 0.35, "encounters": 0.45}  # at the normal pace, by phase
_SECONDS_BEFORE_OTHERS = 0.35


class Cancellable(Protocol):
    def cancel(self) -> None: ...


# A way to run bots: takes a bot's search, what to call with its choice, and what to call if it fails.
RunBot = Callable[[Thought, Callable[[Action], None], Callable[[BaseException], None]], Cancellable]


class Workplace(NamedTuple):
    """Where bots think and play. Without `run_users_bot`, a user's bot runs as ours do, its prints caught."""

    scheduler: Scheduler
    run_bot: RunBot
    run_users_bot: RunBot | None = None


class Pacing(NamedTuple):
    pace: str = "normal"
    paused: bool = False


class BotFailure(NamedTuple):
    """What a bot raised. Its message may name the bot's cards."""

    seat: int
    step: int
    error: BaseException


@dataclass
class _Decision:
    """The choice that a bot is working on. It holds only while the game's line stays as it was."""

    moves: int
    began: float
    search: Cancellable | None = None
    action: Action | None = None
    due: float | None = None
    failure: BotFailure | None = None


class BotDriver:
    """Plays while a bot is to act and `may_play`. `on_change` is called when a bot has printed or failed."""

    def __init__(
        self, game: Game, workplace: Workplace, may_play: Callable[[], bool], on_change: Call
    ) -> None:
        self._game, self._workplace = game, workplace
        self._may_play, self._on_change = may_play, on_change
        self._decision: _Decision | None = None
        self._is_skipping = False  # no pauses until a person is to act
        self.pacing = Pacing()
        self.printed = Output()

    @property
    def failure(self) -> BotFailure | None:
        decision = self._decision
        return decision.failure if decision and decision.moves == self._game.tree.moves else None

    def move_to(self, workplace: Workplace) -> None:
        """Drops the choice that is under way, so that nothing more waits for the old loop."""
        self._workplace = workplace
        if not self.failure:
            self._drop_decision()

    @property
    def is_playing(self) -> bool:
        return self._bot_due() is not None and self.failure is None

    def set_pacing(self, pacing: Pacing) -> None:
        if pacing != self.pacing:
            self.pacing, self._is_skipping = pacing, False

    def skip_ahead(self) -> None:
        """Plays without pauses until a person is to act; or lets a bot that failed try again."""
        self.pacing = self.pacing._replace(paused=False)
        self._is_skipping = self.failure is None
        if self.failure:
            self._decision = None

    def wake(self) -> None:
        """Has the driver look at the game again, on its own loop."""
        with self._game.lock:
            if self._game.bot_to_act() is None:
                self._is_skipping = self._is_skipping and self._game.state.is_chance
            has_work = self._game.bot_to_act() or self._decision
        if has_work and self._workplace.scheduler.is_running:
            self._workplace.scheduler.later(0, self._advance)

    def _bot_due(self) -> Bot | None:
        return self._game.bot_to_act() if not self.pacing.paused and self._may_play() else None

    def _advance(self) -> None:
        with self._game.lock:
            if self.failure:
                return
            bot = self._bot_due()
            if self._decision and (bot is None or self._decision.moves != self._game.tree.moves):
                self._drop_decision()
            if self._decision:
                self._wait_for_the_pace(self._decision)
            elif bot:
                self._begin(bot)

    def _drop_decision(self) -> None:
        if self._decision and self._decision.search:
            self._decision.search.cancel()
        self._decision = None

    def _begin(self, bot: Bot) -> None:
        game = self._game
        decision = self._decision = _Decision(game.tree.moves, monotonic())
        search, (_, run, run_users_bot) = thinking(game, bot), self._workplace
        if game.players[game.state.current].level is None:
            if run_users_bot:
                run = run_users_bot
            else:
                search = each_slice_within(self._catching_prints, search)
        fail = partial(self._fail, decision, game.state.current, game.tree.tip.number)
        decision.search = run(search, partial(self._take_choice, decision), fail)

    @contextmanager
    def _catching_prints(self) -> Iterator[None]:
        before = self.printed.text
        with redirect_stdout(self.printed), redirect_stderr(self.printed):
            yield
        if self.printed.text != before:
            self._on_change()

    def _take_choice(self, decision: _Decision, action: Action) -> None:
        decision.action = action
        self.wake()

    def _fail(self, decision: _Decision, seat: int, step: int, error: BaseException) -> None:
        # A `BotError` names the seed, so only its cause is kept.
        cause = (error.__cause__ or error) if isinstance(error, BotError) else error
        decision.failure = BotFailure(seat, step, cause)
        self._on_change()

    def _wait_for_the_pace(self, decision: _Decision) -> None:
        pace = 0 if self._is_skipping else PACES[self.pacing.pace]
        due = decision.began + pace * _SECONDS_BEFORE.get(self._game.state.phase, _SECONDS_BEFORE_OTHERS)
        if decision.action and due != decision.due:
            decision.due = due
            self._workplace.scheduler.later(
                max(0, due - monotonic()), partial(self._play, decision, decision.action, due)
            )

    def _play(self, decision: _Decision, action: Action, due: float) -> None:
        with self._game.lock:
            is_current = decision is self._decision and decision.moves == self._game.tree.moves
            if is_current and decision.due == due and self._bot_due():
                self._decision = None
                self._game.apply(action)
            elif decision.due == due:
                decision.due = None
