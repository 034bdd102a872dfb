"""10: re-embarking from the Old Mole."""

from areagame import Context, Position, procedure
from areagame_iron_coast._components import FixtureKind
from areagame_iron_coast._state import Commando, Fixture, Raid, parameters, table


def guns(position: Position) -> list[Fixture]:
    """The guns and searchlights that still stand."""
    pillbox = FixtureKind.PILLBOX
    return [fixture for fixture in position.units(Fixture) if fixture.kind is not pillbox]


@procedure
def escape_is_open(position: Position) -> bool:
    """10.1: every gun and searchlight is destroyed."""
    return not guns(position)


def is_on_mole(position: Position, place: str) -> bool:
    return parameters(position).mole in table(position).regions_at(place)


def embarks_at(position: Position, place: str) -> bool:
    return is_on_mole(position, place) and escape_is_open(position)


def embark(ctx: Context, unit: Commando) -> None:
    """10.2: the unit leaves the table for good."""
    ctx.log("10.2", "{} re-embarks.", unit, kind="embark")
    ctx.part(Raid).embarked.append(unit.id)
    ctx.remove(unit)
