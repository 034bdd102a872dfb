"""Operation Chariot's special rules. They change the base game only as a variant could: by wrapping procedures."""
