"""A bot in a Python file, named as `bot.py:name`."""

import re
from pathlib import Path
from typing import Any

from areagame._engine.game import Player, View
from areagame._model.errors import AreagameError, PluginError, describe, hint
from areagame._model.options import Option
from areagame._plugins.files import module_at

_NAMED = re.compile(r"(.+\.py)(?::(.*))?")


def is_file(name: str) -> bool:
    return _NAMED.fullmatch(name.strip()) is not None


def function_in(name: str, noun: str) -> tuple[str, Any]:
    """The name with its file's full path, and the function."""
    named = _NAMED.fullmatch(name.strip())
    assert named is not None
    file, function = Path(named[1]), (named[2] or "").strip()
    module, _ = module_at(file)
    if not callable(found := getattr(module, function, None)):
        own = [key for key, each in vars(module).items() if getattr(each, "__module__", "") == module.__name__]
        lack = f'has no function "{function}"' if function else f"needs the {noun}'s name after it, as in {file}:NAME"
        raise AreagameError(f"{file} {lack}. {hint(function, own)}")
    return f"{file.resolve()}:{function}", found


class FilePlayer:
    def __init__(self, name: str) -> None:
        self._bot: Player
        self.name, self._bot = function_in(name, "bot")

    def __call__(self, view: View) -> Option[Any] | str:
        try:
            return self._bot(view)
        except Exception as error:
            raise PluginError(f"The bot {Path(self.name).name} failed: {describe(error)}") from error
