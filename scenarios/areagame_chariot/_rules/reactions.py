"""4.2 and 4.4 to 4.6: moves and fire as the enemy meets them, with reactions, return fire and overwatch."""

from __future__ import annotations

import math
from typing import NamedTuple

from areagame import Context, Modifier, Option, Outlook, Position, kit, procedure
from areagame.boards import Routes
from areagame_chariot._rules.destinations import choose_move
from areagame_chariot._rules.firepower import bearing, firepower, has_mortar
from areagame_chariot._rules.ground import put
from areagame_chariot._rules.harbour import run_the_gauntlet, watched_by_the_boats
from areagame_chariot._rules.movement import gait, is_tied_to_post, pace, plan_move
from areagame_chariot._rules.quality import check, hesitates, is_irregular
from areagame_chariot._rules.queries import box, enemies, has_initiative, is_a_target, is_able, is_unspotted, table
from areagame_chariot._rules.shooting import can_fire_at, can_make_out, fire_outlook, give_away, shoot, spots
from areagame_chariot._state import Activation, Piece, Raid, Vehicle

FAST = Modifier("moving fast", -1)


class Reaction(NamedTuple):
    """A try by `unit` to interrupt the enemy: with a shot if it `fires`, and otherwise with a move."""

    unit: Piece
    fires: bool


def may_react(position: Position, piece: Piece) -> bool:
    """4.3: irregulars react once a turn."""
    return is_able(piece) and not (piece.reacted and is_irregular(position, piece))


def may_move(position: Position, piece: Piece) -> bool:
    """3.3, 5.3: sentries keep their posts, and a mortar team that has fired stays where it is."""
    return not (piece.shots and has_mortar(position, piece)) and not is_tied_to_post(position, piece)


def reactions_open(position: Position, actor: Piece, passed: set[str], target: Piece | None) -> list[Option[Reaction]]:
    """4.4: whoever sees the actor may fire. Those near it or under its fire may move, if they have not yet."""
    options: list[Option[Reaction]] = []
    out = passed.union(position.part(Activation).answered)
    watchers = [unit for unit in enemies(position, actor) if unit.id not in out] if is_a_target(actor) else []
    near = table(position).units_within(actor.at, box(position).rulings.spotting_range, watchers) if watchers else []
    for unit in near if is_unspotted(actor) else watchers:
        if not may_react(position, unit) or not can_make_out(position, unit, actor):
            continue
        if firepower(position, unit, actor):
            id, shot = "fire-" + unit.id, Reaction(unit, True)
            options.append(Option(id, "{} tries to fire", unit, value=shot, verb="fire", unit=unit.id, target=actor.id))
        if not unit.moved and (unit is target or unit in near) and may_move(position, unit):
            id, move = "move-" + unit.id, Reaction(unit, False)
            options.append(Option(id, "{} tries to move", unit, value=move, verb="move", unit=unit.id))
    return options


async def invite_reactions(ctx: Context, actor: Piece, passed: set[str], target: Piece | None = None) -> None:
    """4.4: the enemy's units react one at a time. Those that let the chance go join `passed`."""
    place = actor.place
    offered: list[Option[Reaction]] = []

    def options() -> list[Option[Reaction]]:
        offered[:] = reactions_open(ctx, actor, passed, target)
        return offered

    def odds(reaction: Reaction) -> Outlook | None:
        return fire_outlook(ctx, reaction.unit, actor, reacting=True) if reaction.fires else None

    prompt = "{} is about to fire at {}. Who reacts?" if target else "{} is seen moving at {}. Who reacts?"
    while actor.place == place and is_able(actor):
        side, words = kit.opponent(ctx, ctx.part(Raid).initiative), (prompt, actor, target or place)
        reaction = await ctx.ask(
            side, options, *words, kind="reaction", unit=actor, rule="4.4", or_pass="Nobody", explain=odds
        )
        if reaction is None:
            passed.update([option.value.unit.id for option in offered])
            return
        await attempt(ctx, reaction, actor)


