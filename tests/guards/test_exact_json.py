from datetime import UTC, datetime
from decimal import Decimal
from uuid import UUID

import pytest
from django.utils.translation import gettext_lazy

from boosters.opening import Counter
from guards.exact_json import dumps, encode, loads


@pytest.mark.parametrize(
    "value",
    [
        Decimal("9999999999999.999999"),
        2**70,
        {1: "a"},
        Counter(3, True),
        (1, "é😀", None, 0.125),
        datetime(2026, 1, 2, 3, 4, 5, 6, UTC),
        UUID(int=5),
        gettext_lazy("Packs"),
    ],
)
def test_the_fast_encoder_writes_what_the_plain_one_does(value):
    assert loads(encode({"value": value})) == loads(dumps({"value": value}))
