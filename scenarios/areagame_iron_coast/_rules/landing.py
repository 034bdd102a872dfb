"""1 and 2: the forces, and the landing."""

from collections.abc import Sequence
from enum import StrEnum

from areagame import Context, Table
from areagame.kit import next_unit
from areagame_iron_coast._components import BRITISH, GERMAN, IronCoast, Role
from areagame_iron_coast._rules.reinforcement import bring_patrol
from areagame_iron_coast._rules.shooting import eliminate
from areagame_iron_coast._state import Commando, Fixture, table


class Landing(StrEnum):
    SAFE = "safe"
    LOSS = "loss"


LANDING = Table("landing", Landing, good=(Landing.SAFE,))


def set_up(ctx: Context) -> None:
    """1.1, 1.2: the commandos are in their ships, and a patrol stands on each reinforcement point."""
    box = ctx.components(IronCoast)
    for key, party in box.commandos.items():
        place = table(ctx).spelt(box.ships[party.ship].lands)
        ctx.add(Commando(id=key, name=party.name, side=BRITISH, place=place, role=party.role))
    for key, each in box.fixtures.items():
        ctx.add(Fixture(id=key, name=each.name, side=GERMAN, place=table(ctx).spelt(each.at), kind=each.kind))
    roles = [party.role for party in box.commandos.values()]
    text = "{} assault units and {} demolition units sail up the Loire."
    ctx.log("1.1", text, roles.count(Role.ASSAULT), roles.count(Role.DEMOLITION), kind="set-up")
    for entry in box.entries.values():
        if patrol := bring_patrol(ctx, entry):
            ctx.log("1.2", "{} stands at {}.", patrol, ctx.board.name(entry.at), kind="set-up", minor=True)


async def land(ctx: Context) -> None:
    """2.1, 2.2: in the first turn the ships run in, and each 6 costs a unit."""
    if ctx.turn != 1:
        return
    losses = 0
    for ship in ctx.components(IronCoast).ships.values():
        arrival = "{} rams the dock gate at the {}." if ship.rams else "{} makes for the {}."
        ctx.log("2.1", arrival, ship.name, ctx.board.name(ship.lands), kind="landing", place=ship.lands)
        roll = ctx.roll(LANDING, about=ship, side=BRITISH)
        losses += roll.result is Landing.LOSS
        outcome = "A unit is lost" if roll.result is Landing.LOSS else "No loss"
        ctx.log("2.2", "German fire: {}. {}.", roll, outcome, kind="landing", effect=True, place=ship.lands)
    for _ in range(losses):
        await take_landing_loss(ctx)


async def take_landing_loss(ctx: Context) -> None:
    """2.2: the choice is free, so the unit may be from any ship."""

    def whereabouts(unit: Commando) -> str:
        box = ctx.components(IronCoast)
        ship = box.ships[box.commandos[unit.id].ship]
        return f"in {ship.name}, at the {ctx.board.name(ship.lands)}"

    def units() -> Sequence[Commando]:
        return ctx.units(Commando)

    prompt = "Which unit is lost in the landing?"
    unit = await next_unit(
        ctx, BRITISH, units, prompt, kind="landing-loss", verb="lose", rule="2.2", explain=whereabouts
    )
    if unit:
        eliminate(ctx, unit, "2.2", effect=False)
