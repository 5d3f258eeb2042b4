import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from objsize import get_deep_size

from guards.caching import forget, kept, results, size_of


def counted(make):
    """A `kept` function of one argument, and the arguments for which it really ran."""
    calls = []

    @kept
    def function(argument):
        calls.append(argument)
        return make(argument)

    return function, calls


def test_a_result_is_made_once_until_it_is_forgotten():
    double, calls = counted(lambda n: 2 * n)
    assert [double(1), double(2), double(1)] == [2, 4, 2]
    forget(double, 1)
    assert [double(1), double(2)] == [2, 4]
    assert calls == [1, 2, 1]


def test_two_functions_do_not_share_results():
    assert [counted(str)[0](1), counted(float)[0](1)] == ["1", 1.0]


def test_the_least_recently_used_make_room_within_the_budget():
    heavy, calls = counted(lambda _: SimpleNamespace(nbytes=results.maxsize * 2 // 5))
    for name in "abacab":
        heavy(name)
        assert results.currsize <= results.maxsize
    assert "".join(calls) == "abcb"


def test_a_result_larger_than_the_budget_is_returned_and_not_kept():
    huge, calls = counted(lambda _: SimpleNamespace(nbytes=results.maxsize + 1))
    assert huge(1) == huge(1)
    assert calls == [1, 1]


def test_what_a_value_holds_counts_towards_its_size():
    assert 1_000_000 < size_of({"cards": [(str(n) * 100_000,) for n in range(10)]}) < 1_010_000


def test_a_long_collection_is_weighed_closely_from_a_sample():
    odds = {"cards": [{"code": f"c{n}", "name": "x" * (n % 97), "chance": n / 7} for n in range(5000)]}
    assert size_of(odds) == pytest.approx(get_deep_size(odds), rel=0.1)


def test_a_failure_is_not_kept():
    failing, calls = counted(lambda n: 1 / n)
    for _again in range(2):
        with pytest.raises(ZeroDivisionError):
            failing(0)
    assert calls == [0, 0]


def test_threads_that_ask_at_once_share_one_call():
    slow, calls = counted(lambda _: time.sleep(0.1) or object())
    start = threading.Barrier(4)

    def ask(_thread):
        start.wait()
        return slow(1)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ask, range(4)))) == 1
    assert calls == [1]
