"""The format of a save: its keys, its text, and its state as typed objects again."""
