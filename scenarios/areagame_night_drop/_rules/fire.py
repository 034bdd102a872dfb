"""8 and 9: making an attack."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from areagame import Context, Dice, Option, Outlook, Position, Roll, procedure
from areagame_night_drop._components import ENEMY
from areagame_night_drop._rules.losses import damage, suppress, take_losses
from areagame_night_drop._rules.odds import defence_dice, has_thick_armour, net_hits, protection, terms, victims
from areagame_night_drop._rules.queries import box
from areagame_night_drop._rules.weapons import ALL, GUN, MORTAR, Attack, op_attacks, supporting_fire
from areagame_night_drop._state import FATIGUED, Activation, Piece, Squad, Vehicle

SUFFIXES = {ALL: "", GUN: "-gun", MORTAR: "-mortar"}
WITH = {ALL: "", GUN: " with the machine gun alone", MORTAR: " with the mortar"}


def counted(number: int, one: str, many: str) -> str:
    return f"{number or 'no'} {one if number == 1 else many}"


def together(units: Sequence[Piece]) -> tuple[object, object, object]:
    """For the three places of a line of the log that read "A with B and C"."""
    return (units[0], " with ", tuple(units[1:])) if len(units) > 1 else (units[0], "", "")


def roll(ctx: Context, purpose: str, dice: int, needed: int, side: str) -> Roll[int]:
    return ctx.pool(purpose, Dice(dice), range(needed, 7), side)


def attack_option(attack: Attack) -> Option[Attack]:
    (unit, weapon, *_), target, at = attack.fires[0], attack.target, (attack.target.hex,)
    verb, label = ("suppress", "Suppress {} in {}{}") if attack.suppressive else ("fire", "Fire at {} in {}{}")
    aim, whom = (target.hex, "all") if weapon is MORTAR else (target.id, target)
    key, words = f"{verb}-{aim}{SUFFIXES[weapon]}", (whom, target.place, WITH[weapon])
    return Option(key, label, *words, value=attack, verb=verb, unit=unit.id, places=at, target=target.id)


def attack_outlook(position: Position, attack: Attack) -> Outlook:
    struck = victims(position, attack)
    victim = min(struck, key=lambda unit: defence_dice(position, unit, attack.suppressive))
    cover = ", ".join(f"{each.name} {each.value}" for each in protection(position, victim, attack.suppressive))
    note = f"{counted(attack.dice, 'die', 'dice')} on {attack.hits_on}+ against {cover or 'no cover'}"
    missed = net_hits(*terms(position, attack, victim))[0]
    return Outlook(note, 1 - missed, "to hit" if len(struck) == 1 else f"to hit {victim}")


async def gather_support(ctx: Context, attack: Attack, op_fire: bool = False) -> Attack:
    """8.6: supporters join one by one. The value of each option is the attack with that supporter in it."""
    lead, target = attack.fires[0].unit, attack.target

    def options() -> Iterator[Option[Attack]]:
        for fire in supporting_fire(ctx, attack, op_fire):
            unit, joined = fire.unit, attack._replace(fires=(*attack.fires, fire))
            key = f"{unit.id}{SUFFIXES[fire.weapon]}"
            yield Option(key, "{} joins in{}", unit, WITH[fire.weapon], value=joined, verb="support", unit=unit.id)

    asked, done, odds = ("Who supports {} against {}?", lead, target), "Nobody more: fire", partial(attack_outlook, ctx)
    while joined := await ctx.ask(
        lead.side, options, *asked, kind="support", rule="8.6", unit=lead, or_pass=done, explain=odds
    ):
        attack = joined
    return attack


@procedure
async def resolve_attack(ctx: Context, attack: Attack, rule: str) -> None:
    """8.2 to 8.5: the attack dice, then each victim's defence dice and what is left of the hits."""
    lead, target = attack.fires[0].unit, attack.target
    hits = roll(ctx, f"the fire of {lead} at {target}", attack.dice, attack.hits_on, lead.side)
    firers = together([fire.unit for fire in attack.fires])
    aim = "suppresses" if attack.suppressive else "fires at", "all" if attack.by_mortar else target, target.place
    outcome = WITH[attack.fires[0].weapon], attack.hits_on, hits, counted(hits.result, "hit", "hits")
    text = "{}{}{} {} {} in {}{}, hitting on {}+: {}. That is {}."
    ctx.log("11.4" if attack.by_mortar else rule, text, *firers, *aim, *outcome, kind="attack")
    if not hits.result:
        return
    # The defence dice are counted first, so that a medic who falls still covers the others in that one attack.
    covers = {victim: defence_dice(ctx, victim, attack.suppressive) for victim in victims(ctx, attack)}
    for victim in ctx.each(covers):
        left = defend(ctx, victim, covers[victim], hits.result)
        if isinstance(victim, Vehicle):
            damage(ctx, victim, left)
        elif isinstance(victim, Squad) and attack.suppressive:
            suppress(ctx, victim, left)
        elif isinstance(victim, Squad):
            await take_losses(ctx, [victim], left)


def defend(ctx: Context, victim: Piece, dice: int, hits: int) -> int:
    """8.3 and 12.4: the hits that cover and armour do not cancel."""
    if not dice:
        return hits
    cover = roll(ctx, f"the cover of {victim}, to cancel hits", dice, box(ctx).combat.cover, victim.side)
    is_turned = has_thick_armour(ctx, victim) and cover.result < dice
    left = max(hits - cover.result - is_turned, 0)
    rule, turned = ("12.4", ", and turns one into a 6") if is_turned else ("8.3", "")
    text = "{} rolls {} in defence{}: {} left."
    ctx.log(rule, text, victim, cover, turned, counted(left, "hit", "hits"), kind="cover", effect=True)
    return left


async def concentrated_fire(ctx: Context, attack: Attack) -> None:
    """8.2 and 8.6: all who take part are fatigued."""
    attack = await gather_support(ctx, attack)
    for fire in attack.fires:
        fire.unit.posture = FATIGUED
    await resolve_attack(ctx, attack, "8.6" if len(attack.fires) > 1 else "8.2")


@procedure
async def opportunity_fire(ctx: Context, mover: Piece) -> None:
    """9.1 and 9.3: one attack on a unit that has just entered a hex."""

    def options() -> Iterator[Option[Attack]]:
        for attack in op_attacks(ctx, mover):
            unit, weapon = attack.fires[0][:2]
            verb, does = ("suppress", "suppresses") if attack.suppressive else ("fire", "fires")
            key, words = f"{unit.id}-{verb}{SUFFIXES[weapon]}", (unit, does, WITH[weapon])
            yield Option(key, "{} {}{}", *words, value=attack, verb=verb, unit=unit.id, target=mover.id)

    side, asked, odds = ENEMY[mover.side], ("{} enters {}. Op fire?", mover, mover.place), partial(attack_outlook, ctx)
    attack = await ctx.ask(
        side, options, *asked, kind="op-fire", rule="9.1", unit=mover, or_pass="Hold fire", explain=odds
    )
    if attack is None:
        return
    attack = await gather_support(ctx, attack, op_fire=True)
    for fire in attack.fires:
        if fire.weapon is GUN:
            ctx.part(Activation).guns.append(fire.unit.id)
        else:
            fire.unit.posture = FATIGUED
    await resolve_attack(ctx, attack, "9.3" if attack.fires[0].weapon is GUN else "9.1")
