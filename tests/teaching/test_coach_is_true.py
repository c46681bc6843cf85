"""Whatever the coach says is checked against what the engine does in the position where it is said."""

import re
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from istanbul_widget.analysis.plans import past_figure_rolls
from istanbul_widget.engine.components import FOUNTAIN, TILES, UNKNOWN
from istanbul_widget.engine.hands import concealed
from istanbul_widget.engine.words import named
from istanbul_widget.game.thinking import run_to_end
from istanbul_widget.locales import languages, say, topic
from istanbul_widget.teaching.coach import find_hint, find_slips, hints
from tests.teaching.positions import RULES, by_chance, decisions

NAMES = ("Ayşe", "Kenji", "Lale", "Mert")
SEEDS = range(len(RULES))


@pytest.fixture(autouse=True)
def expert_at_a_glance(monkeypatch):
    monkeypatch.setattr(hints, "BUDGET", 0)


class Followed:
    """What really happens when a hint is followed from a state, with the dice thrown for figures."""

    def __init__(self, state, actions, rng):
        self.start, self.seat, self.steps = state, state.current, []
        for action in actions:
            state = by_chance(state, rng)
            self.steps.append((state, action, state.apply(action)))
            state = state.apply(action)
        self.end, self.words = state, [action.word for action in actions]
        self.was = self.start.players[self.seat]
        # The game's end cashes cards, which is none of the plan's doing.
        self.now = (self.steps[-1][0] if self.words[-1] == "end" else state).players[self.seat]

    def around(self, word):
        """The player before and after the first action of a kind."""
        before, _, after = self.steps[self.words.index(word)]
        return before.players[self.seat], after.players[self.seat]

    def loads(self, word):
        return word in self.words and self.around(word)[1].goods.total > self.around(word)[0].goods.total

    def taken(self):
        return [before.discard[-1] for before, action, _ in self.steps if action.word == "take discard"]

    def kept(self):
        return Counter(self.taken()) - Counter(
            each.card for _, each, _ in self.steps if each.word == "discard"
        )

    def played(self):
        return [action.needs_card for _, action, _ in self.steps if action.needs_card]

    def gains_nothing(self):
        return self.now.lira <= self.was.lira and self.now.goods.total <= self.was.goods.total


def has_room(me, goods):
    return any(me.goods.of(good) < me.capacity for good in goods)


IDEAS = {
    "ruby": lambda f: f.now.rubies > f.was.rubies,
    "last_turn": lambda f: f.start.is_last_round,
    "last_turn.level": lambda f: (
        f.start.is_last_round and sorted(each.rubies for each in f.start.players)[-2:] == [f.was.rubies] * 2
    ),
    "due.red_tile": lambda f: "reroll" in map(str, f.start.legal_actions()),
    "due.discard": lambda f: {each.word for each in f.start.legal_actions()} == {"discard"},
    "due.governor": lambda f: f.start.phase == "governor",
    "due.smuggler": lambda f: f.start.phase == "smuggler",
    "better_spot": lambda f: f.now.merchant != f.was.merchant and not f.end.is_last_round,
    "extend": lambda f: f.now.capacity > f.was.capacity,
    "fill": lambda f: f.loads("fill"),
    "collect": lambda f: f.end.post != f.start.post,
    "new_card": lambda f: f.end.phase == "draw",
    "top_discard": lambda f: f.start.discard and f.start.discard[-1] in f.kept(),
    "discards": lambda f: set(f.kept()) & set(f.start.discard),
    "take_back": lambda f: f.taken()[0] in f.played(),
    "gather": lambda f: f.around("gather")[1].stack > f.around("gather")[0].stack,
    "send": lambda f: f.around("send")[1].family != f.around("send")[0].family,
    "good": lambda f: f.loads("good") or has_room(f.around("gamble")[0], ["fabric", "spice", "fruit"]),
    "gamble": lambda f: "gamble" in f.words and has_room(f.now, ["jewelry"]),
    "call": lambda f: f.end.call,
    "sell": lambda f: f.around("sell")[1].lira > f.around("sell")[0].lira,
    "free_sale": lambda f: "market" in f.was.cards and "market" in f.played(),
    "tile": lambda f: len(f.now.tiles) > len(f.was.tiles),
    "extra": lambda f: f.loads("extra"),
    "catch": lambda f: "catch" in f.words,
    "governor": lambda f: "governor" in f.words,
    "smuggler": lambda f: f.loads("smuggler") and f.now.goods != f.around("smuggler")[0].goods,
    "play_card": Followed.played,
    "recall": lambda f: "yellow" in f.was.tiles and "recall" in f.words,
    "end": lambda f: f.gains_nothing() and f.now.merchant == f.was.merchant,
}


