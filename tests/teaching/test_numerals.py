"""Numbers as learners type them, and as they are told."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from istanbul_widget.teaching.figures import exactly, fixed
from istanbul_widget.teaching.numerals import UnclearNumber, read_chance, read_number


def wide(text):
    return "".join(chr(ord(char) + 0xFEE0) if char != " " else "\N{IDEOGRAPHIC SPACE}" for char in text)


SPELLINGS = {
    "1/6": [
        "1/6",
        " 6 / 36 ",
        wide("1/6"),
        "⅙",
        "1÷6",
        "6分の1",
        wide("36") + "分の6",
        "1 in 6",
        "6 out of 36",
    ],
    "17/100": [
        "17%",
        "17 %",
        wide("17%"),
        "0,17",
        ".17",
        wide("0.17"),
        "0。17",
        "約17パーセント",
        "About 17 percent",
    ],
    "167/1000": ["0,167", "16,7 %", "16,700%"],
    "9/2": ["4.5", "4,50", "4½", "4 1/2", "4.5 Lira", "4.5リラ", "+4.5", "=9/2"],
    "-3": ["-3", "\N{MINUS SIGN}3", wide("-3"), "-3."],
}


@pytest.mark.parametrize("value", SPELLINGS)
def test_every_usual_spelling_is_read(value):
    assert {typed: read_number(typed) for typed in SPELLINGS[value]} == dict.fromkeys(
        SPELLINGS[value], Fraction(value)
    )


@pytest.mark.parametrize(
    ("flaw", "texts"),
    [
        ("unreadable", ["", "seven", "1 6", "1/2/3", "1.2.3", "6²", "1:5", "5k", "1e9", "nan", "9" * 61]),
        ("comma", ["1,000", "4,917"]),
        ("zero", ["1/0", "0分の1"]),
        ("percent", ["17", "16,7"]),
        ("no_chance", ["7/6", "120%", "-0.1", "500"]),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_cause(flaw, texts):
    for typed in texts:
        with pytest.raises(UnclearNumber) as raised:
            read_chance(typed)
        assert raised.value.flaw == flaw, typed


@given(st.text(st.sampled_from("0123456789 .,/%-½²٣分の") | st.characters(), max_size=12))
def test_any_text_is_a_number_or_unclear(typed):
    with suppress(UnclearNumber):
        assert isinstance(read_number(typed), Fraction)


@given(st.fractions(0, 1, max_denominator=1296), st.booleans())
def test_each_half_of_a_told_answer_can_be_typed_back(value, is_chance):
    first, *rounded = map(read_number, exactly(value, is_chance=is_chance).split("≈"))
    assert first == value
    assert all(abs(each - value) <= Fraction(1, 2000) for each in rounded)


def test_a_half_is_rounded_up():
    assert [fixed(Fraction(57, 8), 2), fixed(Fraction(5, 2), 0), fixed(Fraction(-1, 1000), 2)] == [
        "7.13",
        "3",
        "0.00",
    ]
