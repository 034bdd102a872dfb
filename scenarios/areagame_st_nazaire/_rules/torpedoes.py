"""8.4: torpedo attacks."""

from attrs import evolve

from areagame import Context, Outlook, Position, Table
from areagame_st_nazaire._components import BoatType, OverWater
from areagame_st_nazaire._rules.queries import harbor
from areagame_st_nazaire._rules.targets import Blast, damage_drm, is_standing, strike
from areagame_st_nazaire._state import BRITISH, Boat, GameLog

TORPEDO = Table("torpedo", Blast, good=(Blast.DESTROYED,))


def torpedo_targets(position: Position, boat: Boat, zone: str) -> list[str]:
    """8.4, 8.42: the MTB's torpedoes are for lock gates alone."""
    board = harbor(position)
    return [
        place
        for place in board.torpedo_targets[zone]
        if is_standing(position, place)
        and (boat.kind is not BoatType.MTB or board.areas[place].over_water is OverWater.GATE)
    ]


def torpedo_outlook(position: Position, boat: Boat, place: str) -> Outlook:
    note = f"{harbor(position).targets[place].points} points"
    outlook = position.outlook(TORPEDO, damage_drm(position, place), about=place, of="to destroy", note=note)
    return evolve(outlook, note=f"{note}, rolled at the end of the game") if boat.kind is BoatType.MTB else outlook


def fire_torpedo(ctx: Context, boat: Boat, place: str) -> None:
    if boat.kind is BoatType.MTB:
        ctx.part(GameLog).delayed_torpedoes.append(place)
        label = harbor(ctx).labels[place]
        ctx.log("8.42", "{} fires her delayed torpedoes at {}.", boat, label, kind="attack", place=place)
    else:
        explode_torpedo(ctx, boat, place)


def explode_torpedo(ctx: Context, firer: Boat | str, place: str) -> None:
    if is_standing(ctx, place):
        damaged = damage_drm(ctx, place)
        roll = ctx.roll(TORPEDO, damaged, about=place, side=BRITISH)
        rule, label = "8.41" if damaged.value else "8.4", harbor(ctx).labels[place]
        ctx.log(rule, "{} torpedoes {}: {}.", firer, label, roll, kind="attack", place=place)
        strike(ctx, place, roll.result)
