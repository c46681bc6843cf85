"""Running a test on an event loop, as a kernel runs a board."""

import asyncio
import functools


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


async def until(condition):
    async def poll():
        while not condition():
            await asyncio.sleep(0.002)

    await asyncio.wait_for(poll(), 30)


async def settle():
    """Long enough for whatever is due at once, however busy the machine is."""
    for _ in range(15):
        await asyncio.sleep(0.003)
