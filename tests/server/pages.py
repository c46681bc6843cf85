"""Guests' pages with no browser: each is a real WebSocket to a server on loopback."""

import json
import time
from itertools import count
from urllib.parse import urlsplit

import websocket

PATIENCE = 60
_numbers = count(1)


class SentAway(Exception):
    """Its text is the server's farewell, or the code of any other close."""


def socket_to(link, **options):
    return websocket.create_connection(
        link.partition("#")[0].replace("http", "ws", 1) + "socket", timeout=PATIENCE, **options
    )


def news_from(socket):
    kind, data = socket.recv_data()
    if kind == websocket.ABNF.OPCODE_CLOSE:
        code = int.from_bytes(data[:2], "big")
        raise SentAway(data[2:].decode() if code == 4000 else str(code))
    return json.loads(data)


class Page:
    """`heard` keeps all that the server has sent."""

    def __init__(self, link, socket=None, **hello):
        self.socket, self.heard, self._view = socket or socket_to(link), [], None
        hello = {"token": urlsplit(link).fragment, "page": f"page{next(_numbers)}", **hello}
        self.socket.send(json.dumps(hello))
        try:
            self.hear()
        except SentAway:
            self.cut()
            raise
        self.send("arrive", page=hello["page"], shape="narrow")

    def hear(self):
        news = news_from(self.socket)
        self.heard.append(news)
        self._view = news.get("view", self._view)
        return news

    def exchange(self, message):
        number = next(_numbers)
        self.socket.send(json.dumps({"n": number, "message": message}))
        while (news := self.hear()).get("n") != number:
            pass
        return news

    def send(self, kind, **fields):
        return self.exchange({"type": kind, **fields})["answer"]

    def send_about_game(self, kind, **fields):
        return self.send(kind, revision=self.view["revision"], **fields)

    def click(self, action):
        self.send_about_game("act", action=action)

    @property
    def view(self):
        """The view, once all that the server had to say so far has come."""
        self.exchange(None)
        return self._view

    def wait_for(self, condition):
        while not condition(self._view):
            self.hear()
        return self._view

    def farewell(self):
        try:
            while True:
                self.hear()
        except SentAway as reason:
            return str(reason)

    def cut(self):
        self.socket.shutdown()


def refusal_of(link, **hello):
    try:
        Page(link, **hello).cut()
    except SentAway as reason:
        return str(reason)
    return None


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
