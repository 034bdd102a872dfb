"""The files of a new plugin project."""

import importlib.resources
import re
from string import Template

from areagame._model.errors import AreagameError, fold, match
from areagame._plugins.finding import scenario_ids

_LONGEST_NAME = 40
_PLACES = {
    "README.md": "README.md",
    "pyproject.toml": "pyproject.toml",
    "init.py": "src/$package/__init__.py",
    "game.py": "src/$package/game.py",
    "components.toml": "src/$package/components.toml",
    "rules.toml": "src/$package/rules.toml",
    "fog.py": "src/$package/fog.py",
    "test_game.py": "tests/test_game.py",
}
"""Where each template goes."""


def project_files(name: str) -> dict[str, str]:
    """The path and text of each file."""
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name) or len(name) > _LONGEST_NAME:
        tidied = "-".join(re.findall(r"[a-z0-9]+", fold(name))).lstrip("0123456789-")[:_LONGEST_NAME].strip("-")
        raise AreagameError(
            f'"{name}" cannot name a game. Use up to {_LONGEST_NAME} small letters, digits and hyphens, '
            f'starting with a letter, such as "{tidied or "my-game"}".'
        )
    if taken := match(name, scenario_ids()):
        raise AreagameError(f'The scenario "{taken}" is installed already. Choose another name.')
    parts = re.split("[-_]", name)
    words = {
        "id": name,
        "title": " ".join(parts).title(),
        "package": "_".join(["areagame", *parts]),
        "distribution": "-".join(["areagame", *parts]),
    }
    templates = importlib.resources.files("areagame._cli") / "template"
    return {
        Template(place).substitute(words): Template((templates / f"{file}.txt").read_text("utf-8")).substitute(words)
        for file, place in _PLACES.items()
    }
