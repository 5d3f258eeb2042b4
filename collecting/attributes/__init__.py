"""A game's own facts about its cards: how they are named, hidden, ordered, filtered and sorted."""
