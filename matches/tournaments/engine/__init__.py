"""Passing, clocks, bots and pairing: plain seeded Python, with no Django and no I/O."""
