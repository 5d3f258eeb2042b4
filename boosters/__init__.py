"""The pack engine: recipes, dealing, pity, odds, simulation and receipts. No Django and no I/O."""
