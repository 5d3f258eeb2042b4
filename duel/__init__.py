"""The rules of the built-in duel and its AI. Plain Python: no Django, no I/O, no clock."""
