"""Finds what a turn can bring by trying everything in the engine, with none of the view's code."""

from collections import Counter
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from istanbul_widget import State
from istanbul_widget.engine import components as box
from istanbul_widget.engine.goods import GOODS
from istanbul_widget.engine.rules import CHOICES, HOUSE_RULES

UNSETTLED = ("call", "gamble", "take deck", "send")  # what these give, `spread` finds
_NOT_TRIED = ("end", "skip", "catch", "governor", "smuggler", "good", "take discard")
_MOVES = ("move", "card far", "card stay")
_DECK = [*Counter(box.CARD_COPIES).elements()]


def random_position(seed):
    """The start of a turn: often poor or short of room, with cards, company and any rules."""
    rng = Random(seed)
    rules = {name: rng.choice(values) for name, values in CHOICES.items()}
    rules |= {name: rng.randint(*limits) for name, limits in HOUSE_RULES.items() if rng.random() < 0.3}
    count, capacity, cards = rng.randint(2, 4), rng.randint(2, 5), rng.sample(_DECK, 6)
    me = {
        "merchant": rng.choice(box.PLACES),
        "assistants": rng.sample([place for place in box.PLACES if place != 7], rng.choice([0, 1, 3, 4])),
        "family": rng.choice([12, rng.choice(box.PLACES)]),
        "lira": rng.choice([0, 1, 4, 11, 14, 27, 40]),
        "capacity": capacity,
        "goods": {good: rng.choice([0, 1, 2, capacity, capacity]) for good in GOODS},
        "rubies": rng.choice([0, 0, 4, 6]),
        "tiles": [color for color in box.COLORS if rng.random() < 0.3],
        "cards": cards[: rng.randint(0, 3)],
    }
    players = [{"merchant": rng.choice(box.PLACES), "family": rng.choice(box.PLACES)} for _ in range(count)]
    current = rng.randrange(count)
    players[current] = me
    table = {"governor": rng.randint(2, 12), "smuggler": rng.randint(2, 12), "post": rng.randrange(5)}
    table |= {"sultan": rng.choice([4, 5, 5, 6, 9, 11]), "gem": rng.choice([12, 15, 15, 23, 24])}
    table |= {"layout": rng.choice(["short", "long", "in-order"]), "discard": cards[3 : rng.randint(3, 6)]}
    return State.from_dict({"players": players, "current": current, "rules": rules, **table})


def holdings(state, seat):
    me = state.players[seat]
    goods = {f"good-{good}": me.goods.of(good) for good in GOODS}
    tiles = {f"tile-{color}": 1 for color in me.tiles}
    own = {"lira": me.lira, "ruby": me.rubies, "extension": me.capacity, f"assistant-{seat}": me.stack}
    return Counter(own | goods | tiles)


def play(state, action):
    """Plays an action in a game that it cannot end, so that no cashing gets mixed in."""
    rules = replace(state.rules, lost_bet_ends_turn=False)
    after = state if action.word == "end" else replace(state, rules=rules).apply(action)
    return replace(after, rules=state.rules)


class Line(NamedTuple):
    """`fruit` is the part of the gains that the place's action and its follow-ups gave."""

    state: State
    costs: Counter
    gains: Counter
    means: Counter
    fruit: Counter
    last: str = ""

    @classmethod
    def at(cls, state):
        return cls(state, Counter(), Counter(), Counter(), Counter())

    def then(self, action):
        after, seat = play(self.state, action), self.state.current
        while after.phase.startswith(("roll_neutral", "reveal")):
            after = after.apply(after.legal_actions()[0])
        was, now = holdings(self.state, seat), holdings(after, seat)
        used = [f"card-{action.needs_card}"] if action.needs_card and action.word not in _MOVES else []
        used += [f"tile-{action.needs_tile}"] if action.needs_tile else []
        gain = now - was
        fruit = self.fruit + gain if action.places or action.word == "extra" else self.fruit
        costs, means = self.costs + (was - now), self.means + Counter(used)
        return Line(after, costs, self.gains + gain, means, fruit, action.word)


def lines(state, way=None):
    """Lists every line up to the first encounter, short of a lucky draw. `way` is the move or the errand."""
    found, seen, waiting = [], set(), [Line.at(state)]
    while waiting:
        line = waiting.pop()
        key = line.state, frozenset(line.costs.items())
        if key in seen:
            continue
        seen.add(key)
        is_on_the_way = way is not None and line.state.phase == state.phase
        if not is_on_the_way:
            found.append(line)
        if line.last not in UNSETTLED or (line.last == "send" and way and way.word == "send"):
            waiting += map(line.then, _worth_trying(line.state, way if is_on_the_way else None))
    return found


def _worth_trying(state, way):
    for action in state.legal_actions():
        if action.word in _NOT_TRIED or str(action) == "card family card":
            continue
        if way and action != way and (action.places or action.word in _MOVES):
            continue
        # One call and one errand stand for all, and a good can wait until the action.
        if action != way and action.word in ("call", "send") and str(action) not in ("call 3", "send 9"):
            continue
        if action.word != "card good" or state.phase in ("action", "encounters"):
            yield action


def spread(line):
    """Returns the amounts of each thing that the rest of an unsettled action may bring or take."""
    state, seat = line.state, line.state.current
    if line.last == "send":
        return {f"family-{seat}": {1}} if state.site == 9 else {}
    if line.last == "take deck":
        taken, ahead = 1, state.apply(state.legal_actions()[0])
        return {"card-back": {taken + (ahead.phase == "second_card")}}
    plain = replace(state.players[seat], tiles=tuple(set(state.players[seat].tiles) - {"red"}))
    state = replace(state, players=state.seating(plain))
    ends = [replace(state, call=call) for call in box.CALLS] if line.last == "call" else [state]
    while ends[0].phase != "encounters":
        ends = [play(end, action) for end in ends for action in end.legal_actions()]
    gains = [holdings(end, seat) - holdings(state, seat) for end in ends]
    return {symbol: {gain[symbol] for gain in gains} for symbol in set().union(*gains)}


def can_gain(found):
    """Whether the place's action gives anything in one of the lines."""
    return any(line.fruit for line in found) or any(spread(line) for line in found if line.last in UNSETTLED)


def can_meet(found):
    ends = (line.state.apply("skip") for line in found if line.state.phase == "action")
    return any(each.word in ("catch", "governor", "smuggler") for end in ends for each in end.legal_actions())
