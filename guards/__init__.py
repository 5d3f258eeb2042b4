"""What stands between a request and the economy: refusals, limits, transactions, idempotency."""
