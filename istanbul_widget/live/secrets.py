"""The one door between a game's secrets and a viewer: which hands it sees, and what it hears of errors."""

from traceback import format_exception_only

from ..engine import IllegalAction
from ..game import seats
from ..game.tree import Node
from ..locales import say
from ..view.viewpoint import Viewpoint
from .access import Access, Role, people_of
from .bot_driver import BotFailure
from .cursor import Cursor
from .match import Match
from .protocol import Message


def may_send(kind: type[Message], access: Access, match: Match | None) -> bool:
    """Says who may do what, which nothing else does."""
    is_shared = match is not None and match.company is not None
    if access.is_guest and (kind.for_guests == "none" or (kind.for_guests == "alone" and is_shared)):
        return False
    # A message may be under way as a table closes or moves on to a rematch. Nobody could be asked any more.
    is_left_behind = access.is_guest and access.seat is not None and not is_shared
    role = Role.SPECTATOR if is_left_behind else access.role
    return kind.is_open_to(role, has_ended=match is not None and match.has_ended)


def is_open(match: Match, *, study: bool) -> bool:
    """Whether all hands lie face up."""
    return study or match.has_ended or match.game.dice == "manual"


def may_be_helped(match: Match) -> bool:
    """Whether the coach may advise. Among invited people it may not, unless the host allows it."""
    company = match.company
    return company is None or company.allows_help or match.has_ended or len(people_of(match.game)) < 2


def may_review(match: Match, *, study: bool) -> bool:
    """Whether a viewer may have the review, which tells of hidden cards and gives hints."""
    return match.has_ended or (study and may_be_helped(match))


def may_analyze(match: Match, *, study: bool) -> bool:
    """Whether a viewer may have the analysis, which works from the cards that it sees."""
    return may_review(match, study=study) or (match.company is not None and match.company.allows_help)


def viewpoint_of(match: Match, access: Access, cursor: Cursor, lang: str, *, study: bool) -> Viewpoint:
    """Returns what one viewer may see and do. It is good while the game's lock is held."""
    game, state = match.game, cursor.node.state
    played = access.played_seats(game)
    acts = _is_theirs(match, cursor.node, played) and (access.has_every_seat or not cursor.is_past)
    shares_screen = False
    if is_open(match, study=study):
        face_up = frozenset(range(len(game.players)))
        # With all hands open, a line may be tried out for a bot too.
        is_free = access.has_every_seat and (cursor.is_past or match.bots.pacing.paused)
        acts = acts or (is_free and not state.is_over and not state.is_chance)
    elif access.seat is not None or (len(played) < 2 and not access.elsewhere):
        face_up = played if access.seat is None else frozenset({access.seat})
    else:
        shares_screen = acts
        face_up = frozenset({state.current} if acts and cursor.shows_hand else ())
    names = seats.names(game.players, lang)
    return Viewpoint(
        match.line_as_seen(face_up), cursor.node.number, names, lang, face_up, acts, shares_screen
    )


def _is_theirs(match: Match, node: Node, played: frozenset[int]) -> bool:
    """Whether the step that is due is for these seats. With real dice they enter a bot's rolls too."""
    game, state = match.game, node.state
    if state.is_chance:
        for_a_bot = game.players[state.current].bot is not None and bool(played)
        return game.dice == "manual" and (state.current in played or for_a_bot)
    return not state.is_over and state.current in played


def told_of(error: BaseException, *, hands_are_open: bool) -> str:
    """Names an error. Its message is left out while hands are hidden, since it may name a card."""
    return format_exception_only(error)[-1].strip() if hands_are_open else type(error).__name__


def told_of_bot(failure: BotFailure, viewpoint: Viewpoint, *, is_guest: bool) -> str:
    """Says why a bot could not move, with the details only for a host's board that shows its hand anyway."""
    error, lang, sees_hand = failure.error, viewpoint.lang, failure.seat in viewpoint.face_up
    facts = {"name": viewpoint.names[failure.seat], "step": failure.step, "error": type(error).__name__}
    if isinstance(error, KeyboardInterrupt):
        return say(lang, "ask.trouble.bot.interrupted", **facts)
    what = say(
        lang, f"ask.trouble.bot.{'illegal' if isinstance(error, IllegalAction) else 'raised'}", **facts
    )
    if is_guest:
        return what
    details = told_of(error, hands_are_open=True) if sees_hand else say(lang, "ask.trouble.bot.withheld")
    return f"{what} {details}"
