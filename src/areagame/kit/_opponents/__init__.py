"""Solitaire opponents, in the forms that games print."""
