"""Declaring and finding plugins, and building a rule set from their hooks."""
