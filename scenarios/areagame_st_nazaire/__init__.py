"""Raid on St. Nazaire, by Rob Markham and Mark Seaman (Avalon Hill, 1987).

These are the names that a variant or a bot may rely on.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
