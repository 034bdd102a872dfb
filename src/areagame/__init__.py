"""A referee for solitaire wargames."""
