"""The question that is due, and every way to answer it."""

from collections.abc import Callable

from ..engine.actions.bets import Call
from ..engine.actions.cards import FamilyCard
from ..engine.actions.chance import Draw, Reveal, Roll, Show
from ..engine.actions.turn import End, Move
from ..engine.components import UNKNOWN
from ..engine.phases import STEPS, Phase
from ..engine.ties import seats_to_show
from . import bets, cards, encounters, means, steps
from .chips import dice_chips, goods_chips
from .face_down import offer_a_look
from .offers import offer
from .parts import Group, Offer, Panel, Target
from .places import card_sources
from .unknown_cards import offer_unknown_discards, unknown_card_panels
from .viewpoint import Viewpoint


def panels(viewpoint: Viewpoint) -> dict[str, Panel]:
    """`main` is shown first; the others are opened by an offer or by a card in hand."""
    state = viewpoint.state
    main = _chance(viewpoint) if state.is_chance else _PANELS[state.phase](viewpoint)
    found = {"main": main, **unknown_card_panels(viewpoint)}
    offer_unknown_discards(viewpoint, main)
    for card, actions in cards.playable(viewpoint).items():
        found[f"card.{card}"] = cards.card_panel(viewpoint, card, actions)
    buttons = [each for group in main.groups for each in group.offers]
    asides = []
    if "yellow" in viewpoint.me.tiles and state.phase in STEPS:
        recall = cards.recall_offer(viewpoint)
        if recall.opens:
            found["recall"] = cards.recall_panel(viewpoint)
        if not any(each.opens == "recall" for each in buttons):
            asides.append(recall)
    if state.phase == "move" and viewpoint.me.stack:
        asides.append(Offer(viewpoint.say("ask.pass.open"), opens="pass", tone="quiet"))
        reach = {move.place: Target(str(move)) for move in viewpoint.legal if isinstance(move, Move)}
        found["pass"] = Panel(viewpoint.say("ask.pass.ask"), targets=reach)
    if main.groups and not main.groups[-1].grid and main.groups[-1].offers[-1].tone == "quiet":
        main.groups[-1].offers += asides
    elif asides:
        main.groups.append(Group(asides))
    _guard_last_turn(viewpoint, buttons)
    offer_a_look(viewpoint, main)
    return found


def _guard_last_turn(viewpoint: Viewpoint, buttons: list[Offer]) -> None:
    """Asks before a player's last turn ends with lira unclaimed that the final cashing will not pay."""
    claim = FamilyCard("lira")
    if not (viewpoint.state.is_last_round and claim in viewpoint.legal):
        return
    needed = means.in_words(viewpoint, [claim])
    for button in (each for each in buttons if not each.confirm):
        if button.action.endswith(End.word):
            button.confirm = viewpoint.say("ask.untaken.last_turn", means=needed)
        elif button.action.startswith(Call.word) and viewpoint.state.rules.lost_bet_ends_turn:
            button.confirm = viewpoint.say("ask.untaken.last_bet", means=needed)


def _chance(viewpoint: Viewpoint) -> Panel:
    """With manual dice: what happened at the real table."""
    state, offers = viewpoint.state, []
    ask = viewpoint.say(f"ask.chance.{state.phase}")
    if state.phase == "show":
        return Panel(ask, [_leftovers(viewpoint, seats_to_show(state)[0])])
    for outcome in viewpoint.legal:
        if isinstance(outcome, Roll):
            label = viewpoint.say("ask.rolled", low=outcome.dice[0], high=outcome.dice[1])
            offers.append(offer(viewpoint, outcome, chips=dice_chips(outcome.dice), label=label))
        elif isinstance(outcome, Draw):
            offers.append(offer(viewpoint, outcome, icon=f"card-{outcome.card}", chips=[]))
        elif isinstance(outcome, Reveal):
            offers.append(offer(viewpoint, outcome, chips=goods_chips(outcome.goods)))
    groups = [Group(offers, grid=True)]
    if state.phase == "draw":
        unseen = Offer(viewpoint.say("ask.unknown.drawn"), str(Draw(UNKNOWN)), f"card-{UNKNOWN}")
        groups.append(Group([unseen]))
    return Panel(ask, groups)


def _leftovers(viewpoint: Viewpoint, seat: int) -> Group:
    shown = [each for each in viewpoint.legal if isinstance(each, Show) and each.seat == seat]
    offers = [offer(viewpoint, each, icon=f"card-{each.card}", chips=[]) for each in shown]
    return Group(offers, viewpoint.names[seat], grid=True)


_PANELS: dict[Phase, Callable[[Viewpoint], Panel]] = {
    "move": steps.move,
    "assistant": steps.assistant,
    "toll": steps.toll,
    "action": steps.action,
    "family": steps.action,
    "encounters": encounters.encounters,
    "second_card": lambda viewpoint: Panel(viewpoint.say("ask.second_card"), [card_sources(viewpoint)]),
    "discard": lambda viewpoint: Panel(viewpoint.say("ask.discard"), [encounters.discards(viewpoint)]),
    "black_market_good": bets.black_market_good,
    "red_tile": bets.red_tile,
    "governor": encounters.governor,
    "smuggler": encounters.smuggler,
}
