"""The files of a new plugin project, whose game is a renamed example."""

import re
from pathlib import Path
from string import Template

from areagame._model.errors import AreagameError, fold, hint, match
from areagame._plugins.finding import scenario_ids

_LONGEST_NAME = 40
_IN_EVERY_PROJECT = {"pyproject.toml": "pyproject.toml", "init.py": "src/$package/__init__.py"}
_PLACES = {
    "README.md": "README.md",
    "${stem}_fog.py": "src/$package/fog.py",
    "test_game.py": "tests/test_game.py",
}
"""Where each template goes."""
_ENDINGS = (".py", ".toml", "_rules.toml", "_guide.toml")
"""The files of an example."""
_TEMPLATES = Path(__file__).with_name("template")
EXAMPLES = ("smugglers", "area-impulse", "siege-lanes", "hex-and-counter")


def project_words(name: str) -> dict[str, str]:
    """What a project's files call it."""
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name) or len(name) > _LONGEST_NAME:
        tidied = "-".join(re.findall(r"[a-z0-9]+", fold(name))).lstrip("0123456789-")[:_LONGEST_NAME].strip("-")
        raise AreagameError(
            f'"{name}" cannot name a game. Use up to {_LONGEST_NAME} small letters, digits and hyphens, '
            f'starting with a letter, such as "{tidied or "my-game"}".'
        )
    if taken := match(name, scenario_ids()):
        raise AreagameError(f'The scenario "{taken}" is installed already. Choose another name.')
    parts = re.split("[-_]", name)
    return {
        "id": name,
        "title": " ".join(parts).title(),
        "package": "_".join(["areagame", *parts]),
        "distribution": "-".join(["areagame", *parts]),
        "variants": "",
    }


def from_templates(places: dict[str, str], words: dict[str, str]) -> dict[str, str]:
    """The path and text of each of these templates, and of those that every project has."""

    def filled(text: str) -> str:
        return Template(text).substitute(words)

    return {
        filled(to): filled((_TEMPLATES / f"{filled(file)}.txt").read_text("utf-8"))
        for file, to in (_IN_EVERY_PROJECT | places).items()
    }


def project_files(name: str, like: str = EXAMPLES[0]) -> dict[str, str]:
    """The path and text of each file."""
    words = project_words(name)
    if (example := match(like, EXAMPLES)) is None:
        raise AreagameError(f'There is no example "{like}" to start from. {hint(like, EXAMPLES)}')
    stem = example.replace("-", "_")
    words |= {"like": example, "stem": stem, "test": (_TEMPLATES / f"{stem}_test.py.txt").read_text("utf-8")}
    words["variants"] = f'\n[project.entry-points."areagame.variants"]\n"{name}.fog" = "{words["package"]}.fog"\n'
    game = {ending: (_examples() / f"{stem}{ending}").read_text("utf-8") for ending in _ENDINGS}
    game[".py"] = _renamed(game[".py"], name, words["title"])
    own = {f"src/{words['package']}/game{ending}": text for ending, text in game.items()}
    return from_templates(_PLACES, words) | own


def _examples() -> Path:
    """A wheel has them beside this file, and a clone at its top."""
    packed = Path(__file__).with_name("examples")
    return packed if packed.is_dir() else Path(__file__).parents[3] / "examples"


def _renamed(source: str, id: str, title: str) -> str:
    source = source.partition('\n\nif __name__ == "__main__":')[0] + "\n"
    source = re.sub(r'\A""".*?"""', f'"""{title}: its rules, its opponent and its declaration."""', source, flags=re.S)
    return re.sub(r'(Scenario\(\s+)"[^"]+"(.*?title=)"[^"]+"', rf'\1"{id}"\2"{title}"', source, flags=re.S)
