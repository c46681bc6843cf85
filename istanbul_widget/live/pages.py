"""The pages that show one viewer."""

from ..drawing.scene import scene
from ..engine import State
from .protocol import View

_MOST_PAGES = 50  # a page that is reloaded says no goodbye


class Pages:
    """Each page says when it starts and stops showing the board, and which shape of board it wants."""

    def __init__(self) -> None:
        self._shapes: dict[str, str] | None = None

    @property
    def are_watched(self) -> bool:
        """A viewer that no page has shown yet counts as watched."""
        return self._shapes is None or bool(self._shapes)

    @property
    def have_shown(self) -> bool:
        """Whether any page has ever shown the board."""
        return self._shapes is not None

    @property
    def ids(self) -> list[str]:
        """The pages that show the board, the last to arrive at the end."""
        return list(self._shapes or ())

    @property
    def shape(self) -> str:
        """The shape of the view's main scene."""
        return "wide" if not self._shapes or "wide" in self._shapes.values() else "narrow"

    def __contains__(self, page: str) -> bool:
        return page in (self._shapes or {})

    def arrive(self, page: str, shape: str) -> None:
        others = [(key, value) for key, value in (self._shapes or {}).items() if key != page]
        self._shapes = dict([*others[-_MOST_PAGES:], (page, shape)])

    def depart(self, page: str) -> None:
        self._shapes = {key: shape for key, shape in (self._shapes or {}).items() if key != page}

    def forget_all(self) -> None:
        self._shapes = {}

    def add_narrow_scene(self, view: View, state: State, lang: str) -> None:
        """Adds the second scene that is needed while pages of both shapes show the board."""
        if len(set((self._shapes or {}).values())) > 1:
            view.narrow_scene = scene(state, lang, "narrow")
