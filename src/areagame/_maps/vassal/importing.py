"""One board of a module, with its counters and images, as the files of a folder."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from areagame._content.bare_board import bare_board
from areagame._content.files import parse_toml
from areagame._content.outputs import Output, made_folder, write_file
from areagame._maps.toml_text import toml_text
from areagame._maps.vassal.archive import Module, Picture, opened
from areagame._maps.vassal.areas import Areas
from areagame._maps.vassal.elements import Ids, children, descendants, flag, is_a, name_of, number
from areagame._maps.vassal.hexes import Hexes, main_grid
from areagame._maps.vassal.pieces import pieces_of
from areagame._maps.vassal.report import Report, counted, listed
from areagame._maps.vassal.zones import Layout
from areagame._model.errors import AreagameError, fold, hint
from areagame._model.text import printable

BOARD, COUNTERS = "board.toml", "counters.toml"


class _Board(NamedTuple):
    element: Element
    window: Element
    """The module's "map", which shows one or more of its boards."""

    @property
    def name(self) -> str:
        return name_of(self.element)

    @property
    def full_name(self) -> str:
        return f"{name_of(self.window, 'mapName')}/{self.name}"


class _Images:
    """The images that are asked for, each under a plain name of our own making."""

    def __init__(self, module: Module) -> None:
        self._module, self._ids = module, Ids("image")
        self._paths: dict[str, str] = {}
        self.files: dict[str, Picture] = {}

    def path(self, name: str) -> str:
        """Empty for an image that cannot be had."""
        if name and name not in self._paths:
            self._paths[name] = ""
            if picture := self._module.picture(name):
                self._paths[name] = f"images/{self._ids.new(PurePosixPath(name).stem)}{picture.suffix}"
                self.files[self._paths[name]] = picture
        return self._paths.get(name, "")

    def tell(self, report: Report) -> None:
        if self.files:
            report.took.append(f"{counted(self.files, 'image')}.")
        lacking = [name for name, path in self._paths.items() if not path]
        if missing := [name for name in lacking if not self._module.has_image(name)]:
            report.left.append(f"{counted(missing, 'image')} missing from the module: {listed(missing, 3)}.")
        if unread := [name for name in lacking if self._module.has_image(name)]:
            report.left.append(f"{counted(unread, 'image')} in SVG, damaged or too large to show: {listed(unread, 3)}.")


def import_module(path: Path, folder: Path, wanted: str | None, force: bool) -> Report:
    """Writes nothing unless the module can be read and every file may be written."""
    report = Report()
    with opened(path) as module:
        images = _Images(module)
        try:
            texts = _texts(module.root, wanted, images, report)
        except AreagameError as error:
            raise AreagameError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None
    bare_board(parse_toml(texts[BOARD], str(path)), str(path))
    outputs = {name: Output(made_folder(folder) / name, "imported map", force) for name in texts}
    new = {folder / name: each.content for name, each in images.files.items() if not _holds(folder / name, each)}
    for file in new:
        Output(made_folder(file.parent) / file.name, "imported map", force)  # only to refuse: an image gets no seal
    for file, content in new.items():
        write_file(file, content)
    for name, text in texts.items():
        outputs[name].write(text)
    return report


def _holds(file: Path, picture: Picture) -> bool:
    try:
        return file.is_file() and file.stat().st_size == len(picture.content) and file.read_bytes() == picture.content
    except OSError:
        return False


def _texts(root: Element, wanted: str | None, images: _Images, report: Report) -> dict[str, str]:
    pickers = ((window, picker) for window in root.iter() for picker in children(window, "BoardPicker"))
    boards = [_Board(each, window) for window, picker in pickers for each in children(picker, "Board")]
    board = _chosen(boards, wanted)
    layout, file = Layout(board.element), images.path(board.element.get("image", ""))
    stated = number(board.element, "width"), number(board.element, "height")
    size = images.files[file].size if file else stated if min(stated) > 0 else None
    places = Hexes(layout, *grid, size, report) if (grid := main_grid(layout)) else Areas(layout, report)
    counters, faces = _counters(root, board, places, images, report)
    images.tell(report)
    _tell_the_rest(root, [each.name for each in boards if each is not board], board, layout, report)

    origin = printable(f'"{board.name}" of the VASSAL module "{name_of(root)}"')[:300]
    image = {"file": file or "your-picture.png", **places.image}
    tables = {"board": {key: value for key, value in places.table.items() if not isinstance(value, dict)}}
    tables |= {"board.image": image} if file else {}
    for key, value in places.table.items():
        if isinstance(value, dict) and (value or key == "areas"):
            tables[f"board.{key}"] = value
    text = f"# The board {origin}.\n\n{toml_text(tables)}"
    if not file:
        text += "# To play over the board's picture, put it beside this file and use these lines.\n"
        text += textwrap.indent(toml_text({"board.image": image}), "# ")
    tables = {"counters": counters} | ({"board.counter-images": faces} if faces else {})
    return {BOARD: text, COUNTERS: f"# The counters for the board {origin}.\n\n{toml_text(tables)}"}


