"""Users, their plans and their API tokens."""
