"""An opening position on any map: two sides' counters, and objectives between them."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from anyascii import anyascii
from attrs import frozen

from areagame._maps.mending import groups
from areagame.boards import AreaBoard, HexBoard

_MOST_DEPLOYED = 6
_PLAIN_COUNTERS = 4
_OBJECTIVES = 5
_TURNS = 8
_PLAIN_SIDES = ("blue", "red")
_TAKEN_SIDES = ("", "dice", "source")


@frozen(kw_only=True)
class ListedCounter:
    """An entry of the `[counters]` that an import writes."""

    name: str = ""
    place: str = ""
    side: str = ""
    group: str = ""


class Opening(NamedTuple):
    sides: tuple[str, str]
    """The player's, and the enemy's."""
    forces: dict[str, dict[str, Any]]
    spare: dict[str, dict[str, Any]]
    """The counters that are not in play."""
    objectives: list[str]
    turns: int


def playing_field(board: AreaBoard | HexBoard, mover: str) -> list[str]:
    """The largest group of places that are joined."""
    places = [place for place in board.places if isinstance(board, HexBoard) or not board.areas[place].isolated]
    return next(iter(groups(board, mover, places)), [])


def opening(board: AreaBoard | HexBoard, mover: str, counters: Mapping[str, ListedCounter]) -> Opening:
    """Counters start where they are listed. A side with none on the field gets some at its own end of the map."""
    field = playing_field(board, mover)

    def farthest(start: str) -> str:
        return max(field, key=lambda place: math.dist(board.point(start), board.point(place)))

    ends = sorted((end := farthest(field[0]), farthest(end)), key=board.point)
    ends = ends if ends[0] != ends[1] else [field[0], field[-1]]
    on_field = set(field)
    starts = {id: each.place for id, each in counters.items() if each.place in on_field}
    sides, side_of = _sides(counters, starts, board, ends)
    homes = _homes(board, ends, [[starts[id] for id in starts if side_of.get(id) == side] for side in sides])
    names = {id: each.name or id for id, each in counters.items()}
    for side, home, other in zip(sides, homes, homes[::-1], strict=True):
        own = [id for id in counters if side_of.get(id) == side]
        if not own:
            made = {f"{side}-{number}": f"{side.title()} {number}" for number in range(1, _PLAIN_COUNTERS + 1)}
            names, own = made | names, list(made)
            side_of |= dict.fromkeys(made, side)
        if not any(id in starts for id in own):
            near = sorted(field, key=lambda place: board.distance(home, place))[: max(len(field) // 4, 1)]
            near = [place for place in near if place != other] or [home]
            starts |= {id: near[index % len(near)] for index, id in enumerate(own[:_MOST_DEPLOYED])}

    apart = board.routes(mover).cost(*homes)
    dearest = max(cost for place in field for cost in board.neighbours(place, mover).values())
    movement = min(math.ceil(max(dearest, apart / 6 if apart < math.inf else 1)), 1000)
    figures = {"strengths": [2, 1], "movement": movement} | ({} if mover == "foot" else {"mover": mover})
    forces, spare = {}, {}
    for id, name in names.items():
        place = starts.get(id) or (counters[id].place if id in counters else "") or homes[0]
        entry = {"name": name, "side": side_of.get(id, sides[0]), "place": place, **figures}
        if id in starts and id in side_of:
            forces[id] = entry
        else:
            spare[id] = entry
    return Opening(sides, forces, spare, _objectives(board, field, homes), _TURNS)


def _sides(
    counters: Mapping[str, ListedCounter], starts: Mapping[str, str], board: AreaBoard | HexBoard, ends: Sequence[str]
) -> tuple[tuple[str, str], dict[str, str]]:
    """The two that have the most counters. Where none has a side, the halves of the map or of the list stand in."""
    stated = {id: "-".join(re.findall("[a-z0-9]+", anyascii(each.side).lower()))[:40] for id, each in counters.items()}
    stated = {id: side for id, side in stated.items() if side not in _TAKEN_SIDES}
    common = [side for side, _ in Counter(stated.values()).most_common(2)]
    player, enemy, *_ = dict.fromkeys([*common, *_PLAIN_SIDES])
    side_of = {id: side for id, side in stated.items() if side in common}
    if len(common) < 2:
        for index, id in enumerate(counters):
            is_far = index >= len(counters) / 2
            if id in starts:
                is_far = board.distance(ends[1], starts[id]) < board.distance(ends[0], starts[id])
            side_of.setdefault(id, enemy if common or is_far else player)
    return (player, enemy), side_of


def _homes(board: AreaBoard | HexBoard, ends: Sequence[str], held: Sequence[Sequence[str]]) -> list[str]:
    """An end of the map for each side: the nearer to the counters that it has."""

    def way(homes: Sequence[str]) -> float:
        return sum(board.distance(home, at) for home, places in zip(homes, held, strict=True) for at in places)

    return list(min(ends, ends[::-1], key=way))


def _objectives(board: AreaBoard | HexBoard, field: Sequence[str], homes: Sequence[str]) -> list[str]:
    """Spread over the ground that is about as far from each home."""
    ranked = sorted(field, key=lambda place: abs(board.distance(homes[0], place) - board.distance(homes[1], place)))
    middle = ranked[: max(len(field) // 5, min(_OBJECTIVES, len(field) // 2) | 1)]
    chosen = [min(middle, key=lambda place: sum(board.distance(home, place) ** 2 for home in homes))]
    while len(chosen) < min(_OBJECTIVES, len(middle)):
        chosen.append(max(middle, key=lambda place: min(board.distance(each, place) for each in chosen)))
    return chosen
