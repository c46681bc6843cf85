"""The page that lists a game's lines, and holds the comment on the step shown."""

from .parts import ViewPart


class LineView(ViewPart):
    """A line of play. `text` tells the turn in which it parts, and `rubies` are those at its end.

    `id` stays the same while the line grows, and while others are added, promoted and deleted. Deleting
    it removes `branches` other lines and `comments` comments too; `holds_played` if the played line goes.
    """

    id: int
    fork: int
    round: int
    steps: int
    text: str
    rubies: list[int]
    is_current: bool = False
    is_played: bool = False
    holds_played: bool = False
    branches: int = 0
    comments: int = 0


class CommentView(ViewPart):
    """`id` tells the step from others of its number, should the line change while one is typing."""

    id: int
    step: int
    text: str
    most: int


class VariationsPage(ViewPart):
    """The main line comes first. `can_restore` while the last deletion can be undone."""

    lines: list[LineView]
    comment: CommentView
    can_restore: bool
