"""Over random positions and rules: what a badge, a button or a prompt says is what the engine does."""

import re
from collections import Counter
from functools import cache, reduce
from random import Random

import pytest
from msgspec.structs import replace

from istanbul_widget.engine.hands import concealed
from istanbul_widget.engine.notation import parse
from istanbul_widget.engine.phases import ACTING
from istanbul_widget.game.tree import Node
from istanbul_widget.view.choices import panels
from istanbul_widget.view.viewpoint import Viewpoint
from istanbul_widget.view.ways import ways_to_a_ruby
from tests.support import at, position
from tests.view.trying import UNSETTLED, Line, can_gain, can_meet, lines, random_position, spread

SEEDS = range(120)
DENIALS = ("nothing to gain", "You cannot take the action", "Nothing more")


def shown(state, *, face_down=False, lang="en"):
    face_up = frozenset() if face_down else frozenset({state.current})
    names = tuple("ABCDE"[: len(state.players)])
    return panels(Viewpoint([Node(concealed(state, face_up), 0)], 0, names, lang, face_up, acts=True))


def buttons(panel):
    return [each for group in panel.groups for each in group.offers]


@cache
def moments(seed):
    """The decisions of one turn, which tends to go where a card in hand matters."""
    rng, state, found = Random(seed), random_position(seed), []
    seat = state.current
    uses = {"gem": 16, "sultan": 13, "post": 5, "market": 11}
    wanted = [uses[card] for card in state.players[seat].cards if card in uses] or [8, 9, 12, 13, 14, 15]
    goal = rng.choice(wanted)
    if goal == 16:
        state = replace(
            state, gem=12, players=state.seating(replace(state.players[seat], lira=24 + seed % 9))
        )
    if seed % 3:
        beside = next(place for place in range(1, 17) if state.layout.steps[goal][place] == 1)
        state = replace(state, players=state.seating(replace(state.players[seat], merchant=beside)))
    while state.current == seat and not state.is_over:
        found += [] if state.is_chance else [state]
        legal = state.legal_actions()
        onward = [
            each for each in legal if each.word not in ("end", "skip", "recall") and not each.needs_card
        ]
        aimed = [each for each in legal if str(each) == f"move {goal}"]
        state = state.apply(rng.choice(aimed or (onward if onward and rng.random() < 0.9 else legal)))
    return found


def all_moments(*phases):
    return [state for seed in SEEDS for state in moments(seed) if not phases or state.phase in phases]


@cache
def tried(state, way=None):
    return lines(state, way)


def visits(state, **options):
    """Each preview of a move or an errand, with all that can come of it."""
    for key, panel in shown(state, **options).items():
        if key in ("main", "card.far", "card.stay"):
            for target in panel.targets.values():
                if target.action:
                    yield target, tried(state, parse(target.action)[0])


def amounts(chips, sign):
    found = Counter()
    for symbol, text in chips:
        if text[:1] == sign:
            found[symbol] += int(text[1:])
    return found


def readings(target):
    """Each thing that a preview promises, as (means, costs, gains)."""
    base = last = ([], target.costs, target.gains)
    if all(option.adds or option.means for option in target.options):
        yield base
    for option in target.options:
        start = last if option.adds else base
        last = (start[0] + option.means, start[1] + option.costs, start[2] + option.gains)
        yield last


def alike(claimed, real):
    """Whether the amounts are the same, where `good-any` stands for goods of any kinds."""
    named = claimed - Counter({"good-any": claimed["good-any"]})
    rest = real - named
    return not named - real and rest.total() == claimed["good-any"] and all("good-" in each for each in rest)


def is_kept(reading, line):
    means, costs, gains = reading
    used = Counter()
    for symbol, times in means:
        used[symbol] += int(times[1:] or 1)
    paid, got = amounts(costs, "−"), amounts(gains, "+")
    unsettled = [chip for chip in gains if chip[0] and chip[1] != "?" and chip[1][:1] != "+"]
    if used != line.means:
        return False
    if line.last not in UNSETTLED:
        return not unsettled and alike(paid, line.costs) and alike(got, line.gains)
    if not alike(paid - Counter(["card-back"]), line.costs):
        return False
    if line.gains - got:
        return False
    if not unsettled and got == line.gains:
        return True
    claimed = {symbol: {count} for symbol, count in (got - line.gains).items()}
    claimed |= {symbol: {1} for symbol, text in unsettled if text in ("/", "→")}
    claimed |= {symbol: set(map(int, text.split("–"))) for symbol, text in unsettled if "–" in text}
    ranges = {symbol for symbol, text in unsettled if "–" in text}
    real = spread(line)
    return claimed == {
        key: {min(each), max(each)} if key in ranges else {max(each)} for key, each in real.items()
    }


