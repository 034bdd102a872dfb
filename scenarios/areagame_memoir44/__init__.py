"""Memoir '44: the base game, Operation Chariot, and players' own `.m44` scenarios.

These are the names that a variant or a bot may rely on.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
