"""Sending a user's objects to another process, with their code as it is in this one.

Pickle names a class by its module, which a worker may have imported before an edit, or not have at all. So
what comes from a user's own modules is sent whole, as cloudpickle sends what a notebook defines.
"""

import io
import linecache
import marshal
import pickle
import sys
import threading
from abc import ABCMeta
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import EnumMeta
from functools import cache, cached_property, lru_cache
from types import CodeType
from typing import Any, Generic, TypeVar

from ..game.user_modules import edited_modules_reloaded, user_module_file

T = TypeVar("T")

_CACHED_FUNCTION: type = type(cache(len))
_REGISTRY_LOCK = threading.Lock()  # cloudpickle has one list, for the whole process, of what it sends whole


class Parcel(Generic[T]):
    """A value for joblib's tasks. It is the value itself here, and is packed only if it has to travel."""

    def __init__(self, value: T) -> None:
        self._value = value

    @contextmanager
    def opened(self) -> Iterator[T]:
        yield self._value

    @cached_property
    def _packed(self) -> bytes:
        return packed(self._value)

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return _Arrived, (self._packed,)


class _Arrived:
    """A parcel on a worker. It is unpacked inside the task, from where an error reaches the caller."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    @contextmanager
    def opened(self) -> Iterator[object]:
        with edited_modules_reloaded():  # those that a bot imports as it plays
            yield unpacked(self._data)


def packed(value: object) -> bytes:
    """Returns bytes for `unpacked`. A module that holds what cannot be pickled goes by its name after all."""
    import cloudpickle

    with _REGISTRY_LOCK:
        taken = cloudpickle.list_registry_pickle_by_value()
        modules = [
            module
            for name, module in list(sys.modules.items())
            if user_module_file(name) and module.__name__ == name and name not in taken
        ]
        try:
            for module in modules:
                cloudpickle.register_pickle_by_value(module)
            with suppress(Exception):
                return _dumps(value)
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)
        return _dumps(value)


def unpacked(data: bytes) -> Any:
    file = io.BytesIO(data)
    value = pickle.load(file)
    for name, lines in pickle.load(file).items():
        linecache.cache[name] = (0, None, lines, name)
    return value


def _dumps(value: object) -> bytes:
    """Pickles a value, and after it the source of its functions, for tracebacks: a cell has no file."""
    import cloudpickle

    sources = {}

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, obj: Any) -> Any:
            if isinstance(obj, CodeType):  # cloudpickle would drop the name of its file
                linecache.checkcache(obj.co_filename)
                sources[obj.co_filename] = linecache.getlines(obj.co_filename)
                return marshal.loads, (marshal.dumps(obj),)
            if isinstance(obj, _CACHED_FUNCTION) and _is_users(obj.__module__):  # it would go by its name
                return _cached, (vars(obj)["__wrapped__"], vars(obj)["cache_parameters"]())
            if _has_custom_metaclass(obj) and obj.__module__ != "__main__" and _is_users(obj.__module__):
                return NotImplemented  # cloudpickle may not be able to build it again, so it goes by its name
            return super().reducer_override(obj)

    file = io.BytesIO()
    Pickler(file).dump(value)
    pickle.dump(sources, file)
    return file.getvalue()


def _is_users(module: str) -> bool:
    return module == "__main__" or user_module_file(module) is not None


def _has_custom_metaclass(value: object) -> bool:
    return isinstance(value, type) and type(value) not in (type, ABCMeta, EnumMeta)


def _cached(function: Callable[..., T], options: dict[str, Any]) -> Callable[..., T]:
    wrapped: Callable[..., T] = lru_cache(**options)(function)
    return wrapped