def test_each_preview_can_be_played_for_exactly_its_costs_and_gains():
    means = Counter()
    for state in all_moments("move", "action"):
        for target, found in visits(state):
            assert all(text[0] == "−" for reading in readings(target) for _, text in reading[1])
            for reading in readings(target):
                assert any(is_kept(reading, line) for line in found), (state.to_dict(), target)
                means.update(symbol for symbol, _ in reading[0])
    cards = ("lira", "good", "family", "return", "market", "post", "sultan", "gem")
    assert set(means) == {"tile-green", "tile-yellow", *(f"card-{card}" for card in cards)}


def test_a_preview_leaves_out_no_gain_and_says_nothing_only_of_nothing():
    said = Counter()
    for state in all_moments("move", "action"):
        for target, found in visits(state):
            context = state.to_dict(), target
            is_nothing = bool(target.warning) or ("", "no gain") in target.gains
            said[target.warning or is_nothing] += 1
            can_act = any(line.state.phase in ACTING for line in found)
            assert bool(target.warning) != can_act, context
            is_worth_it = can_gain(found) or (state.phase == "move" and can_meet(found))
            assert not (is_nothing and is_worth_it), context
            assert is_worth_it or "leave" not in target.action, context
            assert is_worth_it or is_nothing or target.gains == [(f"assistant-{state.current}", "+1")], (
                context
            )
            promised = [amounts(gains, "+") for _, _, gains in readings(target)]
            for symbol in {symbol for line in found for symbol in line.fruit if "good-" not in symbol}:
                most = max(line.fruit[symbol] for line in found)
                assert max(each[symbol] for each in promised) >= most, context
    assert min(said[kind] for kind in ("Turn ends", True, False)) > 20


def test_a_click_on_a_place_keeps_every_gain_shown_within_reach_or_asks_first():
    asked = 0
    for state in all_moments("move", "action"):
        for target, found in visits(state):
            after = tried(state.apply(target.action))
            asked += bool(target.confirm)
            if not target.confirm:
                assert can_gain(after) == can_gain(found), (state.to_dict(), target)
    assert asked > 10


def test_a_button_shows_exactly_what_it_does():
    words = set()
    for state in all_moments():
        for button in (each for panel in shown(state).values() for each in buttons(panel) if each.action):
            actions = parse(button.action)
            line, word = reduce(Line.then, actions, Line.at(state)), actions[0].word
            words.add(word)
            paid, got = amounts(button.chips, "−"), amounts(button.chips, "+")
            if button.icon.startswith("good-"):
                moved = (line.costs if word == "give" else line.gains)[button.icon]
                assert moved == (0 if button.chips == [("", "+0")] else 1)
            elif word == "discard":
                assert (line.state.discard[-1], line.gains) == (button.icon.removeprefix("card-"), Counter())
            elif "card-back" in got:
                assert line.state.phase == "draw"
            elif word == "reroll":
                ends = [line.then(roll).gains.total() for roll in line.state.legal_actions()]
                assert [text for _, text in button.chips[1:]] == [f"{min(ends)}–{max(ends)}"] * any(ends)
            elif button.label.startswith("Deliver, adding"):
                assert paid == Counter(f"good-{good}" for good in actions[0].goods.names())
            elif word != "card stay":
                assert (paid, got) == (line.costs, line.gains), (state.to_dict(), button)
    assert words >= {
        "keep",
        "four",
        "reroll",
        "deliver",
        "tile",
        "catch",
        "card gem",
        "extra",
        "good",
        "give",
    }


def test_no_prompt_denies_what_is_possible_and_no_main_button_gives_it_up():
    denied = 0
    for state in all_moments("assistant", "toll", "action", "family"):
        panel, found = shown(state)["main"], tried(state)
        is_possible = can_gain(found) or (state.phase not in ACTING and can_meet(found))
        mains = [each.action for each in buttons(panel) if each.tone == "main"]
        gives_up = any(action.startswith(("end", "skip")) for action in mains)
        if state.is_last_round and state.phase in ACTING and state.site in (1, 14, 15):
            rubies = state.players[state.current].rubies
            is_worthwhile = any(line.state.players[state.current].rubies > rubies for line in found)
        else:
            is_worthwhile = is_possible
        assert gives_up != is_worthwhile, (state.to_dict(), panel)
        if any(denial in panel.ask for denial in DENIALS):
            denied += 1
            assert not is_possible, (state.to_dict(), panel)
    assert denied > 10