def best_chance(state, is_won):
    """The chance of winning the bet that is due, over all rolls and with the best use of the red tile."""
    if state.phase in ("roll_bet", "reroll_bet"):
        return sum(odds * best_chance(state.apply(roll), is_won) for roll, odds in state.chance_outcomes())
    if state.phase == "red_tile":
        return max(best_chance(state.apply(action), is_won) for action in state.legal_actions())
    return is_won(state)


def check_reason(key, facts, f):
    was, now, rules, seat = f.was, f.now, f.start.rules, f.seat
    match key.split(".")[1:]:
        case ["call" | "gamble" as bet, *red]:
            assert bool(red) == ("red" in now.tiles)
            # In a first round with no rubies, a lost bet cannot end the game and cash cards.
            calm = replace(f.end, players=tuple(replace(each, rubies=0) for each in f.end.players))
            if bet == "call":
                chance = best_chance(calm, lambda end: end.players[seat].lira == now.lira + facts["number"])
            else:
                chance = best_chance(calm, lambda end: end.players[seat].goods != now.goods)
            assert int(facts["chance"][:-1]) == pytest.approx(100 * chance, abs=1)
            assert (facts["chance"] == "100%") == (chance == pytest.approx(1))
        case ["lost_bet"]:
            lost = f.end.apply("roll 1 1, keep" if "red" in now.tiles else "roll 1 1")
            assert lost.current != seat or lost.is_over
        case ["gather"]:
            assert (facts["had"], facts["count"]) == tuple(each.stack for each in f.around("gather"))
        case ["capacity"]:
            assert facts["capacity"] == now.capacity > was.capacity
        case ["extensions"]:
            assert facts["count"] == 5 - now.capacity > 0
        case ["tile", color]:
            assert color in set(now.tiles) - set(was.tiles)
            assert facts["fee"] == rules.fee
        case ["partner"]:
            assert TILES[facts["tile"]].partner in now.tiles
            assert facts["tile"] not in now.tiles
            assert f.end.tile_price(facts["tile"])
        case ["rubies", *how]:
            assert (facts["count"], facts["goal"]) == (now.rubies, f.start.rubies_to_end)
            assert f.start.is_last_round == (how == ["last_round"])
            assert f.end.is_last_round == bool(how)
        case _:
            pytest.fail(f"nothing checks {key}")


def check_payoff(key, facts, hint, f, rng):
    """A payoff that is promised without luck comes about, whatever is rolled, drawn or revealed."""
    state, drawn = f.start, []
    for number, turn in enumerate([(*hint.actions, *hint.plan.if_lucky), *hint.route]):
        if number:
            state = replace(state, current=f.seat)
        for action in turn:
            if state.current != f.seat:
                break
            is_not_drawn = action.word == "discard" and state.refusal(action)
            before, after = state, state.apply(f"discard {drawn.pop()}" if is_not_drawn else action)
            state = by_chance(past_figure_rolls(after), rng)
            drawn += Counter(state.players[f.seat].cards) - Counter(after.players[f.seat].cards)
            state = state.apply("keep") if state.phase == "red_tile" else state
    was, now = before.players[f.seat], state.players[f.seat]
    assert (facts["count"], facts["place"]) == (len(hint.route), before.site)
    assert {
        "plan.buy": now.rubies > was.rubies and was.lira - now.lira == facts["lira"],
        "plan.deliver": now.rubies > was.rubies and state.sultan > before.sultan,
        "plan.tile": facts.get("tile") in set(now.tiles) - set(was.tiles),
        "plan.extend": now.capacity > was.capacity,
        "plan.sell": now.lira - was.lira == facts["lira"] > 0,
    }[key]


def check_words(hint, f, lang):
    """No sentence comes twice, no blank is unfilled, and each price and gain in lira is the engine's."""
    text = hint.move(lang, NAMES)
    sentences = re.findall(r"[^.。]+[.。]", text)
    assert len({each.strip() for each in sentences}) == len(sentences) > 0, text
    assert not re.search(r"[{}]|  | [.,]|^を|[。、]を", text + " " * (lang == "en") + hint.reason(lang)), text
    told = [int(n) for n in re.findall(r"(?<!「)(?<!\d)(\d+)(?: lira|リラ)", text)]
    runs = []
    for before, action, after in f.steps:
        change = abs(after.players[f.seat].lira - before.players[f.seat].lira)
        if action.word not in ("end", "keep", "four"):
            is_repeat = runs and runs[-1][0] == action.word != "pay"
            runs.append((action.word, change + (runs.pop()[1] if is_repeat else 0)))
    assert told == [lira for word, lira in runs if lira and (word, lira) != ("card lira", 5)], text
    for before, _, after in f.steps:
        if after.current == f.seat and after.site != before.site and before.phase != "family":
            assert say(lang, f"names.place.{after.site}") in text


