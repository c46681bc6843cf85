"""The question that is due, and every way to answer it."""

from collections.abc import Callable

from ..engine.actions.base import every
from ..engine.actions.bets import Four, Keep, Reroll
from ..engine.actions.chance import Draw, Reveal, Roll
from ..engine.actions.encounters import Catch, Discard, Give, Governor, Smuggler, catchable
from ..engine.actions.mosques import Extra
from ..engine.actions.turn import End, Leave, Move, Pay, Skip
from ..engine.phases import STEPS, Phase
from ..teaching.odds import chance_of
from . import cards, targets
from .chips import dice_chips, goods_chips, signed
from .face_down import offer_a_look
from .offers import offer, per_good
from .parts import Group, Offer, Panel
from .places import black_market_goods, card_sources, place_panel
from .prospects import prospect
from .viewpoint import Viewpoint


def panels(viewpoint: Viewpoint) -> dict[str, Panel]:
    """`main` is shown first; the others are opened by an offer or by a card in hand."""
    state = viewpoint.state
    found = {"main": _chance(viewpoint) if state.is_chance else _PANELS[state.phase](viewpoint)}
    for card, actions in cards.playable(viewpoint).items():
        found[f"card.{card}"] = cards.card_panel(viewpoint, card, actions)
    asides = []
    if "yellow" in viewpoint.me.tiles and state.phase in STEPS:
        asides.append(cards.recall_offer(viewpoint))
        if asides[-1].opens:
            found["recall"] = cards.recall_panel(viewpoint)
    if state.phase == "move" and viewpoint.me.stack:
        asides.append(Offer(viewpoint.say("ask.pass.open"), opens="pass", tone="quiet"))
        reach = {
            move.place: targets.plain(viewpoint, move) for move in viewpoint.legal if isinstance(move, Move)
        }
        found["pass"] = Panel(viewpoint.say("ask.pass.ask"), targets=reach)
    groups = found["main"].groups
    if groups and not groups[-1].grid and groups[-1].offers[-1].tone == "quiet":
        groups[-1].offers += asides
    elif asides:
        groups.append(Group(asides))
    offer_a_look(viewpoint, found["main"])
    return found


def _move(viewpoint: Viewpoint) -> Panel:
    return Panel(viewpoint.say("ask.move"), targets=targets.targets(viewpoint, Move, targets.visit))


def _assistant(viewpoint: Viewpoint) -> Panel:
    leave = offer(
        viewpoint, Leave(), chips=[(f"assistant-{viewpoint.state.current}", signed(-1))], tone="main"
    )
    end = offer(viewpoint, End(), tone="" if leave.action else "main")
    if leave.action:
        arrived = viewpoint.state.apply(Leave())
        if arrived.phase == "action" and prospect(arrived).is_free:
            end.confirm = viewpoint.say("ask.untaken.action", place=viewpoint.place(arrived.site))
    return Panel(
        viewpoint.say("ask.assistant" if leave.action else "ask.no_assistant"), [Group([leave, end])]
    )


def _toll(viewpoint: Viewpoint) -> Panel:
    pay = offer(viewpoint, Pay(), tone="main", label=viewpoint.say("ask.do.toll"))
    end = offer(viewpoint, End(), tone="" if pay.action else "main")
    return Panel(
        viewpoint.say("ask.toll", **targets.toll_facts(viewpoint, viewpoint.state)), [Group([pay, end])]
    )


def _action(viewpoint: Viewpoint) -> Panel:
    panel, state = place_panel(viewpoint), viewpoint.state
    chips, _, is_free = prospect(state)
    skip = offer(viewpoint, Skip(), tone="quiet" if chips else "main")
    if not any(isinstance(each, Catch | Governor | Smuggler) for each in state.apply(Skip()).legal_actions()):
        skip.label, skip.action = viewpoint.say("ask.skip_and_end"), f"{Skip()}, {End()}"
    if is_free:
        skip.confirm = viewpoint.say("ask.untaken.action", place=viewpoint.place(state.site))
    with_card = [_card_offer(viewpoint, "market")] if "market" in cards.playable(viewpoint) else []
    panel.groups.append(Group([*with_card, skip]))
    return panel


def _card_offer(viewpoint: Viewpoint, card: str) -> Offer:
    label = viewpoint.say("ask.play_card", card=viewpoint.say(f"names.card.{card}"))
    return Offer(label, icon=f"card-{card}", opens=f"card.{card}")


