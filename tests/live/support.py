"""Talking to a table as a page does, with no browser."""

import json
from itertools import product

from istanbul_widget import Game, play


def view(table):
    return json.loads(table.view)


def send(table, kind, **fields):
    """Sends a message, and returns the kernel's answer."""
    sent = []
    table.send = sent.append
    try:
        table._handle_custom_msg({"n": 1, "message": {"type": kind, **fields}}, [])
    finally:
        del table.send
    return sent[-1]["answer"]


def send_about_game(table, kind, **fields):
    return send(table, kind, revision=view(table)["revision"], **fields)


def click(table, action):
    send_about_game(table, "act", action=action)


def offers(panel):
    return [offer for group in panel.get("groups", []) for offer in group["offers"]]


def main_panel(table):
    return view(table)["game"]["panels"]["main"]


def table_at(state, actions="", players=None, *, dice="auto", **options):
    """A board on a position, with Ayşe in seat 0 and bots (which never move here) in the others."""
    players = players or ["Ayşe", *["bot:random"] * (len(state.players) - 1)]
    game = Game(players, start=state, seed=1, dice=dice)
    if actions:
        game.apply(actions)
    return play(game, autosave=False, **options)


def built(builder, chosen):
    """The notation that a builder's confirm button carries, or `None` while it is dimmed."""
    words = [piece["word"] for piece, is_in in zip(builder["pieces"], chosen, strict=True) if is_in]
    result = builder["results"][min(len(words), len(builder["results"]) - 1)]
    return None if result.get("reason") else " ".join([builder["word"], *words])


def selections(builder):
    """Every different way to choose among a builder's pieces."""
    words = [piece["word"] for piece in builder["pieces"]]
    kinds = list(dict.fromkeys(words))
    for counts in product(*(range(words.count(kind) + 1) for kind in kinds)):
        yield [words[:index].count(word) < counts[kinds.index(word)] for index, word in enumerate(words)]


def clickable(panel):
    """The notation of everything that a panel can play."""
    found = [each.get("action") for each in (*offers(panel), *panel.get("targets", {}).values())]
    if builder := panel.get("builder"):
        found += [built(builder, chosen) for chosen in selections(builder)]
    return [action for action in found if action]
