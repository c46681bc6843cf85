"""A state as a line of Python."""

from typing import Any

from ..engine import State


def python_line(state: State) -> str:
    """Writes an expression that gives the state, with the defaults left out; nothing if it is impossible."""
    position = state.to_dict()
    try:
        State.from_dict(position)
    except ValueError:
        return ""
    usual = State.from_dict({"rules": position["rules"], "players": [{}] * len(state.players)}).to_dict()
    players = [
        _unlike(player, default | {"stack": player["stack"]})
        for player, default in zip(position["players"], usual["players"], strict=True)
    ]
    rest = _unlike(position, usual | {"rules": "standard", "players": position["players"]})
    return f"State.from_dict({ {'players': players, **rest}!r})"


def _unlike(values: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value != defaults.get(key)}
