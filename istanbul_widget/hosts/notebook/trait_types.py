"""The kinds of value that a board's traits take."""

from collections.abc import Callable
from copy import copy
from numbers import Integral
from os import PathLike
from typing import Any, TypeVar

import traitlets

from ...game import Game
from .kernel import MATCHES

T = TypeVar("T")


class BadSetting(traitlets.TraitError, ValueError):
    """A value that a trait of the board cannot take."""


class WholeNumber(traitlets.Int[int, int]):
    """Takes NumPy's integers too, which older releases of traitlets refuse."""

    def validate(self, obj: Any, value: Any) -> int:
        is_foreign = isinstance(value, Integral) and not isinstance(value, int)
        return super().validate(obj, int(value) if is_foreign else value)


class GameOrPath(traitlets.Instance[Game | None]):
    """Takes the path of a saved game too, and holds the game that it opens."""

    def validate(self, obj: Any, value: Any) -> Game | None:
        return super().validate(
            obj, MATCHES.open_path(value) if isinstance(value, (str, PathLike)) else value
        )


class Checked(traitlets.TraitType[T, Any]):
    """Holds what `read` makes of a value. Its `ValueError` is raised as a `BadSetting`."""

    def __init__(self, read: Callable[[object], T], default: T) -> None:
        super().__init__(default)
        self._read = read

    def validate(self, _obj: Any, value: Any) -> T:
        try:
            return self._read(value)
        except ValueError as error:
            raise BadSetting(str(error)) from None

    def get(self, obj: Any, cls: Any = None) -> T | None:
        """Hands out a copy, or `+=` would change a list in place, and then seem to assign nothing new."""
        return copy(super().get(obj, cls))
