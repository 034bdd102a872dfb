"""17.6: boats and landing craft."""

from collections.abc import Sequence

from areagame import Context, Modifier, Position
from areagame_memoir44._pieces import Arm
from areagame_memoir44._rules import dice, losses, movement
from areagame_memoir44._special.rule import Usual, for_units, shed
from areagame_memoir44._state import Troop, battlefield, type_of

BOATS = for_units("17.6", lambda troops: troops.boats or troops.until_ashore)


def is_on_water(position: Position, place: str) -> bool:
    ground = battlefield(position).ground[place]
    return ground.afloat or not ground.is_land


@BOATS.wraps(movement.relocate)
def lands(usual: Usual[None], ctx: Context, unit: Troop, place: str | None) -> None:
    comes_ashore = unit.place and place and is_on_water(ctx, unit.place) and not is_on_water(ctx, place)
    usual(ctx, unit, place)
    if comes_ashore and shed(ctx, unit, "until_ashore"):
        ctx.log("17.6", "{} is ashore, and leaves its boats.", unit, effect=True, minor=True)


@BOATS.wraps(dice.hindrance)
def unsteady(usual: Usual[Modifier], position: Position, arm: Arm, origin: str) -> Modifier:
    ground = battlefield(position).ground[origin]
    return Modifier("in boats", -1) if ground.navigable and not ground.is_land else usual(position, arm, origin)


@BOATS.wraps(losses.retreat_steps)
def cannot_turn_back(
    usual: Usual[Sequence[str]], position: Position, unit: Troop, place: str, attacker: str | None
) -> Sequence[str]:
    if type_of(position, unit).boats and is_on_water(position, place):
        return ()
    return usual(position, unit, place, attacker)
