"""4.2: how far a piece may move, and the moves that it is forced to make."""

from areagame import Context, Position, procedure
from areagame.boards import TableMove
from areagame.kit import cause
from areagame_chariot._components import FOOT, VEHICLE, Role
from areagame_chariot._rules.ground import put
from areagame_chariot._rules.quality import is_led
from areagame_chariot._rules.queries import box, enemies, germans, table
from areagame_chariot._state import Commando, Condition, Piece, Raid, Squad, Vehicle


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


@procedure
def plan_move(position: Position, piece: Piece, inches: float, quarry: Piece | None = None) -> TableMove:
    """4.2: the shortest route, which keeps clear of every enemy but the one that is being charged."""
    mover, closed = gait(position, piece)
    foes, gap = [enemy.at for enemy in enemies(position, piece) if enemy is not quarry], box(position).rulings.clearance
    return TableMove(table(position), piece.at, inches, mover=mover, closed=closed, keep_clear=foes, clearance=gap)


def gait(position: Position, piece: Piece) -> tuple[str, frozenset[str]]:
    """6.1, 8.3: the kind of mover that it is, and the regions closed to it. A destroyed crossing stops vehicles."""
    if not isinstance(piece, Vehicle):
        return FOOT, frozenset()
    targets, sites = box(position).targets, position.part(Raid).sites
    fallen = [targets[key].crossing for key, site in sites.items() if site.condition is Condition.DESTROYED]
    return VEHICLE, frozenset(filter(None, fallen))


def route_length(position: Position, piece: Piece, place: str) -> float:
    return position.board.routes(*gait(position, piece)).cost(piece.at, place)


def is_tied_to_post(position: Position, piece: Piece) -> bool:
    """3.3: sentries leave only with their leader, on an officer's or NCO's order, or when they are relieved."""
    if not piece.dug_in or not isinstance(piece, Squad) or is_led(position, piece):
        return False
    board, components = table(position), box(position)
    for friend in board.units_within(piece.at, components.rulings.command_range, germans(position)):
        if friend is piece or not isinstance(friend, Squad) or not friend.men:
            continue
        if board.in_contact(piece.at, friend.at) or any(components.figures[man.kind].commands for man in friend.men):
            return False
    return True


def fall_back(ctx: Context, squad: Squad, threat: str, inches: float, rule: str, reason: str) -> None:
    """A forced move away from a place, which draws no fire."""
    place = plan_move(ctx, squad, inches).away_from([threat])
    if place is None:
        ctx.log(rule, "{} has nowhere to fall back to.", squad, effect=True)
        return
    text, name, why = "{} falls back to {}.", ctx.board.name(place), cause(rule, reason)
    ctx.log(rule, text, squad, name, why, kind="retreat", effect=True, place=place, path=(squad.at, place))
    squad.moved = True
    put(ctx, squad, place)
