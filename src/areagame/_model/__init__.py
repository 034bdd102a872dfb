"""Plain data: the state, decisions, events, pictures and errors."""
