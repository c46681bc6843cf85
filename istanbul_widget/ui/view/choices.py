"""The question that is due, and every way to answer it."""

from collections.abc import Callable

from ...engine.actions.base import every
from ...engine.actions.bets import Four, Keep, Reroll
from ...engine.actions.chance import Draw, Reveal, Roll
from ...engine.actions.encounters import Catch, Discard, Give, Governor, Smuggler, catchable
from ...engine.actions.mosques import Extra
from ...engine.actions.turn import End, Leave, Move, Pay, Skip
from ...engine.components import FEE
from ...engine.phases import STEPS, Phase
from ...teaching.odds import chance_of
from . import cards, targets
from .chips import dice_chips, goods_chips, signed
from .offers import offer, per_good
from .places import black_market_goods, card_sources, place_panel
from .prospects import prospect
from .shapes import Group, Offer, Panel
from .sight import Sight


def panels(sight: Sight) -> dict[str, Panel]:
    """`main` is shown first; the others are opened by an offer or by a card in hand."""
    state = sight.state
    found = {"main": _chance(sight) if state.is_chance else _PANELS[state.phase](sight)}
    for card, actions in cards.playable(sight).items():
        found[f"card.{card}"] = cards.card_panel(sight, card, actions)
    asides = []
    if "yellow" in sight.me.tiles and state.phase in STEPS:
        asides.append(cards.recall_offer(sight))
        if asides[-1].opens:
            found["recall"] = cards.recall_panel(sight)
    if state.phase == "move" and sight.me.stack:
        asides.append(Offer(sight.say("ask.pass.open"), opens="pass", tone="quiet"))
        reach = {move.place: targets.plain(sight, move) for move in sight.legal if isinstance(move, Move)}
        found["pass"] = Panel(sight.say("ask.pass.ask"), targets=reach)
    groups = found["main"].groups
    if groups and not groups[-1].grid and groups[-1].offers[-1].tone == "quiet":
        groups[-1].offers += asides
    elif asides:
        groups.append(Group(asides))
    return found


def _move(sight: Sight) -> Panel:
    return Panel(sight.say("ask.move"), targets=targets.targets(sight, Move, targets.visit))


def _assistant(sight: Sight) -> Panel:
    leave = offer(sight, Leave(), chips=[(f"assistant-{sight.state.current}", signed(-1))], tone="main")
    end = offer(sight, End(), tone="" if leave.action else "main")
    if leave.action:
        arrived = sight.state.apply(Leave())
        if arrived.phase == "action" and prospect(arrived).is_free:
            end.confirm = sight.say("ask.untaken.action", place=sight.place(arrived.site))
    return Panel(sight.say("ask.assistant" if leave.action else "ask.no_assistant"), [Group([leave, end])])


def _toll(sight: Sight) -> Panel:
    pay = offer(sight, Pay(), tone="main", label=sight.say("ask.do.toll"))
    end = offer(sight, End(), tone="" if pay.action else "main")
    return Panel(sight.say("ask.toll", **targets.toll_facts(sight, sight.state)), [Group([pay, end])])


def _action(sight: Sight) -> Panel:
    panel, state = place_panel(sight), sight.state
    chips, _, is_free = prospect(state)
    skip = offer(sight, Skip(), tone="quiet" if chips else "main")
    if not any(isinstance(each, Catch | Governor | Smuggler) for each in state.apply(Skip()).legal_actions()):
        skip.label, skip.action = sight.say("ask.skip_and_end"), f"{Skip()}, {End()}"
    if is_free:
        skip.confirm = sight.say("ask.untaken.action", place=sight.place(state.site))
    with_card = [_card_offer(sight, "market")] if "market" in cards.playable(sight) else []
    panel.groups.append(Group([*with_card, skip]))
    return panel


def _card_offer(sight: Sight, card: str) -> Offer:
    label = sight.say("ask.play_card", card=sight.say(f"names.card.{card}"))
    return Offer(label, icon=f"card-{card}", opens=f"card.{card}")


