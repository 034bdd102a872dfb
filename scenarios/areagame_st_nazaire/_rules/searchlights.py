"""6: restoration, illumination, beams and the power station."""

from enum import StrEnum

from areagame import Context, Modifier, Position, Roll, Table, Unit
from areagame_st_nazaire._components import APPROACH, LAND_ZONES, OPEN_SEA, Opening
from areagame_st_nazaire._rules.queries import DR, harbor, parameters
from areagame_st_nazaire._state import GERMAN, Boat, Commando, Emplacement, GameLog, Port, Searchlight, Status


class Restoration(StrEnum):
    RESTORED = "restored"
    IMPROVED = "improved"
    NO_CHANGE = "no-change"


RESTORATION = Table("restoration", Restoration, good=(Restoration.RESTORED, Restoration.IMPROVED))
ILLUMINATION = Table("illumination", int)

BEAM = Modifier("searchlight", -1)


def restore(ctx: Context) -> None:
    """6.1, 6.4: marked guns and lights try to recover, and dark lights to start their generators."""
    for unit in ctx.units(Emplacement):
        if not unit.functioning:
            _recover(ctx, unit)
        elif isinstance(unit, Searchlight) and unit.dark:
            _start_generator(ctx, unit)


def _recover(ctx: Context, unit: Emplacement) -> None:
    roll = ctx.roll(RESTORATION, about=unit, side=GERMAN)
    if roll.result is Restoration.NO_CHANGE:
        ctx.log("6.1", "{} is not restored: {}.", unit, roll, minor=True)
    elif roll.result is Restoration.IMPROVED and unit.status is Status.OUT_OF_ACTION:
        unit.status = Status.DISRUPTED
        ctx.log("6.1", "{} is now only disrupted: {}.", unit, roll, minor=True)
    else:
        unit.status = Status.FUNCTIONING
        ctx.log("6.1", "{} is back in action: {}.", unit, roll)


def _start_generator(ctx: Context, light: Searchlight) -> None:
    numbers = parameters(ctx)
    if ctx.turn >= ctx.part(Port).power_cut + numbers.power_delay:
        roll = ctx.check(f"the generator of {light}", dice=DR, at_most=numbers.power_roll, side=GERMAN)
        light.dark = not roll.result
        ctx.log("6.4", "{} stays dark: {}." if light.dark else "{} has power again: {}.", light, roll, minor=light.dark)


def cut_power(ctx: Context) -> None:
    """6.4. The generators are independent of the station, so a second hit does nothing."""
    port = ctx.part(Port)
    if not port.power_cut:
        port.power_cut = ctx.turn
        for light in ctx.units(Searchlight):
            light.dark = True
            put_out(light)
        ctx.log("6.4", "Every searchlight goes dark.", effect=True)


def put_out(light: Searchlight) -> None:
    light.beam, light.effective, light.trapped = None, False, None


def illuminate(ctx: Context) -> None:
    """6.2: each working light rolls for its zone, and then for whether it finds anything there."""
    lights = [light for light in ctx.units(Searchlight) if light.functioning and not light.dark]
    if not lights:
        return
    board = harbor(ctx)
    boats = [board.waters[boat.place] for boat in ctx.units(Boat) if not boat.scuttled]
    zones = boats + [board.zone(party.place) for party in ctx.units(Commando) if party.place]
    sea_is_open = boats.count(OPEN_SEA) < len(boats)
    land_is_open = 0 < ctx.part(GameLog).first_landing < ctx.turn

    open_beams(ctx, Opening.HARBOR_DEFENSE)
    for light in lights:
        if light.opening and ctx.turn == 1:
            continue
        roll = ctx.roll(ILLUMINATION, about=light, side=GERMAN, purpose="which of its three zones a light shines on")
        eligible = [zone for zone in light.zones if (land_is_open if zone in LAND_ZONES else sea_is_open)]
        zone = light.zones[min(max(roll.result, 1), len(light.zones)) - 1]
        if zone not in eligible:
            zone = eligible[0] if eligible else board.zone(light.place)
        light.beam, there, name = zone, zones.count(zone), board.zone_names.get(zone, zone)
        if there:
            search = ctx.check(f"whether {light.name} finds a target in {name}", at_most=there, side=GERMAN)
            light.effective = search.result
            found = "finds a target" if light.effective else "finds nothing"
            text = "{} lights {} ({}) and {}: {}, needing {}."
            ctx.log("6.2", text, light, name, roll, found, search, there, minor=not light.effective)
        else:
            ctx.log("6.2", "{} lights {} ({}), where there is nobody.", light, name, roll, minor=True)


def open_beams(ctx: Context, moment: Opening) -> None:
    """5.3: on the first turn, the lights that find the Approach with no roll."""
    for light in ctx.units(Searchlight) if ctx.turn == 1 else ():
        if light.opening is moment and light.functioning and not light.dark:
            light.beam, light.effective = APPROACH, True
            ctx.log("5.3", "{} lights the Approach.", light)


def beam_on(position: Position, target: Unit, zone: str) -> Searchlight | None:
    """6.3: the light that holds a unit, or else the first with an effective beam in its zone."""
    free = None
    for light in position.units(Searchlight):
        if light.trapped == target.id:
            return light
        if light.effective and free is None and light.beam == zone:
            free = light
    return free


def trap(ctx: Context, light: Searchlight | None, target: Unit, shot: Roll[bool], needed: int) -> None:
    """6.3: a beam that has turned a miss into a hit holds that unit, and serves against no other."""
    if light is not None and light.effective and shot.total == needed:
        light.effective, light.trapped = False, target.id
        ctx.log("6.3", "{1} traps {0}.", target, light, effect=True)


def slip_beam(ctx: Context, boat: Boat) -> None:
    """6.3: a boat that has moved is free of a light that cannot reach its new zone."""
    for light in ctx.units(Searchlight):
        if light.trapped == boat.id and harbor(ctx).waters[boat.place] not in (*light.zones, light.beam):
            light.trapped = None
