"""Games as somebody at the table would note them, who sees only some of the hands."""

from istanbul_widget import Game
from istanbul_widget.engine.hands import concealed


def as_noted(game, face_up=(0,), players=None):
    """The same game with each other card drawn unseen. Leftover cards are shown if they are asked for."""
    noted = Game(players or game.names, start=concealed(game.at(0), face_up), dice="manual", seed=1)
    for step in game.history:
        is_unseen = step.action.word == "draw" and step.seat not in face_up
        noted.apply("draw unknown" if is_unseen else step.action)
    while noted.state.phase == "show":
        seat = noted.state.legal_actions()[0].seat
        left = list(game.history[-1].before.players[seat].cards)
        for card in noted.state.players[seat].cards:
            if card != "unknown":
                left.remove(card)
        noted.apply(f"show {seat} {left[0]}")
    return noted
