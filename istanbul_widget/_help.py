"""Keeps `help()` and a notebook's tooltips readable."""

import inspect
from collections.abc import Callable
from typing import TypeVar

Function = TypeVar("Function", bound=Callable[..., object])


def plain_signature(function: Function) -> Function:
    """Makes a function show its arguments without their types, which spelled out can fill a screen.

    Type checkers and `typing.get_type_hints` still see them.
    """
    parameters = inspect.signature(function).parameters.values()
    plain = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    function.__signature__ = plain  # type: ignore[attr-defined]
    return function
