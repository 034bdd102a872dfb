"""4: commandos' moves, and the destinations that a player is offered."""

from collections.abc import Iterator
from typing import NamedTuple

from areagame import Context, Option, Position, procedure
from areagame.boards import TableMove
from areagame.kit import MoveMenu
from areagame_iron_coast._components import Role
from areagame_iron_coast._rules.combat import firers_near, is_under_fire
from areagame_iron_coast._rules.escape import embark, embarks_at, guns, is_on_mole
from areagame_iron_coast._state import Commando, Defender, Fixture, parameters, standing_targets, table

MOLE = "mole"
"""The Old Mole's id among the goals of a move. The others are the ids of targets and of German pieces."""


class Move(NamedTuple):
    """The value of an option to move to a point."""

    place: str


@procedure
def plan_move(position: Position, unit: Commando, inches: float) -> TableMove:
    """4.1: a straight line over land, which may pass through friends but not through enemies."""
    enemies = [enemy.place for enemy in position.units(Defender)]
    return TableMove(table(position), unit.place, inches, keep_clear=enemies, clearance=parameters(position).clearance)


def menu_of(position: Position, unit: Commando, inches: float) -> MoveMenu[Move]:
    return MoveMenu(unit, plan_move(position, unit, inches), Move)


def move_to(ctx: Context, unit: Commando, place: str, rule: str = "4.1") -> None:
    """4.1, 2.3, 10.2: a move takes a unit off its ship, and one that ends on the Mole may take it home."""
    path, unit.place = (unit.place, place), place
    text = '{} lands, and moves {:g}" to {}.' if unit.aboard else '{} moves {:g}" to {}.'
    inches = round(ctx.board.distance(*path), 1)
    ctx.log("2.3" if unit.aboard else rule, text, unit, inches, ctx.board.name(place), kind="move", path=path)
    unit.aboard = False
    if embarks_at(ctx, place):
        embark(ctx, unit)


def move_note(position: Position, move: Move) -> str:
    """What a player should know of a destination."""
    if embarks_at(position, place := move.place):
        return f"{place}, where it re-embarks and leaves the table for good"
    cover = ", in cover" if table(position).in_cover(place) else ""
    return f"{place}{cover}{', under fire' if is_under_fire(position, place) else ''}"


def offered_moves(position: Position, unit: Commando) -> Iterator[Option[Move]]:
    """A short list of sensible moves. Any other legal point will do as well."""
    board, numbers, here = table(position), parameters(position), unit.place
    menu = menu_of(position, unit, numbers.infantry_move)
    targets = {key: (target.name, target.at) for key, target in standing_targets(position).items()}
    fixtures = {gun.id: (gun.name, gun.place) for gun in guns(position)}
    own, others = (targets, fixtures) if unit.role is Role.DEMOLITION else (fixtures, targets)
    goals = own | menu.nearest(others)
    if not is_on_mole(position, here):
        goals[MOLE] = board.regions[numbers.mole].name or numbers.mole, board.nearest_in(numbers.mole, here)
    for fixture in board.units_within(here, numbers.infantry_move + numbers.fixture_range, position.units(Fixture)):
        if place := menu.move.into_range(fixture.place, numbers.fixture_range):
            yield menu.to(f"range-{fixture.id}", place, "Move into range of the {}", fixture)
        if place or board.in_range(here, fixture.place, numbers.fixture_range):
            goals.pop(fixture.id, None)
    yield from menu.toward(goals, "the ")
    if place := menu.move.into_cover():
        yield menu.to("cover", place, "Move to the nearest built-up area")
    yield from moves_about_germans(position, unit, menu)


def moves_about_germans(position: Position, unit: Commando, menu: MoveMenu[Move]) -> Iterator[Option[Move]]:
    """Into range of the nearest German unit, into contact, and away."""
    move, here, fire_range = menu.move, unit.place, parameters(position).fire_range
    if not (threats := firers_near(position, here, fire_range + move.allowance)):
        return
    if near := [each for each in threats if isinstance(each, Defender)]:
        nearest = min(near, key=lambda enemy: position.board.distance(here, enemy.place))
        if place := move.into_range(nearest.place, fire_range):
            yield menu.to(f"range-{nearest.id}", place, "Move into range of {}", nearest)
    for enemy in near if unit.role is Role.ASSAULT else ():
        if place := move.into_contact(enemy.place):
            yield menu.to(f"contact-{enemy.id}", place, "Move into contact with {}", enemy)
    if is_under_fire(position, here, threats) and (place := move.away_from([each.place for each in threats])):
        label = "Move away from the Germans" if is_under_fire(position, place) else "Move out of range"
        yield menu.to("away", place, label)
