"""A state as far as a board may see it, and as a line of Python."""

from typing import Any

from msgspec.structs import replace

from ...engine import State
from ..view import Sight


def without_hidden_cards(sight: Sight) -> State:
    """The state shown, with every face-down card put back in the deck."""
    players = tuple(
        player if seat in sight.hands else replace(player, cards=player.known)
        for seat, player in enumerate(sight.state.players)
    )
    return replace(sight.state, players=players)


def python_line(state: State) -> str:
    """An expression that gives the state, with the defaults left out; nothing if it is impossible."""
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
