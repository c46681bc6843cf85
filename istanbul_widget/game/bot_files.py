"""A user's bot as a plain function or a `.py` file."""

import inspect
import linecache
import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from ..engine import Action, State
from ..storage.paths import as_path
from .user_modules import edited_modules_reloaded

Choose = Callable[[State], Action | str]


class BotInDoubt(ValueError):
    """A file has no bot, or several things that could be it."""


def is_bot_file(entry: object) -> bool:
    return isinstance(entry, os.PathLike) or (isinstance(entry, str) and entry.lower().endswith(".py"))


def is_bot_function(entry: object) -> bool:
    """Whether something can be called with a state alone, and is no class."""
    if not callable(entry) or isinstance(entry, type):
        return False
    try:
        inspect.signature(entry).bind(None)
    except (TypeError, ValueError):
        return False
    return True


class FunctionBot:
    """Seats a function of the state."""

    def __init__(self, function: Choose) -> None:
        self.function = function
        named = getattr(function, "func", function)  # `functools.partial` has no name of its own
        self.name: str = getattr(named, "__name__", type(named).__name__).strip("<>")

    def choose(self, state: State) -> Action | str:
        return self.function(state)


@dataclass(frozen=True)
class BotFile:
    """A file's text as it was read, so that later edits change no run that has begun."""

    path: Path
    source: bytes

    @classmethod
    def read(cls, field: str, entry: object) -> "BotFile":
        """Reads the file without running it. Raises `ValueError`."""
        path = as_path(entry, field)
        if path.suffix.lower() != ".py":
            raise ValueError(f"{field}: a bot's file ends in .py, and {path.name!r} does not")
        try:
            return cls(path.absolute(), path.read_bytes())
        except OSError as error:
            raise ValueError(f"{field}: cannot read the bot {path}: {error.strerror}") from None

    def load(self) -> Choose:
        """Runs the text as a new module, and returns its bot. Raises `BotInDoubt`, or what the text does."""
        module, filename = ModuleType(f"bot_file_{self.path.stem}"), str(self.path)
        module.__file__ = filename
        code = compile(self.source, filename, "exec", dont_inherit=True)
        linecache.cache[filename] = (0, None, decode_source(self.source).splitlines(keepends=True), filename)
        if (folder := str(self.path.parent)) not in sys.path:
            sys.path.append(folder)  # last, so that a classmate's `random.py` hides nothing
        sys.modules[module.__name__] = module  # dataclasses look their module up
        with edited_modules_reloaded():
            exec(code, vars(module))
        name = _bot_name(self.path.name, vars(module))
        bot = getattr(module, name)
        bot = bot() if isinstance(bot, type) else bot
        choose: Choose = getattr(bot, "choose", bot)
        if not is_bot_function(choose):
            raise BotInDoubt(
                f"{self.path.name}: `{name}` is neither a function of the state nor has choose(state)"
            )
        return choose


class FileBot:
    """Seats the bot of a file. A copy runs the file again, and so shares no variable with this one."""

    def __init__(self, file: BotFile) -> None:
        self.file, self.name = file, file.path.stem
        try:
            self._choose = file.load()
        except BotInDoubt:
            raise
        except (Exception, SystemExit) as error:
            raise ValueError(f"{file.path.name} cannot be loaded: {type(error).__name__}: {error}") from error

    def choose(self, state: State) -> Action | str:
        return self._choose(state)

    def __reduce__(self) -> tuple[type["FileBot"], tuple[BotFile]]:
        return FileBot, (self.file,)


def _bot_name(file: str, names: Mapping[str, Any]) -> str:
    """Returns `bot`, or else the name of the one thing in a module that can be meant."""
    if "bot" in names:
        # As in `bot = bots.create("easy")`, which the file's own `choose` asks for advice.
        is_borrowed = getattr(names["bot"], "__module__", None) != names["__name__"]
        if is_borrowed and names.get("choose", names["bot"]) is not names["bot"]:
            raise BotInDoubt(f"{file}: both `bot` and `choose` could be the bot; rename one of them")
        return "bot"
    own = {
        name: value
        for name, value in names.items()
        if not name.startswith("_") and getattr(value, "__module__", None) == names["__name__"]
    }
    choosers = {name: value for name, value in own.items() if hasattr(value, "choose")}
    instantiated = [type(value) for value in choosers.values()]
    found = [name for name, value in choosers.items() if value not in instantiated]
    found += ["choose"] if "choose" in names else []
    found = found or [name for name, value in own.items() if is_bot_function(value)]
    if not found:
        raise BotInDoubt(f"{file}: there is no bot in it; define `def choose(state):`, or set `bot = ...`")
    if len(found) > 1:
        raise BotInDoubt(f"{file}: any of {', '.join(found)} could be the bot; say which with `bot = ...`")
    return found[0]
