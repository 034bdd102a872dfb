"""Learning to play a game, by self-play."""
