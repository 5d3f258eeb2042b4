"""The five ways to compose a pack. Each turns a composition into tiers and a plan."""