def check_hint(hint, state, rng):
    f, reasons = Followed(state, hint.actions, rng), hint.reasons()
    assert not f.end.phase.startswith(("roll_neutral", "roll_governor", "roll_smuggler"))
    assert f.end.is_chance or f.end.is_over or f.end.current != f.seat
    for lang in languages():
        (idea,) = [
            key for key in IDEAS if say(lang, f"coach.idea.{key}", fee=state.rules.fee) == hint.idea(lang)
        ]
        assert IDEAS[idea](f), (idea, f.words)
        assert all(
            say(lang, f"coach.{key}", **named(lang, facts)) in hint.reason(lang) for key, facts in reasons
        )
        check_words(hint, f, lang)
    keys = [key for key, _ in reasons]
    for key, facts in reasons:
        if key.startswith("why."):
            check_reason(key, facts, f)
        elif "plan.luck" not in keys:
            check_payoff(key, facts, hint, f, rng)
    if "plan.luck" in keys:
        ahead = [action for turn in (hint.actions, hint.plan.if_lucky, *hint.route) for action in turn][:-1]
        assert any(
            re.match(r"call|gamble|good|take deck|governor|sell|card market|.* card$", str(a)) for a in ahead
        )
    return idea


def test_every_idea_has_a_check():
    assert {key.removeprefix("idea.") for key in topic("en", "coach") if key.startswith("idea.")} == set(
        IDEAS
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hint_is_true_at_every_step_of_following_it(seed):
    """Of three positions, one has its cards face down, and one has a random action explained."""
    rng, ideas = Random(seed), set()
    for number, whole in enumerate(decisions(seed, 2)):
        state = concealed(whole, () if number % 3 == 0 else (whole.current,))
        if not state.legal_actions():
            assert UNKNOWN in state.players[state.current].cards
            continue
        hint = run_to_end(find_hint(state, [rng.choice(state.legal_actions())] if number % 3 == 1 else ()))
        for done, action in enumerate(hint.actions):
            state = by_chance(state, rng)
            ideas.add(check_hint(hint.rest(done, state), state, rng))
            state = state.apply(action)
    assert len(ideas) >= 10


def ways_on(state, seat):
    """Every step that the seat's turn can still take before its first encounter, with any luck."""
    waiting, seen = [state], {state}
    while waiting:
        state = waiting.pop()
        if state.current == seat and not state.is_over:
            actions = state.legal_actions()[: 1 if state.phase == "roll_neutral" else None]
            for action in actions:
                if action.word not in ("governor", "smuggler", "catch"):
                    yield state, action, (after := state.apply(action))
                    if after not in seen:
                        seen.add(after)
                        waiting.append(after)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slip_is_what_its_question_says(seed):
    kinds = set()
    for number, whole in enumerate(decisions(seed, 2)):
        state, seat = concealed(whole, () if number % 3 == 0 else (whole.current,)), whole.current
        was, goal = state.players[seat], state.rubies_to_end
        for click, slip in run_to_end(find_slips(state, map(str, state.legal_actions()))).items():
            after = state.apply(click)
            now = after.players[seat]
            kinds.add(slip.kind)
            if slip.kind == "win":
                assert max(was.rubies, now.rubies) < goal
                assert any(end.players[seat].rubies >= goal for _, _, end in ways_on(state, seat))
                assert all(end.players[seat].rubies < goal for _, _, end in ways_on(after, seat))
            elif slip.kind == "idle":
                assert state.phase in ("move", "assistant", "toll", "action", "family")
                assert slip.place == (was.family if state.phase == "family" else now.merchant)
                for before, action, end in ways_on(after, seat):
                    assert not action.places or (action.word == "fill" and end.players == before.players)
            else:
                assert (was.stack, now.stack, slip.place in now.assistants) == (1, 0, True)
                assert slip.steps == state.layout.steps[slip.place][FOUNTAIN] > state.rules.max_steps
            for lang in languages():
                question, needs_caveat = slip.question(lang), UNKNOWN in was.cards and slip.kind != "stranded"
                assert (say(lang, "coach.face_down") in question) == needs_caveat
                assert slip.kind == "win" or say(lang, f"names.place.{slip.place}") in question
    assert kinds