async def attempt(ctx: Context, reaction: Reaction, actor: Piece) -> None:
    """4.4, 7.2: a failed spotting check costs nothing. Who loses the test waits until the actor has finished."""
    unit, activation = reaction.unit, ctx.part(Activation)
    if not spots(ctx, unit, actor):
        return
    activation.answered.append(unit.id)
    unit.reacted = True
    if hesitates(ctx, unit):
        return
    if goes_first(ctx, actor, unit, "4.4")[0]:
        await react(ctx, reaction, actor)
    else:
        (activation.late_fire if reaction.fires else activation.late_moves).append(unit.id)


@procedure
def goes_first(ctx: Context, actor: Piece, reactor: Piece, rule: str) -> tuple[bool, bool]:
    """4.4: whether the reactor interrupts, for which it must pass and roll higher; and whether it passed."""
    acting = check(ctx, actor, f"to act before {reactor.name} reacts", *((FAST,) if actor.ran else ()))
    reacting = check(ctx, reactor, f"to react before {actor.name} acts")
    first = reacting.result and reacting.total > acting.total
    text = "Reaction test: {} rolls {} and {} rolls {}. {} goes first."
    ctx.log(rule, text, actor, acting, reactor, reacting, reactor if first else actor, kind="reaction")
    return first, reacting.result


async def react(ctx: Context, reaction: Reaction, actor: Piece) -> None:
    unit = reaction.unit
    if reaction.fires:
        await fire_under_watch(ctx, unit, actor, "4.4")
        return
    place, watchers = unit.place, overwatch(ctx, unit)
    if is_able(unit) and unit.place == place:
        prompt = '{} reacts with a move of up to {:g}". Where to?'
        if end := await choose_move(ctx, unit, pace(ctx, unit), prompt, "4.4"):
            unit.shots += 1
            await travel(ctx, unit, end, "4.4")
    covering_fire(ctx, watchers, unit)


async def late_reactions(ctx: Context, actor: Piece) -> None:
    """4.4: those who lost their test. They fire only if the actor is still in sight."""
    activation = ctx.part(Activation)
    for fires, waiting in ((True, activation.late_fire), (False, activation.late_moves)):
        while waiting:
            unit = ctx.state.units.get(waiting.pop(0))
            if not isinstance(unit, Piece) or not is_able(unit):
                continue
            if not fires or can_fire_at(ctx, unit, actor):
                await react(ctx, Reaction(unit, fires), actor)
            elif is_a_target(actor):
                ctx.log("4.4", "{} has lost its shot at {}.", unit, actor, minor=True)


def fire_on(ctx: Context, shooter: Piece, target: Piece, rule: str, shell: bool = False, hurried: bool = False) -> None:
    """5.1, 7.5: a unit's fire, and the boats' if that drives the target back past them."""
    with watched_by_the_boats(ctx, target):
        shoot(ctx, shooter, target, rule, shell, hurried)


def overwatch(ctx: Context, enemy: Piece) -> list[Piece]:
    """4.6: units on overwatch test to fire before an enemy that they see. Returns those that fire after it."""
    later: list[Piece] = []
    for unit in enemies(ctx, enemy):
        if unit.overwatch and is_able(unit) and not is_unspotted(enemy) and can_fire_at(ctx, unit, enemy):
            first, unit.overwatch = goes_first(ctx, enemy, unit, "4.6")
            if first:
                fire_on(ctx, unit, enemy, "4.6")
            elif unit.overwatch:
                later.append(unit)
            else:
                ctx.log("4.6", "{} is no longer on overwatch.", unit, effect=True)
    return later


def covering_fire(ctx: Context, watchers: list[Piece], enemy: Piece) -> None:
    for unit in ctx.each(watchers):
        if is_able(unit) and can_fire_at(ctx, unit, enemy):
            fire_on(ctx, unit, enemy, "4.6")


async def fire_under_watch(ctx: Context, shooter: Piece, target: Piece, rule: str, shell: bool = False) -> None:
    """4.5, 4.6: the fire of the side without the initiative, which meets overwatch and return fire."""
    give_away(shooter)
    watchers = overwatch(ctx, shooter)
    if has_shot(ctx, shooter, target):
        fire_on(ctx, shooter, target, rule, shell)
        if target not in watchers:
            await return_fire(ctx, target, shooter)
    covering_fire(ctx, watchers, shooter)


def has_shot(position: Position, shooter: Piece, target: Piece) -> bool:
    """Whether fire that was declared can still go ahead."""
    return is_able(shooter) and is_a_target(target) and position.board.sees(shooter.at, target.at)


