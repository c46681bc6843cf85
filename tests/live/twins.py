"""Two games with the same public steps, and the same draws for seat 0, that differ in every other secret."""

from random import Random

from istanbul_widget import Game, State
from istanbul_widget.engine.hands import concealed

SEEDS = (7_111_222_333_444_555_666, 5_987_654_321_987_654_321)


class ScriptedGame(Game):
    """Rolls and draws what its script has at that step, whatever its seed."""

    def __init__(self, players, seed, start, script):
        self.script = script
        super().__init__(players, seed=seed, start=start)

    def _chance_outcome(self, node):
        return self.script[node.number]


def twin_games(players, number, steps):
    """Returns two games at their starts. Each has a `script` of so many steps, with many draws."""
    rng = Random(number)
    hands = (["lira", "gem"], ["lira", "far"]), (["lira", "sultan"], ["lira", "stay"])
    states = [
        State.from_dict(
            {
                "governor": 6,
                "players": [
                    {"lira": 30, "cards": ["post", "good"]},
                    *({"lira": 30, "cards": c} for c in rivals),
                ],
            }
        )
        for rivals in hands
    ]
    starts, scripts = states, ([], [])
    while len(scripts[0]) < steps or states[0].is_chance:
        actions = _next_actions(states, rng)
        states = [state.apply(action) for state, action in zip(states, actions, strict=True)]
        assert concealed(states[0], [0]) == concealed(states[1], [0])
        for script, action in zip(scripts, actions, strict=True):
            script.append(action)
    return [ScriptedGame(players, *each) for each in zip(SEEDS, starts, scripts, strict=True)]


def _next_actions(states, rng):
    state, other = states
    common = [action for action in state.legal_actions() if action in other.legal_actions()]
    if state.phase == "draw" and state.current != 0 and state.then[0] == "second_card":
        return [rng.choice(each.legal_actions()) for each in states]  # the second card can be discarded
    for_cards = [
        action for action in common if str(action) in ("move 6", "leave", "pay", "take deck", "gather 6")
    ]
    return [rng.choice(for_cards if for_cards and rng.random() < 0.8 else common)] * 2


def decisions(game):
    return [action for action in game.script if action.word not in ("roll", "draw", "reveal")]
