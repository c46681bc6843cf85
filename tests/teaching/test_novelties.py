"""The coached game's explanations: each comes once, when it matters, and is true under the rules in force."""

import random
import re
from itertools import takewhile

import pytest

from istanbul_widget import Game, State
from istanbul_widget.engine.components import TILES
from istanbul_widget.locales import languages
from istanbul_widget.teaching.course import built_in
from istanbul_widget.teaching.novelties import LESSONS, Introductions, explanation

HOUSE = {"toll": 7, "fee": 6, "catch_reward": 9, "extension_price": 11, "mosque_price": "all"}


def state(me, rival=None, then="", **fields):
    start = State.from_dict({"players": [me, rival or {"merchant": 15}], "neutrals": [], **fields})
    return start.apply(then) if then else start


def first_shown(position, knows=()):
    introductions = Introductions(lambda lesson: lesson in knows)
    introductions.decide(position)
    return introductions.shown


def test_every_lesson_beyond_the_first_chapter_that_teaches_a_rule_is_linked():
    _, *rest = built_in().chapters
    later = takewhile(lambda chapter: chapter.lessons[0].id != "steps-standard", rest)
    taught = {lesson.id for chapter in later for lesson in chapter.lessons}
    # The first chapter closes with tolls, and the last round's words give the tie-breaks.
    assert taught - {*LESSONS.values()} == {"toll", "tie-breaks"}
    assert {*LESSONS.values()} <= taught


@pytest.mark.parametrize("novelty", LESSONS)
def test_an_explanation_is_short(novelty):
    for lang in languages():
        title, text = explanation(novelty, state({}), lang)
        assert title
        assert 0 < len(text) <= 200


def test_the_numbers_are_those_that_the_engine_plays_by():
    def change(position, actions):
        return abs(position.apply(actions).players[0].lira - position.players[0].lira)

    me = {"lira": 30, "tiles": ["green", "yellow"], "assistants": [4]}
    start = state(
        me, {"merchant": 15, "family": 3}, rules=HOUSE, governor=3, smuggler=3, neutrals=[2, 14, 16]
    )
    there = start.apply("move 3, leave, fill")
    for novelty, lira in {
        "catch": change(there, "catch 1 lira"),
        "governor": change(there, "governor, draw far, pay"),
        "smuggler": change(there, "smuggler fruit, pay"),
        "tile.green": change(there, "extra fruit"),
        "tile.yellow": change(there, "recall 4"),
        "neutral": change(start, "move 2, leave, pay"),
        "place.1": change(start, "move 1, leave, extend"),
    }.items():
        for lang in languages():
            assert re.findall(r"(\d+) ?(?:lira|リラ)", explanation(novelty, start, lang).text) == [str(lira)]
    assert "pay them all" in explanation("tile", start, "en").text
    assert "pay one of them" in explanation("tile", state({}), "en").text


@pytest.mark.parametrize(
    ("position", "novelty"),
    [
        (state({"cards": ["gem"]}), "card"),
        (state({}), "family"),
        (state({"family": 3}), None),
        (state({"goods": {"fabric": 2}}), "tile"),
        (state({"lira": 7}), "place.1"),
        (state({"family": 3}, sultan=6), "place.13"),
        (state({}, {"merchant": 15, "rubies": 6}, current=1), "last_round"),
        (state({}, then="move 3, leave, fill", governor=3), "governor"),
        (state({}, then="move 3, leave", governor=3), None),
        (state({}, {"merchant": 15, "family": 3}, "move 3, leave, fill"), "catch"),
        (state({"cards": ["post"]}, then="move 5, leave, collect"), "card.post"),
        (state({"tiles": ["red"]}, then="move 9, leave, call 7, roll 1 2"), "tile.red"),
    ],
)
def test_a_thing_is_explained_when_it_matters(position, novelty):
    assert first_shown(position) == novelty


def test_what_a_solved_lesson_has_taught_is_not_explained():
    assert first_shown(state({"cards": ["far"]}), knows={"card-lira"}) == "card.far"


@pytest.mark.parametrize("seed", range(6))
def test_in_a_whole_game_nothing_is_said_twice_and_all_that_the_learner_uses_is_explained(seed):
    game, rng = Game(["bot:easy"] * 3, seed=seed), random.Random(seed)
    introductions, told, used = Introductions(lambda _: False), [], set()
    while not game.state.is_over and game.state.round < 40:
        now = game.state
        action = rng.choice(now.legal_actions()) if rng.random() < 0.2 else game.bot_to_act().choose(now)
        if now.current == 0:
            before = introductions.shown
            introductions.decide(now)
            told += [introductions.shown] if introductions.shown not in (None, before) else []
            words = {"send": "family", "tile": "tile", "deliver": "place.13", "extend": "place.1"}
            used.add(words.get(action.word, action.word))
        game.apply(action)
    assert len(told) == len({*told}) >= 6
    assert used & {*LESSONS} <= {*told}
    assert "tile" in told or not any(
        color in player.tiles for player in game.state.players for color in TILES
    )


def test_two_novelties_of_one_decision_are_told_one_after_the_other():
    introductions = Introductions(lambda _: False)
    introductions.decide(state({}, then="move 3, leave, fill", governor=3, smuggler=3))
    shown = []
    while introductions.shown:
        shown.append(introductions.shown)
        introductions.dismiss()
    assert shown == ["governor", "smuggler"]
