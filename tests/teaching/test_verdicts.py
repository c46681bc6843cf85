"""What the built-in lessons say of a try, held against what happened in it."""

import random
import re
from contextlib import suppress

import pytest

from istanbul_widget import IllegalAction
from istanbul_widget.engine.components import (
    DEMAND_TILES,
    LARGE_MARKET,
    MAIL,
    PAYOUTS,
    SMALL_MARKET,
    WAREHOUSES,
)
from istanbul_widget.locales import languages, say, topic
from istanbul_widget.teaching.goal_words import checklist
from istanbul_widget.teaching.script import Script
from istanbul_widget.teaching.search import OverBudget, Search
from istanbul_widget.teaching.verdicts import praise, why_lost
from tests.teaching.samples import SURE, PlainSearch, tried

LESSONS = [each for each in SURE if not each.id.startswith("puzzle")]


class Facts:
    """A finished try, as its sentences speak of it."""

    def __init__(self, attempt):
        seat, self.state = attempt.script.seat, attempt.state
        self.start = attempt.script.start.state
        self.was, self.me = self.start.players[seat], self.state.players[seat]
        self.rival_was, self.rival = self.start.players[1 - seat], self.state.players[1 - seat]
        self.lira = self.me.lira - self.was.lira
        self.rubies = self.me.rubies - self.was.rubies
        self.words = [step.action.word for step in attempt.choices]
        self.all = [str(step) for step in attempt.history]
        self.last = attempt.choices[-1]

    def did(self, *words):
        return all(word in self.words for word in words)


def could(state, actions):
    with suppress(IllegalAction):
        return bool(state.apply(actions))
    return False


def offer(state, market):
    return PAYOUTS[market][sum(map(min, state.players[0].goods, state.demand(market)[0]))]


