"""4: commandos' moves, and the destinations that a player is offered."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, TypeAlias

from areagame import Context, Option, Position, procedure
from areagame.boards import TableMove
from areagame_iron_coast._components import Role
from areagame_iron_coast._rules.escape import bars_escape, embark, embarks_at, is_on_mole
from areagame_iron_coast._rules.shooting import firers, firers_covering
from areagame_iron_coast._state import Commando, Defender, Fixture, parameters, standing_targets, table

MOLE = "mole"
"""The Old Mole's id among the goals of a move. The others are the ids of targets and of German pieces."""
MOST_NAMED = 3

Suggestion: TypeAlias = tuple[str, str | None, str, tuple[object, ...]]
"""A move's id, its end if it has one, a label and what that names."""


class Move(NamedTuple):
    """The value of an option to move to a point."""

    place: str


@procedure
def plan_move(position: Position, unit: Commando, inches: float) -> TableMove:
    """4.1: a straight line over land, which may pass through friends but not through enemies."""
    enemies = [enemy.place for enemy in position.units(Defender)]
    return TableMove(table(position), unit.place, inches, keep_clear=enemies, clearance=parameters(position).clearance)


def move_to(ctx: Context, unit: Commando, place: str, rule: str = "4.1") -> None:
    """4.1, 2.3, 10.2: a move takes a unit off its ship, and one that ends on the Mole may take it home."""
    inches = round(ctx.board.distance(unit.place, place), 1)
    text = '{} lands, and moves {:g}" to {}.' if unit.aboard else '{} moves {:g}" to {}.'
    unit.place = place
    ctx.log("2.3" if unit.aboard else rule, text, unit, inches, ctx.board.name(place), kind="move")
    unit.aboard = False
    if embarks_at(ctx, place):
        embark(ctx, unit)


def typed_move(position: Position, unit: Commando, inches: float, text: str) -> Option[Move]:
    """The move to a point of the player's own."""
    place = plan_move(position, unit, inches).typed(text, "4.1")
    return Option(place, "Move to {}", place, value=Move(place), verb="move", unit=unit.id, places=(place,))


def goals_of(position: Position, unit: Commando) -> dict[str, tuple[str, str]]:
    """What a unit might make for, by id: its name and place. Of the other role's work, only the nearest is listed."""
    board, numbers = table(position), parameters(position)
    targets = {key: (target.name, target.at) for key, target in standing_targets(position).items()}
    guns = {each.id: (each.name, each.place) for each in position.units(Fixture) if bars_escape(each)}
    own, others = (targets, guns) if unit.role is Role.DEMOLITION else (guns, targets)
    if others:
        nearest = min(others, key=lambda key: board.distance(unit.place, others[key][1]))
        own[nearest] = others[nearest]
    if not is_on_mole(position, unit.place):
        own[MOLE] = board.regions[numbers.mole].name or numbers.mole, board.nearest_in(numbers.mole, unit.place)
    return own


def offered_moves(position: Position, unit: Commando) -> Iterator[Option[Move]]:
    """A short list of sensible moves. Any other legal point will do as well."""
    move = plan_move(position, unit, parameters(position).infantry_move)
    for key, place, label, named in chain(
        moves_to_goals(position, unit, move), moves_about_germans(position, unit, move)
    ):
        if place is not None:
            yield Option(key, label, *named, value=Move(place), verb="move", unit=unit.id, places=(place,))


def moves_to_goals(position: Position, unit: Commando, move: TableMove) -> Iterator[Suggestion]:
    """Into range of a fixture, toward each goal, and into cover."""
    board, numbers = table(position), parameters(position)
    goals = goals_of(position, unit)
    for fixture in board.units_within(
        unit.place, numbers.infantry_move + numbers.fixture_range, position.units(Fixture)
    ):
        place = move.into_range(fixture.place, numbers.fixture_range)
        if place or board.in_range(unit.place, fixture.place, numbers.fixture_range):
            yield f"range-{fixture.id}", place, "Move into range of the {}", (fixture,)
            goals.pop(fixture.id, None)
    for end in move.destinations({key: place for key, (_, place) in goals.items()}):
        arrives = len(end.goals) == 1 and board.in_contact(end.place, goals[end.goals[0]][1])
        names = tuple([goals[key][0] for key in end.goals])
        if len(names) > MOST_NAMED:
            names = (*names[: MOST_NAMED - 1], "other goals")
        yield f"toward-{end.goals[0]}", end.place, "Move to the {}" if arrives else "Move toward the {}", (names,)
    yield "cover", move.into_cover(), "Move to the nearest built-up area", ()


def moves_about_germans(position: Position, unit: Commando, move: TableMove) -> Iterator[Suggestion]:
    """Into range of the nearest German unit, into contact, and away."""
    board, fire_range = table(position), parameters(position).fire_range
    if near := board.units_within(unit.place, fire_range + move.allowance, position.units(Defender)):
        nearest = min(near, key=lambda enemy: board.distance(unit.place, enemy.place))
        yield f"range-{nearest.id}", move.into_range(nearest.place, fire_range), "Move into range of {}", (nearest,)
    if unit.role is Role.ASSAULT:
        for enemy in near:
            yield f"contact-{enemy.id}", move.into_contact(enemy.place), "Move into contact with {}", (enemy,)
    if firers_covering(position, unit.place):
        threats = board.units_within(unit.place, fire_range + move.allowance, firers(position))
        if place := move.away_from([threat.place for threat in threats]):
            label = "Move away from the Germans" if firers_covering(position, place) else "Move out of range"
            yield "away", place, label, ()
