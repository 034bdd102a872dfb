"""Hexes and the measured table as text. A map of areas is too dense for that."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from string import ascii_lowercase
from typing import TYPE_CHECKING, NamedTuple, cast

from attrs import asdict

from areagame._cli.output import say, tell, width
from areagame._engine.game import View
from areagame._model.picture import Marker
from areagame._model.state import Unit
from areagame._model.text import listed
from areagame.boards._board import Board

if TYPE_CHECKING:
    from areagame.boards import Area, AreaBoard, HexBoard, Tabletop

_NARROWEST_HEX, _WIDEST_HEX = 5, 8
_MOST_LINES = 80
_AXIS = 4
_LAYOUT = ("x", "y", "name", "shape", "through", "isolated")
_NUMBERED_EVERY = 12
_TABLE_SIGNS = {"land": "=", "water": "~", "building": "#", "cover": ":"}
"""By precedence: a bridge lies over water."""


class _Map(NamedTuple):
    lines: list[str]
    key: list[str]
    labels: list[str]
    """Of the units, as they stand in the lines."""


def show_map(view: View) -> bool:
    """Returns whether this board can be shown as text, and fits."""
    kinds = _kinds(view.board)
    drawn = _hexes(view) if "HexBoard" in kinds else _table(view) if "Tabletop" in kinds else None
    if drawn is None:
        return False
    say()
    stressed = [(label, f"not dim bold {'red' if label.isupper() else 'green'}") for label in drawn.labels]
    for line in drawn.lines:
        say(line.rstrip(), "dim", stressed)
    friends = _friends(view)
    tell("; ".join([f"{friends} units in small letters, others in CAPITALS", *drawn.key]) + ".", "dim")
    return True


def surroundings(view: View, place: str) -> tuple[list[str], list[str]]:
    """A place's terrain and its neighbours, in words, as far as its kind of board has such."""
    board, kinds = view.board, _kinds(view.board)
    if "HexBoard" in kinds:
        hexes = _as_it_stands(view)
        return [hexes.terrain(place)], [f"{each} ({hexes.terrain(each)})" for each in hexes.adjacent(place)]
    if "AreaBoard" in kinds:
        areas = cast("AreaBoard", board)
        kind_names = {id(kind): name for name, kind in areas.map.line_kinds.items()}
        lines = ((each, kind_names.get(id(areas.line(place, each)), "line")) for each in areas.adjacent(place))
        return _features(areas.areas[place]), [f"{areas.name(each)} ({line})" for each, line in lines]
    if "Tabletop" in kinds:
        table = cast("Tabletop", board)
        regions = ((each, table.regions[each]) for each in table.regions_at(place))
        return [f"{region.name or each} ({region.kind})" for each, region in regions], []
    return [], []


def _as_it_stands(view: View) -> "HexBoard":
    """The hexes with the terrain that play has drawn over them, such as a house burnt down."""
    board, shapes = cast("HexBoard", view.board), view.rules.display.shapes
    drawn = {each.place: each.style for each in (shapes(view) if shapes else ()) if each.place}
    return board.changed({place: style for place, style in drawn.items() if style in board.map.terrains})


def _features(area: "Area") -> list[str]:
    """An area's zone, and what a scenario's own kind of area adds."""
    values = ((name.replace("_", " "), value) for name, value in asdict(area).items() if name not in _LAYOUT and value)
    spelt = ((name, listed(map(str, value)) if isinstance(value, list | tuple) else value) for name, value in values)
    return [name if value is True else f"{name} {value}" for name, value in spelt]


def _kinds(board: Board) -> set[str]:
    return {kind.__name__ for kind in type(board).__mro__}  # by name, so as to load no other board's library


def _friends(view: View) -> str:
    return view.side or view.rules.sides[0].id


def _label(view: View, unit: Unit, room: int) -> str:
    """The counter's label, or the unit's id if only that is numbered, cut short before its number."""
    face = view.rules.display.counter
    counter = face(view, unit) if face else None
    texts = [re.sub(r"[^A-Za-z0-9]", "", each) for each in (counter.label if counter else "", unit.id, "unit")]
    text = max((each for each in texts if each[:1].isalpha()), key=lambda each: each[-1].isdigit())
    number = text[len(text.rstrip("0123456789")) :][-(room - 1) :]
    text = (text.removesuffix(number)[: room - len(number)] + number)[:room]
    return text.lower() if unit.side == _friends(view) else text.upper()


def markers_in(view: View) -> Iterable[Marker]:
    markers = view.rules.display.markers
    return markers(view) if markers else ()


