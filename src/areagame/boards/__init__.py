"""Three kinds of board that answer the same questions: areas, hexes and a measured table.

Names load on first use, so that a game on one board never imports the library behind another.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
