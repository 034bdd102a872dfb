"""The bots, and the orders that a person can give."""
