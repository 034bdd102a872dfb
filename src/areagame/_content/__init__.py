"""Reading TOML: components, house rules and their error messages."""
