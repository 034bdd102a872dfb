"""Reads the community's `.m44` scenario files into components, or says all that a file needs and we lack."""

import warnings
from collections.abc import Mapping
from typing import Any

from areagame import AreagameError, Notice
from areagame_memoir44._components import DRAW, MOST_MEDALS
from areagame_memoir44._m44.fields import Gaps, unread
from areagame_memoir44._m44.terms import ARMIES, BADGES, Terms
from areagame_memoir44._m44.values import (
    LAST_COLUMN,
    as_hex,
    as_hexes,
    as_list,
    as_number,
    as_side,
    as_switch,
    as_table,
    as_word,
    parse,
    printable,
)

MOST_CHARACTERS = 1_000_000
MOST_FIGURES = 12
MOST_TAGS = 12
MOST_PROSE = 10_000
LAST_TURN = 200

BOARDS = {"OVERLORD": "the Overlord board", "BRKTHRU": "the Breakthrough board"}
FACES = {"COUNTRY": "clear", "BEACH": "clear", "WINTER": "snow", "DESERT": "desert"}
SHORE = {4: "beach", 5: "beach", 6: "beach", 7: "ocean", 8: "ocean"}
TILES = {
    "woods": "forest",
    "hedgerow": "hedgerow",
    "hills": "hill",
    "buildings": "town",
    "river": "river",
    "curve": "river",
}
HILLS = {
    "HILL": "hill",
    "BLUFF": "bluff-hill",
    "CLIFF": "cliff",
    "STEEP_HILL": "steep-hill",
    "IMPASSABLE_HILL": "impassable-hill",
}
OBSTACLES = {"sand": "sandbags", "wire": "wire", "hedgehog": "hedgehogs"}
MEDALS = {"medal1": "allies", "medal2": "axis"}
FIGURE_SETS = {"us": "allies", "ger": "axis"}
KINDS = {"inf": "infantry", "inf2": "special-forces", "tank": "armour", "tank2": "elite-armour", "gun": "artillery"}
UNITS = {kind + figures: (KINDS[kind], side) for kind in KINDS for figures, side in FIGURE_SETS.items()}
BADGED = {"infantry": "special-forces", "armour": "elite-armour"}
RESISTANCE_BADGE = "badge3"
PIECES = {*TILES, *OBSTACLES, *MEDALS, *UNITS, *BADGES, "bunker", "bridge"}
PROSE = {"description": "Briefing", "victory": "Victory conditions", "rules": "Special rules"}
BACKGROUND = ("name", "subtitle", "historical", "bibliography", "sdate", "mod_date", "ownerid")
OWNER = ("side", "original_owner")


def read(text: str) -> dict[str, Any]:
    """The house-rule data that puts a file's battle in the raid's place."""
    if len(text) > MOST_CHARACTERS:
        raise AreagameError(f"it is longer than {MOST_CHARACTERS:,} characters, which is the limit for a scenario.")
    return _Scenario(parse(text)).components()


def _known(name: str) -> str:
    """A piece's name in our spelling, or as it was typed if it is none of ours."""
    return name.lower() if name.lower() in PIECES else name


def _behavior(piece: Mapping[str, Any]) -> str:
    return str(piece.get("behavior")).strip().upper()


def _owner(piece: Mapping[str, Any], where: str) -> str | None:
    sides = {as_side(piece[key], f"{where}: {key}") for key in OWNER if piece.get(key)}
    if len(sides) > 1:
        raise AreagameError(f"{where}: side and original_owner disagree.")
    return sides.pop() if sides else None


