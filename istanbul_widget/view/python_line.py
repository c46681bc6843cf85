"""A state as a line of Python."""

from typing import Any

from ..engine import State


def python_line(state: State) -> str:
    """Writes an expression that gives the state, with the defaults left out.

    It does its own import, so that it runs wherever it is pasted, on the right of an `=` too.
    """
    position = state.to_dict()
    usual = State.from_dict({"rules": position["rules"], "players": [{}] * len(state.players)}).to_dict()
    players = [
        _unlike(player, default | {"stack": player["stack"]})
        for player, default in zip(position["players"], usual["players"], strict=True)
    ]
    rest = _unlike(position, usual | {"rules": "standard", "players": position["players"]})
    return f"__import__('istanbul_widget').State.from_dict({ {'players': players, **rest}!r})"


def _unlike(values: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value != defaults.get(key)}
