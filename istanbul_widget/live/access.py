"""Who a viewer is: its role, and the seats that it plays."""

from enum import IntEnum
from typing import NamedTuple

from ..game import Game


class Role(IntEnum):
    """Each role may do all that those before it may."""

    SPECTATOR = 0  # looks
    PLAYER = 1  # also plays its seats, and sets the bots' pace
    HOST = 2  # also changes the game as a whole: its lines, its position, the next game


class Access(NamedTuple):
    """Without a `seat`, a host or a player has the screen that the people at the table share.

    Those in the seats `elsewhere` have screens of their own. A guest came by a link, from another computer.
    """

    role: Role
    seat: int | None = None
    is_guest: bool = False
    elsewhere: frozenset[int] = frozenset()

    @property
    def has_every_seat(self) -> bool:
        return self.role > Role.SPECTATOR and self.seat is None and not self.elsewhere

    def played_seats(self, game: Game) -> frozenset[int]:
        if self.role == Role.SPECTATOR:
            return frozenset()
        people = people_of(game)
        return people - self.elsewhere if self.seat is None else people & {self.seat}

    def own_seat(self, game: Game) -> int | None:
        """Returns the viewer's seat, if it has exactly one."""
        played = self.played_seats(game)
        return min(played) if len(played) == 1 else self.seat


def people_of(game: Game) -> frozenset[int]:
    return frozenset(index for index, player in enumerate(game.players) if player.bot is None)


HOST = Access(Role.HOST)
SPECTATOR = Access(Role.SPECTATOR)