def _chosen(boards: Sequence[_Board], wanted: str | None) -> _Board:
    if not boards:
        raise AreagameError("it is no VASSAL module, or has no board.")
    uses = Counter(fold(board.name) for board in boards)
    labels: dict[str, _Board] = {}
    for index, board in enumerate(boards, 1):
        label = board.name if uses[fold(board.name)] == 1 and board.name else board.full_name
        labels[f"{label} ({index})" if label in labels else label] = board
    if wanted is None:
        meant = dict(labels)
    else:
        meant = {label: board for label, board in labels.items() if fold(wanted) == fold(label)} or {
            label: board
            for label, board in labels.items()
            if fold(wanted) in map(fold, (board.name, board.full_name, name_of(board.window, "mapName")))
        }
    if len(meant) == 1:
        return meant.popitem()[1]
    if not meant:
        raise AreagameError(f'it has no board "{wanted}". {hint(str(wanted), labels)}')
    lines = "".join(f'\n  "{label}": {_contents(board.element)}' for label, board in meant.items())
    raise AreagameError(f"it has {len(meant)} boards{' of that name' * bool(wanted)}. Choose one with --board:{lines}")


def _contents(board: Element) -> str:
    kinds = {"Zone": "zone", "Region": "region", "HexGrid": "hex grid", "SquareGrid": "square grid"}
    found = [counted(each, word) for kind, word in kinds.items() if (each := list(descendants(board, kind)))]
    return ", ".join(found) or "no places"


def _counters(
    root: Element, board: _Board, places: Areas | Hexes, images: _Images, report: Report
) -> tuple[dict[str, Any], dict[str, Any]]:
    """A piece of the palette is left out if the same one starts in a stack."""
    stacks = [each for each in descendants(board.window, "SetupStack") if _is_on(each, board)]
    starts = {stack: _start(stack, places) for stack in stacks}
    pieces, ids = pieces_of(root), Ids("counter")
    stacked = {(each.name, each.front) for each in pieces if each.stack is not None}
    counters: dict[str, Any] = {}
    faces: dict[str, Any] = {}
    strays = []
    for piece in pieces:
        if piece.stack is None and (piece.name, piece.front) in stacked:
            continue
        id, place = ids.new(piece.name), None if piece.stack is None else starts.get(piece.stack)
        facts = {"name": piece.name or id, "place": place, "side": piece.side, "group": piece.group}
        counters[id] = {key: value for key, value in facts.items() if value}
        if front := images.path(piece.front):
            faces[id] = {"front": front} | ({"back": back} if (back := images.path(piece.back)) else {})
        if piece.stack in starts and not place:
            strays.append(piece.name)
    placed = [each for each in counters.values() if "place" in each]
    report.took.append(f"{counted(counters, 'counter')}, of which {len(placed):,} start on this board.")
    if strays:
        report.left.append(f"The starts of {counted(strays, 'counter')}, which lie on no place: {listed(strays, 3)}.")
    return counters, faces


def _is_on(stack: Element, board: _Board) -> bool:
    """`SetupStack`: one that names no board lies on whichever is in play."""
    return name_of(stack, "owningBoard") in ("", "<any>", board.name)


def _start(stack: Element, places: Areas | Hexes) -> str | None:
    named = places.place_named(name_of(stack, "location")) if flag(stack, "useGridLocation") else None
    point = number(stack, "x"), number(stack, "y")
    return named or (None if flag(stack, "useGridLocation") and point == (0, 0) else places.place_at(point))


def _tell_the_rest(root: Element, others: Sequence[str], board: _Board, layout: Layout, report: Report) -> None:
    saved = [each for each in descendants(root, "PredefinedSetup") if flag(each, "useFile") and each.get("file")]
    rest = {
        ("other board", ""): others,
        ("zone with no shape", "zones with no shape"): [zone.name for zone in layout.shapeless],
        ("square grid", ""): [name_of(each) for each in board.element.iter() if children(each, "SquareGrid")],
        ("card or chit in a deck", "cards and chits in decks"): [
            name_of(each, "entryName") for each in root.iter() if is_a(each, "CardSlot")
        ],
        ("set-up kept as a saved game", "set-ups kept as saved games"): [name_of(each) for each in saved],
    }
    report.left += [f"{counted(names, *words)}: {listed(names, 3)}." for words, names in rest.items() if names]
    report.unknown.append("The terrain, the figures printed on the counters, and the rules.")