def test_a_click_that_closes_a_follow_up_asks_first():
    closing = Counter()
    for state in all_moments("encounters"):
        panel, is_open = shown(state)["main"], can_gain(tried(state))
        assert ("Nothing more" in panel.ask) == (len(state.legal_actions()) == 1)
        for button in buttons(panel):
            if button.action.startswith(("end", "catch", "governor", "smuggler")):
                closing[is_open] += 1
                assert ("not after this" in button.confirm) == is_open, (state.to_dict(), button)
                assert not (is_open and button.tone == "main")
    assert min(closing[True], closing[False]) > 10


def test_with_the_hand_face_down_nothing_is_said_that_it_belies():
    doubts = 0
    for state in all_moments():
        if not state.players[state.current].cards:
            continue
        for target, found in visits(state, face_down=True):
            assert all(any(is_kept(reading, line) for line in found) for reading in readings(target))
            assert not target.warning or not (can_gain(found) or can_meet(found)), (state.to_dict(), target)
            assert ("", "no gain") not in target.gains or not can_gain(found), (state.to_dict(), target)
            doubts += ("card-back", "?") in target.gains
        if state.phase in ("assistant", "toll", "action", "family", "encounters") and can_gain(tried(state)):
            panel = shown(state, face_down=True)["main"]
            assert not any(denial in panel.ask for denial in DENIALS), (state.to_dict(), panel)
            mains = [each.action for each in buttons(panel) if each.tone == "main"]
            assert not any(action.startswith(("end", "skip")) for action in mains), (state.to_dict(), panel)
    assert doubts > 20


@pytest.mark.parametrize("hand", [["far"], ["far", "stay"]])
def test_a_face_down_card_might_give_a_family_member_something_to_sell(hand):
    errands = shown(at(12, cards=hand), face_down=True)["main"].targets
    assert errands[10].gains == errands[11].gains == [("card-back", "?")]


@pytest.mark.parametrize("face_down", [False, True])
def test_every_prompt_has_its_words_in_japanese(face_down):
    for state in all_moments():
        for panel in shown(state, face_down=face_down, lang="ja").values():
            assert not panel.ask.isascii()


def at_a_market(seed, rubies):
    """A seller with random goods and cards, whose rival has so many rubies."""
    rng = Random(seed)
    goods = {good: rng.randint(0, 2) for good in ("fabric", "spice", "fruit", "jewelry")}
    cards = rng.sample(["market", "good", "good", "stay"], rng.randint(0, 2))
    return at(rng.choice([10, 11]), cards=cards, rivals=[{"rubies": rubies}], **goods)


@pytest.mark.parametrize("face_down", [False, True])
def test_on_a_last_turn_a_sale_that_pays_less_than_another_asks_first(face_down):
    asked = Counter()
    for state in (at_a_market(seed, rubies=6) for seed in range(60)):
        most = max(line.fruit["lira"] for line in tried(state))
        for builder in filter(None, (each.builder for each in shown(state, face_down=face_down).values())):
            for result in builder.results[1 : len(builder.pieces) + 1]:
                is_less = amounts(result.chips, "+")["lira"] < most
                if not result.reason:
                    asked[is_less] += 1
                    assert bool(result.confirm) == is_less or (face_down and result.confirm), state.to_dict()
    assert min(asked[True], asked[False]) > 10


def test_before_the_last_turn_a_sale_may_keep_cards_and_goods_unasked():
    builders = [shown(at_a_market(seed, rubies=0))["main"].builder for seed in range(20)]
    assert {result.confirm for builder in filter(None, builders) for result in builder.results} == {""}


@pytest.mark.parametrize(
    ("card", "label"), [("market", "Play Free Sale"), ("good", "Play your One Good card")]
)
def test_on_a_last_turn_the_card_for_the_best_sale_is_the_main_button(card, label):
    demand = [["fabric", "spice", "spice", "spice", "fruit"]]
    state = at(11, cards=[card], fabric=2, fruit=1, jewelry=2, small_market=demand, rivals=[{"rubies": 6}])
    panel = shown(state)["main"]
    assert [each.label for each in buttons(panel) + panel.builder.results[:3] if each.tone == "main"] == [
        label
    ]


@pytest.mark.parametrize("rules", ["standard", "guide"])
def test_a_bet_that_may_end_the_last_turn_asks_about_unclaimed_lira(rules):
    panel = shown(at(9, cards=["family"], family=2, rules=rules, rivals=[{"rubies": 6}]))["main"]
    asks = {bool(each.confirm) for each in buttons(panel) if each.action.startswith("call")}
    assert asks == {rules == "guide"}


