"""Who takes part in a tournament. No code of theirs runs here."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from ...engine import checks
from ...game import Bot
from ...game.bot_files import BotFile, FunctionBot, is_bot_file, is_bot_function
from ...game.seats import MAX_NAME, check_text, level_after_prefix
from ...guard.parcel import packed
from ...storage.paths import as_path
from ..ladder import LEVELS

_WRONG_KINDS = {".ipynb": "a notebook is no bot; put the bot into a .py file", ".zip": "unpack it"}


@dataclass(frozen=True)
class Entrant:
    """One of our levels, or else a user's bot, packed for its process."""

    name: str
    level: str | None = None
    packed_bot: bytes = field(default=b"", repr=False)


def read_entrants(bots: object, levels: object) -> list[Entrant]:
    """Reads a dict of names and bots, a list of bots or a folder, and adds levels. Raises `ValueError`."""
    if isinstance(bots, (str, PathLike)):
        bots = _bot_files_in(bots)
    if isinstance(bots, Mapping):
        entrants = [replace(_read(f"bots[{name!r}]", bot), name=name) for name, bot in bots.items()]
    elif isinstance(bots, (list, tuple)):
        entrants = [_read(f"bots[{index}]", bot) for index, bot in enumerate(bots)]
    else:
        expected = "a dict of names and bots, a list or a folder"
        raise ValueError(f"bots: expected {expected}, not {checks.brief(bots)}")
    entrants += [_level("levels", each) for each in checks.items("levels", levels, len(LEVELS))]
    names = _told_apart([each.name for each in entrants])
    return [replace(each, name=name) for each, name in zip(entrants, names, strict=True)]


def strays_in(folder: object) -> dict[str, str]:
    """Returns, for whatever in a folder looks like an entry and is no `.py` file, why it is left out."""
    return {
        path.name: f"{path.name}: {why}"
        for path in _listed(as_path(folder, "bots"))
        if (why := _why_no_entry(path))
    }


def _why_no_entry(path: Path) -> str:
    if path.is_dir():
        return "a folder is not searched; move its bot up" if any(path.rglob("*.py")) else ""
    if ".py" in map(str.lower, path.suffixes[:-1]) and path.suffix.lower() != ".py":
        return "its name must end in .py"
    return _WRONG_KINDS.get(path.suffix.lower(), "")


def _listed(folder: Path) -> list[Path]:
    """Leaves out helpers and hidden files, whose names start with `_` or `.`."""
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    return [path for path in paths if not path.name.startswith(("_", "."))]


def _bot_files_in(folder: object) -> list[Path]:
    path = as_path(folder, "bots")
    if not path.is_dir():
        raise ValueError(f"bots: {str(path)!r} is not a folder")
    files = [file for file in _listed(path) if file.suffix.lower() == ".py" and file.is_file()]
    if not files:
        raise ValueError(
            ". ".join([f"bots: there is no .py file in {str(path)!r}", *strays_in(path).values()])
        )
    return files


def _read(where: str, entry: Any) -> Entrant:
    """Returns a bot under its own name."""
    if is_bot_file(entry):
        file = BotFile.read(where, entry)
        return Entrant(file.path.stem.encode(errors="replace").decode(), packed_bot=packed(file))
    if isinstance(entry, str):
        return _level(where, entry)
    if not isinstance(entry, Bot) and is_bot_function(entry):
        entry = FunctionBot(entry)
    if isinstance(entry, type) or not isinstance(entry, Bot):
        raise ValueError(
            f"{where}: expected a level, an object with choose(state), a function of the state "
            f"or a .py file, not {checks.brief(entry)}"
        )
    name = getattr(entry, "name", None)
    name = name if isinstance(name, str) and name.strip() else type(entry).__name__
    try:
        return Entrant(name, packed_bot=packed(entry))
    except Exception as error:
        raise ValueError(
            f"{where}: the bot cannot be sent to its process ({error}); put it in a .py file, and give that"
        ) from error


def _level(where: str, entry: object) -> Entrant:
    level = checks.name(where, (isinstance(entry, str) and level_after_prefix(entry)) or entry, LEVELS)
    return Entrant(level, level)


def _told_apart(names: list[str]) -> list[str]:
    """Checks the names, and numbers those that are the same."""
    for name in names:
        if not check_text("bots: a name", name, MAX_NAME).strip():
            raise ValueError("bots: a name is empty")
    counts, taken, distinct = Counter(names), set(names), []
    for name in names:
        label, number = name, 0
        while counts[name] > 1 and label in taken:
            number += 1
            label = f"{name} {number}"
        taken.add(label)
        distinct.append(label)
    return distinct
