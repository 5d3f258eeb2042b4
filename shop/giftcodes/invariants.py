"""What the audit checks of gift codes."""

from collecting.journal.invariants import Invariant, differences


def invariants() -> list[Invariant]:
    redeemed, counted = "SELECT code_id, 1 FROM shop_redemption", "SELECT id, used FROM shop_giftcode"
    return [
        Invariant(
            "gift_codes",
            "Each gift code has counted all of its redemptions",
            differences("code", [redeemed], [counted]),
            "Gift code {0} was redeemed {1} times, and has counted {2}.",
        )
    ]
