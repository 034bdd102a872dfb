"""The rules, a module to a chapter of the rule index."""
