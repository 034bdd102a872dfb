"""Plugins put together into rule sets; the game, its history, views and saves."""
