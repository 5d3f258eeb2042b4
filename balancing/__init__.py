"""What a creator wants to know of an economy: a forecast, a check before publishing, and a dashboard."""
