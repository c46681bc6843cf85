"""What a review says of itself: the knowledge that it rests on, and reasons to doubt it."""

from ..bots.identity import untrained_rules
from ..engine import Rules
from ..engine.words import listed
from ..locales import say
from .grading import GradedGame


def knowledge(report: GradedGame, lang: str) -> str:
    """Says who judged, and what it could see."""
    return say(lang, "review.knowledge", judge=report.judge)


def caveats(report: GradedGame, lang: str) -> list[str]:
    """Says why this game's figures are less sure than others', if they are."""
    found = caveats_on_rules(report.line[0].state.rules, lang)
    if any(node.state.real_table for node in report.line):
        found.append(say(lang, "review.unknown_cards"))
    return found


def caveats_on_rules(rules: Rules, lang: str) -> list[str]:
    """Names the house rules that the judge was not trained for, if there are any."""
    names = [say(lang, f"review.rule.{name}", value=getattr(rules, name)) for name in untrained_rules(rules)]
    return [say(lang, "review.untrained", rules=listed(lang, names))] if names else []