async def return_fire(ctx: Context, unit: Piece, enemy: Piece) -> None:
    """4.5: a unit that is fired on may fire back."""

    def reply() -> list[Option[Piece]]:
        if not may_react(ctx, unit) or not can_fire_at(ctx, unit, enemy):
            return []
        return [Option("fire", "Fire back", value=enemy, verb="fire", unit=unit.id, target=enemy.id)]

    def odds(_: Piece) -> Outlook:
        return fire_outlook(ctx, unit, enemy, reacting=True)

    words, side = ("{} is under fire from {}. Does it fire back?", unit, enemy), unit.side
    if await ctx.ask(
        side, reply, *words, kind="return-fire", rule="4.5", unit=unit, or_pass="Hold fire", explain=odds, petty=True
    ):
        unit.reacted = True
        if not hesitates(ctx, unit):
            fire_on(ctx, unit, enemy, "4.5")


async def open_fire(ctx: Context, shooter: Piece, target: Piece, shell: bool = False) -> None:
    """5.1: a unit's fire in its own activation."""
    if not has_initiative(ctx, shooter):
        await fire_under_watch(ctx, shooter, target, "5.1", shell)
        return
    give_away(shooter)
    await invite_reactions(ctx, shooter, set(), target)
    if has_shot(ctx, shooter, target):
        fire_on(ctx, shooter, target, "5.1", shell)
    elif is_able(shooter):
        ctx.log("4.4", "{} has lost its shot at {}.", shooter, target, minor=True)


async def travel(ctx: Context, piece: Piece, end: str, rule: str = "4.2", hurried: bool = True) -> None:
    """4.2: a move, in stages at which the enemy may see it and stop it.

    It is fast if it is longer than the piece's pace, unless it is not `hurried`.
    """
    routes, was_pinned, passed = ctx.board.routes(*gait(ctx, piece)), piece.pinned, set[str]()
    length = routes.cost(piece.at, end)
    piece.moved = True
    piece.ran |= hurried and length > pace(ctx, piece) + 1e-9
    text = '{} moves fast, {:.1f}" to {}.' if piece.ran else '{} moves {:.1f}" to {}.'
    path, why = (
        (piece.at, *routes.path(piece.at, end)),
        rule == "4.4" and kit.cause(rule, "it reacts to the enemy near by"),
    )
    ctx.log(rule, text, piece, length, ctx.board.name(end), why, kind="move", place=end, path=path)
    watched, surprises = has_initiative(ctx, piece), surprises_so_far(ctx)
    for stage in stages(routes, piece.at, end, length, box(ctx).rulings.reaction_step):
        point = stage if surprises_so_far(ctx) == surprises else short_of_the_enemy(ctx, piece, stage, length)
        if point != piece.place:
            await step_to(ctx, piece, point, passed if watched else None)
        if piece.place != point:
            return
        if point != end and (point != stage or not is_able(piece) or piece.pinned > was_pinned):
            ctx.log(rule, "{} is stopped at {}.", piece, ctx.board.name(point), kind="halt")
            return


async def step_to(ctx: Context, piece: Piece, point: str, passed: set[str] | None) -> None:
    start = piece.at
    if isinstance(piece, Vehicle):
        piece.facing = bearing(ctx, start, point)
    put(ctx, piece, point)
    run_the_gauntlet(ctx, piece, start)
    if passed is not None and piece.place == point:
        await invite_reactions(ctx, piece, passed)


def surprises_so_far(position: Position) -> tuple[int, int]:
    """It changes when an enemy may have come into a mover's way: sentries shown, or a reaction."""
    return len(position.part(Raid).unseen_posts), len(position.part(Activation).answered)


def short_of_the_enemy(position: Position, piece: Piece, point: str, inches: float) -> str:
    move = plan_move(position, piece, inches)
    return point if move.refusal(point) is None else move.toward(point) or piece.at


def stages(routes: Routes, start: str, end: str, length: float, longest: float) -> list[str]:
    """The points of a route at equal steps, and its end."""
    count = math.ceil(length / longest - 1e-9)
    return [walk[-1] for step in range(1, count) if (walk := routes.walk(start, end, length * step / count))] + [end]
