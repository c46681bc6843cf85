"""Why an action cannot be taken, as data. The locales turn each into a sentence."""

from typing import Literal

from msgspec import Struct

from .components import Card, Color
from .goods import Good, Goods
from .phases import FollowUp, OnceATurn, Phase


class Refusal(Struct, frozen=True, gc=False):
    """A reason. Its sentence is the entry of the `refusals` topic that is named like its class."""


class NotNow(Refusal, frozen=True):
    phase: Phase


class NotHere(Refusal, frozen=True):
    place: int


class CardNotHeld(Refusal, frozen=True):
    card: Card


class TileNotHeld(Refusal, frozen=True):
    tile: Color


class NotEnoughLira(Refusal, frozen=True):
    item: Literal["ruby", "extension", "toll", "fee"]
    need: int
    have: int


class NotEnoughGoods(Refusal, frozen=True):
    goods: Goods


class NoRoom(Refusal, frozen=True):
    good: Good


class AlreadyThere(Refusal, frozen=True):
    place: int


class TooFar(Refusal, frozen=True):
    place: int
    distance: int
    count: int


class NotFarCardDistance(Refusal, frozen=True):
    place: int
    count: int


class EmptyStack(Refusal, frozen=True):
    pass


class NoAssistantThere(Refusal, frozen=True):
    place: int


class NobodyToGather(Refusal, frozen=True):
    pass


class WheelbarrowComplete(Refusal, frozen=True):
    pass


class NoCardsLeft(Refusal, frozen=True):
    pass


class NoDiscards(Refusal, frozen=True):
    pass


class NotAtBlackMarket(Refusal, frozen=True):
    good: Good


class NothingToTurn(Refusal, frozen=True):
    pass


class SaleSize(Refusal, frozen=True):
    count: int


class NotInDemand(Refusal, frozen=True):
    goods: Goods


class NothingToSell(Refusal, frozen=True):
    pass


class FamilyAway(Refusal, frozen=True):
    place: int


class FamilyAtHome(Refusal, frozen=True):
    pass


class SoldOut(Refusal, frozen=True):
    pass


class WrongNumberOfAny(Refusal, frozen=True):
    count: int


class TileAlreadyHeld(Refusal, frozen=True):
    tile: Color


class TilesGone(Refusal, frozen=True):
    tile: Color


class TileTooDear(Refusal, frozen=True):
    good: Good
    need: int
    have: int


class NoFollowUp(Refusal, frozen=True):
    item: FollowUp


class UsedThisTurn(Refusal, frozen=True):
    item: OnceATurn


class NotMet(Refusal, frozen=True):
    item: Literal["governor", "smuggler"]


class NobodyToCatch(Refusal, frozen=True):
    pass


class MustCatch(Refusal, frozen=True):
    pass


class NotInDeck(Refusal, frozen=True):
    card: Card


class NotAnUnseenTile(Refusal, frozen=True):
    pass


class AllCopiesSeen(Refusal, frozen=True):
    card: Card


class DiscardIsSeen(Refusal, frozen=True):
    pass


class NothingToShow(Refusal, frozen=True):
    pass
