"""The support desk: players, reversals, mass grants and suspensions."""
