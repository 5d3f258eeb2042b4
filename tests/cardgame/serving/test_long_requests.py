import asyncio
import gc
import sys
from concurrent.futures import ThreadPoolExecutor

from cardgame.serving import long_requests


def interpreter():
    return sys.getswitchinterval(), gc.get_threshold()


def test_the_interpreter_is_retuned_from_the_first_long_request_until_the_last_ends(monkeypatch):
    monkeypatch.setattr(long_requests, "LONG_SECONDS", 0)
    usual, requests = interpreter(), long_requests.LongRequests()

    async def serve():
        with requests.watching():
            pass
        await asyncio.sleep(0.01)
        assert interpreter() == usual
        with requests.watching():
            with requests.watching():
                await asyncio.sleep(0.01)
            assert sys.getswitchinterval() < usual[0]
            assert gc.get_threshold()[:2] == usual[1][:2]
        assert interpreter() == usual

    with ThreadPoolExecutor(1) as thread:  # a browser test may have left a loop running in this one
        thread.submit(asyncio.run, serve()).result()
