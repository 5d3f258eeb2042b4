"""Sealed events, booster drafts and leagues: open packs together, build from them, and play Swiss rounds."""
