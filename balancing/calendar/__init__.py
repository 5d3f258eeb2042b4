"""Follows a casual, a regular and a keen player through a game's calendar.

`reading` copies the game into a `World`, with the creator's unsaved change if there is one (`changes`).
An `Account` applies the site's rules in memory, a `Player` decides what to do with it each day, `running`
sends many of them through the calendar, and `summary` adds up what happened.
"""
