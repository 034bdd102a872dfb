"""People at a game, under both the terminal and the browser: seats, the cover, undo, autosave, notices and hints."""