def _hexes(view: View) -> _Map | None:
    """Each hex has its name and its terrain's letter on one line, and a unit on the next."""
    from areagame.boards import HexTop

    board = _as_it_stands(view)
    is_pointy = board.map.top is HexTop.POINTY
    cell = min(int(width() // (board.map.columns + (is_pointy and not board.map.trimmed) / 2)), _WIDEST_HEX)
    if cell < _NARROWEST_HEX or 2 * board.map.rows > _MOST_LINES:
        return None
    letters, labels = _terrain_letters(board), []
    lines = [""] * (2 * board.map.rows + 1)
    for place in sorted(board.places, key=lambda place: board.point(place)[0]):
        row, column = board.row_and_column(place)
        left = column * cell + is_pointy * (row % 2) * (cell // 2)
        top = 2 * row + (not is_pointy) * (column % 2)
        here = view.at(place)
        label = _label(view, here[0], cell - 1 - (len(here) > 1)) if here else ""
        labels.append(label)
        name = place + letters.get(board.terrain(place), "")
        for number, text in ((top, name), (top + 1, label + "+" * (len(here) > 1))):
            lines[number] = lines[number].ljust(left) + text
    marked = defaultdict(list)
    for marker in markers_in(view):
        marked[marker.icon].append(marker.place)
    key = ["a unit stands under its hex's name, + with others"]
    key += [", ".join(f"{letter} {terrain}" for terrain, letter in letters.items())] if letters else []
    key += [f"{icon} in {' '.join(dict.fromkeys(places))}" for icon, places in marked.items()]
    return _Map("\n".join(lines).rstrip().split("\n"), key, [label for label in labels if label])


def _terrain_letters(board: "HexBoard") -> dict[str, str]:
    letters: dict[str, str] = {}
    for terrain in dict.fromkeys(map(board.terrain, board.places)):
        if terrain != board.map.ground:
            wanted = [*(word[:1] for word in terrain.lower().split("-")), *terrain.lower(), *ascii_lowercase]
            free = (each for each in wanted if each and each in ascii_lowercase and each not in letters.values())
            letters[terrain] = next(free, "?")
    return letters


def _table(view: View) -> _Map | None:
    """A character is twice as tall as it is wide, so a line is twice as many inches as a column."""
    from areagame.boards import Tabletop

    board = view.board_of(Tabletop)
    inches = math.ceil(2 * board.map.width / (width() - _AXIS)) / 2
    columns, rows = math.ceil(board.map.width / inches), math.ceil(board.map.depth / inches / 2)
    if rows > _MOST_LINES:
        return None
    grid = [[_ground(board, (x + 0.5) * inches, (2 * y + 1) * inches) for x in range(columns)] for y in range(rows)]
    labelled = [(unit.place, _label(view, unit, 3)) for unit in view.units() if unit.place is not None]
    signs = [(marker.place, f"*{re.sub('[^A-Za-z0-9]', '', marker.text)[:2]}") for marker in markers_in(view)]
    taken: set[tuple[int, int]] = set()
    for place, label in (*labelled, *signs):
        x, y = board.point(place)
        for row, left in _spots(min(int(y / inches / 2), rows - 1), min(int(x / inches), columns - len(label))):
            with_gaps = {(row, column) for column in range(left - 1, left + len(label) + 1)}
            if 0 <= row < rows and 0 <= left <= columns - len(label) and taken.isdisjoint(with_gaps):
                grid[row][left : left + len(label)] = label
                taken.update((row, column) for column in range(left, left + len(label)))
                break
    lines = [f"{2 * y * inches:g}".rjust(_AXIS - 1) * (y % 3 == 0) for y in range(rows)]
    lines = [line.ljust(_AXIS) + "".join(cells) for line, cells in zip(lines, grid, strict=True)][::-1]
    scale = "".join(f"{x * inches:g}".ljust(_NUMBERED_EVERY) for x in range(0, columns - 2, _NUMBERED_EVERY))
    key = ["~ water, = bridge or jetty, # building, : cover, * marker", "crowded units are shown a little apart"]
    return _Map([*lines, " " * _AXIS + scale], key, [label for _, label in labelled])


def _ground(board: "Tabletop", x: float, y: float) -> str:
    place = board.place(min(x, board.map.width), min(y, board.map.depth))
    kinds = [board.regions[region].kind for region in board.regions_at(place)]
    return next((sign for kind, sign in _TABLE_SIGNS.items() if kind in kinds), " ")


def _spots(row: int, column: int) -> Iterator[tuple[int, int]]:
    """Where a label could start, nearest first."""
    shifts = ((up, right) for up in range(-3, 4) for right in range(-6, 7))
    for up, right in sorted(shifts, key=lambda shift: math.hypot(2 * shift[0], shift[1])):
        yield row + up, column + right
