"""The rules, a module to a heading of the text."""
