"""6: the Action, Command and Status Phases."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Literal

from areagame import Context, Option, Position
from areagame.kit import stacks
from areagame_night_drop._components import AMERICAN, ENEMY, GERMAN, PEOPLE, SQUAD_SLOTS, Figure, slots
from areagame_night_drop._rules import counterattack
from areagame_night_drop._rules.actions import activate, must_enter
from areagame_night_drop._rules.losses import EXPENDABLE, NAMES
from areagame_night_drop._rules.queries import box, has_officer, is_steady, objectives, on_map
from areagame_night_drop._rules.weapons import concentrated_attacks
from areagame_night_drop._state import DISRUPTED, FATIGUED, FRESH, PINNED, STEADY, WATCHING, Piece, Round, Squad, Town


def can_act(position: Position, unit: Piece) -> bool:
    """6.1, 8.5 and 11.1."""
    if unit.posture is not FRESH:
        return False
    if not isinstance(unit, Squad):
        return True
    if unit.lost or (unit.aboard and unit.place is None):
        return False
    if unit.morale is PINNED and unit.exposed and has_officer(position, unit.place):
        return any(concentrated_attacks(position, unit))
    return unit.morale is STEADY


def ready(position: Position, side: str) -> Iterator[Piece]:
    fresh = [unit for unit in position.units(Piece) if unit.posture is FRESH and unit.side == side]
    return filter(partial(can_act, position), fresh)


def _due_to_enter(position: Position, side: str) -> Iterator[Piece]:
    waiting = [unit for unit in position.at(None, Piece) if unit.side == side and can_act(position, unit)]
    return filter(partial(must_enter, position), waiting)


def _has_play(position: Position, side: str) -> bool:
    return any(ready(position, side)) or (side == GERMAN and counterattack.is_due(position))


async def action_phase(ctx: Context) -> bool:
    """6.1: one side's turn. Returns whether another follows."""
    clock = ctx.part(Round)
    side = clock.side = clock.side or clock.initiative
    clock.actions = box(ctx).parameters.actions
    while clock.actions and _has_play(ctx, side):
        await _take_action(ctx, side)
    if side == GERMAN and clock.actions:
        counterattack.rule_out_round(ctx)
    clock.actions = 0
    if _has_play(ctx, AMERICAN) or _has_play(ctx, GERMAN):
        clock.side = ENEMY[side]
        return True
    counterattack.rule_out_round(ctx)
    clock.side = None
    return False


async def _take_action(ctx: Context, side: str) -> None:
    def options() -> Iterator[Option[Piece | Literal["reveal", "rest"]]]:
        for unit in ready(ctx, side):
            where = f"in {unit.place}" if unit.place else f"off the {unit.edge} edge"
            yield Option(unit.id, "{} {}", unit, where, value=unit, unit=unit.id)
        if side == GERMAN and counterattack.is_due(ctx):
            yield Option("reveal", "Reveal the counterattack, which costs no action", value="reveal", verb="reveal")
        elif any(_due_to_enter(ctx, side)):
            yield Option("pass", "Do nothing more this round but bring the counterattack on", value="rest", verb="pass")
        else:
            yield Option("pass", "Do nothing more this round", value="rest", verb="pass")

    clock = ctx.part(Round)
    prompt = "Which unit acts? (Actions left in this turn: {}.)"
    choice = await ctx.ask(side, options, prompt, clock.actions, kind="activate", rule="6.1")
    if choice == "reveal":
        await counterattack.reveal(ctx)
    elif unit := choice if isinstance(choice, Piece) else _rest(ctx, side):
        clock.actions = max(clock.actions - 1, 0)
        await activate(ctx, unit)


def _rest(ctx: Context, side: str) -> Piece | None:
    """6.1 and 5.4: fatigues a side's fresh units, but for those that must enter. Returns the first of these."""
    due = list(_due_to_enter(ctx, side))
    for unit in ctx.units(Piece):
        if unit.side == side and unit.posture is FRESH and unit not in due:
            unit.posture = FATIGUED
    if due:
        ctx.log("5.4", "The counterattack must still enter: {}.", tuple(due))
        return due[0]
    ctx.log("6.1", "The {} do nothing more this round.", PEOPLE[side])
    return None


