"""Plays many games across player counts, layouts, rule options and house rules, and checks every step.

Some are also followed as at a real table, with unknown cards. A game depends on its number alone, so
`--first N --games 1` plays a failing one again.
"""

import argparse
import json
import pickle
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from time import process_time

from msgspec import structs

from istanbul_widget import Action, Game, Rules, State, load
from istanbul_widget.engine import Player
from istanbul_widget.engine import components as box
from istanbul_widget.engine.actions import KINDS
from istanbul_widget.engine.actions.chance import Draw, Show
from istanbul_widget.engine.actions.rubies import Deliver, deliveries
from istanbul_widget.engine.actions.turn import Move
from istanbul_widget.engine.hands import at_real_table, concealed
from istanbul_widget.engine.notation import parse
from istanbul_widget.engine.rules import CHOICES, HOUSE_RULES, read_rules
from istanbul_widget.engine.ties import seats_to_show

OPTIONS = [read_rules(dict(zip(CHOICES, values, strict=True))) for values in product(*CHOICES.values())]
TABLES = list(product(OPTIONS, ("short", "long", "in-order", "random"), box.SETUPS))
WHIM = 0.12  # the share of decisions that are purely random
RUT = 1000  # rounds, after which all are: a penniless merchant can walk between two tolls for ever
MOST_ROUNDS = 2000
NOTE_EVERY = 7  # one game in so many is followed as at a real table too


def new_game(number: int) -> Game:
    # A stride that is prime to the number of tables spreads even a short run over all that varies.
    rules, layout, players = TABLES[number * 53 % len(TABLES)]
    if _has_house_rules(number):
        rules = with_house_rules(rules, Random(number))
    return Game(players, layout, number, rules)


def _has_house_rules(number: int) -> bool:
    return number % 5 == 3


def with_house_rules(rules: Rules, rng: Random) -> Rules:
    """Returns the rules with each number that a table may change picked at random."""
    numbers = {name: rng.randint(*limits) for name, limits in HOUSE_RULES.items()}
    return structs.replace(rules, **numbers)


def play_to_end(state: State, rng: Random) -> Iterator[tuple[State, Action, State]]:
    """The steps of a game to its end, as (before, action, after)."""
    while _goes_on(state):
        action = choice(state, rng)
        after = state.apply(action)
        yield state, action, after
        state = after


def _goes_on(state: State) -> bool:
    return not state.is_over and (state.phase != "move" or state.current > 0 or state.can_be_won)


def choice(state: State, rng: Random) -> Action:
    """Random, but with purpose enough to end a game in tens of rounds rather than hundreds."""
    if state.is_chance:
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        outcome: Action = rng.choices(outcomes, odds)[0]
        return outcome
    actions = state.legal_actions()
    assert actions, "nothing is legal"
    if len(actions) > 1 and rng.random() > WHIM and state.round <= RUT:
        if state.phase == "move":
            steps = state.layout.steps[_goal(state, rng)]
            return min((each for each in actions if type(each) is Move), key=lambda move: steps[move.place])
        if state.phase == "action" and state.site in _TAKE_THE_MOST:
            return max(actions, key=_size)
        if state.phase != "encounters":
            actions = [
                action for action in actions if action.word not in ("end", "skip", "recall")
            ] or actions
    return actions[int(rng.random() * len(actions))]


_TAKE_THE_MOST = (box.FOUNTAIN, *box.PAYOUTS)
_SOURCES = (*box.WAREHOUSES, box.POST_OFFICE, box.CARAVANSARY, box.BLACK_MARKET, *[box.TEA_HOUSE] * 3)


def _size(action: Action) -> int:
    return len(getattr(action, "origins", ())) + sum(getattr(action, "goods", ()))


def _goal(state: State, rng: Random) -> int:
    me = state.players[state.current]
    if not me.stack:
        return box.FOUNTAIN
    if me.lira >= state.gem and state.gem <= box.LAST_GEM_PRICE:
        return box.GEMSTONE_DEALER
    if me.goods.jewelry and deliveries(Deliver, me.goods, state.sultan):
        return box.SULTANS_PALACE
    if me.lira >= state.rules.extension_price and me.capacity < box.MAX_CAPACITY:
        return box.WAINWRIGHT
    for (color, tile), held in zip(box.TILES.items(), me.goods, strict=True):
        if held > 1 and color not in me.tiles and held >= (state.tile_price(color) or held + 1):
            return tile.mosque
    return rng.choice(tuple(box.PAYOUTS) if me.goods.total > 2 * me.capacity else _SOURCES)


