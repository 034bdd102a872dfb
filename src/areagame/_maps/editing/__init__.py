"""What the map editor does, apart from its page."""
