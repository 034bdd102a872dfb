"""The expansions' special rules. Each changes the base game only as a variant could, and only where it is in force."""
