"""A referee for solitaire wargames. It keeps the state, rolls the dice and explains every move by rule number.

The examples assume `import areagame`.
"""

import lazy_loader

from areagame import boards, hookspecs  # noqa: F401

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