class _Scenario:
    def __init__(self, document: dict[str, Any]) -> None:
        self.document = document
        self.gaps = Gaps()
        self.hexes: dict[str, str] = {}
        self.units: dict[str, dict[str, Any]] = {}
        self.obstacles: dict[str, list[str]] = {kind: [] for kind in OBSTACLES.values()}
        self.bunkers: dict[str, str | None] = {}
        self.sea_walls: dict[str, str] = {}
        self.objectives: dict[str, dict[str, Any]] = {}

    def components(self) -> dict[str, Any]:
        terms = Terms(self.document, self.gaps)
        board = as_table(self.document.get("board"), "board")
        ground = self.read_board(board)
        terms.read()
        self.refuse_what_we_lack()
        armies, empty_deck, labels = terms.armies(), terms.empty_deck(), self.labels(board)
        name, notes = self.prose()
        self.give_notice(name, bool(notes), empty_deck)
        replace = {"replace": True}
        return {
            "source": "house",
            "board": {
                "ground": ground,
                "hexes": replace | self.hexes,
                "bunkers": replace | self.owned_bunkers(armies),
                "sea-walls": replace | self.sea_walls,
                **self.obstacles,
            },
            **({"cards": terms.cards} if terms.cards else {}),
            "battle": {
                "name": f"“{name}”",
                "special-rules": "none",
                "first": terms.first(),
                "empty-deck": empty_deck,
                "last-turn": LAST_TURN,
                "armies": replace | armies,
                "units": replace | self.units,
                "objectives": replace | self.objectives | terms.sudden_deaths,
                "labels": labels,
                "notes": notes,
            },
        }

    def refuse_what_we_lack(self) -> None:
        needs = "; ".join(f"{sort}: {', '.join(names)}" for sort, names in self.gaps.lacking.items())
        faults = [f"it needs more than the base game on the standard board. We lack {needs}."] if needs else []
        absent = [side for side in ARMIES if all(unit["side"] != side for unit in self.units.values())]
        if absent and "units" not in self.gaps.lacking and "boards" not in self.gaps.lacking:
            faults.append(f"{'It also' if faults else 'it'} has no units for the {' or the '.join(absent)}.")
        if faults:
            raise AreagameError(" ".join(faults))

    # The board

    def read_board(self, board: dict[str, Any]) -> str:
        kind, face = as_word(board.get("type"), "board.type").upper(), as_word(board.get("face"), "board.face").upper()
        if kind != "STANDARD":
            self.gaps.lack("boards", f"{BOARDS.get(kind, 'a board of the type')} ({kind})")
        if face not in FACES:
            self.gaps.lack("boards", f"the face {face}")
        self.gaps.only(board, ("type", "face", "hexagons", "labels"), "the board")
        if face == "BEACH":
            shore = [(row, column) for row in SHORE for column in range(row % 2, LAST_COLUMN + 1, 2)]
            self.hexes = {as_hex(row, column, "board"): SHORE[row] for row, column in shore}
        seen = set()
        for number, item in enumerate(as_list(board.get("hexagons"), "board.hexagons"), 1):
            where = f"board.hexagons, entry {number}"
            entry = as_table(item, where)
            row, column = (as_number(entry.get(key), f"{where}: {key}", 0, 99) for key in ("row", "col"))
            if (row, column) in seen:
                raise AreagameError(f"{where}: row {row}, col {column} is listed twice.")
            seen.add((row, column))
            # On another board the pieces are still read, so that one message can name all that is missing.
            place = as_hex(row, column, where) if kind == "STANDARD" else "A1"
            self.read_hex(entry, place, f"the hex at row {row}, col {column}")
        return FACES.get(face, "")

    def read_hex(self, entry: dict[str, Any], place: str, where: str) -> None:
        layers = {"terrain": self.tile, "rect_terrain": self.structure, "obstacle": self.obstacle, "unit": self.unit}
        self.gaps.only(entry, (*layers, "tags", "row", "col"), "a hex")
        tags = as_list(entry.get("tags") or [], f"{where}: tags")
        if len(tags) > MOST_TAGS:
            raise AreagameError(f"{where} has more than {MOST_TAGS} tags, which is the limit.")
        pieces = [(key, entry[key]) for key in layers if entry.get(key) is not None] + [("tags", tag) for tag in tags]
        for key, item in pieces:
            piece = as_table(item, f"{where}: {key}")
            layers.get(key, self.tag)(piece, _known(as_word(piece.get("name"), f"{where}: {key}.name")), place, where)

    def tile(self, piece: dict[str, Any], name: str, place: str, where: str) -> None:
        if name not in TILES:
            self.gaps.lack("terrain", name)
            return
        hill = HILLS.get(_behavior(piece)) if name == "hills" else None
        self.gaps.only(piece, ("name", "orientation", *(["behavior"] if hill else [])), name)
        self.hexes[place] = hill or TILES[name]

    def structure(self, piece: dict[str, Any], name: str, place: str, where: str) -> None:
        if name == "bunker":
            self.gaps.only(piece, ("name", "orientation", *OWNER), name)
            self.bunkers[place] = _owner(piece, where)
        elif name == "bridge":
            self.gaps.only(piece, ("name", "orientation"), name)
            if "boards" not in self.gaps.lacking and self.hexes.get(place) not in (None, "river", *SHORE.values()):
                self.gaps.lack("terrain", f"a bridge over a {self.hexes[place]}")
            self.hexes[place] = "bridge"
        else:
            self.gaps.lack("terrain", name)

    def obstacle(self, piece: dict[str, Any], name: str, place: str, where: str) -> None:
        if name == "sand" and _behavior(piece) == "SEAWALL":
            self.gaps.only(piece, ("name", "orientation", "behavior", *OWNER), name)
            self.sea_walls[place] = _owner(piece, where) or "allies"
        elif name in OBSTACLES:
            self.gaps.only(piece, ("name", "orientation"), name)
            self.obstacles[OBSTACLES[name]].append(place)
        else:
            self.gaps.lack("obstacles", name)

    def unit(self, piece: dict[str, Any], name: str, place: str, where: str) -> None:
        badge = _known(as_word(piece.get("badge") or "", f"{where}: badge"))
        if badge and badge not in BADGES:
            self.gaps.lack("badges", badge)
        if name not in UNITS:
            self.gaps.lack("units", name)
            return
        kind, side = UNITS[name]
        kind = BADGED.get(kind, kind) if badge else kind
        marked = name.startswith("inf") and _behavior(piece) == "FRENCH_RESISTANCE"
        if marked or (name.startswith("inf") and badge == RESISTANCE_BADGE):
            kind = "resistance"
        self.gaps.only(piece, ("name", "orientation", "badge", "nbr_units", *(["behavior"] if marked else [])), name)
        self.units[place] = {"side": side, "kind": kind}
        if piece.get("nbr_units") not in (None, ""):
            self.units[place]["figures"] = as_number(piece["nbr_units"], f"{where}: nbr_units", 1, MOST_FIGURES)

    def tag(self, piece: dict[str, Any], name: str, place: str, where: str) -> None:
        if name not in MEDALS:
            behavior = piece.get("behavior")
            self.gaps.lack("markers", f"{name} ({as_word(behavior, where)})" if isinstance(behavior, str) else name)
            return
        medal = as_table(piece.get("medal") or {}, f"{where}: medal")
        self.gaps.only(piece, ("name", "orientation", "medal", "group"), name)
        self.gaps.only(medal, ("permanent", "counts_for", "nbr_hex"), name)
        if "boards" in self.gaps.lacking:
            return
        hexes = list(dict.fromkeys([place, *as_hexes(piece.get("group") or [], f"{where}: group")]))
        self.objectives[f"objective-{len(self.objectives) + 1}"] = {
            "side": MEDALS[name],
            "hexes": hexes,
            "needs": as_number(medal.get("nbr_hex", 1), f"{where}: nbr_hex", 1, len(hexes)),
            "medals": as_number(medal.get("counts_for", 1), f"{where}: counts_for", 0, MOST_MEDALS),
            "permanent": as_switch(medal.get("permanent") or False, f"{where}: permanent"),
        }

    def owned_bunkers(self, armies: Mapping[str, Mapping[str, Any]]) -> dict[str, str]:
        """A bunker belongs to the side in it; an empty one to the side in all the others, or the one at the top."""
        owners = {place: side or self.units.get(place, {}).get("side") for place, side in self.bunkers.items()}
        holders = {side for side in owners.values() if side}
        usual = holders.pop() if len(holders) == 1 else next(side for side in armies if armies[side]["edge"] == "top")
        return {place: side or usual for place, side in owners.items()}

    def labels(self, board: dict[str, Any]) -> list[dict[str, Any]]:
        """They are only decoration, so one that lies off the hexes is left out."""
        labels = {}
        for item in as_list(board.get("labels") or [], "board.labels"):
            label = as_table(item, "a label")
            try:
                row, column = (as_number(label.get(key), key, 0, 99) for key in ("row", "col"))
                place = as_hex(row, column, "a label")
            except AreagameError:
                self.gaps.pass_over("a label that lies off the hexes")
                continue
            for key in unread(label, ("row", "col", "text")):
                self.gaps.pass_over(f"{as_word(key, 'a label')} on a label")
            text = label.get("text")
            lines = [str(line) for line in (text if isinstance(text, list) else [text]) if isinstance(line, str | int)]
            labels[place] = {"at": place, "lines": [as_word(line, "a label") for line in lines[:4]]}
        return list(labels.values())

    # The prose

    def prose(self) -> tuple[str, list[dict[str, str]]]:
        """The name and the written rules, each in English if the file has it so."""
        languages = as_table(self.document.get("text") or {}, "text")
        versions = [
            as_table(languages[each] or {}, "text in a language") for each in sorted(languages, key="en".__ne__)
        ]

        def written(key: str) -> str:
            texts = [each[key] for each in versions if each.get(key)]
            if not all(isinstance(each, str) for each in texts):
                raise AreagameError(f"text: {key} must be text.")
            if texts and len(texts[0]) > MOST_PROSE:
                raise AreagameError(f"text: {key} is longer than {MOST_PROSE:,} characters, which is the limit.")
            return printable(texts[0]).strip() if texts else ""

        name = " ".join(written("name").split())[:80] or "Untitled"
        notes = [{"heading": heading, "text": text} for key, heading in PROSE.items() if (text := written(key))]
        for version in versions:
            for key in unread(version, (*PROSE, *BACKGROUND)):
                self.gaps.pass_over(f"text.{as_word(key, 'text')}")
        return name, notes

    def give_notice(self, name: str, has_prose: bool, empty_deck: str) -> None:
        told = []
        if has_prose:
            told.append(f"“{name}” is played from its pieces and settings. Its written rules are not enforced.")
        if empty_deck == DRAW:
            told.append(f"“{name}” names no winner for when its deck runs out, so that is a draw.")
        if self.gaps.passed_over:
            told.append(f"These parts of “{name}” are not used: {', '.join(self.gaps.passed_over)}.")
        for each in told:
            warnings.warn(each, Notice, stacklevel=2)
