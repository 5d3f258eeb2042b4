"""Offers, the terms of a sale, and the welcome gift."""
