"""Questions about a position that several chapters ask."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from areagame import Position
from areagame.boards import Tabletop
from areagame_chariot._components import BRITISH, Chariot, Role
from areagame_chariot._state import Commando, Condition, Infantry, Piece, Plans, Raid, Squad, Vehicle

# Rules ask this thousands of times a game, which is too often for `board_of`.
table: Callable[[Position], Tabletop] = attrgetter("board")


def box(position: Position) -> Chariot:
    return position.components(Chariot)


def ashore(position: Position) -> list[Commando]:
    return [squad for squad in position.units(Commando) if squad.place]


def germans(position: Position) -> list[Piece]:
    """Those on the table, which hidden sentries are not."""
    return [unit for unit in (*position.units(Infantry), *position.units(Vehicle)) if unit.place and not unit.hidden]


def enemies(position: Position, piece: Piece) -> Sequence[Piece]:
    return germans(position) if piece.side == BRITISH else ashore(position)


def is_able(piece: Piece) -> bool:
    """Whether it is on the table and fit to do anything."""
    return piece.place is not None and not piece.spent and (not isinstance(piece, Squad) or bool(piece.men))


def is_unspotted(piece: Piece) -> bool:
    return not (piece.spotted or piece.lit)


def is_a_target(piece: Piece) -> bool:
    return piece.place is not None and (not isinstance(piece, Squad) or bool(piece.men))


def heads(squad: Squad) -> int:
    return len(squad.men) + len(squad.down) + squad.dependants


def has_initiative(position: Position, piece: Piece) -> bool:
    return position.part(Raid).initiative == piece.side


def can_demolish(squad: Commando) -> bool:
    return bool(squad.charges and squad.men) and squad.exit is None


def primary_of(position: Position, squad: str) -> str | None:
    """The primary target of the squad with this id, if it has one and the position shows it."""
    components = box(position)
    target = dict(zip(components.squads[Role.DEMOLITION], position.part(Plans).primaries, strict=False)).get(squad)
    return target if target in components.targets else None


def standing_targets(position: Position) -> list[str]:
    return [key for key, site in position.part(Raid).sites.items() if site.condition is not Condition.DESTROYED]
