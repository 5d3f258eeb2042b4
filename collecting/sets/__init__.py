"""Sets, and their release at a chosen moment.

Until then a set's cards, and the packs, boxes and decks that need them, are left out by their models'
managers and by `game_cards`. Code that does nothing special therefore sees only what is released.

- Edits, imports, exports and the routes of designers and owners run inside `previewing()`, and see it all.
  A task or a command that needs to must say so. See `collecting.models.visibility`.
- Cache a game's parts under `cache_key(game)`, not its revision, or players could be served a preview.
- Stored goods may name what is unreleased. See `collecting.sets.goods`.
"""
