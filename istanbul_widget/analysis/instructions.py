"""A way to play, as sentences that say what to do and what it costs and gives."""

from collections.abc import Sequence

from msgspec import structs

from ..engine import Action, State
from ..engine.actions.cards import ReturnCard
from ..engine.actions.encounters import Catch, Discard, Give, Smuggler, room_refusal
from ..engine.actions.errands import Gather
from ..engine.actions.supplies import TakeDiscard
from ..engine.components import RED_TILE_FACE, Card
from ..engine.words import listed, named, surplus_in_words
from ..locales import say
from .plans import Play


def instructions(plays: Sequence[Play], lang: str, names: Sequence[str]) -> str:
    """Puts plays into words. What a person would say in one breath, such as two like cards, is one sentence.

    Leaving an assistant and ending the turn go without saying, unless they are the point.
    """
    sentences, earlier = [], list[Play]()
    for group in _groups(plays):
        if not earlier or not _goes_without_saying(*group[0]):
            sentences.append(say(lang, f"coach.do.{_key(group, earlier)}", **_facts(group, lang, names)))
        earlier += group
    return say(lang, "coach.gap").join(sentences)


def _goes_without_saying(state: State, action: Action) -> bool:
    return action.word == "leave" or (action.word == "end" and state.phase == "encounters")


def _groups(plays: Sequence[Play]) -> list[list[Play]]:
    """Splits plays into the runs that make one sentence each."""
    groups: list[list[Play]] = []
    for play in plays:
        if groups and _belong_together(groups[-1][-1][1], play[1]):
            groups[-1].append(play)
        else:
            groups.append([play])
    return groups


def _belong_together(first: Action, second: Action) -> bool:
    if isinstance(first, Smuggler):
        return second != Give(first.good)
    if isinstance(first, Catch) and isinstance(second, Catch):
        return first.reward == second.reward
    return first.word == second.word and first.word != "pay"


def _key(group: list[Play], earlier: list[Play]) -> str:
    """Returns which sentence of the coach's topic says these plays, after the earlier ones."""
    state, action = group[0]
    word, fields = action.word, structs.asdict(action)
    if "reward" in fields:
        return f"{word}.{fields['reward']}"
    if word in ("pay", "end"):
        return f"{word}.{state.phase}"
    if word in ("fill", "good") and not adds_goods(state, action):
        return f"{word}.full"
    if word == "gamble" and room_refusal(state.players[state.current], "jewelry"):
        return "gamble.full"
    if isinstance(action, Smuggler) and len(group) > 1:
        return "smuggler.trade"
    if isinstance(action, TakeDiscard):
        played = [each.needs_card for _, each in earlier if each.needs_card]
        return f"{word}.back" if len(played) >= len(group) else word
    if isinstance(action, Discard):
        is_one_of = state.players[state.current].cards.count(action.card) > 1
        return word + ".back" * (action.card in _taken(earlier)) + ".one_of" * is_one_of
    if word in ("card lira", "card good") and any(each.word == word for _, each in earlier):
        return f"{word}.again"
    return word


def adds_goods(state: State, action: Action) -> bool:
    """Whether an action puts anything into the wheelbarrow, which may be full."""
    return state.apply(action).players[state.current].goods.total > state.players[state.current].goods.total


def _taken(plays: Sequence[Play]) -> list[Card]:
    return [state.discard[-1] for state, action in plays if isinstance(action, TakeDiscard)]


def _facts(group: list[Play], lang: str, names: Sequence[str]) -> dict[str, object]:
    (state, action), (last_state, last) = group[0], group[-1]
    was, now = state.players[state.current], last_state.apply(last).players[state.current]
    facts = structs.asdict(action) | _counted(len(group), lang) | {"face": RED_TILE_FACE}
    if action.needs_card:
        facts["card"] = action.needs_card
    if taken := _taken(group):
        facts["cards"] = _cards_in_words(taken, lang)
    if isinstance(action, Gather | ReturnCard):
        places = [place for place in was.assistants if place not in now.assistants]
        facts["count"] = len(places)
        facts["places"] = listed(lang, (say(lang, f"names.place.{place}") for place in places))
    facts["rivals"] = listed(lang, (names[each.seat] for _, each in group if isinstance(each, Catch)))
    gain, cost = surplus_in_words(lang, now, was), surplus_in_words(lang, was, now)
    return named(lang, facts) | {"gain": gain, "cost": cost}


def _counted(count: int, lang: str) -> dict[str, object]:
    """Returns a count as a number and as a word, since "2 5 Lira cards" cannot be read."""
    return {"count": count, "copies": say(lang, f"coach.copies.{count}")}


def _cards_in_words(cards: list[Card], lang: str) -> str:
    return listed(
        lang,
        (
            say(
                lang, "coach.cards", card=say(lang, f"names.card.{card}"), **_counted(cards.count(card), lang)
            )
            for card in dict.fromkeys(cards)
        ),
    )
