"""The bots and the orders."""
