import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardgame.serving.crew import Crew


def play(scene):
    """In a thread, since a browser test may have left an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, scene()).result(60)


def test_a_job_that_fails_does_not_cost_a_thread():
    async def scene():
        crew = Crew(1)
        with pytest.raises(ZeroDivisionError):
            await crew.run(divmod, 1, 0)
        assert await crew.run(divmod, 7, 2) == (3, 1)
        crew.finish()

    play(scene)


def test_finishing_waits_for_every_job_but_those_given_up_before_their_turn():
    done, gate = [], threading.Event()

    async def scene():
        crew = Crew(1)
        crew.run(gate.wait)
        crew.run(done.append, "given up").cancel()
        crew.run(done.append, "wanted")
        gate.set()
        crew.finish()
        assert done == ["wanted"]

    play(scene)
