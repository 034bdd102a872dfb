"""4.2: how far a piece may move, and the moves that it is forced to make."""

from areagame import Context, Position, procedure
from areagame.boards import TableMove
from areagame_chariot._components import FOOT, VEHICLE, Role
from areagame_chariot._rules.ground import put
from areagame_chariot._state import (
    Commando,
    Condition,
    Infantry,
    Piece,
    Raid,
    Squad,
    Vehicle,
    box,
    enemies,
    germans,
    table,
)

_NOTHING: frozenset[str] = frozenset()


def pace(position: Position, piece: Piece) -> float:
    """The length of its ordinary move."""
    base = box(position).base
    return base.drive if isinstance(piece, Vehicle) else base.move


@procedure
def top_speed(position: Position, piece: Piece) -> float:
    """2.1, 5.4: the length of its fast move. Explosives, dependants and being pinned rule that out."""
    base = box(position).base
    if not isinstance(piece, Squad):
        return base.speed
    laden = isinstance(piece, Commando) and piece.role is Role.DEMOLITION
    return base.move if laden or piece.dependants or piece.pinned else base.run


def fallen_crossings(position: Position) -> frozenset[str]:
    """8.3: a destroyed crossing stops vehicles."""
    targets = box(position).targets
    return frozenset(
        crossing
        for key, site in position.part(Raid).sites.items()
        if site.condition is Condition.DESTROYED and (crossing := targets[key].crossing)
    )


@procedure
def plan_move(position: Position, piece: Piece, inches: float, quarry: Piece | None = None) -> TableMove:
    """4.2: the shortest route, which keeps clear of every enemy but the one that is being charged."""
    drives = isinstance(piece, Vehicle)
    return TableMove(
        table(position),
        piece.at,
        inches,
        mover=VEHICLE if drives else FOOT,
        closed=fallen_crossings(position) if drives else _NOTHING,
        keep_clear=[enemy.place for enemy in enemies(position, piece) if enemy.place and enemy is not quarry],
        clearance=box(position).rulings.clearance,
    )


def route_length(position: Position, piece: Piece, place: str) -> float:
    if isinstance(piece, Vehicle):
        return table(position).routes(VEHICLE, fallen_crossings(position)).cost(piece.at, place)
    return table(position).routes(FOOT).cost(piece.at, place)


def is_tied_to_post(position: Position, piece: Piece) -> bool:
    """3.3: sentries leave only with their leader, on an officer's or NCO's order, or when they are relieved."""
    if not isinstance(piece, Infantry) or not piece.dug_in:
        return False
    board, components = table(position), box(position)
    if any(components.figures[man.kind].leads for man in piece.men):
        return False
    for friend in board.units_within(piece.at, components.rulings.command_range, germans(position)):
        if friend is piece or not isinstance(friend, Infantry) or not friend.men:
            continue
        if board.in_contact(piece.at, friend.at) or any(components.figures[man.kind].commands for man in friend.men):
            return False
    return True


def fall_back(ctx: Context, squad: Squad, threat: str, inches: float, rule: str) -> bool:
    """A forced move away from a place, which draws no fire. Says whether there was anywhere to go."""
    place = plan_move(ctx, squad, inches).away_from([threat])
    if place is None:
        ctx.log(rule, "{} has nowhere to fall back to.", squad, effect=True)
        return False
    ctx.log(rule, "{} falls back to {}.", squad, ctx.board.name(place), kind="retreat", effect=True, place=place)
    squad.moved = True
    put(ctx, squad, place)
    return True
