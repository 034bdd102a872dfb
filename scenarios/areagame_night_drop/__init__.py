"""Night Drop: American paratroops at Sainte-Mère-Église, a scenario for Tide of Iron.

These are the names that a variant or a bot may rely on.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
