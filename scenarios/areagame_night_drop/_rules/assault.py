"""10: the assault."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from areagame import Context, Option, Outlook, Position, procedure
from areagame.kit import place_options, unit_options
from areagame_night_drop._components import ENEMY
from areagame_night_drop._rules.fire import counted, roll, together
from areagame_night_drop._rules.losses import damage, eliminate, take_losses
from areagame_night_drop._rules.movement import allowance, may_enter, put
from areagame_night_drop._rules.odds import assault_wins
from areagame_night_drop._rules.queries import box, ground, half, has_officer, is_tank, squads_in, stack, terrain
from areagame_night_drop._rules.weapons import firepower
from areagame_night_drop._state import DISRUPTED, FATIGUED, PINNED, STEADY, Action, Piece, Squad, Vehicle


def open_to_assault(position: Position, side: str, start: str | None = None) -> list[str]:
    """10.1: the hexes of a side's enemies that hold no tank: all, or those next to one hex."""
    tanks = [unit.place for unit in position.units(Vehicle) if is_tank(position, unit)]
    held = dict.fromkeys([unit.place for unit in position.units(Piece) if unit.side != side])
    return [at for at in held if at and at not in tanks and (start is None or position.board.distance(start, at) == 1)]


def possible_supporters(position: Position, party: Sequence[Squad], place: str) -> list[Squad]:
    around = ground(position).adjacent(place)
    return [
        other
        for other in position.units(Squad)
        if other.place in around and other.side == party[0].side and other not in party and other.exposed
        if other.morale is STEADY and not other.has_crew
    ]


def best_party(position: Position, squad: Squad, place: str) -> list[Squad]:
    """A squad with the strongest support that it could have."""
    helpers = sorted(possible_supporters(position, [squad], place), key=lambda other: -firepower(position, other))
    return [squad, *helpers[: box(position).combat.assault_supporters]]


def attacking_dice(position: Position, party: Sequence[Squad]) -> int:
    return firepower(position, party[0]) + sum(half(firepower(position, helper)) for helper in party[1:])


def defending_dice(position: Position, place: str) -> int:
    """10.2: suppression weakens the defence."""
    dice = 0
    for unit in stack(position, place):
        morale = unit.morale if isinstance(unit, Squad) else STEADY
        if morale is STEADY or (morale is PINNED and has_officer(position, place)):
            dice += firepower(position, unit)
        elif morale is PINNED:
            dice += half(firepower(position, unit))
    return dice


def chance_to_win(position: Position, party: Sequence[Squad], place: str) -> Fraction:
    combat, cover = box(position).combat, terrain(position, place).cover
    dice, against = attacking_dice(position, party), defending_dice(position, place)
    return assault_wins(dice, against, cover, combat.assault, combat.cover)


def assault_outlook(position: Position, party: Sequence[Squad], place: str) -> Outlook:
    dice, against = counted(attacking_dice(position, party), "die", "dice"), defending_dice(position, place)
    support = f" with {' and '.join(map(str, party[1:]))}" if party[1:] else ""
    note = f"{dice}{support} against {against}, cover {terrain(position, place).cover}"
    return Outlook(note, chance_to_win(position, party, place), "to win")


@procedure
async def assault(ctx: Context, squad: Squad, place: str) -> None:
    """10.1 to 10.3: a squad storms the hex next to it."""
    party = await _gather(ctx, squad, place)
    combat, defenders, side = box(ctx).combat, tuple(stack(ctx, place)), ENEMY[squad.side]
    hits = roll(ctx, f"the assault of {squad} on {place}", attacking_dice(ctx, party), combat.assault, squad.side)
    cover = roll(ctx, f"the cover in {place} against the assault", terrain(ctx, place).cover, combat.cover, side)
    reply = roll(ctx, f"the defence of {place} against {squad}", defending_dice(ctx, place), combat.assault, side)
    net = max(hits.result - cover.result, 0)
    text = "{}{}{} assaults {} in {}: {}; cover {}; defence {}. That is {} against {}."
    outcome = hits, cover, reply, counted(net, "hit", "hits"), reply.result or "none"
    ctx.log("10.2", text, *together(party), defenders, place, *outcome, kind="attack", place=place)
    left = await take_losses(ctx, squads_in(ctx, place), net)
    for vehicle in ctx.at(place, Vehicle)[:1]:
        damage(ctx, vehicle, left)
    left = await take_losses(ctx, party[:1], reply.result)
    await take_losses(ctx, list(ctx.each(party[1:])), left)
    if net > reply.result:
        for unit in ctx.each(stack(ctx, place)):
            await _retreat(ctx, unit)
    if stack(ctx, place):
        ctx.log("10.3", "The defenders hold {}.", place, effect=True, place=place)
    else:
        await _follow_up(ctx, squad.side, party, place)


async def _gather(ctx: Context, squad: Squad, place: str) -> list[Squad]:
    party = [squad]
    while len(party) <= box(ctx).combat.assault_supporters and (
        helper := await ctx.ask(
            squad.side,
            lambda: unit_options(possible_supporters(ctx, party, place), "{} joins in", verb="support"),
            "Who supports the assault of {} on {}?",
            *(squad, place),
            kind="assault-support",
            rule="10.1",
            unit=squad,
            or_pass="Nobody more: assault",
            explain=lambda other: assault_outlook(ctx, [*party, other], place),
        )
    ):
        party.append(helper)
    return party


async def _retreat(ctx: Context, unit: Piece) -> None:
    def options() -> list[Option[str]]:
        places = [place for place in ground(ctx).adjacent(unit.hex) if may_enter(ctx, unit, place)]
        return place_options(ctx, unit, "Retreat to {}", places)

    if isinstance(unit, Squad) and unit.morale is DISRUPTED:
        eliminate(ctx, unit, "10.3", "is too disrupted to retreat, and surrenders")
    elif not options() or not allowance(ctx, unit, Action.ADVANCE):
        eliminate(ctx, unit, "10.3", "cannot retreat, and surrenders")
    else:
        prompt = "Where does {} retreat?"
        put(ctx, unit, await ctx.ask(unit.side, options, prompt, unit, kind="retreat", rule="10.3", unit=unit))
        unit.posture = FATIGUED
        if isinstance(unit, Squad):
            unit.morale = DISRUPTED
        how = ", disrupted" if isinstance(unit, Squad) else ""
        ctx.log("10.3", "{} retreats to {}{}.", unit, unit.place, how, kind="hit", effect=True)


async def _follow_up(ctx: Context, side: str, party: Sequence[Squad], place: str) -> None:
    def options() -> Iterator[Option[Squad]]:
        for one in ctx.each(party):
            if one.place != place and may_enter(ctx, one, place):
                yield Option(one.id, "{} enters {}", one, place, value=one, verb="move", unit=one.id, places=(place,))

    prompt = "{} is empty. Who enters it?"
    while squad := await ctx.ask(side, options, prompt, place, kind="follow-up", rule="10.3", or_pass="Nobody more"):
        put(ctx, squad, place)
        squad.posture = FATIGUED
        ctx.log("10.3", "{} enters {}.", squad, place, kind="move", effect=True)
