"""A file's board, with all that stands on it."""

from collections import defaultdict
from typing import Any

from areagame import AreagameError
from areagame_memoir44._components import MOST_MEDALS
from areagame_memoir44._m44.fields import WORDS, meaning
from areagame_memoir44._m44.terms import ARMIES, Terms
from areagame_memoir44._m44.units import read_unit
from areagame_memoir44._m44.values import Grid, as_list, as_number, as_side, as_switch, as_table, as_word, is_blank

Piece = dict[str, Any]

MOST_TAGS = 12
GRIDS = {"STANDARD": Grid(9, 24), "BRKTHRU": Grid(17, 24)}
FACES = {"COUNTRY": "clear", "BEACH": "clear", "WINTER": "snow", "DESERT": "desert"}
SHORES = {9: (4, 7), 17: (11, 14)}
"""By the number of rows: the first of the beach, and the first of the ocean."""
WAYS = ("road", "hill-road", "railway", "station", "wadi", "long-bridge")
SPANNED = ("river", "frozen-river", "stream", "ford", "wide-river", "pond", "lake", "beach", "ocean", "marsh", "ravine")
DIRECTIONS = ("east", "north-east", "north-west", "west", "south-west", "south-east")
LAYERS = ("terrain", "rect_terrain", "obstacle", "unit")
HOLDS = {"majority": "majority", "sole_control": "sole"}
MEDAL_SWITCHES = {"permanent": "permanent", "turn_start": "turn-start", "last_to_occupy": "kept"}
BGA_ARMS = ("infantry", "armour", "artillery")
"""As `isImpassable` numbers them, from 1."""


def other(side: str) -> str:
    return next(each for each in ARMIES if each != side)


