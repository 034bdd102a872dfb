"""The standard bot, and orders that spare a player clicks."""
