"""The file beside a game of the library that holds its review."""

from contextlib import suppress
from itertools import islice
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from ..storage.store import Store, read_json

REVIEW_SUFFIX = ".review"
MAX_BYTES = 30_000_000
MOST_TURNS = 10_000  # as many as the longest game has

Share = Annotated[float, Meta(ge=0, le=1)]


class KeptDecision(Struct, frozen=True):
    """`best` is notation."""

    best: str
    loss: Share
    margin: Share


class KeptVerdict(Struct, frozen=True, omit_defaults=True):
    decisions: tuple[KeptDecision, ...]
    luck: Annotated[float, Meta(ge=-100, le=100)]
    kind: str | None = None


class KeptTurn(Struct, frozen=True, omit_defaults=True):
    """Each seat's chance before a turn and after each of its steps. Only a reviewed seat has a `verdict`."""

    chances: tuple[tuple[Share, ...], ...]
    verdict: KeptVerdict | None = None


KeptTurns = dict[str, KeptTurn]  # by a digest of all that was judged, so that no other turn can pass for it


class _Content(Struct, frozen=True):
    version: Literal[1]
    judge: str
    turns: KeptTurns


class ReviewFile(NamedTuple):
    """The review beside the game `name`. It can always be made again, so a failure here is no error."""

    store: Store
    name: str

    def read(self, judge: str) -> KeptTurns:
        """Returns the turns that this judge has kept. A damaged file, or another judge's, has none."""
        with suppress(OSError, ValueError):
            content = read_json(self.store, self.name + REVIEW_SUFFIX, _Content, MAX_BYTES)
            if content.judge == judge:
                return content.turns
        return {}

    def add(self, judge: str, turns: KeptTurns) -> None:
        """Keeps some turns, with those that other reviews have kept, unless the game has been deleted."""
        with suppress(OSError), self.store.locked():
            self.store.modified(self.name)
            old = self.read(judge)
            new = {key: turn for key, turn in turns.items() if turn.verdict or not _has_verdict(old, key)}
            merged = new | {key: turn for key, turn in old.items() if key not in new}
            content = _Content(1, judge, dict(islice(merged.items(), MOST_TURNS)))
            self.store.write(self.name + REVIEW_SUFFIX, msgspec.json.encode(content))


def _has_verdict(turns: KeptTurns, key: str) -> bool:
    return key in turns and turns[key].verdict is not None