class Layout:
    """Each piece's method takes from it the fields that it obeys. Whatever is left refuses the file."""

    def __init__(self, board: dict[str, Any], terms: Terms) -> None:
        self.terms = terms
        self.gaps = gaps = terms.gaps
        kind, face = as_word(board.get("type"), "board.type").upper(), as_word(board.get("face"), "board.face").upper()
        if kind not in GRIDS:
            gaps.lack("boards", f"{'the Overlord board' if kind == 'OVERLORD' else 'a board of the type'} ({kind})")
        if face not in FACES:
            gaps.lack("boards", f"the face {face}")
        # On another board the pieces are still read, so that one message can name all that is missing.
        self.grid = GRIDS.get(kind) or Grid(9 if kind == "OVERLORD" else 17, 50)
        self.cells = self.grid.cells()
        self.board: dict[str, Any] = {"rows": self.grid.rows, "ground": FACES.get(face)}
        self.board |= {key: {} for key in ("hexes", "features", "links", "bunkers", "sea-walls")}
        self.board |= {key: [] for key in (*WORDS["obstacles"], "stars", "arrows")}
        self.special: dict[str, Any] = defaultdict(dict)
        self.units: dict[str, Piece] = {}
        self.objectives: dict[str, Piece] = {}
        self.bridges: dict[str, int | None] = {}
        """Each one that is marked to be blown up has its medals."""
        self.gear: list[tuple[str, str, str]] = []
        """A hex, a trait for the unit there, and the piece that gives it."""
        self.spans: dict[int, list[int]] = defaultdict(list)
        """By row, the columns of the arrows between which all hexes are exits."""
        if face == "BEACH":
            beach, ocean = SHORES[self.grid.rows]
            shore = {place: row for place, (row, _) in self.cells.items() if row >= beach}
            self.board["hexes"] = {place: "ocean" if row >= ocean else "beach" for place, row in shore.items()}
        gaps.only(board, ("type", "face", "hexagons", "labels", "groups"), "the board")
        if board.get("groups"):
            gaps.pass_over("board.groups")
        for (row, column), entry in self.entries(board).items():
            self.read_hex(entry, self.grid.hex(row, column, "board.hexagons"), f"the hex at row {row}, col {column}")
        self.settle()

    def entries(self, board: dict[str, Any]) -> dict[tuple[int, int], Piece]:
        """Two entries for one hex add up."""
        found: dict[tuple[int, int], Piece] = defaultdict(lambda: {"tags": []})
        for number, item in enumerate(as_list(board.get("hexagons"), "board.hexagons"), 1):
            entry = as_table(item, where := f"board.hexagons, entry {number}")
            row, column = (as_number(entry.get(key), f"{where}: {key}", 0, 99) for key in ("row", "col"))
            self.gaps.only(entry, (*LAYERS, "tags", "row", "col"), "a hex")
            whole = found[row, column]
            whole["tags"] += as_list(entry.get("tags") or [], f"{where}: tags")
            if len(whole["tags"]) > MOST_TAGS:
                raise AreagameError(f"{where} has more than {MOST_TAGS} tags, which is the limit.")
            for key in LAYERS:
                if entry.get(key) is not None and whole.setdefault(key, entry[key]) != entry[key]:
                    raise AreagameError(f"{where}: row {row}, col {column} is listed twice, each with its own {key}.")
        return found

    def read_hex(self, entry: Piece, place: str, where: str) -> None:
        readers = {"terrain": self.tile, "rect_terrain": self.structure, "obstacle": self.obstacle, "tags": self.tag}
        pieces = [(key, entry[key]) for key in readers if key in entry and key != "tags"]
        for key, item in pieces + [("tags", tag) for tag in entry["tags"]]:
            piece = dict(as_table(item, f"{where}: {key}"))
            name = as_word(piece.get("name"), f"{where}: {key}.name")
            if readers[key](piece, name.lower(), place, where):
                self.gaps.only(piece, ("name", "orientation"), name)
            else:
                mark = f" ({as_word(piece['behavior'], where)})" if isinstance(piece.get("behavior"), str) else ""
                self.gaps.lack({"obstacle": "obstacles", "tags": "markers"}.get(key, "terrain"), name + mark)
        if "unit" in entry:
            unit = read_unit(as_table(entry["unit"], f"{where}: unit"), f"{where}: unit", self.terms)
            if unit and self.units.setdefault(place, unit) is not unit:
                self.gaps.lack("settings", f"a unit aboard a {self.units[place]['kind']}")

    def own(self, side: str, key: str, empty: Any) -> Any:
        """A value among a side's special rules."""
        return self.special[side].setdefault(key, empty)

    # The pieces. Each says whether it knows the name.

    def tile(self, piece: Piece, name: str, place: str, where: str) -> bool:
        if (terrain := meaning("tiles", name)) is None:
            return False
        self.lay(piece, name, terrain, place, where)
        if mark := _marked(piece, *WORDS["marks"]["any"]):
            self.board["features"].setdefault(place, []).append(WORDS["marks"]["any"][mark])
        if _marked(piece, "headquarter"):
            self.special["headquarters"][place] = _owner(piece, where)
        elif terrain == "tents" and (owner := _owner(piece, where)):
            self.special["headquarters"][place] = owner
        properties = as_table(piece.pop("properties", None) or {}, f"{where}: properties")
        self.gaps.only(properties, ("isimpassable",), name)
        where += ": isImpassable"
        for side, arms in as_table(properties.get("isimpassable") or {}, where).items():
            numbers = arms if isinstance(arms, list) else [1, 2, 3] * as_switch(arms, where)
            barred = [BGA_ARMS[as_number(each, where, 1, len(BGA_ARMS)) - 1] for each in numbers]
            self.own(as_side(side, where), "barred", {})[place] = barred
        return True

    def lay(self, piece: Piece, name: str, terrain: str, place: str, where: str) -> None:
        marks = WORDS["marks"].get(terrain, {})
        self.board["hexes"][place] = terrain = marks.get(_marked(piece, *marks), terrain)
        self.board["links"].pop(place, None)
        if terrain in WAYS and not is_blank(piece.get("orientation")):
            turn = as_number(piece["orientation"], f"{where}: orientation", 1, 6) - 1
            sides = next(sides for ending, sides in WORDS["ways"].items() if name.endswith(ending))
            self.board["links"][place] = [DIRECTIONS[(side + turn) % 6] for side in sides]

    def structure(self, piece: Piece, name: str, place: str, where: str) -> bool:
        feature = meaning("features", name)
        owner = _owner(piece, where) if name == "bunker" or feature == "field-bunker" else None
        if name == "bunker" or owner:
            self.board["bunkers"][place] = owner
        elif feature:
            self.board["features"].setdefault(place, []).append(feature)
        elif crossing := meaning("crossings", name):
            if (beneath := self.board["hexes"].get(place, "river")) not in SPANNED:
                self.gaps.lack("terrain", f"a {name} over a {beneath}")
            self.lay(piece, name, crossing, place, where)
            if crossing != "ford":
                is_marked = _marked(piece, "can_be_blown")
                self.bridges[place] = int(bool(_marked(piece, "one_medal_if_blown"))) if is_marked else None
        elif kind := meaning("vessels", name):
            self.units[place] = {"side": _owner(piece, where) or self.crew(kind), "kind": kind, "traits": []}
        elif name == "barge":
            self.gear.append((place, "landing-craft", name))
        else:
            return False
        return True

    def crew(self, kind: str) -> str:
        """The side of a ship or a train that names none."""
        rules = None if kind in ("destroyer", "carrier") else self.terms.options.get("supply_train_rules")
        return as_side(rules.get("side"), "supply_train_rules.side") if isinstance(rules, dict) else self.terms.bottom

    def obstacle(self, piece: Piece, name: str, place: str, where: str) -> bool:
        if name == "sand" and _marked(piece, "seawall"):
            self.board["sea-walls"][place] = _owner(piece, where) or "allies"
        elif kind := meaning("obstacles", name):
            self.board[kind].append(place)
        else:
            return self.structure(piece, name, place, where)
        return True

    def tag(self, piece: Piece, name: str, place: str, where: str) -> bool:
        def hexes() -> list[str]:
            return list(dict.fromkeys([place, *self.grid.group(piece.pop("group", None) or [], f"{where}: group")]))

        if side := meaning("medals", name):
            self.medal(as_table(piece.pop("medal", None) or {}, f"{where}: medal"), side, hexes(), name, where)
        elif name == "tag3":
            mark, owner = _marked(piece, "mine_field", "decoy_medal_mine_field"), _owner(piece, where)
            self.special["mines"] |= dict.fromkeys(hexes(), owner)
            if mark == "decoy_medal_mine_field":
                self.special[other(as_side(owner, f"{where}: side"))]["lane"] = 1
        elif name in ("tag4", "tag5") and _marked(piece, "exit_marker"):
            self.own(as_side(_owner(piece, where), f"{where}: side"), "exits", []).extend(hexes())
        elif name in ("tag4", "tag5"):
            self.board["arrows"].append(place)
            self.spans[self.cells[place][0]] += [self.cells[place][1]] * (name == "tag5")
        elif name in ("tag14", "tag15"):
            self.gear.append((place, "camouflaged", name))
        elif name == "tag1" and _marked(piece, "is_wittmann"):
            self.gear.append((place, "ace", name))
        elif name == "tag1":
            self.board["stars"].append(place)
        else:
            return False
        return True

    def medal(self, medal: Piece, whose: str, hexes: list[str], name: str, where: str) -> None:
        def is_on(key: str) -> bool:
            return as_switch(medal.get(key) or False, f"{where}: {key}")

        self.gaps.only(medal, ("counts_for", "nbr_hex", "side", "any_hex", *HOLDS, *MEDAL_SWITCHES), name)
        objective = {
            "hexes": hexes,
            "needs": as_number(medal.get("nbr_hex", 1), f"{where}: nbr_hex", 1, len(hexes)),
            "medals": as_number(medal.get("counts_for", 1), f"{where}: counts_for", 0, MOST_MEDALS),
            "hold": next((hold for key, hold in HOLDS.items() if is_on(key)), "enough"),
            **{ours: is_on(key) for key, ours in MEDAL_SWITCHES.items()},
        }
        named = as_side(medal["side"], f"{where}: side") if medal.get("side") else None
        if whose == "both" and is_on("any_hex"):
            taker = named or "allies"
            claims: list[Piece] = [{"side": taker}, {"side": other(taker), "hold": "denied", "permanent": False}]
        elif whose == "both" and not named:
            claims = [{"side": side, "shared": True} for side in ARMIES]
        else:
            claims = [{"side": named or whose}]
        for claim in claims:
            self.objectives[f"objective-{len(self.objectives) + 1}"] = objective | claim

    # What one piece leaves to others to say

    def settle(self) -> None:
        for place, trait, name in self.gear:
            if place in self.units:
                self.units[place]["traits"].append(trait)
            else:
                self.gaps.pass_over(f"a {name} with no unit")
        for key in ("mines", "headquarters"):
            self.special[key] = {place: side or self.nearest(place) for place, side in self.special[key].items()}
        # A bunker belongs to the side in it; an empty one to the side in all the others, or the one at the top.
        owners = {place: side or self.units.get(place, {}).get("side") for place, side in self.board["bunkers"].items()}
        holders = {side for side in owners.values() if side}
        usual = holders.pop() if len(holders) == 1 else self.terms.top
        self.board["bunkers"] = {place: side or usual for place, side in owners.items()}
        ends = {row: range(min(columns) + 1, max(columns)) for row, columns in self.spans.items() if columns}
        between = [place for place, (row, column) in self.cells.items() if column in ends.get(row, ())]
        exits = {place for side in ARMIES for place in self.special[side].get("exits", ())}
        self.board["arrows"] = [place for place in dict.fromkeys(self.board["arrows"] + between) if place not in exits]

    def nearest(self, place: str) -> str:
        """The side with the unit nearest to a hex."""

        def apart(at: str) -> int:
            rows, columns = (abs(one - two) for one, two in zip(self.cells[at], self.cells[place], strict=True))
            return rows + max(columns - rows, 0) // 2

        return str(self.units[min(self.units, key=apart)]["side"]) if self.units else self.terms.top


def _marked(piece: Piece, *marks: str) -> str:
    """Takes one of these marks off a piece, if it has one."""
    for key in ("behavior", "behavior2"):
        if (mark := str(piece.get(key)).strip().lower()) in marks:
            del piece[key]
            return mark
    return ""


def _owner(piece: Piece, where: str) -> str | None:
    sides = {as_side(side, f"{where}: {key}") for key in ("side", "original_owner") if (side := piece.pop(key, None))}
    if len(sides) > 1:
        raise AreagameError(f"{where}: side and original_owner disagree.")
    return sides.pop() if sides else None
