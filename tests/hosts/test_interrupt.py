"""Interrupt, and a user's bot that never answers."""

import time

BOTS = """
import pathlib, time

def loop():
    print("<b>let me see")
    pathlib.Path(SIGN).touch()
    while True:
        pass

class LoopsInChoose:
    def choose(self, state):
        loop()

class LoopsInThink(LoopsInChoose):
    def think(self, state):
        yield
        loop()

class ThinksForEver(LoopsInChoose):
    def think(self, state):
        print("<b>let me see")
        yield
        pathlib.Path(SIGN).touch()
        while True:
            yield

class Sleeps:
    def choose(self, state):
        print("<b>let me see")
        pathlib.Path(SIGN).touch()
        time.sleep(1e6)
"""


def wait_until(condition):
    while not condition():
        time.sleep(0.02)


def test_interrupt_stops_a_bot_and_the_kernel_and_the_game_live_on(kernel, tmp_path):
    sign = tmp_path / "thinking"
    kernel.run(f"SIGN = {str(sign)!r}\n{BOTS}")
    for bot in ("LoopsInChoose", "LoopsInThink", "ThinksForEver", "Sleeps"):
        kernel.run(f"table = play([{bot}(), 'Ayşe'], seed=1, pace='instant', autosave=False)")
        wait_until(sign.exists)
        sign.unlink()
        kernel.manager.interrupt_kernel()
        wait_until(lambda: "was interrupted" in kernel.value("table.view"))
        assert kernel.value("json.loads(table.view)['output']") == "<b>let me see\n", bot
        assert kernel.value("table.length") == 0

    kernel.run("table.game = Game(['bot:random', 'Ayşe'], seed=1)")
    wait_until(lambda: kernel.value("table.state.current") == 1)
