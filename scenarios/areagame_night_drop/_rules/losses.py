"""8.4, 8.5 and 12.1: what hits do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from areagame import Context, Option, Position, procedure
from areagame.kit import passengers
from areagame_night_drop._components import CREWS, Figure, slots
from areagame_night_drop._rules.queries import box
from areagame_night_drop._state import FATIGUED, WATCHING, Activation, Damage, Morale, Piece, Squad, Tally, Vehicle

MORALES = tuple(Morale)
DAMAGES = tuple(Damage)
NAMES = {
    Figure.OFFICER: "an officer",
    Figure.MACHINE_GUN: "a machine-gun crew",
    Figure.MORTAR: "a mortar crew",
    Figure.ELITE: "an elite",
    Figure.REGULAR: "a regular",
}
EXPENDABLE = (Figure.REGULAR, Figure.ELITE, Figure.OFFICER, Figure.MORTAR, Figure.MACHINE_GUN)
"""The order in which losses are offered, or taken where the rules leave no choice."""


def eliminate(ctx: Context, unit: Piece, rule: str, fate: str = "is eliminated") -> None:
    ctx.log(rule, "{} {}.", unit, fate, kind="loss", effect=True)
    ctx.remove(unit)
    eliminated, activation = ctx.part(Tally).eliminated, ctx.part(Activation)
    eliminated[unit.side] = eliminated.get(unit.side, 0) + 1
    if activation.unit == unit.id:
        activation.unit = None
    for rider in passengers(ctx, unit, Squad):
        eliminate(ctx, rider, "12.5", "is lost with its half-track")


def steps(position: Position, hits: int) -> int:
    """How much worse suppression or damage gets."""
    return sum(hits >= needed for needed in box(position).combat.steps)


def shake(squad: Squad, morale: Morale) -> None:
    squad.morale = morale
    if squad.posture is WATCHING:
        squad.posture = FATIGUED


@procedure
def suppress(ctx: Context, squad: Squad, hits: int) -> None:
    """8.5: pinned, disrupted, routed."""
    if not (worse := steps(ctx, hits)):
        return
    level = MORALES.index(squad.morale) + worse
    if level >= len(MORALES):
        eliminate(ctx, squad, "8.5", "is routed")
        return
    shake(squad, MORALES[level])
    ctx.log("8.5", "{} is {}.", squad, squad.morale, kind="hit", effect=True)


@procedure
def damage(ctx: Context, vehicle: Vehicle, hits: int) -> None:
    """12.1: light, heavy, destroyed."""
    if not (worse := steps(ctx, hits)):
        return
    level = DAMAGES.index(vehicle.damage) + worse
    if level >= len(DAMAGES):
        eliminate(ctx, vehicle, "12.1", "is destroyed")
        return
    vehicle.damage = DAMAGES[level]
    ctx.log("12.1", "{} has {} damage.", vehicle, vehicle.damage, kind="hit", effect=True)


@procedure
async def take_losses(ctx: Context, squads: Sequence[Squad], hits: int) -> int:
    """8.4: each hit removes a figure of the owner's choice. Returns the hits that found nobody left."""
    strength = sum(slots(squad.figures) for squad in squads)
    if hits >= strength:
        for squad in ctx.each(squads):
            eliminate(ctx, squad, "8.4")
        return hits - strength

    def options() -> Iterator[Option[tuple[Squad, Figure]]]:
        for squad in ctx.each(squads):
            for figure in EXPENDABLE:
                if figure in squad.figures:
                    key = figure.value if len(squads) == 1 else f"{squad.id}-{figure}"
                    loss = squad, figure
                    yield Option(key, "{} loses {}", squad, NAMES[figure], value=loss, verb="lose", unit=squad.id)

    for left in range(hits, 0, -1):
        prompt, side, alone = "Choose a loss ({} to take).", squads[0].side, squads[0] if len(squads) == 1 else None
        squad, figure = await ctx.ask(side, options, prompt, left, kind="loss", rule="8.4", unit=alone, petty=True)
        squad.figures.remove(figure)
        if figure in CREWS:
            squad.figures.append(Figure.REGULAR)
            ctx.log("8.4", "{} loses {}, but for one regular.", squad, NAMES[figure], kind="hit", effect=True)
        elif squad.figures:
            ctx.log("8.4", "{} loses {}.", squad, NAMES[figure], kind="hit", effect=True)
        else:
            eliminate(ctx, squad, "8.4")
    return 0