@pytest.mark.parametrize(("place", "price"), [(16, 15), (13, 0), (1, 21), (14, 0), (15, 0)])
def test_what_is_missing_for_a_ruby_counts_the_toll(place, price):
    def missing(lira):
        state = position(lira=lira, neutrals=[place], rivals=[{"merchant": place}])
        return dict(dict(ways_to_a_ruby(state, state.players[0]))[place]).get("lira")

    assert [missing(price + spare) for spare in (0, 3, 4)] == ["4", "1", None]


def test_a_ruby_is_ready_only_with_an_assistant_to_leave_or_to_meet():
    def missing(assistants):
        state = position(merchant=9, lira=15, assistants=assistants)
        return dict(ways_to_a_ruby(state, state.players[0]))[16]

    assert missing([1, 2, 3]) == missing([1, 2, 3, 16]) == []
    assert missing([1, 2, 3, 4]) == [("assistant-0", "1")]


@pytest.mark.parametrize(
    ("place", "facts", "is_loss"),
    [
        (1, {"capacity": 3}, True),
        (1, {"capacity": 4}, False),
        (14, {"fabric": 2}, True),
        (14, {"fabric": 2, "tiles": ["green"]}, False),
    ],
)
@pytest.mark.parametrize("is_last", [False, True])
def test_a_last_turn_is_not_led_into_paying_for_no_ruby(place, facts, is_loss, is_last):
    panel = shown(at(place, lira=9, **facts, rivals=[{"rubies": 6 * is_last}]))["main"]
    (paying,) = [each for each in buttons(panel) if each.action.startswith(("extend", "tile"))]
    (main,) = [each for each in buttons(panel) if each.tone == "main" and each.action]
    assert bool(paying.confirm) == main.action.startswith("skip") == (is_loss and is_last)


def test_a_reason_names_the_purse_as_it_is_or_says_after_what():
    said = Counter()
    for state in all_moments("move", "assistant", "toll", "action"):
        for panel in shown(state).values():
            texts = [panel.ask, *(note for target in panel.targets.values() for note in target.notes)]
            for lira, after in re.findall(r"lira and [A-E] has (\d+)( after)?", " ".join(texts)):
                said[after] += 1
                assert after or int(lira) == state.players[state.current].lira, (state.to_dict(), texts)
    assert min(said[""], said[" after"]) > 3


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "has 13 after the toll."), ("ja", "13リラです（通行料を払ったあと）")]
)
def test_a_reason_says_after_the_toll_until_it_is_paid(lang, words):
    state = position(merchant=9, lira=15, neutrals=[16])
    assert any(words in note for note in shown(state, lang=lang)["main"].targets[16].notes)
    for way in ("move 16", "move 16, leave"):
        assert words in shown(state.apply(way), lang=lang)["main"].ask
    paid = shown(state.apply("move 16, leave, pay, roll 1 1"), lang=lang)["main"]
    assert "13" in buttons(paid)[0].reason
    assert words not in buttons(paid)[0].reason


@pytest.mark.parametrize("rules", ["standard", "guide"])
@pytest.mark.parametrize(("governor", "smuggler"), [(12, 2), (2, 12), (9, 2)])
def test_an_errand_to_the_tea_house_warns_if_a_lost_bet_cancels_a_meeting(rules, governor, smuggler):
    state = at(12, lira=1, rules=rules, governor=governor, smuggler=smuggler)
    won, lost = (state.apply(f"send 9, call 12, roll {dice}") for dice in ("6 6", "1 1"))
    is_at_stake = lost.current != 0 and {"governor", "smuggler"} & {each.word for each in won.legal_actions()}
    targets = shown(state)["main"].targets
    warned = [place for place, each in targets.items() if any("A lost bet" in note for note in each.notes)]
    assert warned == ([9] if is_at_stake else [])


@pytest.mark.parametrize(
    ("held", "lira", "words"),
    [(1, 10, "your 5 Lira card"), (2, 10, "one of your 5 Lira cards"), (2, 5, "two 5 Lira cards")],
)
def test_the_cards_needed_are_counted_in_words(held, lira, words):
    assert shown(at(16, lira=lira, cards=["lira"] * held))["main"].ask.endswith(f"you need {words}.")


@pytest.mark.parametrize("rules", ["standard", "guide"])
@pytest.mark.parametrize(("lang", "words"), [("en", "you still get 2"), ("ja", "外れても2リラをもらえます")])
def test_the_tea_house_says_that_a_lost_bet_is_a_gain(rules, lang, words):
    assert words in shown(at(9, rules=rules), lang=lang)["main"].ask
