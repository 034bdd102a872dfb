"""What is true of every position."""

from collections.abc import Iterator

from areagame import Position, kit
from areagame_chariot._components import BRITISH, GERMAN, Role
from areagame_chariot._rules.movement import gait
from areagame_chariot._rules.queries import box, heads, table
from areagame_chariot._state import Activation, Commando, Condition, Infantry, Piece, Plans, Raid, Vehicle


def pieces_are_sound(position: Position) -> Iterator[str]:
    board = table(position)
    for piece in position.units(Piece):
        mover, closed = gait(position, piece)
        if piece.place is not None and not board.routes(mover, closed).allows(piece.place):
            yield f"{piece} is in {board.obstacle(piece.place, piece.place, mover, closed)}"
        if piece.hidden and not (isinstance(piece, Infantry) and piece.post):
            yield f"{piece} is hidden, as only sentries can be"
    for vehicle in position.units(Vehicle):
        if vehicle.place is None:
            yield f"{vehicle} is in play but not on the table"
    for squad in position.units(Infantry):
        if (squad.place is None) == (squad.aboard is None):
            yield f"{squad} must be either on the table or in a truck"
        if not squad.men and not squad.down:
            yield f"{squad} has nobody left"
    yield from (f"{squad} rides in a truck that is not there" for squad in kit.stranded(position, Infantry, Vehicle))


def squads_are_accounted_for(position: Position) -> Iterator[str]:
    for squad in position.units(Commando):
        states = (squad.due is not None) + (squad.place is not None) + (squad.exit is not None)
        if states > 1 or (states == 0 and heads(squad)):
            yield f"{squad} must be just one of due, on the table and gone by an exit"
        if squad.place is not None and not squad.men and not squad.down:
            yield f"{squad} is on the table with nobody left"
    if position.turn and (missing := box(position).commandos.keys() - position.state.units.keys()):
        yield f'the squad "{min(missing)}" is missing. To take one out, change its men'


def secrets_are_sound(position: Position) -> Iterator[str]:
    components, primaries = box(position), position.part(Plans).primaries
    if len(set(primaries)) < len(primaries) or not set(primaries) <= components.targets.keys():
        yield "the primary targets are not distinct targets"
    if len(primaries) > len(components.squads[Role.DEMOLITION]):
        yield "there are more primary targets than demolition squads"
    hidden = [squad for squad in position.units(Infantry) if squad.hidden and squad.place]
    if sorted(squad.post or "" for squad in hidden) != sorted(position.part(Raid).unseen_posts):
        yield "the unseen posts are not those whose sentries are hidden"


def records_agree(position: Position) -> Iterator[str]:
    raid, units = position.part(Raid), position.state.units
    if raid.sites.keys() != box(position).targets.keys():
        yield "the sites are not the targets"
    for key, site in raid.sites.items():
        if site.charged and site.condition is Condition.DESTROYED:
            yield f"there is a charge on {key}, which is destroyed"
        if site.fired_by is not None and not (site.charged and isinstance(units.get(site.fired_by), Commando)):
            yield f"the fuse on {key} needs a charge, and a commando squad to have lit it"
    if raid.initiative not in (BRITISH, GERMAN):
        yield f'the initiative is "{BRITISH}" or "{GERMAN}"'
    if any(unit.startswith("stoss-") and int(unit[6:]) > raid.stosstruppen for unit in units):
        yield "a Stosstrupp is on the table that has not come"
    come = [key for key, section in box(position).brigade.items() if section.rides in raid.vehicles] + raid.vehicles
    if any(key in units and key not in come for key in (*box(position).brigade, *box(position).vehicles)):
        yield "a unit of the 679th is in play whose vehicle has not come"
    acting = units.get(position.part(Activation).unit or "")
    if acting is not None and not (isinstance(acting, Piece) and acting.activated):
        yield f'"{acting.id}" is acting, but has not been activated'
