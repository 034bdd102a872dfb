"""The board that a file gives, alone or as house rules for a game."""

import json
from collections.abc import Mapping
from enum import Enum
from typing import Any

import attrs

from areagame._content.bare_board import AnyBoard, bare_board, board_table, kinds_of
from areagame._content.files import parse_toml
from areagame._content.kinds import kind_of
from areagame._content.layers import REPLACE, SOURCE, Layers, shape_of, without_sources
from areagame._content.typed import Names, key_of
from areagame._maps.editing.merging import Table, patched
from areagame._maps.editing.writing import house_rules
from areagame._model.errors import AreagameError, fold
from areagame._plugins.assembly import build
from areagame._plugins.recipe import Recipe
from areagame.boards import AreaMap, HexBoard


@attrs.frozen
class Version:
    """A board as it stands at some moment."""

    table: Table
    """Its `[board]`, with each key and value spelt as areagame spells it."""
    board: "AnyBoard | None"
    """None until it has a kind."""


class Reader:
    def __init__(self, origin: str, game: Recipe | None) -> None:
        self._origin, self._game = origin, game
        self.bundled: Table = {}
        """The game's own map, if there is a game."""
        self.scenario = ""
        if game:
            rules = build(game)
            self.scenario, self.bundled = rules.id, without_sources(rules.data.get("board", {}))
            self._kind = type(getattr(rules.board, "map", None))
            if not kinds_of(self.bundled) or not attrs.has(self._kind):
                raise AreagameError(f"{rules.id} has no [board] of areas, hexes or a table, so it has no map to edit.")
            self._printed, self.bundled = self.bundled, self.version(self.bundled).table

    def read(self, text: str) -> Version:
        if kind := kind_of(text):
            raise AreagameError(f"{self._origin}: it is not a map, but {kind}.")
        table = board_table(parse_toml(text, self._origin))
        if table is not None and not isinstance(table, dict):
            raise AreagameError(f"{self._origin}: board: it must be a table, which starts with [board].")
        if not self._game:
            return self.version(table or {})
        layers = Layers({"board": self._kind})
        layers.lay({"board": self._printed}, self.scenario)
        layers.lay({"board": table or {}}, self._origin)
        return self.version(without_sources(layers.data["board"]))

    def version(self, table: Table) -> Version:
        """Refuses a board that is not sound. Keys that only some game knows are carried along."""
        kinds = kinds_of(table)
        kind = kinds[0] if kinds else AreaMap
        known, others = _parted(table, kind)
        if not kinds and (known.keys() - {"image"} or others):
            raise AreagameError(
                f"{self._origin}: its [board] has no areas, no rows and columns, and no width and depth. "
                "If it holds house rules, name their game with --scenario."
            )
        layers = Layers({"board": kind})
        layers.lay({"board": known}, self._origin)
        known = without_sources(layers.data["board"])
        if not kinds:
            bare_board({"board": known | {"areas": {}}}, self._origin)
            return Version(known, None)
        board = bare_board({"board": known}, self._origin)
        known = _as_read(known, board.map)
        if isinstance(board, HexBoard) and "hexes" in known:
            known["hexes"] = dict(board.map.hexes)
        return Version(patched(known, others), board)

    def in_game(self, text: str, version: Version) -> tuple[Any, str]:
        """The board as the game would build it, or else the bare one and the game's objection."""
        if not self._game:
            return version.board, ""
        data = {key: item for key, item in parse_toml(text, self._origin).items() if fold(key) != "board"}
        layer = json.dumps(data | {"board": house_rules(self.bundled, version.table)})
        try:
            return build(Recipe(self._game.plugins, ((self._origin, layer),))).board, ""
        except AreagameError as error:
            return version.board, str(error)


def _parted(table: Table, kind: Any) -> tuple[Table, Table]:
    """The keys that a class knows, and the others."""
    fields, item = shape_of(kind)
    names = Names([*(fields or ()), SOURCE, REPLACE])
    known: Table = {}
    others: Table = {}
    for typed, value in table.items():
        key = names.find(typed) or (typed.strip() if fields is None else None)
        if key is None:
            others[typed] = without_sources(value)
        elif isinstance(value, dict) and key != SOURCE:
            known[typed], more = _parted(value, fields.get(key) if fields else item)
            others |= {key: more} if more else {}
        else:
            known[typed] = value
    return known, others


def _as_read(plain: Any, typed: Any) -> Any:
    """Data with each word or number as its class has understood it: "Flat" as "flat", and "12" as 12."""
    if not isinstance(plain, dict):
        return typed.value if isinstance(typed, Enum) else typed if isinstance(typed, str | int | float) else plain
    if not isinstance(typed, Mapping):
        typed = {key_of(name): value for name, value in attrs.asdict(typed, recurse=False).items()}
    return {key: _as_read(value, typed[key]) if key in typed else value for key, value in plain.items()}