def _encounters(viewpoint: Viewpoint) -> Panel:
    state, me = viewpoint.state, viewpoint.me
    groups = _follow_ups(viewpoint)
    for seat in catchable(state, me):
        lira, card = offer(viewpoint, Catch(seat, "lira")), offer(viewpoint, Catch(seat, "card"))
        card.chips = [("card-back", signed(1))]
        groups.append(
            Group(
                [lira, card], viewpoint.say("ask.catch", name=viewpoint.names[seat]), grid=True, beside=True
            )
        )
    if state.governor == me.merchant and "governor" not in state.used:
        draw = offer(viewpoint, Governor(), icon="governor", chips=[("card-back", signed(1))])
        groups.append(
            Group(
                [draw],
                viewpoint.say("ask.governor.terms", lira=viewpoint.state.rules.fee),
                grid=True,
                beside=True,
            )
        )
    if state.smuggler == me.merchant and "smuggler" not in state.used:
        groups.append(
            per_good(
                viewpoint,
                every(Smuggler),
                viewpoint.say("ask.smuggler.terms", lira=viewpoint.state.rules.fee),
            )
        )
    end = offer(viewpoint, End(), tone="main", chips=[])
    end.tone = end.tone or "quiet"
    if end.action and "post" in cards.playable(viewpoint):
        end.confirm = viewpoint.say("ask.untaken.post")
    rest = "ask.end.face_down" if viewpoint.has_unseen_cards else "ask.end"
    ask = "ask.must_catch" if end.reason else "ask.encounters" if groups else rest
    return Panel(viewpoint.say(ask), [*groups, Group([end])])


def _follow_ups(viewpoint: Viewpoint) -> list[Group]:
    follow_up, ways = viewpoint.state.follow_up, cards.playable(viewpoint)
    if follow_up == "extra":
        extras = per_good(viewpoint, every(Extra), viewpoint.say("ask.extra", lira=viewpoint.state.rules.fee))
        return [extras] if "green" in viewpoint.me.tiles else []
    if follow_up is None or follow_up not in ways:
        return []
    only, *others = ways[follow_up]
    return [
        Group(
            [
                _card_offer(viewpoint, follow_up)
                if others
                else offer(viewpoint, only, icon=f"card-{follow_up}")
            ]
        )
    ]


def _discards(viewpoint: Viewpoint, title: str = "") -> Group:
    held = [action for action in viewpoint.legal if isinstance(action, Discard)]
    return Group([offer(viewpoint, action, icon=f"card-{action.card}") for action in held], title, grid=True)


def _governor(viewpoint: Viewpoint) -> Panel:
    discards = _discards(viewpoint, viewpoint.say("ask.governor.discard"))
    groups = [Group([offer(viewpoint, Pay())]), *([discards] if discards.offers else [])]
    return Panel(viewpoint.say("ask.governor.ask", lira=viewpoint.state.rules.fee), groups)


def _smuggler(viewpoint: Viewpoint) -> Panel:
    gifts = per_good(viewpoint, every(Give), viewpoint.say("ask.smuggler.give"))
    return Panel(
        viewpoint.say("ask.smuggler.ask", lira=viewpoint.state.rules.fee),
        [Group([offer(viewpoint, Pay())]), gifts],
    )


def _red_tile(viewpoint: Viewpoint) -> Panel:
    state = viewpoint.state
    keep, four, reroll = (
        offer(viewpoint, Keep()),
        offer(viewpoint, Four()),
        offer(viewpoint, Reroll(), icon="dice"),
    )
    keep.chips = dice_chips(state.dice) + keep.chips
    if state.call:
        reroll.note = viewpoint.say("ask.odds.reroll", chance=f"{chance_of(state.call, False):.1%}")
    ask = viewpoint.say(
        "ask.red_tile.call" if state.call else "ask.red_tile", total=sum(state.dice), call=state.call
    )
    return Panel(ask, [Group([keep, four, reroll])])


def _chance(viewpoint: Viewpoint) -> Panel:
    """With manual dice: what happened at the real table."""
    offers = []
    for outcome in viewpoint.legal:
        if isinstance(outcome, Roll):
            label = viewpoint.say("ask.rolled", low=outcome.dice[0], high=outcome.dice[1])
            offers.append(offer(viewpoint, outcome, chips=dice_chips(outcome.dice), label=label))
        elif isinstance(outcome, Draw):
            offers.append(offer(viewpoint, outcome, icon=f"card-{outcome.card}", chips=[]))
        elif isinstance(outcome, Reveal):
            offers.append(offer(viewpoint, outcome, chips=goods_chips(outcome.goods)))
    return Panel(viewpoint.say(f"ask.chance.{viewpoint.state.phase}"), [Group(offers, grid=True)])


_PANELS: dict[Phase, Callable[[Viewpoint], Panel]] = {
    "move": _move,
    "assistant": _assistant,
    "toll": _toll,
    "action": _action,
    "family": _action,
    "encounters": _encounters,
    "second_card": lambda viewpoint: Panel(viewpoint.say("ask.second_card"), [card_sources(viewpoint)]),
    "discard": lambda viewpoint: Panel(viewpoint.say("ask.discard"), [_discards(viewpoint)]),
    "black_market_good": lambda viewpoint: Panel(
        viewpoint.say("ask.black_market_good"), [black_market_goods(viewpoint)]
    ),
    "red_tile": _red_tile,
    "governor": _governor,
    "smuggler": _smuggler,
}
