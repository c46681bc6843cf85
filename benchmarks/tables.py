"""Many invited tables in one process: the time from a click to its view, the memory, and lost moves.

The server runs here, as it does in a kernel, and saves every move to a temporary folder. The guests are
WebSockets in a second process, on loopback. Every table of three clicks once a second, and at two more
tables experts think without a pause. A click's time ends when all three guests have the new view.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import asyncio
import gc
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from random import Random
from statistics import median, quantiles
from typing import Any, NamedTuple

import msgspec
import psutil
from tornado.websocket import WebSocketClientConnection, websocket_connect

from istanbul_widget import Game, invite, library, load, play
from istanbul_widget.hosts.notebook.invitation import Invitation

GUESTS, BOT_TABLES = 3, 2
HEAD_START = 8  # rounds, so that the log, the hands and the saved file are those of a game under way
AIM = 5  # times the 95th percentile of one idle table


class Script(NamedTuple):
    """The links of one table, and its clicks: the seat, the action, and the step that it leads to."""

    links: list[str]
    clicks: list[tuple[int, str, int]]


class Position(msgspec.Struct):
    step: int


class SeenView(msgspec.Struct):
    revision: str
    game: Position


class News(msgspec.Struct):
    view: SeenView | None = None


class Page:
    def __init__(self, socket: WebSocketClientConnection) -> None:
        self.socket, self.revision, self.step = socket, "", -1

    @classmethod
    async def open(cls, link: str) -> "Page":
        base, _, token = link.partition("#")
        page = cls(await websocket_connect(f"{base.replace('http', 'ws', 1)}socket"))
        page.send({"token": token, "page": "page"})
        page.send({"n": 0, "message": {"type": "arrive", "page": "page", "shape": "narrow"}})
        await page.reach(0)
        return page

    def send(self, data: dict[str, Any]) -> None:
        self.socket.write_message(msgspec.json.encode(data))

    async def reach(self, step: int) -> None:
        while self.step < step:
            text = await self.socket.read_message()
            if text is None:
                raise ConnectionError(f"The server hung up: {self.socket.close_reason}")
            if view := msgspec.json.decode(text, type=News).view:
                self.revision, self.step = view.revision, view.game.step


async def click_through(pages: list[Page], script: Script, first: float) -> list[float]:
    """Times each click from when it was due, so that a server that falls behind cannot hide it."""
    times = []
    for number, (seat, action, step) in enumerate(script.clicks):
        due = first + number
        if (early := due - time.perf_counter()) > 0:
            await asyncio.sleep(early)
            due = time.perf_counter()
        pages[seat].send(
            {"n": 1, "message": {"type": "act", "action": action, "revision": pages[seat].revision}}
        )
        for page in pages:
            await page.reach(step)
        times.append(time.perf_counter() - due)
    return times


async def all_guests(scripts: list[Script], watched: list[str]) -> list[float]:
    tables = [[await Page.open(link) for link in script.links] for script in scripts]
    watching = [asyncio.create_task((await Page.open(link)).reach(10**9)) for link in watched]
    start, rng = time.perf_counter() + 1, Random(0)
    played = (
        click_through(pages, each, start + rng.random()) for pages, each in zip(tables, scripts, strict=True)
    )
    times = [each for table in await asyncio.gather(*played) for each in table]
    for task in watching:
        task.cancel()
    return times


def guests(scripts: list[Script], watched: list[str]) -> list[float]:
    return asyncio.run(all_guests(scripts, watched))


def table_under_way(clicks: int) -> tuple[Game, list[tuple[int, str, int]]]:
    """Returns a game of people, and the clicks with which `easy` bots went on from there."""
    played = Game(["bot:easy"] * GUESTS)
    played.play_bots(HEAD_START)
    game, known = Game(GUESTS, seed=played.seed), len(played.history)
    game.apply([step.action for step in played.history if not step.is_chance])
    played.play_bots(HEAD_START + clicks // GUESTS)
    decisions = [step for step in played.history[known:] if not step.is_chance][: clicks + 1]
    ends = [step.number - 1 for step in decisions[1:]]
    return game, [(step.seat, str(step.action), end) for step, end in zip(decisions, ends, strict=False)]


def invited(stack: ExitStack, game: Game) -> Invitation:
    invitation = stack.enter_context(invite(game))
    assert isinstance(invitation, Invitation)
    return invitation


def resident_megabytes() -> float:
    gc.collect()
    return float(psutil.Process().memory_info().rss / 1e6)


def measure(pool: ProcessPoolExecutor, tables: int, bot_tables: int, seconds: int) -> tuple[float, str]:
    """Returns the 95th percentile, and a line of the report."""
    with ExitStack() as stack:
        os.environ["ISTANBUL_WIDGET_DATA"] = stack.enter_context(tempfile.TemporaryDirectory())
        before, prepared = resident_megabytes(), [table_under_way(seconds) for _ in range(tables)]
        scripts = [
            Script([*map(str, invited(stack, game).links.values())], clicks) for game, clicks in prepared
        ]
        experts = [Game(["bot:expert"] * 5, layout="long") for _ in range(bot_tables)]
        for game in experts:
            play(game, pace="instant").close()
        running = pool.submit(guests, scripts, [str(invited(stack, game).spectator) for game in experts])
        most = before
        while not running.done():
            most = max(most, psutil.Process().memory_info().rss / 1e6)
            time.sleep(0.5)
        times, is_thinking = running.result(), not any(game.is_over for game in experts)
        saved = {game.seed: len(game.history) for game in map(load, library().path)}
    lost = sum(clicks[-1][2] - saved[game.seed] for game, clicks in prepared)
    slow, thought = quantiles(times, n=20)[-1], sum(len(game.history) for game in experts)
    return slow, (
        f"{tables} + {bot_tables} tables: {len(times)} clicks, median {median(times) * 1000:.1f} ms, "
        f"95th percentile {slow * 1000:.1f} ms, {lost} steps lost, "
        f"{(most - before) / (tables + bot_tables):.2f} MB a table, "
        f"{thought} steps by experts{'' if is_thinking else ', who finished early'}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[30], help="to try, one count after another")
    parser.add_argument("--seconds", type=int, default=30, help="for each count")
    options = parser.parse_args()
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        measure(pool, 1, 1, 3)  # loads the code, the words and the experts' network
        idle, line = measure(pool, 1, 0, options.seconds)
        print(line, flush=True)
        for tables in options.tables:
            slow, line = measure(pool, tables, BOT_TABLES, options.seconds)
            print(f"{line}; {slow / idle:.1f} times the idle table (aim: {AIM})", flush=True)


if __name__ == "__main__":
    main()