def check_step(before: State, action: Action, after: State) -> None:
    """The invariants. States share what did not change, so only the rest is looked at again."""
    if after.players is not before.players:
        for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
            if now is not was:
                _check_player(was, now)
                if now.cards is not was.cards:
                    _check_cards(before, action, after)
                if now.rubies != was.rubies or now.tiles is not was.tiles or now.capacity != was.capacity:
                    _check_rubies_and_tiles(before, after)
                if seat != before.current and not after.is_over:
                    _check_rival(was, action, now, before.rules.toll)
    if after.discard is not before.discard:
        _check_cards(before, action, after)
    if after.gem != before.gem or after.sultan != before.sultan:
        _check_rubies_and_tiles(before, after)
    if after.small_market is not before.small_market or after.large_market is not before.large_market:
        _check_markets(before, after)
    assert len(after.neutrals) == len(before.neutrals), "a neutral merchant came or went"
    assert after.governor in box.PLACES, "the governor left the board"
    assert after.smuggler in box.PLACES, "the smuggler left the board"
    _check_order(before, after)


def _check_player(was: Player, now: Player) -> None:
    assert now.lira >= 0, "negative lira"
    assert now.merchant in box.PLACES, "a merchant left the board"
    assert now.family in box.PLACES, "a family member left the board"
    assert was.rubies <= now.rubies <= was.rubies + 1, "rubies were lost, or came several at once"
    if now.goods is not was.goods or now.capacity != was.capacity:
        assert 0 <= min(now.goods) <= max(now.goods) <= now.capacity, "goods are negative or over capacity"
        assert was.capacity <= now.capacity <= box.MAX_CAPACITY, "the wheelbarrow shrank or outgrew the box"
    if now.assistants is not was.assistants:
        assert now.stack >= 0, "more assistants wait than exist"
        assert list(now.assistants) == sorted(set(now.assistants)), "two assistants on one place"
    if now.known:
        assert all(now.known.count(card) <= now.cards.count(card) for card in now.known), (
            "a known card is gone"
        )


def _check_rival(was: Player, action: Action, now: Player, toll: int) -> None:
    paid = toll if action.word == "pay" else 0
    family = box.POLICE_STATION if action.word == "catch" else was.family
    assert (now.lira, now.family) == (was.lira + paid, family), "a rival was changed out of turn"
    assert (now.merchant, now.goods, now.cards) == (was.merchant, was.goods, was.cards), "a rival was robbed"


def _dealt(state: State) -> list[str]:
    return sorted(sum([player.cards for player in state.players], state.discard))


def _check_cards(before: State, action: Action, after: State) -> None:
    was, now = _dealt(before), _dealt(after)
    if action.word == "draw":
        card = str(action).split()[1]
        assert now == sorted([*was, card]), "a draw changed other cards"
        assert now.count(card) <= box.CARD_COPIES[card], "more cards than exist"  # type: ignore[index]
    elif now != was:
        assert (before.deck_size, after.phase, after.discard) == (0, "draw", ()), "cards came or went"


def _unearned_rubies(state: State) -> int:
    """Rubies held, less one for each that a place has parted with."""
    rubies = -state.gem - state.sultan
    for player in state.players:
        pairs = sum(box.TILES[color].partner in player.tiles for color in player.tiles) // 2
        rubies += player.rubies - pairs - (player.capacity == box.MAX_CAPACITY)
    return rubies


def _check_rubies_and_tiles(before: State, after: State) -> None:
    assert _unearned_rubies(after) == _unearned_rubies(before), "a ruby came from nowhere, or was not given"
    assert after.gem <= box.LAST_GEM_PRICE + 1, "the dealer sold more rubies than he has"
    assert after.sultan <= box.LAST_DELIVERY + 1, "the Sultan gave more rubies than he has"
    assert before.can_be_won or not after.can_be_won, "a game that could not be won can be"
    held = Counter(color for player in after.players for color in player.tiles)
    assert max(held.values(), default=0) <= len(box.SETUPS[len(after.players)].tile_prices), "too many tiles"
    assert all(len(set(player.tiles)) == len(player.tiles) for player in after.players), (
        "a tile is held twice"
    )


def _check_markets(before: State, after: State) -> None:
    for market, printed in box.DEMAND_TILES.items():
        seen = after.demand(market)
        assert len(set(seen)) == len(seen), "a demand tile is there twice"
        assert set(before.demand(market)) <= set(seen) <= set(printed), "a demand tile came or went"


def _check_order(before: State, after: State) -> None:
    if after.current != before.current or after.round != before.round or after.is_over:
        seat = (before.current + 1) % len(before.players)
        assert after.is_over == (seat == 0 and after.is_last_round), "the game ended at the wrong time"
        if not after.is_over:
            assert (after.round, after.current) == (before.round + (seat == 0), seat), (
                "a turn was passed over"
            )
        assert not any((after.then, after.used, after.follow_up, after.call)), "a turn left something behind"


