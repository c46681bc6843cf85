"""Every language says everything, with the same placeholders, and a new one is data alone."""

import itertools
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter
from typing import get_args, get_type_hints

import pytest

import istanbul_widget
from istanbul_widget import locales
from istanbul_widget.engine.goods import Goods
from istanbul_widget.engine.refusals import Refusal
from istanbul_widget.engine.words import explain, goods_in_words, listed, seat_name
from istanbul_widget.locales import check_language, languages, say

FOLDER = Path(locales.__file__).parent
TOPICS = sorted({path.stem for path in FOLDER.glob("*/*.json")})


def without_doubles(pairs):
    assert len(dict(pairs)) == len(pairs), f"a key is there twice among {[key for key, _ in pairs]}"
    return dict(pairs)


def read(lang, topic):
    text = (FOLDER / lang / f"{topic}.json").read_text(encoding="utf-8")
    return json.loads(text, object_pairs_hook=without_doubles)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def problems(english, own):
    """What is wrong with one topic of one language."""
    yield from (f"{key}: missing" for key in english.keys() - own.keys())
    yield from (f"{key}: not in English" for key in own.keys() - english.keys())
    for key in english.keys() & own.keys():
        forms = own[key] if isinstance(own[key], dict) else {"other": own[key]}
        model = english[key] if isinstance(english[key], dict) else {"other": english[key]}
        counted = isinstance(english[key], dict) and "you" not in model
        expected = placeholders(model.get("other", ""))
        if "other" not in forms or forms.keys() - {"one", "you", "other"}:
            yield f"{key}: a plural has the forms one and other"
        if "one" in forms and not counted and "count" not in expected:
            yield f"{key}: a plural, but no count is given"
        for form, text in forms.items():
            # The form for one may do with fewer facts, and a plural may show its count or not.
            spare = {"count"} if counted and "count" not in expected else set()
            spare |= expected if form == "one" else set()
            spare |= {"name"} if form == "you" else set()
            if not text and str(english[key]).strip():
                yield f"{key}: empty"
            elif placeholders(text) - spare != expected - spare:
                yield f"{key}: placeholders differ"


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("topic", TOPICS)
def test_a_topic_has_the_keys_placeholders_and_plurals_of_english(lang, topic):
    assert sorted(problems(read("en", topic), read(lang, topic))) == []


CARDS = {"one": "a card", "other": "{count} cards"}


@pytest.mark.parametrize(
    ("english", "own", "problem"),
    [
        ({"a": "Hi"}, {}, "missing"),
        ({}, {"a": "Hi"}, "not in English"),
        ({"a": "Hi"}, {"a": ""}, "empty"),
        ({"a": "Hi {name}"}, {"a": "Hi {nmae}"}, "placeholders differ"),
        ({"a": CARDS}, {"a": "cards"}, "placeholders differ"),
        ({"a": CARDS}, {"a": {**CARDS, "one": "{name}'s card"}}, "placeholders differ"),
        ({"a": CARDS}, {"a": {"one": "a card"}}, "a plural has the forms one and other"),
        ({"a": "Hi"}, {"a": {"one": "Hi", "other": "Hi"}}, "a plural, but no count is given"),
    ],
)
def test_each_kind_of_mismatch_is_noticed(english, own, problem):
    assert list(problems(english, own)) == [f"a: {problem}"]


def test_every_folder_is_a_language():
    assert {path.parent.name for path in FOLDER.glob("*/*.json")} == set(languages()) >= {"en", "ja"}


def test_count_picks_the_plural():
    assert [say("en", "names.amount.ruby", count=n) for n in (0, 1, 2)] == ["0 rubies", "1 ruby", "2 rubies"]


def test_a_player_named_you_is_spoken_to():
    said = [say("en", "refusals.NotEnoughLira.ruby", name=name, need=15, have=12) for name in ("You", "Yu")]
    assert said == ["a ruby costs 15 lira and you have 12", "a ruby costs 15 lira and Yu has 12"]
    third_person = re.compile(r"\{name\} (has|is|does|to play)\b")
    at_the_table = ("ask", "drawing", "log", "refusals", "study", "ui")
    entries = [entry for topic in at_the_table for entry in read("en", topic).values()]
    assert [entry for entry in entries if isinstance(entry, str) and third_person.search(entry)] == []


def test_a_users_text_is_not_read_as_a_template():
    assert say("en", "names.numbered", name="{number}", number=2) == "{number} 2"


@pytest.mark.parametrize("lang", ["fr", "", "../en", None, ["en"]])
def test_an_unknown_language_is_refused_with_the_choices(lang):
    with pytest.raises(ValueError, match=r"^lang: .* is not one of en, ja"):
        check_language(lang)


def test_lists_goods_and_seats_in_words():
    assert [listed("en", parts) for parts in ("", "a", "ab", "abc")] == ["", "a", "a and b", "a, b and c"]
    assert goods_in_words("en", Goods(2, 0, 0, 1)) == "2 fabric and 1 jewelry"
    assert (goods_in_words("en", Goods()), seat_name("en", 0)) == ("no goods", "Player 1")


@pytest.mark.parametrize("kind", Refusal.__subclasses__(), ids=lambda kind: kind.__name__)
def test_every_refusal_has_a_sentence_in_each_language(kind):
    samples = {int: (1, 2), Goods: (Goods(1, 2),)}
    values = [samples.get(hint) or get_args(hint) for hint in get_type_hints(kind).values()]
    for facts in itertools.product(*values):
        assert len({explain(kind(*facts), lang, "Ayşe") for lang in languages()}) == len(languages())


def test_a_new_language_is_a_folder_and_falls_back_on_english(tmp_path):
    package = shutil.copytree(Path(istanbul_widget.__file__).parent, tmp_path / "istanbul_widget")
    (package / "locales/tr").mkdir()
    (package / "locales/tr/names.json").write_text('{"language": "T\\u00fcrk\\u00e7e", "place.9": "Cayhane"}')
    program = (
        "from istanbul_widget import Game; from istanbul_widget.locales import languages; "
        "svg = Game(2).picture(lang='tr').svg; "
        "print('tr' in languages(), 'Cayhane' in svg, 'Fountain' in svg)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).split() == [b"True"] * 3


# Each thing's one name in Japanese, with the others that a writer might reach for.
JAPANESE_NAMES = {
    "出会い": "遭遇",
    "見送る": "パス[すし]|スキップ",
    "補充": "仕入",
    "回収": "拾",
    "郵便": "小包",
    "値段": "価格",
    "捕まえ": "捕獲",
    "ゲーム": "対局",
    "2人プレイ": "2人用",
    "外れ": "賭け[にの](負|失敗)",
    "ダイス": "サイコロ",
    "手番": "(?<!パ)ターン",
    "親族": "家族",
    "装飾品": "宝飾|ジュエリー",
    "駒": "円盤|コマ(?!ンド)",
}


@pytest.mark.parametrize(("name", "others"), JAPANESE_NAMES.items())
def test_one_thing_has_one_name_in_japanese(name, others):
    texts = {f"{topic}.{key}": str(text) for topic in TOPICS for key, text in read("ja", topic).items()}
    assert any(name in text for text in texts.values())
    assert [key for key, text in texts.items() if re.search(others, text)] == []