def _encounters(sight: Sight) -> Panel:
    state, me = sight.state, sight.me
    groups = _follow_ups(sight)
    for seat in catchable(state, me):
        lira, card = offer(sight, Catch(seat, "lira")), offer(sight, Catch(seat, "card"))
        card.chips = [("card-back", signed(1))]
        groups.append(
            Group([lira, card], sight.say("ask.catch", name=sight.names[seat]), grid=True, beside=True)
        )
    if state.governor == me.merchant and "governor" not in state.used:
        draw = offer(sight, Governor(), icon="governor", chips=[("card-back", signed(1))])
        groups.append(Group([draw], sight.say("ask.governor.terms", lira=FEE), grid=True, beside=True))
    if state.smuggler == me.merchant and "smuggler" not in state.used:
        groups.append(per_good(sight, every(Smuggler), sight.say("ask.smuggler.terms", lira=FEE)))
    end = offer(sight, End(), tone="main", chips=[])
    end.tone = end.tone or "quiet"
    if end.action and "post" in cards.playable(sight):
        end.confirm = sight.say("ask.untaken.post")
    ask = "ask.must_catch" if end.reason else "ask.encounters" if groups else "ask.end"
    return Panel(sight.say(ask), [*groups, Group([end])])


def _follow_ups(sight: Sight) -> list[Group]:
    follow_up, ways = sight.state.follow_up, cards.playable(sight)
    if follow_up == "extra":
        extras = per_good(sight, every(Extra), sight.say("ask.extra", lira=FEE))
        return [extras] if "green" in sight.me.tiles else []
    if follow_up is None or follow_up not in ways:
        return []
    only, *others = ways[follow_up]
    return [
        Group([_card_offer(sight, follow_up) if others else offer(sight, only, icon=f"card-{follow_up}")])
    ]


def _discards(sight: Sight, title: str = "") -> Group:
    held = [action for action in sight.legal if isinstance(action, Discard)]
    return Group([offer(sight, action, icon=f"card-{action.card}") for action in held], title, grid=True)


def _governor(sight: Sight) -> Panel:
    discards = _discards(sight, sight.say("ask.governor.discard"))
    groups = [Group([offer(sight, Pay())]), *([discards] if discards.offers else [])]
    return Panel(sight.say("ask.governor.ask", lira=FEE), groups)


def _smuggler(sight: Sight) -> Panel:
    gifts = per_good(sight, every(Give), sight.say("ask.smuggler.give"))
    return Panel(sight.say("ask.smuggler.ask", lira=FEE), [Group([offer(sight, Pay())]), gifts])


def _red_tile(sight: Sight) -> Panel:
    state = sight.state
    keep, four, reroll = offer(sight, Keep()), offer(sight, Four()), offer(sight, Reroll(), icon="dice")
    keep.chips = dice_chips(state.dice) + keep.chips
    if state.call:
        reroll.note = sight.say("ask.odds.reroll", chance=f"{chance_of(state.call, False):.1%}")
    ask = sight.say(
        "ask.red_tile.call" if state.call else "ask.red_tile", total=sum(state.dice), call=state.call
    )
    return Panel(ask, [Group([keep, four, reroll])])


def _chance(sight: Sight) -> Panel:
    """With manual dice: what happened at the real table."""
    offers = []
    for outcome in sight.legal:
        if isinstance(outcome, Roll):
            label = sight.say("ask.rolled", low=outcome.dice[0], high=outcome.dice[1])
            offers.append(offer(sight, outcome, chips=dice_chips(outcome.dice), label=label))
        elif isinstance(outcome, Draw):
            offers.append(offer(sight, outcome, icon=f"card-{outcome.card}", chips=[]))
        elif isinstance(outcome, Reveal):
            offers.append(offer(sight, outcome, chips=goods_chips(outcome.goods)))
    return Panel(sight.say(f"ask.chance.{sight.state.phase}"), [Group(offers, grid=True)])


_PANELS: dict[Phase, Callable[[Sight], Panel]] = {
    "move": _move,
    "assistant": _assistant,
    "toll": _toll,
    "action": _action,
    "family": _action,
    "encounters": _encounters,
    "second_card": lambda sight: Panel(sight.say("ask.second_card"), [card_sources(sight)]),
    "discard": lambda sight: Panel(sight.say("ask.discard"), [_discards(sight)]),
    "black_market_good": lambda sight: Panel(sight.say("ask.black_market_good"), [black_market_goods(sight)]),
    "red_tile": _red_tile,
    "governor": _governor,
    "smuggler": _smuggler,
}
