"""For a plugin's tests: small positions with scripted dice, and the conformance check."""

from areagame.testing._check import check
from areagame.testing._sandbox import Sandbox, position

__all__ = ["Sandbox", "check", "position"]
