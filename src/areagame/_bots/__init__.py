"""Players by name, and letting them play."""
