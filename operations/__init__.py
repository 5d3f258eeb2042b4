"""Looking after a site: the audit, backups, and each player's own data."""
