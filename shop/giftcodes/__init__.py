"""Gift codes: goods for whoever types a code or follows its link."""
