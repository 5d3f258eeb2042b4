"""The game file: a whole game as one YAML or JSON document."""
