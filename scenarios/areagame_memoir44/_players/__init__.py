"""The `standard` bots."""
