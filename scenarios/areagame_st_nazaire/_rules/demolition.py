"""12.1 to 12.3, 8.21: setting and firing charges, and scuttling the Campbeltown."""

from __future__ import annotations

from enum import StrEnum
from functools import partial
from typing import NamedTuple

from areagame import Context, Dice, Modifier, Option, Outlook, Position, Table, procedure
from areagame_st_nazaire._components import ASSAULT, DEMOLISHERS, OverWater
from areagame_st_nazaire._rules.asking import who
from areagame_st_nazaire._rules.losses import eliminate
from areagame_st_nazaire._rules.queries import destroyer, harbor
from areagame_st_nazaire._rules.targets import Blast, damage_drm, discover_charges, is_standing, strike
from areagame_st_nazaire._state import BRITISH, Charges, Commando, Emplacement, GameLog, German, Port

DEMOLITION = Table("demolition", Blast, good=(Blast.DESTROYED,))


class Task(StrEnum):
    """What a party does in a `Job`."""

    PREPARE = "prepare"
    DETONATE = "detonate"
    WRECK = "wreck"


class Job(NamedTuple):
    """The value of an option. To wreck is to attack a gun or a searchlight."""

    task: Task
    party: Commando
    emplacement: Emplacement | None = None


def bound_to(position: Position, party: Commando) -> str | None:
    """12.1: the party's primary target, until anyone has destroyed it."""
    port = position.part(Port)
    return None if party.primary in port.destroyed or party.primary in port.successes else party.primary


def is_locked(position: Position, party: Commando, place: str) -> bool:
    """12.1: a party that is bound to its primary attacks no other target."""
    return bound_to(position, party) not in (None, place)


def can_prepare(position: Position, party: Commando) -> bool:
    place = party.place
    if party.kind is not DEMOLISHERS or place is None or not party.ammo:
        return False
    if party.prepared or party.detonated or place in position.part(Port).charges:
        return False
    return is_standing(position, place) and not is_locked(position, party, place)


@procedure
def preparation_modifiers(position: Position, party: Commando) -> tuple[Modifier, ...]:
    """12.2."""
    return (
        Modifier("just arrived", 2 * party.entered),
        Modifier("shot at", int(party.shot_at)),
        Modifier("fired", int(party.fired)),
        Modifier("enemies here", sum(unit.functioning for unit in position.at(party.place, German))),
        Modifier("primary target", -(party.primary == party.place)),
    )


@procedure
def detonation_modifiers(position: Position, party: Commando) -> tuple[Modifier, ...]:
    """12.3."""
    place = party.area
    return (
        damage_drm(position, place),
        Modifier("caisson", int(harbor(position).areas[place].over_water is OverWater.CAISSON)),
        Modifier("charges at risk", int(position.part(Port).charges[place].at_risk)),
        Modifier("assault party", int(party.kind is ASSAULT)),
    )


def _option(position: Position, task: Task, party: Commando, unit: Emplacement | None = None) -> Option[Job]:
    job, verb, id, place = Job(task, party, unit), str(task), party.id, party.area
    if unit is not None:
        key = f"{id}-{verb}-{unit.id}"
        return Option(key, "{} blows up {}", party, unit, value=job, verb=verb, unit=id, target=unit.id)
    label = "{} sets charges on {}" if task is Task.PREPARE else "{} fires the charges on {}"
    name = harbor(position).targets[place].name
    return Option(f"{id}-{verb}", label, party, name, value=job, verb=verb, unit=id, places=(place,))


def preparations(position: Position) -> list[Option[Job]]:
    able = [party for party in position.units(Commando) if party.place and can_prepare(position, party)]
    return [_option(position, Task.PREPARE, party) for party in able]


def attacks(position: Position, reopened: list[str]) -> list[Option[Job]]:
    """12.1, 12.2, 14.1: one attack a party and one roll a set. In a pen, the next party may follow a spent set."""
    charges, options = position.part(Port).charges, []
    able = [party for party in position.units(Commando) if party.place and not party.detonated]
    for party in sorted(able, key=lambda party: party.kind is ASSAULT):
        if party.place in charges and not charges[party.place].tried and not party.fumbled:
            options.append(_option(position, Task.DETONATE, party))
        if party.place in reopened and can_prepare(position, party):
            options.append(_option(position, Task.PREPARE, party))
        if party.kind is DEMOLISHERS and party.ammo:
            options += [_option(position, Task.WRECK, party, unit) for unit in position.at(party.place, Emplacement)]
    return options


async def prepare_charges(ctx: Context) -> None:
    """4.81."""
    while job := await who(ctx, preparations, "Who sets charges?", "preparation", "12.2", outlook):
        _prepare(ctx, job.party)