# What each fixed sentence claims about the try that it closes. `None`: it states only rules and advice.
CLAIMS = {
    "aim.done": lambda f: f.me.rubies == 6 and f.did("leave"),
    "aim.wrong.skip": lambda f: could(f.last.before, "buy"),
    "goods.done": lambda f: f.did("move", "fill", "end"),
    "goods.wrong.move 3": lambda f: WAREHOUSES[f.me.merchant] == "spice",
    "goods.wrong.move 4": lambda f: WAREHOUSES[f.me.merchant] == "fruit",
    "goods.wrong.skip": lambda f: could(f.last.before, "fill"),
    "moving.done": lambda f: f.words == ["move", "end", "move"],
    "moving.praise.assistant": lambda f: f.did("leave"),
    "assistants.done": lambda f: f.me.stack == f.was.stack + 1 and f.did("fill"),
    "assistants.wrong.move 2": lambda f: f.me.merchant not in f.was.assistants,
    "fountain.done": lambda f: f.me.stack == 4 and f.did("gather"),
    "fountain.wrong.move 2": lambda f: f.me.stack == 1,
    "fountain.wrong.gather": lambda f: f.me.assistants,
    "selling.done": lambda f: f.lira == 14 and f.did("sell"),
    "selling.wrong.sell": lambda f: f.lira <= 9 and PAYOUTS[f.last.before.site][3:5] == (9, 14),
    "first-ruby.done": lambda f: f.rubies == 1 and not f.did("fill", "sell", "buy"),
    "first-ruby.praise.trade": lambda f: f.did("fill", "sell", "buy"),
    "wainwright.done": lambda f: (f.rubies, f.me.capacity, 3 * f.state.rules.extension_price) == (1, 5, 21),
    "post-office.done": lambda f: MAIL[f.state.post].lira == 4 and MAIL[f.state.post].goods.jewelry,
    "large-market.done": lambda f: f.lira == 25,
    "large-market.wrong.move 11": lambda f: (
        sum(map(min, f.me.goods, f.state.demand(SMALL_MARKET)[0])) == 4 and PAYOUTS[SMALL_MARKET][4] == 14
    ),
    "tea-house.done": lambda f: "call 7" in f.all,
    "tea-house.wrong.call": lambda f: f.last.before.players[0].lira == 8 and "call 7" not in f.all,
    "black-market.done": lambda f: f.did("good") and all(tile.jewelry for tile in DEMAND_TILES[10]),
    "black-market.wrong.good": lambda f: not f.me.goods.spice,
    "caravansary.done": None,
    "caravansary.wrong.discard lira": lambda f: len(f.me.cards) == 1 and "lira" not in f.me.cards,
    "sultan.done": lambda f: f.state.sultan == 6,
    "police-station.done": lambda f: f.me.family == 16,
    "toll.done": lambda f: f.rival.lira == f.rival_was.lira + 2,
    "catch.done": lambda f: f.did("catch") and f.rival.family == 12,
    "catch.wrong.catch 1 card": lambda f: f.me.lira < 5,
    "governor.done": lambda f: f.did("governor") and (f.lira, f.me.cards) == (-2, ("lira",)),
    "governor.wrong.discard": lambda f: not f.me.cards and could(f.last.before, "pay"),
    "smuggler.done": lambda f: {"fill", "smuggler jewelry", "give fruit"} <= {*f.all},
    "mosque.done": lambda f: (f.was.goods.fabric, f.me.goods.fabric) == (2, 1),
    "mosque-ruby.done": lambda f: f.me.tiles == ("green", "red") and f.rubies == 1,
    "red-tile.done": lambda f: f.all[-2:] == ["roll 1 5", "four"],
    "red-tile.wrong.call": lambda f: f.last.before.players[0].lira == 2 and "call 9" not in f.all,
    "red-tile.wrong.reroll": lambda f: f.last.before.apply("four").players[0].lira >= 11,
    "red-tile.wrong.keep": lambda f: f.last.before.apply("four").players[0].lira >= 11,
    "green-tile.done": lambda f: "extra jewelry" in f.all,
    "yellow-tile.done": lambda f: f.did("recall") and f.lira == -2,
    "blue-tile.done": lambda f: f.me.goods.fruit == f.state.tile_price("yellow") == 2,
    "card-lira.done": None,
    "card-good.done": lambda f: "card good jewelry" in f.all,
    "card-family.done": lambda f: "card family lira" in f.all and f.did("send"),
    "card-far.done": lambda f: f.start.layout.distance(f.was.merchant, f.me.merchant) > 2,
    "card-stay.done": lambda f: f.did("card stay"),
    "card-return.done": None,
    "card-return.wrong.move 3": lambda f: f.me.cards == ("return",),
    "card-market.done": lambda f: f.did("card market"),
    "card-market.wrong.sell": lambda f: f.me.cards == ("market",),
    "card-post.done": lambda f: f.lira == 7 and f.did("card post"),
    "card-sultan.done": lambda f: (f.was.goods.total - f.me.goods.total, f.rubies) == (11, 2),
    "card-sultan.wrong.deliver jewelry": lambda f: f.me.goods.jewelry < 2,
    "card-sultan.wrong.deliver fruit": lambda f: f.me.goods.fruit < 1,
    "card-gem.done": None,
    "last-round.done": lambda f: (f.me.rubies, f.rival.rubies, f.me.lira, f.rival.lira) == (6, 6, 5, 3),
    "tie-breaks.done": None,
    "two-players.done": lambda f: 6 in f.state.neutrals,
    "loops.done": None,
    "big-sales.done": lambda f: f.lira == 20 and PAYOUTS[SMALL_MARKET][3::2] == (9, 20),
    "big-sales.wrong.move 11": lambda f: f.me.goods.total == 3 and offer(f.state, SMALL_MARKET) == 9,
    "early-tiles.done": lambda f: f.start.tile_price("red") == 2 and f.rival.tiles == f.me.tiles == ("red",),
    "early-tiles.wrong.move 3": lambda f: (
        not f.me.tiles and could(f.start, "move 3, leave, fill, end, move 14, leave, tile red")
    ),
    "paying-tolls.done": lambda f: f.did("pay") and f.lira == 18 - 20 and offer(f.start, LARGE_MARKET) == 12,
    "paying-tolls.wrong.move 10": lambda f: offer(f.start, LARGE_MARKET) == 12 and f.me.goods.total >= 5,
    "using-cards.done": lambda f: f.did("card good", "card gem") and offer(f.start, SMALL_MARKET) == 20 - 6,
    "steps-standard.done": lambda f: not f.did("end"),
    "steps-guide.done": lambda f: f.did("end"),
    "price-standard.done": lambda f: f.me.goods.fabric == 1,
    "price-guide.done": lambda f: f.me.goods.fabric == 0,
    "bet-standard.done": lambda f: "roll 1 1" in f.all and f.did("smuggler"),
    "bet-guide.done": lambda f: f.state.current == 1 and not f.did("smuggler"),
    "neutrals-standard.done": lambda f: (f.was.lira, f.me.lira) == (17, 0),
    "neutrals-guide.done": lambda f: f.me.lira == 2 and not f.did("pay"),
}


def check_fixed_sentences(attempt, said):
    for key, claim in CLAIMS.items():
        if key.startswith(f"{attempt.script.lesson.id}.") and claim and say("en", f"course.{key}") in said:
            assert claim(Facts(attempt)), (said, [str(step) for step in attempt.history])


def can_act(state):
    others = (each for each in state.legal_actions() if each.word not in ("end", "skip"))
    return any(each.places or can_act(state.apply(each)) for each in others)


