"""Talking to a table as a page does, with no browser."""

import json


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
