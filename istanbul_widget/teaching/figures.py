"""Exact figures as a learner reads them."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from ..locales import say

_LONGEST_FRACTION = 10_000  # as a denominator; beyond it a fraction tells a reader nothing


def fixed(value: Fraction | int, places: int) -> str:
    """A number to so many places, with a half rounded up as at school."""
    whole = (Decimal(value.numerator * 10**places) / value.denominator).to_integral_value(ROUND_HALF_UP)
    return f"{Decimal(int(whole)).scaleb(-places):f}".replace("-", "\N{MINUS SIGN}")


def decimal(value: Fraction | int, places: int = 2) -> str:
    """A number to at most so many places, with no zeros at its end."""
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: Fraction) -> str:
    return f"{decimal(100 * share, 1)}%"


def exactly(value: Fraction, *, is_chance: bool) -> str:
    """A number, after its fraction if it had to be rounded: `4.5`, `59/12 ≈ 4.92`, `1/6 ≈ 16.7%`."""
    places = 3 if is_chance or abs(value) < 1 else 2
    shown = percent(value) if is_chance else decimal(value, places)
    if (value * 10**places).denominator == 1:
        return shown
    if not is_chance and (value * 10**6).denominator == 1:
        return decimal(value, 6)
    rounded = f"\N{ALMOST EQUAL TO} {shown}"
    return f"{value} {rounded}" if value.denominator <= _LONGEST_FRACTION else rounded


def amount_in_words(lang: str, measure: str, amount: Fraction | int) -> str:
    """A gain, or a mean of gains, with its unit."""
    return say(lang, f"questions.amount.{measure}", amount=decimal(amount), count=amount)