def check_verdict(attempt):
    """Holds each sentence of a failed try's verdict against the try."""
    script, choice, said = attempt.script, attempt.losing_choice, why_lost(attempt, "en")
    me, position = attempt.state.players[script.seat], attempt.position_at(choice)
    assert all(why_lost(attempt, lang) for lang in languages())
    check_fixed_sentences(attempt, said)
    if "not open to you" in said:
        assert not can_act(choice.state)
    if "no way" in said or "to luck" in said:
        with suppress(OverBudget):  # trying everything on every outcome ends only near the end of a lesson
            assert (PlainSearch(script, 300, "any").line(position) is None) == ("no way" in said)
    if "last turn" in said:
        assert [str(step) for step in attempt.choices].count("end") == script.turns or attempt.state.is_over
    if found := re.search(r"(\d) steps? from your merchant", said):
        assert int(found[1]) == attempt.state.layout.distance(me.merchant, script.goal.at)
    shown = [text for text, _ in checklist(script, script.start, "en")]
    for need, thing, have in re.findall(r"The goal is (\d+) (\w+), and you have (\d+)", said):
        assert f"{need} {thing}" in shown
        held = {**me.goods._asdict(), "lira": me.lira, "ruby": me.rubies, "rubies": me.rubies}
        assert int(have) == held[thing] < int(need)


def test_every_closing_sentence_has_its_claim_here():
    """Those on the odds are about averages and not about one try, and have a test of their own."""
    closing = {key for key in topic("en", "course") if re.search(r"\.(done|wrong|praise)", key)}
    assert CLAIMS.keys() == {key for key in closing if not key.startswith("odds-")}


@pytest.mark.parametrize("lesson", SURE, ids=lambda lesson: lesson.id)
def test_each_first_departure_is_called_lost_when_it_is_and_for_a_true_reason(lesson):
    attempt = tried(lesson.id)
    script, thorough = attempt.script, Search(attempt.script, 10**6)
    for due in script.solution:
        fork, position = attempt.tree.tip, attempt.position
        for action in (each for each in position.state.legal_actions() if each != due):
            attempt.apply(action)
            is_lost = thorough.line(script.after(position, action)) is None
            assert (attempt.status == "failed") == is_lost, (fork.number, action)
            if is_lost:
                assert (attempt.losing_choice.parent, attempt.losing_choice.action) == (fork, action)
                check_verdict(attempt)
            attempt.tree.take_back(fork)
        attempt.apply(due)
        attempt.play_bots()


def walk(attempt, seen):
    """Plays every choice in turn, and yields wherever the try is over."""
    if attempt.status != "playing":
        yield attempt
        return
    fork = attempt.tree.tip
    for action in attempt.state.legal_actions():
        attempt.apply(action)
        attempt.play_bots()
        key = attempt.position, frozenset(step.action.word for step in attempt.choices)
        if key not in seen:
            seen.add(key)
            yield from walk(attempt, seen)
        attempt.tree.take_back(fork)


@pytest.mark.parametrize(
    "lesson", [each for each in LESSONS if Script(each).turns < 3], ids=lambda each: each.id
)
def test_what_is_said_holds_at_the_end_of_every_route(lesson):
    heard = ""
    for attempt in walk(tried(lesson.id), set()):
        said = praise(attempt, "en") if attempt.status == "solved" else why_lost(attempt, "en")
        check_fixed_sentences(attempt, said)
        heard += said
    assert all(
        text["en"] in heard for text in [lesson.done, *(each.say for each in lesson.wrong + lesson.praise)]
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_long_lesson_is_called_lost_at_the_choice_that_loses_it(seed):
    rng, attempt = random.Random(seed), tried("first-ruby")
    thorough = Search(attempt.script, 10**6, "poorest")
    while attempt.status != "solved":
        fork = attempt.tree.tip
        attempt.apply(rng.choice(attempt.state.legal_actions()))
        assert attempt.status == "failed" or thorough.line(attempt.position) is not None
        if attempt.status == "failed":
            check_verdict(attempt)
            attempt.tree.take_back(fork)
        attempt.play_bots()
    check_fixed_sentences(attempt, praise(attempt, "en"))


@pytest.mark.parametrize(
    ("name", "clicks", "said"),
    [
        ("moving", ["move 4, leave, fill, end", "move 8"], "Sultan's Palace, 1 step from your merchant"),
        ("toll", ["move 12"], "The goal is the Spice Warehouse"),
        ("governor", ["move 6"], "Still to do: meet the governor."),
    ],
)
def test_a_way_round_the_lesson_is_answered_with_what_the_goal_lacks(name, clicks, said):
    assert said in why_lost(tried(name, *clicks), "en")
