"""Receipts for openings: the REST routes, the Verify page and `verify_opening`."""
