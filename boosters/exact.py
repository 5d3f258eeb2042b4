"""Percentages and weights as whole millionths, so that they never pass through a float."""

from decimal import Decimal, InvalidOperation

MILLION = 1_000_000
HUNDRED_PERCENT = 100 * MILLION
_MOST_DIGITS = 24


def millionths(value: int | str | Decimal) -> int:
    """Read a number with up to six decimals: "12.5" is 12_500_000."""
    shown = str(value)[:40]
    try:
        number = Decimal(value)
    except (InvalidOperation, TypeError, ValueError):
        raise ValueError(f"“{shown}” is not a number.") from None
    if isinstance(value, bool) or not number.is_finite():
        raise ValueError(f"“{shown}” is not a number.")
    if not number:
        return 0
    if number.adjusted() >= _MOST_DIGITS:
        raise ValueError(f"{shown} is too large.")
    # Decimal arithmetic rounds to the context's precision, so move the point by hand.
    sign, digits, exponent = number.as_tuple()
    significant = "".join(map(str, digits)).rstrip("0")
    shift = int(exponent) + len(digits) - len(significant) + 6
    if shift < 0:
        raise ValueError(f"{shown} has more than six decimals.")
    return int(("-" if sign else "") + significant + "0" * shift)


def as_decimal(millionths: int) -> Decimal:
    """Return the number as a person writes it: no trailing zeros and no exponent."""
    whole, part = divmod(abs(millionths), MILLION)
    text = f"{whole}.{part:06}".rstrip("0").rstrip(".")
    return Decimal(f"-{text}" if millionths < 0 else text)
