"""The rulebook, in the order of its chapters."""
