"""What the editors do beyond saving one row. Pages and REST both call these."""
