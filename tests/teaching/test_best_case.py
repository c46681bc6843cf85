"""The search's quick bound never gives up on a position from which the engine reaches the goal."""

import random
from itertools import groupby

import msgspec
import pytest

from istanbul_widget import Game
from istanbul_widget.teaching import lesson_from
from istanbul_widget.teaching.best_case import BestCase
from istanbul_widget.teaching.lesson import Goal, Lesson
from istanbul_widget.teaching.script import Script
from istanbul_widget.teaching.search import Search
from tests.teaching.samples import SURE, PlainSearch

RULES = [
    "standard",
    "guide",
    {"toll": 7, "catch_reward": 9, "fee": 1, "extension_price": 2, "max_steps": 3, "rubies_to_end": 7},
    {"toll": 1, "catch_reward": 1, "fee": 6, "extension_price": 12, "rubies_to_end": 2},
]


def played(seed):
    """A game in which a bot makes most choices, and chance makes the odd ones that a bot never would."""
    rng = random.Random(seed)
    game = Game(
        ["bot:normal"] * (2 + seed % 3), ("short", "random")[seed % 2], seed, RULES[seed % len(RULES)]
    )
    while not game.state.is_over and game.state.round < 20:
        state = game.state
        game.apply(
            rng.choice(state.legal_actions()) if rng.random() < 0.25 else game.bot_to_act().choose(state)
        )
    return game


def goals_reached(state, seat):
    """All that the seat holds, as one goal and as several: a bound may be too tight for any one part."""
    me = state.players[seat]
    parts = [{"rubies": me.rubies}, {"lira": me.lira}, {"goods": me.goods._asdict()}]
    whole = {
        **parts[0],
        **parts[1],
        **parts[2],
        "capacity": me.capacity,
        "tiles": me.tiles,
        "at": me.merchant,
    }
    return [whole, *parts, *[{"win": True}] * (state.winners == (seat,))]


@pytest.mark.parametrize("seed", range(12))
def test_no_position_on_the_way_to_what_a_player_got_is_called_hopeless(seed):
    game, rng, checked = played(seed), random.Random(seed), 0
    turns = [list(steps) for _, steps in groupby(game.history, key=lambda step: step.seat)]
    for first, turn in enumerate(turns):
        length, seats = rng.randint(1, 3), len(game.players)
        last = turns[min(len(turns) - 1, first + (length - 1) * seats)][-1]
        start, seat = turn[0].number - 1, turn[0].seat
        for goal in goals_reached(last.state, seat):
            if msgspec.convert(goal, Goal) == Goal():  # such as no rubies, which is no goal
                continue
            data = lesson_from(game, start, last.number, goal=goal, title="", turns=length)
            script = Script(msgspec.convert(data, Lesson))
            best_case, position = BestCase(script), script.start
            for step in game.history[start : last.number]:
                if script.is_solved(position):
                    break
                if script.is_learners(position):
                    assert not best_case.is_hopeless(position, length), (data, step)
                    checked += 1
                position = script.after(position, step.action)
    assert checked > 100


@pytest.mark.parametrize("lesson", SURE, ids=lambda lesson: lesson.id)
def test_the_bound_changes_no_answer_where_chance_is_not_scripted(lesson):
    """Tried from the last move of the solution on, which a search without the bound can finish."""
    script = Script(lesson)
    position, bounded, plain = script.start, Search(script, 10**6), PlainSearch(script, 10**6)
    for action in script.solution:
        if position.turns >= script.turns - 1:
            for after in (script.after(position, each) for each in position.state.legal_actions()):
                assert (bounded.line(after) is None) == (plain.line(after) is None)
        position = script.after(position, action)
        while not script.is_learners(position) and not script.is_solved(position):
            is_chance = position.state.is_chance
            step = script.outcomes(position)[0] if is_chance else script.rival_action(position)
            position = script.after(position, step)
