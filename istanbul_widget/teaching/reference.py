"""The rules reference: the glossary in order, after the rules that belong to no one piece."""

from typing import NamedTuple

from ..engine import Rules
from ..engine import components as box
from ..engine.goods import GOODS
from ..engine.rules import CHOICES, house_rules, rubies_to_end
from ..locales import say

_STEPS = ("move", "assistant", "toll", "action", "encounters", "free")
_FIGURES = ("merchant", "assistant", "family", "governor", "smuggler")
_THINGS = ("ruby", "lira", "wheelbarrow", "extension", "demand", "mail", "dice")


class Section(NamedTuple):
    """`paragraphs` are its own text, each with a lead-in; `topics` are entries of the glossary."""

    key: str
    title: str
    paragraphs: list[tuple[str, str]]
    topics: list[str]


def reference(lang: str, rules: Rules, players: int) -> list[Section]:
    """Returns the sections for this many players and the rules in force."""
    facts = _facts(lang, rules, players)
    has_neutrals = players == min(box.SETUPS) and rules.neutral_merchants
    own = {
        "aim": ["aim", "sources"],
        "turn": list(_STEPS),
        "end": ["last_round", "ties"],
        "setup": ["start", "prices", *(["neutrals"] if has_neutrals else [])],
    }
    topics = {
        "places": [f"place.{place}" for place in box.PLACES],
        "figures": [*_FIGURES, *(["neutral"] if has_neutrals else [])],
        "cards": ["card", *(f"card.{card}" for card in (*box.CARDS, box.UNKNOWN))],
        "tiles": ["tile", *(f"tile.{color}" for color in box.COLORS)],
        "things": [*(f"good.{good}" for good in (*GOODS, "any")), *_THINGS],
    }
    paragraphs = {
        section: [(say(lang, f"reference.{k}.lead"), say(lang, f"reference.{k}", **facts)) for k in keys]
        for section, keys in own.items()
    }
    paragraphs["options"] = [
        ("", say(lang, f"reference.option.{option}.{str(getattr(rules, option)).lower()}", **facts))
        for option in CHOICES
    ] + [
        (say(lang, "reference.house.lead"), say(lang, f"reference.house.{name}", count=number))
        for name, number in house_rules(rules).items()
        if name not in CHOICES
    ]
    return [
        Section(key, say(lang, f"reference.section.{key}"), paragraphs.get(key, []), topics.get(key, []))
        for key in ("aim", "turn", *topics, "end", "setup", "options")
    ]


def _facts(lang: str, rules: Rules, players: int) -> dict[str, object]:
    setup = box.SETUPS[players]
    return {
        "players": players,
        "rubies": rubies_to_end(rules, players),
        "count": rubies_to_end(rules, players),
        "gem": setup.first_gem_price,
        "delivery": setup.first_delivery,
        "tiles": say(lang, "names.comma").join(map(str, setup.tile_prices)),
        "steps": say(lang, f"glossary.option.steps.{rules.max_steps}"),
        "assistants": box.ASSISTANTS,
        "lira": box.STARTING_LIRA,
        "capacity": box.MIN_CAPACITY,
        "most": box.MAX_CAPACITY,
        "toll": rules.toll,
        "reward": rules.catch_reward,
        "lost_bet": box.LOST_BET_LIRA,
    }
