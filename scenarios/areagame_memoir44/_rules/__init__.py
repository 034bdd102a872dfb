"""The base game. It knows nothing of the raid."""