def check_round_trips(state: State) -> None:
    assert State.from_dict(json.loads(json.dumps(state.to_dict()))) == state, "from_dict made another state"
    assert pickle.loads(pickle.dumps(state)) == state, "pickle made another state"
    actions = state.legal_actions()
    assert len(set(actions)) == len(actions), "an action is listed twice"
    assert [parse(str(action)) for action in actions] == [[each] for each in actions], "notation is misread"


class RealTable:
    """A game as the first seat would note it: the others' cards are unknown until they are played."""

    def __init__(self, start: State) -> None:
        self.start = self.state = at_real_table(concealed(start, (0,)))
        self.notes: list[Action] = []
        self._true = start

    def follow(self, action: Action, after: State) -> None:
        """Notes a step of the true game, and checks that the notes say nothing else than that game."""
        before, self._true = self._true, after
        self._note(Draw(box.UNKNOWN) if isinstance(action, Draw) and before.current else action)
        while self.state.phase == "show":
            seat = seats_to_show(self.state)[0]
            unnamed = Counter(before.players[seat].cards) - Counter(self.state.players[seat].cards)
            self._note(Show(seat, min(unnamed)))
        if after.is_over:
            assert self.state.winners == after.winners, "the notes have other winners"
            return
        assert _but_for_hands(self.state) == _but_for_hands(after), "the notes have another table"
        for noted, true in zip(self.state.players, after.players, strict=True):
            wrong = Counter(noted.cards) - Counter(true.cards)
            assert set(wrong) <= {box.UNKNOWN}, "the notes name a card that is not in the hand"

    def check_saving(self) -> None:
        game = Game(start=self.start, dice="manual")
        game.apply(self.notes)
        assert game.state == self.state, "a game with real dice went another way"
        for step in game.history:
            check_round_trips(step.state)
        _check_saving(game)

    def _note(self, action: Action) -> None:
        self.state = self.state.apply(action)
        self.notes.append(action)


def _but_for_hands(state: State) -> State:
    players = (structs.replace(each, cards=(box.UNKNOWN,) * len(each.cards)) for each in state.players)
    return structs.replace(state, players=tuple(players), real_table=False)


def _play_and_save(game: Game, rng: Random) -> Iterator[tuple[State, Action, State]]:
    """Plays through `Game` and its dice, and reads every state and the whole game back."""
    while _goes_on(game.state):
        done = len(game.history)
        game.apply(choice(game.state, rng))
        for step in game.history[done:]:
            yield step.before, step.action, step.state
            check_round_trips(step.state)
    _check_saving(game)


def _check_saving(game: Game) -> None:
    with tempfile.TemporaryDirectory() as folder:
        game.save(Path(folder, "game.json"))
        assert load(Path(folder, "game.json")).history == game.history, "the saved game came back changed"


def soak(number: int, *, saving: bool) -> Counter[str]:
    """Plays one game, and counts its rounds and each kind of step."""
    game, rng, words = new_game(number), Random(number), []
    state = game.state
    table = RealTable(state) if number % NOTE_EVERY == 0 else None
    steps = _play_and_save(game, rng) if saving else play_to_end(state, rng)
    try:
        for before, action, state in steps:
            words.append(action.word)
            check_step(before, action, state)
            assert state.round <= MOST_ROUNDS, "the game does not end"
            if table:
                table.follow(action, state)
        if table and saving:
            table.check_saving()
        if state.can_be_won:
            assert state.winners, "nobody won"
            assert not state.legal_actions(), "something is legal after the end"
    except Exception as error:
        raise AssertionError(f"Game {number}, step {len(words)}: {error!r}\n{state.to_dict()}") from error
    shown = [action.word for action in table.notes if isinstance(action, Show)] if table else []
    sizes = {"games": 1, "rounds": state.round, "steps": len(words), "saved": saving}
    kinds = {"with house rules": _has_house_rules(number), "with unknown cards": table is not None}
    return Counter(words + shown) + Counter(sizes | kinds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument(
        "--save-every", type=int, default=499, help="one game in so many is saved and read back"
    )
    options = parser.parse_args()
    if not __debug__:
        parser.error("the checks are assertions, which python -O removes")
    total: Counter[str] = Counter()
    for done, number in enumerate(range(options.first, options.first + options.games), start=1):
        try:
            total += soak(number, saving=number % options.save_every == 0)
        except AssertionError as error:
            total["failed"] += 1
            print(error, flush=True)
        if done % 1000 == 0 or done == options.games:
            keys = "rounds", "steps", "with house rules", "with unknown cards", "saved", "failed"
            counts = ", ".join(f"{total[key]:,} {key}" for key in keys)
            print(f"{done:,} games: {counts}; {process_time():.0f} s of CPU time", flush=True)
    rarest = sorted(KINDS, key=lambda word: total[word])[:5]
    print("Rarest kinds of step:", ", ".join(f"{word} ({total[word]:,})" for word in rarest))
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