async def demolish(ctx: Context) -> None:
    """4.82."""
    reopened: list[str] = []
    jobs = partial(attacks, reopened=reopened)
    while job := await who(ctx, jobs, "Who makes a demolition attack?", "demolition", "12.1", outlook):
        if job.task is Task.PREPARE:
            _prepare(ctx, job.party)
        elif job.emplacement is not None:
            _wreck(ctx, job.party, job.emplacement)
        else:
            _detonate(ctx, job.party)
            if harbor(ctx).targets[job.party.area].repeatable:
                reopened.append(job.party.area)
    discover_charges(ctx)
    await offer_scuttling(ctx)


def outlook(position: Position, job: Job) -> Outlook:
    party = job.party
    if job.task is Task.PREPARE:
        modifiers = preparation_modifiers(position, party)
        chance = Dice().chance(*modifiers, at_most=party.strength)
        return Outlook(f"uses 1 of {party.ammo} ammo", chance, "to set them", modifiers)
    if job.task is Task.DETONATE:
        note = f"{harbor(position).targets[party.area].points} points"
        if party.place in harbor(position).over_water:
            note += "; whoever is there must then leave in their next move"
        modifiers = detonation_modifiers(position, party)
        return position.outlook(DEMOLITION, *modifiers, about=party.area, of="to destroy", note=note)
    if job.emplacement is not None and _is_silent_and_alone(position, job.emplacement):
        return Outlook("uses 1 ammo", Dice().chance(), "to destroy")
    return position.outlook(DEMOLITION, about=party.area, of="to destroy", note="uses 1 ammo if it works")


def _prepare(ctx: Context, party: Commando) -> None:
    """12.2."""
    name = harbor(ctx).targets[party.area].name
    purpose = f"the charges that {party} sets on {name}"
    roll = ctx.check(purpose, *preparation_modifiers(ctx, party), at_most=party.strength, side=BRITISH)
    party.prepared, party.fumbled = True, not roll.result
    if roll.result:
        party.ammo -= 1
        ctx.part(Port).charges[party.area] = Charges(party.id)
    text = "{} sets charges on {}: {}, needing {}." if roll.result else "{} is not ready at {}: {}, needing {}."
    ctx.log("12.2", text, party, name, roll, party.strength)


def _detonate(ctx: Context, party: Commando) -> None:
    """12.2, 12.3: No Effect leaves the charges in place, at risk. Any other result spends them."""
    place, port = party.area, ctx.part(Port)
    roll = ctx.roll(DEMOLITION, *detonation_modifiers(ctx, party), about=place, side=BRITISH)
    party.detonated = True
    name = harbor(ctx).targets[place].name
    ctx.log("12.3", "{} fires the charges on {}: {}.", party, name, roll, kind="attack")
    if roll.result is Blast.NO_EFFECT:
        port.charges[place].at_risk = port.charges[place].tried = True
    else:
        del port.charges[place]
    strike(ctx, place, roll.result)
    if place in port.charges:
        ctx.log("2.29", "The charges stay, at risk.", effect=True, place=place)


def _is_silent_and_alone(position: Position, unit: Emplacement) -> bool:
    """11.4: a marked gun or light with no other German unit in its area is blown up with no roll."""
    return not unit.functioning and len(position.at(unit.place, German)) == 1


def _wreck(ctx: Context, party: Commando, unit: Emplacement) -> None:
    """12.1, 11.4: a gun or a light needs no preparation, and costs ammo only if it is destroyed."""
    party.detonated = True
    if _is_silent_and_alone(ctx, unit):
        ctx.log("11.4", "{} blows up the silent {}.", party, unit, kind="attack")
    else:
        roll = ctx.roll(DEMOLITION, about=party.area, side=BRITISH)
        if roll.result is not Blast.DESTROYED:
            ctx.log("12.1", "{} fails to blow up {}: {}.", party, unit, roll, kind="attack")
            return
        ctx.log("12.1", "{} blows up {}: {}.", party, unit, roll, kind="attack")
    party.ammo -= 1
    eliminate(ctx, unit, "12.1")


async def offer_scuttling(ctx: Context) -> None:
    """8.21."""
    if (ship := destroyer(ctx)) is None:
        return

    def options() -> list[Option[bool]]:
        may = 0 < ship.rammed < ctx.turn and ship.crew and not ship.scuttled
        return [Option("scuttle", "Scuttle {}", ship, value=True, unit=ship.id)] if may else []

    def effect(_: bool) -> str:
        return f"-1 to her final attack; the flotilla loses her {ship.guns} guns"

    asked, no = ("Is {} to be scuttled?", ship), "Not yet"
    if await ctx.ask(BRITISH, options, *asked, kind="scuttle", rule="8.21", or_pass=no, unit=ship, explain=effect):
        ship.scuttled = ctx.part(GameLog).scuttled = True
        ship.guns = 0
        ctx.log("8.21", "{} is scuttled.", ship)
