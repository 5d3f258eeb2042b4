"""The calendar: what starts and ends in a game, and when."""
