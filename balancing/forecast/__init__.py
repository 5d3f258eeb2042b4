"""What it takes to complete a collection, found by having simulated players open real packs."""
