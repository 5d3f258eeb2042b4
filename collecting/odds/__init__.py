"""Each pack's published odds: the public page, the REST routes and the commands."""
