"""Any game as a learning environment, for Gymnasium or PettingZoo. It needs the extra `rl`."""

try:
    import gymnasium
    import pettingzoo  # type: ignore[import-untyped]  # noqa: F401
except ImportError as error:
    raise ImportError('areagame.rl needs the extra "rl": pip install ".[rl]" in the checkout.') from error

from areagame.rl._all_sides import GameEnv
from areagame.rl._one_side import SideEnv

__all__ = ["GameEnv", "SideEnv"]

gymnasium.register("areagame/Side-v0", entry_point="areagame.rl:SideEnv")
