"""The table in the browser: one front end for every game, driven by boards, decisions and events."""
