"""Live tables, where people open packs together. They touch no wallet, collection or pity counter."""
