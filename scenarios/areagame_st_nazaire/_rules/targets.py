"""8.4, 12.21 to 12.5, 14.1: what becomes of a target that is mined, blown up or torpedoed."""

from enum import StrEnum

from areagame import Context, Modifier, Outlook, Position, Table, procedure
from areagame_st_nazaire._components import BoatType, OverWater
from areagame_st_nazaire._rules.losses import eliminate
from areagame_st_nazaire._rules.queries import DR, harbor, parameters
from areagame_st_nazaire._rules.searchlights import cut_power
from areagame_st_nazaire._state import BRITISH, GERMAN, Boat, Commando, GameLog, German, Port, Stosstrupp


class Blast(StrEnum):
    DESTROYED = "destroyed"
    DAMAGED = "damaged"
    NO_EFFECT = "no-effect"


def damage_drm(position: Position, place: str) -> Modifier:
    """8.41, 12.3."""
    return Modifier("already damaged", -1 if place in position.part(Port).damaged else 0)


def is_standing(position: Position, place: str) -> bool:
    port = position.part(Port)
    return place in harbor(position).targets and place not in port.destroyed and place not in port.withdrawn


@procedure
def strike(ctx: Context, place: str, blast: Blast) -> None:
    """Applies a result of the Demolition or Torpedo Attack Table to the target in an area."""
    port, target = ctx.part(Port), harbor(ctx).targets[place]
    if blast is Blast.NO_EFFECT:
        ctx.log("12.1", "No effect.", effect=True, place=place)
        return
    if blast is Blast.DESTROYED:
        if place in port.damaged:
            port.damaged.remove(place)
        _destroy(ctx, place)
    elif place in port.damaged:
        ctx.log("2.28", "Damaged again, which adds nothing.", effect=True, place=place)
    else:
        port.damaged.append(place)
        ctx.log("12.4", "Damaged: {}.", target.name, kind="score", effect=True, place=place)
    if place == parameters(ctx).power_station:
        cut_power(ctx)


def _destroy(ctx: Context, place: str) -> None:
    board, port, target = harbor(ctx), ctx.part(Port), harbor(ctx).targets[place]
    if target.repeatable:
        port.successes[place] = port.successes.get(place, 0) + 1
        text = "A success in {}, for {} VP."
        ctx.log("14.1", text, target.name, target.points, kind="score", effect=True, place=place)
        return
    port.destroyed.append(place)
    port.charges.pop(place, None)
    ctx.log("3.132", "Destroyed: {}, for {} VP.", target.name, target.points, kind="score", effect=True, place=place)
    if place in board.over_water:
        rule = "2.27" if place in board.ships else "3.12"
        ctx.log(rule, "Area {} is gone.", place, effect=True, minor=True, place=place)
        for unit in ctx.at(place, German):
            eliminate(ctx, unit, "12.5")


def discover_charges(ctx: Context) -> None:
    """12.21: Stosstrupps left alone with charges at risk may find them."""
    charges = ctx.part(Port).charges
    for place in [place for place in charges if charges[place].at_risk and not ctx.at(place, Commando)]:
        for squad in ctx.at(place, Stosstrupp):
            search = ctx.check(f"the search of {place} for charges", dice=DR, at_most=squad.strength, side=GERMAN)
            outcome = "removes" if search.result else "overlooks"
            text = "{} {} the charges in {}: {}, needing {}."
            ctx.log("12.21", text, squad, outcome, place, search, squad.strength, minor=not search.result)
            if search.result:
                del charges[place]
                break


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
    delay = ", rolled at the end of the game" if boat.kind is BoatType.MTB else ""
    note = f"{harbor(position).targets[place].points} points{delay}"
    return position.outlook(TORPEDO, damage_drm(position, place), about=place, of="to destroy", note=note)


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
