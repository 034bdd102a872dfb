"""The coach: how a game may be expected to end, and what a player could have done better."""
