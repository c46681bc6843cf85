"""The questions of the two places with dice, and of the red tile, with their exact odds."""

from ..engine import Action
from ..engine import components as box
from ..engine.actions.bets import Call, Four, Keep, Reroll, TakeGood, total_with_four
from ..engine.goods import ONE
from ..engine.player import with_gains
from ..teaching.glossary import jewelry_steps
from ..teaching.odds import chance_of, expected_lira
from .chips import dice_chips
from .offers import offer, per_good
from .parts import Group, Offer, Panel, Tone
from .tally import by_dice, payouts
from .viewpoint import Viewpoint


def _percent(chance: float) -> str:
    return "100%" if chance == 1 else f"{chance:.1%}"


def black_market_goods(viewpoint: Viewpoint, title: str = "") -> Group:
    """Offers the three goods. One that would be lost says so, and asks first if another would fit."""
    me, goods = viewpoint.me, box.BLACK_MARKET_GOODS
    group = per_good(viewpoint, map(TakeGood, goods), title, beside=False)
    lost = [each for good, each in zip(goods, group.offers, strict=True) if with_gains(me, ONE[good]) == me]
    for each in lost:
        each.chips = [("", "+0")]
        each.confirm = viewpoint.say("ask.needless.good") if len(lost) < len(goods) else ""
    return group


def has_room_for_a_good(viewpoint: Viewpoint) -> bool:
    return any(with_gains(viewpoint.me, ONE[good]) != viewpoint.me for good in box.BLACK_MARKET_GOODS)


def black_market_good(viewpoint: Viewpoint) -> Panel:
    ask = "ask.black_market_good" if has_room_for_a_good(viewpoint) else "ask.black_market_good.full"
    return Panel(viewpoint.say(ask), [black_market_goods(viewpoint)])


def jewelry_odds(viewpoint: Viewpoint) -> str:
    """Gives the chance of each amount of jewelry that would fit."""
    red, most = "red" in viewpoint.me.tiles, max(payouts(viewpoint.me, 0).values())
    odds = [
        viewpoint.say("ask.odds.jewelry", count=count, chance=_percent(chance_of(total, red)))
        for total, count in jewelry_steps()
        if count <= most
    ]
    if not odds:
        return viewpoint.say("ask.odds.black_market.full")
    return viewpoint.say(f"ask.odds.black_market{'.red' * red}", odds=viewpoint.say("names.comma").join(odds))


def calls(viewpoint: Viewpoint) -> Group:
    red = "red" in viewpoint.me.tiles
    best = max(box.CALLS, key=lambda call: expected_lira(call, red))
    offers = []
    for call in box.CALLS:
        chance = _percent(chance_of(call, red))
        key = "ask.odds.call" if viewpoint.tells_means else "ask.odds.call.plain"
        label = viewpoint.say(key, number=call, chance=chance, mean=f"{expected_lira(call, red):.1f}")
        tone: Tone = "main" if call == best and viewpoint.tells_means else ""
        offers.append(Offer(label, str(Call(call)), chips=[("", str(call))], note=chance, tone=tone))
    return Group(offers, viewpoint.say(f"ask.odds.tea_house{'.red' * red}"), grid=True)


def red_tile(viewpoint: Viewpoint) -> Panel:
    """Shows what each use of the tile pays. One that another is sure to match, and may beat, asks first."""
    state = viewpoint.state
    paid = payouts(viewpoint.me, state.call)
    least, most = min(paid.values()), max(paid.values())
    totals: dict[Action, int] = {Keep(): sum(state.dice), Four(): total_with_four(state.dice)}
    best, buttons = paid[totals[Four()]], []
    for action, total in totals.items():
        button = offer(viewpoint, action)
        if button.action and (paid[total] < best or paid[total] == least < most):
            button.confirm = viewpoint.say("ask.untaken.red_tile")
        if button.action and total < state.call:
            button.note = viewpoint.say("ask.lost.ends" if state.rules.lost_bet_ends_turn else "ask.lost")
        buttons.append(button)
    buttons[0].chips = dice_chips(state.dice) + buttons[0].chips
    reroll = offer(
        viewpoint, Reroll(), chips=by_dice("lira" if state.call else "good-jewelry", paid.values())
    )
    if state.call:
        reroll.note = viewpoint.say("ask.odds.reroll", chance=_percent(chance_of(state.call, False)))
    if least < best == most:
        reroll.confirm = viewpoint.say("ask.needless.reroll")
    ask = viewpoint.say(
        "ask.red_tile.call" if state.call else "ask.red_tile", total=sum(state.dice), call=state.call
    )
    return Panel(ask, [Group([*buttons, reroll])])
