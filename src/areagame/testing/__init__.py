"""For a plugin's tests: small positions with scripted dice."""

from areagame.testing._sandbox import Sandbox, position

__all__ = ["Sandbox", "position"]
