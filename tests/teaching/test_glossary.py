"""The glossary and the reference state the numbers in force, wherever they state them."""

import re

import pytest

from istanbul_widget import Rules
from istanbul_widget.locales import languages
from istanbul_widget.teaching.glossary import glossary
from istanbul_widget.teaching.reference import reference

STATED_IN = {
    "toll": {"merchant", "neutral", "turn"},
    "fee": {"governor", "smuggler", "tile.green", "tile.yellow"},
    "catch_reward": {"family", "card.family", "turn"},
    "extension_price": {"place.1"},
    "rubies_to_end": {"ruby", "aim", "end"},
}


def texts(lang, rules):
    sections = {section.key: str(section.paragraphs) for section in reference(lang, rules, 2)}
    return sections | {topic: entry.text for topic, entry in glossary(lang, rules, 2).items()}


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("name", STATED_IN)
def test_a_house_rule_changes_its_number_and_nothing_else(name, lang):
    printed, own = texts(lang, Rules()), texts(lang, Rules(**{name: 4}))
    assert {topic for topic in own if own[topic] != printed[topic]} == STATED_IN[name] | {"options"}
    for topic in STATED_IN[name]:
        numbers = zip(*(re.findall(r"\d+", each[topic]) for each in (printed, own)), strict=True)
        assert {now for was, now in numbers if now != was} == {"4"}
    assert own["options"].count("4") == 1


@pytest.mark.parametrize("lang", languages())
def test_each_length_of_a_move_has_its_own_words(lang):
    for topic in ("merchant", "turn", "options"):
        assert len({texts(lang, Rules(max_steps=steps))[topic] for steps in (1, 2, 3)}) == 3
