"""The built-in duel on the server: finding a rival, keeping time, and showing each seat its side."""
