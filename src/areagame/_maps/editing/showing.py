"""What the editor's page is told of a draft: the board, and all that follows from it."""

import shlex
from typing import Any

import shapely

from areagame._content.images import size_of
from areagame._maps.editing.draft import Draft
from areagame._model.errors import AreagameError
from areagame.boards import AreaBoard, HexBoard, Tabletop
from areagame.boards._areas import gap_of, shared_borders
from areagame.boards._borders import ground_of


def state(draft: Draft) -> dict[str, Any]:
    board, objection = draft.reader.in_game(draft.text, draft.now)
    picture, lack = _picture(draft)
    news, draft.news = draft.news, []
    return {
        "id": draft.id,
        "file": draft.file.name,
        "scenario": draft.reader.scenario,
        "board": draft.now.table,
        "picture": picture,
        "cutOff": [*board.unreachable()] if board and board.places else [],
        "problems": [each for each in (draft.trouble, objection, lack) if each],
        "news": news,
        "isSaved": draft.is_saved,
        "canUndo": bool(draft.done),
        "canRedo": bool(draft.undone),
        "next": next_command(draft),
        **_derived(draft),
    }


def next_command(draft: Draft) -> str:
    """How to play on the map."""
    file = shlex.quote(str(draft.file))
    if draft.reader.scenario:
        return f"areagame play {draft.reader.scenario} --rules {file}"
    if isinstance(draft.now.board, Tabletop):
        return f"areagame map draw {file} map.svg"
    return f"areagame new my-game --map {file}"


def _picture(draft: Draft) -> tuple[dict[str, Any] | None, str]:
    try:
        name = draft.picture()
    except AreagameError as error:
        return None, str(error)
    if size := size_of(name):
        return {"name": name, "size": size}, ""
    typed = draft.now.table.get("image", {}).get("file")
    return None, f'The picture "{typed}" is missing. Choose it under Map, or work without it.' if typed else ""


def _derived(draft: Draft) -> dict[str, Any]:
    board = draft.now.board
    if isinstance(board, HexBoard):
        return {"hexes": [[*board.row_and_column(place), place] for place in board.places]}
    if not isinstance(board, AreaBoard):
        return {}
    lines, gap = board.map.lines, gap_of(board.map)
    borders = [
        [one, other, _course(board, one, other, gap) if {f"{one}-{other}", f"{other}-{one}"} & lines.keys() else []]
        for one, other in shared_borders(board.map)
    ]
    return {"borders": borders, "middles": {id: board.point(id) for id, area in board.areas.items() if area.outline}}


def _course(board: AreaBoard, one: str, other: str, gap: float) -> list[Any]:
    """Where a border runs, as lines along the smaller area's outline."""
    grounds = (ground_of(board.areas[each].outline, board.areas[each].holes) for each in (one, other))
    small, large = sorted(grounds, key=lambda ground: ground.area)
    near = (small.boundary.intersection(large.buffer(reach)) for reach in (gap / 12, gap))
    course = next((each for each in near if each.length > 2 * gap), small.boundary.intersection(large.buffer(gap)))
    return [shapely.get_coordinates(part).tolist() for part in shapely.get_parts(shapely.line_merge(course))]
