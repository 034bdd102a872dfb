"""The files of a new plugin project on the user's own map: `areagame new --map`."""

import json
import textwrap
from pathlib import Path
from typing import Any

import tomlkit

from areagame._cli.scaffold import from_templates, project_words
from areagame._content.bare_board import bare_board, board_table
from areagame._content.files import parse_toml, read_text
from areagame._content.images import stored, with_images_stored
from areagame._content.layers import without_sources
from areagame._content.typed import Misfit, structure
from areagame._maps.mending import guesses, main_mover
from areagame._maps.opening import ListedCounter, Opening, opening, playing_field
from areagame._maps.toml_text import toml_lines, toml_text
from areagame._maps.vassal.importing import COUNTERS
from areagame._model.errors import AreagameError, fold
from areagame.boards import AreaBoard, HexBoard, Tabletop

_PLACES = {
    "map_README.md": "README.md",
    "map_game.py": "src/$package/game.py",
    "map_rules.toml": "src/$package/rules.toml",
    "map_test_game.py": "tests/test_game.py",
}
_GUESSES = """\
# Made up, so that no place of board.toml is cut off and the game can be played at once.
# Delete this file when board.toml has the real lines.

"""


def project_on_map(name: str, file: Path) -> dict[str, str | bytes]:
    """The path and content of each file."""
    words, text = project_words(name), read_text(file)
    data = parse_toml(text, str(file))
    board = _playable(data, file)
    mover = main_mover(board)
    table = board_table(data)
    if guessed := guesses(board, mover):
        board = _playable({"board": _merged(table, guessed)}, file)
    if len(playing_field(board, mover)) < 2:
        raise AreagameError(f"{file}: a game needs two places to move between. Add them with: areagame map edit")

    counters, faces = _counters_beside(file, table)
    start = opening(board, mover, counters)
    own: dict[str, str | bytes] = {"board.toml": _board_alone(text, data), "game.toml": _game(start, faces)}
    if guessed:
        own["guesses.toml"] = _GUESSES + toml_text({f"board.{key}": each for key, each in guessed.items()})
    own |= _images({"board": _merged(table, {"counter-images": faces})}, file)

    words |= {"board": type(board).__name__, "player": start.sides[0], "enemy": start.sides[1]}
    words["place"] = json.dumps(start.objectives[0], ensure_ascii=False)
    return {**from_templates(_PLACES, words), **{f"src/{words['package']}/data/{each}": own[each] for each in own}}


def _playable(data: dict[str, Any], file: Path) -> AreaBoard | HexBoard:
    if isinstance(board := bare_board(data, str(file)), Tabletop):
        raise AreagameError(f"{file}: it is a measured table, and --map makes a game on areas or hexes.")
    return board


def _merged(base: Any, layer: Any) -> Any:
    if not isinstance(base, dict):
        return layer
    keys = {fold(key): key for key in base}
    changed = {key if key in base else keys.get(fold(key), key): item for key, item in layer.items()}
    return base | {key: _merged(base.get(key), item) for key, item in changed.items()}


def _counters_beside(file: Path, table: dict[str, Any]) -> tuple[dict[str, ListedCounter], dict[str, Any]]:
    """The imported counters and their images."""
    if not (beside := file.with_name(COUNTERS)).is_file():
        return {}, {}
    data = without_sources(parse_toml(read_text(beside), str(beside)))
    try:
        counters = structure(data.get("counters", {}), dict[str, ListedCounter], data, ("counters",))
    except Misfit as misfit:
        raise AreagameError(f"{beside}: {misfit}") from None
    faces = data["board"].get("counter-images", {}) if isinstance(data.get("board"), dict) else {}
    bare_board({"board": _merged(table, {"counter-images": faces})}, str(beside))
    return counters, faces


def _board_alone(text: str, data: dict[str, Any]) -> str:
    """The file with its comments, less the sections of some other game."""
    try:
        document = tomlkit.parse(text)
    except ValueError:  # it was read only once its curly quotes or the like had been tidied
        document = tomlkit.parse(tomlkit.dumps(data))
    for key in [key for key in document if fold(key) not in ("board", "source")]:
        del document[key]
    return tomlkit.dumps(document)


def _images(data: dict[str, Any], file: Path) -> dict[str, bytes]:
    """Each under the path by which the board names it. They are found as a game would find them."""

    def pairs(typed: Any, named: Any) -> list[tuple[str, str]]:
        if isinstance(typed, dict):
            return [pair for key in typed for pair in pairs(typed[key], named[key])]
        return [(typed, named)] if typed != named else []

    found = {}
    for typed, name in pairs(data, with_images_stored(data, file.parent, str(file))):
        path = Path(typed.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts:
            raise AreagameError(f'{file}: name the image "{typed}" by its path from this file, as in "map.png".')
        if kept := stored(name):
            found[path.as_posix()] = kept.read_bytes()
    return found


def _game(start: Opening, faces: dict[str, Any]) -> str:
    text = "# All of this stands in for what your game prints. A player can change it with a --rules file.\n\n"
    text += toml_text({"numbers": {"orders": 3, "to-hit": 4}, "victory": {"last-turn": start.turns}})
    text += toml_text({"control": {place: {"points": 1} for place in start.objectives}})
    text += toml_text({"forces.counters": start.forces})
    if start.spare:
        text += "# These are not in play. To use one, take away its # and check its side and place.\n"
        text += textwrap.indent("\n".join(toml_lines(start.spare)), "# ") + "\n\n"
    return (text + (toml_text({"board.counter-images": faces}) if faces else "")).rstrip() + "\n"
