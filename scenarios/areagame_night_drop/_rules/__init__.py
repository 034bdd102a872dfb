"""The rules: the scenario's own, and as much of the base game as it needs."""
