"""What a player may do with their own data: take a copy, and leave."""
