"""Checks that every coin, pack and card on the site is accounted for."""
