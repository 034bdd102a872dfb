"""7.2, 7.21: the boats fire on guns and searchlights, and what a hit does to these."""

from __future__ import annotations

from collections.abc import Awaitable, Iterator
from enum import StrEnum
from itertools import count

from areagame import Context, Modifier, Option, Outlook, Position, Table
from areagame_st_nazaire._components import APPROACH, ZONE_A, Opening, Raid
from areagame_st_nazaire._rules.queries import harbor
from areagame_st_nazaire._rules.searchlights import open_beams, put_out
from areagame_st_nazaire._state import BRITISH, Boat, Emplacement, Gun, Searchlight, Status


class Shot(StrEnum):
    HIT = "hit"
    END_OF_PHASE = "end-of-phase"


class Effect(StrEnum):
    DESTROYED = "destroyed"
    OUT_OF_ACTION = "out-of-action"
    DISRUPTED = "disrupted"


COVERING_FIRE = Table("covering-fire", Shot, good=(Shot.HIT,))
HIT_EFFECT = Table("hit-effect", Effect, good=(Effect.DESTROYED, Effect.OUT_OF_ACTION))


def flotilla_guns(position: Position) -> int:
    """2.3: the total on the Flotilla Gun Display."""
    return sum([boat.guns for boat in position.units(Boat) if not (boat.sinking or boat.withdrawn)])


def flotilla_drm(position: Position) -> Modifier:
    guns, bands = flotilla_guns(position), position.components(Raid).flotilla_gun_display.bands
    return Modifier("flotilla guns", next((band.drm for band in bands if guns >= band.at_least), bands[-1].drm))


def exposed_targets(position: Position) -> list[Emplacement]:
    """7.2, 6.5, 7.5: the working guns that cover, and the lights that shine on, a zone with an armed boat in it."""
    waters = harbor(position).waters
    armed = {waters[boat.place] for boat in position.units(Boat) if boat.guns and not boat.sinking}
    opening = position.turn == 1 and APPROACH in armed
    guns = [
        gun
        for gun in position.units(Gun)
        if (not armed.isdisjoint(gun.zones) or (opening and ZONE_A in gun.zones[:2])) and gun.functioning
    ]
    return [*guns, *[light for light in position.units(Searchlight) if light.beam in armed and light.functioning]]


async def covering_fire(ctx: Context) -> None:
    """7.2: the boats shoot until a shot misses."""
    open_beams(ctx, Opening.COVERING_FIRE)
    if not flotilla_guns(ctx):
        return
    for shots_taken in count():
        earlier = Modifier("earlier shots", shots_taken)
        if (target := await _choose_target(ctx, earlier)) is None:
            return
        shot = ctx.roll(COVERING_FIRE, flotilla_drm(ctx), earlier, about=target, side=BRITISH)
        rule = "6.5" if isinstance(target, Searchlight) else "7.2"
        if shot.result is not Shot.HIT:
            ctx.log(rule, "Covering fire at {}: {}. The firing ends.", target, shot, kind="attack")
            return
        ctx.log(rule, "Covering fire hits {}: {}.", target, shot, kind="attack")
        roll_hit_effect(ctx, target)


def _choose_target(ctx: Context, earlier: Modifier) -> Awaitable[Emplacement | None]:
    def targets() -> Iterator[Option[Emplacement]]:
        for unit in exposed_targets(ctx):
            yield Option(unit.id, "Fire at {}", unit, value=unit, verb="fire", target=unit.id, places=(unit.place,))

    def odds(unit: Emplacement) -> Outlook:
        return ctx.outlook(COVERING_FIRE, flotilla_drm(ctx), earlier, about=unit, of="to hit", note=_threat(ctx, unit))

    prompt = "Covering fire: choose a target."
    return ctx.ask(BRITISH, targets, prompt, kind="covering-fire", rule="7.2", or_pass="Cease fire", explain=odds)


def _threat(position: Position, unit: Emplacement) -> str:
    if isinstance(unit, Searchlight):
        lit = harbor(position).zone_names.get(unit.beam or "", "")
        return f"lights {lit}" + ("" if unit.effective or unit.trapped else ", to no effect")
    return f"covers {', '.join(map(harbor(position).zone_names.__getitem__, unit.zones))}"


def suppress(unit: Emplacement, status: Status) -> None:
    """A lesser result never replaces a worse."""
    if unit.status is not Status.OUT_OF_ACTION:
        unit.status = status
    if isinstance(unit, Searchlight):
        put_out(unit)


def roll_hit_effect(ctx: Context, unit: Emplacement) -> None:
    """7.21: after a hit by covering fire or a mortar."""
    roll = ctx.roll(HIT_EFFECT, about=unit, side=BRITISH)
    if roll.result is Effect.DESTROYED:
        ctx.remove(unit)
        ctx.log("7.21", "{} is destroyed: {}.", unit, roll, kind="loss", effect=True)
    else:
        suppress(unit, Status(roll.result.value))
        ctx.log("7.21", "{} is {}: {}.", unit, unit.status.in_words, roll, kind="hit", effect=True)
