"""The launch-day benchmark, which scripts/bench runs. docs/performance.md gives its method."""
