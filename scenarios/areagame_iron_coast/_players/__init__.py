"""The British bot, and the orders that a player can give instead of single moves."""
