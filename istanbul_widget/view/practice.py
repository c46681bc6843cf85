"""The card beside a mistake that is being tried again."""

from typing import Literal

from .parts import ViewPart

Stage = Literal["asking", "judging", "solved", "failed", "shown"]


class PracticeView(ViewPart):
    """`when` is the date of the game. `text` sets the task, or gives the verdict."""

    labels: dict[str, str]
    title: str
    when: str | None
    seat: int
    stage: Stage
    text: str
    can_retry: bool
    has_next: bool
    can_leave: bool
