"""The chapter on odds: its words are held against the engine, and its dice against its figures."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from istanbul_widget import State, learn
from istanbul_widget.engine.components import CALLS, FACES, PLACES
from istanbul_widget.locales import languages, topic
from istanbul_widget.teaching.course import built_in
from istanbul_widget.teaching.experiment import Experiment
from istanbul_widget.teaching.figures import exactly, fixed
from istanbul_widget.teaching.solution_check import check
from tests.live.support import click, send_about_game, view
from tests.teaching.samples import tried
from tests.teaching.test_school import ask, card, pointed_at

CHAPTER = {each.id: each for each in built_in().lessons if each.id.startswith("odds-")}
ROLLS = list(product(FACES, FACES))
ALL = len(ROLLS)


def start(name, **me):
    position = CHAPTER[f"odds-{name}"].position
    return State.from_dict(
        {**position, "players": [{**position["players"][0], **me}, position["players"][1]]}
    )


def rolled(state):
    """The state after each of the ways in which two dice fall."""
    return [state.apply(f"roll {low} {high}") for low, high in map(sorted, ROLLS)]


def lira_gained(state, line):
    """For each way of the dice; with the red tile, the mean of its best use."""

    def gain(after):
        if after.phase != "red_tile":
            return Fraction(after.players[0].lira - state.players[0].lira)
        uses = [after.apply(each) for each in after.legal_actions()]
        return max(mean(map(gain, rolled(each))) if each.is_chance else gain(each) for each in uses)

    after = state.apply(line)
    return list(map(gain, rolled(after))) if after.phase == "roll_bet" else [gain(after)]


def mean(amounts):
    amounts = list(amounts)
    return Fraction(sum(amounts), len(amounts))


def jewelry(capacity):
    after = start("black-market", capacity=capacity).apply("gamble")
    return [each.players[0].goods.jewelry for each in rolled(after)]


WAYS = Counter(map(sum, ROLLS))
PAID = {call: Counter(lira_gained(start("call"), f"call {call}")) for call in CALLS}
PLAIN = {call: mean(paid.elements()) for call, paid in PAID.items()}
RED = {call: mean(lira_gained(start("red"), f"call {call}")) for call in CALLS}
BEST, SECOND, *_ = sorted(CALLS, key=PLAIN.get, reverse=True)
LOST = min(PAID[9])
TURNED = [
    dice
    for dice, after in zip(ROLLS, rolled(start("red").apply("call 9")), strict=True)
    if any(after.apply(use).players[0].lira == 2 + 9 for use in after.legal_actions())
]
JEWELRY = Counter(jewelry(3))
TOTALS = {
    won: {sum(dice) for dice, got in zip(ROLLS, jewelry(3), strict=True) if got == won} for won in JEWELRY
}
GOES = Counter(each.governor for each in rolled(start("governor").apply("governor, draw far, pay")))
MOVES = State.from_dict(
    {"players": [{"merchant": start("governor").players[0].merchant}, {}]}
).legal_actions()
REACH = sorted(move.place for move in MOVES)
LIKELY = [place for place in REACH if GOES[place]]
[SALE] = lira_gained(start("sure"), "move 11, leave, pay, sell fabric spice")
TOLL = start("sure").rules.toll

ANSWERS = {
    "dice": [[max(WAYS, key=WAYS.get)], [Fraction(WAYS[7], ALL)], [Fraction(PAID[9][9], ALL)]],
    "average": [[PLAIN[9]], [PLAIN[5]]],
    "call": [[CALLS.index(BEST) + 1]],
    "sure": [],
    "red": [[(RED[9] - LOST) / (9 - LOST)], [CALLS.index(max(RED, key=RED.get)) + 1]],
    "black-market": [[Fraction(JEWELRY[0], ALL)], [mean(jewelry(3))], [1]],
    "governor": [
        [max(GOES, key=GOES.get)],
        [place for place in PLACES if not GOES[place]],
        [Fraction(sum(GOES[place] for place in REACH), ALL)],
    ],
}
# All that each sentence counts, in its English order.
FIGURES = {
    "dice.idea": [len(FACES), ALL],
    "dice.1.ask": [min(WAYS), max(WAYS)],
    "dice.1.why": [7],
    "dice.2.ask": [7],
    "dice.2.hint": [1, 7 - 1, 2, 7 - 2, 7 - 1, 1],
    "dice.2.why": [WAYS[7], ALL, 7, 7],
    "dice.3.ask": [9],
    "dice.3.hint": [total for total in WAYS if total >= 9],
    "dice.3.why": [*(WAYS[total] for total in WAYS if total >= 9), PAID[9][9], ALL],
    "average.idea": [LOST],
    "average.1.ask": [9],
    "average.1.why": [9, PAID[9][9], ALL, LOST, PAID[9][LOST], ALL],
    "average.2.ask": [5],
    "average.2.hint": [PAID[5][LOST], ALL, 5, LOST, 5],
    "average.2.why": [5, PAID[5][5], ALL, LOST, PAID[5][LOST], ALL],
    "average.done": [float(PLAIN[5])],
    "call.1.why": [BEST, fixed(PLAIN[BEST], 2), SECOND, fixed(PLAIN[SECOND], 2), SECOND],
    "call.hint": [LOST],
    "sure.done": [SALE + TOLL],
    "sure.wrong.move 11": [SALE + TOLL, TOLL],
    "red.idea": [4],
    "red.1.ask": [9, PAID[9][9], ALL],
    "red.1.why": [
        *(len(TURNED), ALL, *sorted(set(map(max, TURNED))), 4, ALL - len(TURNED)),
        *(len(TURNED), ALL, ALL - len(TURNED), ALL, PAID[9][9], ALL),
    ],
    "red.2.why": [fixed(max(RED.values()), 2), fixed(PLAIN[BEST], 2)],
    "black-market.idea": [*(n for won in (1, 2, 3) for n in (*sorted(TOTALS[won]), won)), max(JEWELRY)],
    "black-market.1.why": [JEWELRY[0], ALL, max(TOTALS[0])],
    "black-market.2.hint": [n for won in (1, 2, 3) for n in (JEWELRY[won], won)],
    "black-market.2.why": [*(n for won in (1, 2, 3) for n in (JEWELRY[won], won)), ALL],
    "black-market.3.ask": [2],
    "black-market.3.why": [JEWELRY[3], ALL, sum(jewelry(3)), ALL, sum(jewelry(2)), ALL],
    "governor.2.why": [min(GOES), max(GOES)],
    "governor.3.hint": REACH,
    "governor.3.why": [
        *LIKELY,
        *(GOES[place] for place in LIKELY),
        sum(GOES[place] for place in LIKELY),
        ALL,
    ],
    "governor.done": sorted(place for place, _ in GOES.most_common(3)),
}
# Japanese writes in digits what English spells out, such as "two dice".
SPELT_OUT = {
    "one": "1",
    "first": "1",
    "a": "1",
    "two": "2",
    "both": "2",
    "second": "2",
    "third": "3",
    "hundred": "100",
}


def figures_in(text):
    return re.findall(r"\d+(?:\.\d+)?", text)


def words(lang):
    texts = topic(lang, "course").items()
    return {key.removeprefix("odds-"): text for key, text in texts if key.startswith("odds-")}


def test_every_figure_in_the_words_is_the_engines():
    told = {key: figures_in(text) for key, text in words("en").items() if figures_in(text)}
    assert told == {key: list(map(str, figures)) for key, figures in FIGURES.items()}


def test_the_japanese_has_the_same_figures():
    english = words("en")
    for key, text in words("ja").items():
        due, found = set(figures_in(english[key])), set(figures_in(text))
        spelt = {SPELT_OUT.get(word) for word in re.findall(r"\w+", english[key].lower())}
        assert text != english[key]
        assert due <= found <= due | spelt | {"1"}, key  # 1 also counts "each"


@pytest.mark.parametrize("name", ANSWERS)
def test_every_answer_is_what_playing_each_roll_gives(name):
    check(CHAPTER[f"odds-{name}"])
    assert [each.problem.answers for each in tried(f"odds-{name}").quiz.askings] == ANSWERS[name]
    assert len(ANSWERS) == len(CHAPTER)


def test_what_is_claimed_in_words_holds():
    assert all(WAYS[total] == WAYS[7] - abs(total - 7) for total in WAYS)
    assert PLAIN[5] > PLAIN[9]
    assert 0 < PLAIN[BEST] - PLAIN[6] < 0.05
    assert SALE < PLAIN[BEST] < SALE + TOLL < PLAIN[BEST] + 0.1
    assert max(RED, key=RED.get) > BEST
    assert JEWELRY.most_common(1)[0][0] == 0
    assert 0.9 < mean(jewelry(3)) < 1
    assert 0.9 < mean(jewelry(2)) / mean(jewelry(3)) < 1
    smuggling = start("governor", merchant=start("governor").smuggler, assistants=[]).apply(
        "smuggler fruit, pay"
    )
    assert Counter(each.smuggler for each in rolled(smuggling)) == GOES


def test_a_hundred_rolls_often_put_the_second_best_call_ahead():
    odds, luck, ahead = tried("odds-call").quiz.current.problem.odds, Random(1), 0
    for _ in range(40):
        experiment = Experiment(odds, luck)
        experiment.roll(100)
        last = experiment.frames[-1]
        ahead += last.mean(CALLS.index(SECOND)) > last.mean(CALLS.index(BEST))
    assert 10 <= ahead <= 25


@pytest.mark.parametrize("name", [name for name in ANSWERS if ANSWERS[name]])
def test_the_rolls_approach_the_exact_figures(name):
    for asking in tried(f"odds-{name}").quiz.askings:
        if odds := asking.problem.odds:
            experiment = Experiment(odds, Random(1))
            experiment.roll(4000)
            for prospect, counts in zip(odds.prospects, experiment.frames[-1].counts, strict=True):
                chances = prospect.distribution()
                assert set(counts) <= set(chances)
                assert all(abs(counts[amount] / 4000 - chance) < 0.025 for amount, chance in chances.items())


@pytest.mark.parametrize("lang", languages())
def test_the_chapter_is_passed_with_the_told_answers_and_the_hints(lang):
    school = learn(lang=lang)
    for name, answers in ANSWERS.items():
        school.open_lesson(f"odds-{name}")
        for answer, *_ in answers:
            send_about_game(school, "reply", text=exactly(Fraction(answer), is_chance=False).split("≈")[-1])
            send_about_game(school, "roll_trial", times=100)
            assert card(school)["question"]["why"]
            ask(school, "go_on")
        while card(school)["status"] == "playing":
            while card(school).get("hintsLeft"):
                ask(school, "hint")
            click(school, pointed_at(school))
        assert (card(school)["stars"], view(school)["notice"]) == (3, "")