def command_phase(ctx: Context) -> None:
    """6.2 and 6.3: objectives change hands, and the next round's initiative is settled."""
    control, points = ctx.part(Town).control, objectives(ctx)
    for unit in ctx.units(Piece):
        if unit.place in points and control.get(unit.hex) != unit.side:
            control[unit.hex] = unit.side
            ctx.log("6.2", "{} takes {}, worth {}.", unit, unit.place, points[unit.hex], kind="control")
    numbers = box(ctx).parameters
    if numbers.american_initiative_until <= ctx.turn < numbers.rounds:
        (american,), (german,) = (ctx.dice(f"the initiative in round {ctx.turn + 1}", side=side) for side in PEOPLE)
        side = ctx.part(Round).initiative = AMERICAN if american >= german else GERMAN
        text = "Initiative: Americans {}, Germans {}. The {} act first in round {}."
        ctx.log("6.3", text, american, german, PEOPLE[side], ctx.turn + 1, kind="initiative")


async def status_phase(ctx: Context) -> None:
    """6.4 to 6.6. After the last round it could change nothing."""
    if ctx.turn >= box(ctx).parameters.rounds:
        return
    for unit in ctx.units(Piece):
        unit.posture = FRESH
        if isinstance(unit, Squad) and unit.morale is not STEADY:
            is_slow = unit.morale is DISRUPTED and not has_officer(ctx, unit.place)
            unit.morale = PINNED if is_slow else STEADY
            ctx.log("6.4", "{} is still pinned." if is_slow else "{} recovers.", unit, minor=True)
    await place_op_fire(ctx)
    for side in _in_order(ctx):
        await _transfer(ctx, side)


def _in_order(position: Position) -> tuple[str, str]:
    first = position.part(Round).initiative
    return first, ENEMY[first]


async def place_op_fire(ctx: Context) -> None:
    """6.5: before each round, the first too."""
    for side in _in_order(ctx):
        await _place_op_fire(ctx, side)


async def _place_op_fire(ctx: Context, side: str) -> None:
    def options() -> Iterator[Option[tuple[Piece, ...]]]:
        units = tuple([unit for unit in on_map(ctx, side) if unit.posture is FRESH and is_steady(unit)])
        for unit in units:
            yield Option(unit.id, "{} in {}", unit, unit.place, value=(unit,), verb="watch", unit=unit.id)
        if len(units) > 1:
            yield Option("all", "All of these", value=units, verb="watch")

    prompt = "Who starts the next round in op fire, instead of acting?"
    while units := await ctx.ask(side, options, prompt, kind="place-op-fire", rule="6.5", or_pass="Nobody more"):
        for unit in units:
            unit.posture = WATCHING
    if watch := tuple(unit for unit in on_map(ctx, side) if unit.posture is WATCHING):
        ctx.log("6.5", "In op fire for round {}: {}.", ctx.turn + 1, watch, kind="op-fire")


async def _transfer(ctx: Context, side: str) -> None:
    givers: set[str] = set()
    takers: set[str] = set()

    def options() -> Iterator[Option[tuple[Squad, Figure, Squad]]]:
        squads = [unit for unit in on_map(ctx, side) if isinstance(unit, Squad) and is_steady(unit)]
        squads = [squad for squad in squads if squad.specialty is None]
        together = stacks(squads)
        for taker in squads:
            for giver in together[taker.hex]:
                if giver is taker or giver.id in takers or taker.id in givers:
                    continue
                for figure in EXPENDABLE:
                    if figure in giver.figures and slots([figure, *taker.figures]) <= SQUAD_SLOTS:
                        key, label = f"{giver.id}-{figure}-{taker.id}", "{} gives {} to {}"
                        gift = giver, figure, taker
                        yield Option(key, label, giver, NAMES[figure], taker, value=gift, unit=giver.id)

    prompt = "Transfer a figure?"
    while move := await ctx.ask(side, options, prompt, kind="transfer", rule="6.6", or_pass="No more", petty=True):
        giver, figure, taker = move
        giver.figures.remove(figure)
        taker.figures.append(figure)
        givers.add(giver.id)
        takers.add(taker.id)
        ctx.log("6.6", "{} gives {} to {}.", giver, NAMES[figure], taker, kind="transfer")
        if not giver.figures:
            ctx.log("6.6", "{} is disbanded.", giver, effect=True)
            ctx.remove(giver)
