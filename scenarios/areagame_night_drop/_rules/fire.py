"""8 and 9: making an attack."""

from __future__ import annotations

from collections.abc import Iterator

from areagame import Context, Dice, Option, Outlook, Position, Roll, procedure
from areagame_night_drop._components import ENEMY
from areagame_night_drop._rules.losses import damage, suppress, take_losses
from areagame_night_drop._rules.odds import net_hits, terms
from areagame_night_drop._rules.queries import box
from areagame_night_drop._rules.weapons import (
    Attack,
    Weapon,
    defence_dice,
    has_thick_armour,
    op_attacks,
    protection,
    supporting_fire,
    victims,
)
from areagame_night_drop._state import Activation, Piece, Posture, Squad, Vehicle

SUFFIXES = {Weapon.ALL: "", Weapon.GUN: "-gun", Weapon.MORTAR: "-mortar"}
WITH = {Weapon.ALL: "", Weapon.GUN: " with the machine gun alone", Weapon.MORTAR: " with the mortar"}


def counted(number: int, one: str, many: str) -> str:
    return f"{number or 'no'} {one if number == 1 else many}"


def roll(ctx: Context, purpose: str, dice: int, needed: int, side: str) -> Roll[int]:
    return ctx.pool(purpose, Dice(dice), range(needed, 7), side)


def attack_option(attack: Attack) -> Option[Attack]:
    fire, target = attack.fires[0], attack.target
    verb, label = ("suppress", "Suppress") if attack.suppressive else ("fire", "Fire at")
    key = f"{verb}-{target.hex if attack.by_mortar else target.id}{SUFFIXES[fire.weapon]}"
    whom = "all" if attack.by_mortar else target
    return Option(
        key,
        "{} {} in {}{}",
        *(label, whom, target.place, WITH[fire.weapon]),
        value=attack,
        verb="suppress" if attack.suppressive else "fire",
        unit=fire.unit.id,
        places=(target.hex,),
        target=target.id,
    )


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

    while joined := await ctx.ask(
        lead.side,
        options,
        "Who supports {} against {}?",
        *(lead, target),
        kind="support",
        rule="8.6",
        unit=lead,
        or_pass="Nobody more: fire",
        explain=lambda joined: attack_outlook(ctx, joined),
    ):
        attack = joined
    return attack


@procedure
async def resolve_attack(ctx: Context, attack: Attack, rule: str) -> None:
    """8.2 to 8.5: the attack dice, then each victim's defence dice and what is left of the hits."""
    lead, target = attack.fires[0].unit, attack.target
    helpers = tuple([fire.unit for fire in attack.fires[1:]])
    hits = roll(ctx, f"the fire of {lead} at {target}", attack.dice, attack.hits_on, lead.side)
    ctx.log(
        "11.4" if attack.by_mortar else rule,
        "{}{}{} {} {} in {}{}, hitting on {}+: {}. That is {}.",
        lead,
        *((" with ", helpers) if helpers else ("", "")),
        "suppresses" if attack.suppressive else "fires at",
        "all" if attack.by_mortar else target,
        target.place,
        WITH[attack.fires[0].weapon],
        attack.hits_on,
        hits,
        counted(hits.result, "hit", "hits"),
        kind="attack",
    )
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
        fire.unit.posture = Posture.FATIGUED
    await resolve_attack(ctx, attack, "8.6" if len(attack.fires) > 1 else "8.2")


@procedure
async def opportunity_fire(ctx: Context, mover: Piece) -> None:
    """9.1 and 9.3: one attack on a unit that has just entered a hex."""

    def options() -> Iterator[Option[Attack]]:
        for attack in op_attacks(ctx, mover):
            unit, weapon = attack.fires[0][:2]
            verb, does = ("suppress", "suppresses") if attack.suppressive else ("fire", "fires")
            key = f"{unit.id}-{verb}{SUFFIXES[weapon]}"
            yield Option(
                key, "{} {}{}", unit, does, WITH[weapon], value=attack, verb=verb, unit=unit.id, target=mover.id
            )

    attack = await ctx.ask(
        ENEMY[mover.side],
        options,
        "{} enters {}. Op fire?",
        *(mover, mover.place),
        kind="op-fire",
        rule="9.1",
        unit=mover,
        or_pass="Hold fire",
        explain=lambda attack: attack_outlook(ctx, attack),
    )
    if attack is None:
        return
    attack = await gather_support(ctx, attack, op_fire=True)
    for fire in attack.fires:
        if fire.weapon is Weapon.GUN:
            ctx.part(Activation).guns.append(fire.unit.id)
        else:
            fire.unit.posture = Posture.FATIGUED
    await resolve_attack(ctx, attack, "9.3" if attack.fires[0].weapon is Weapon.GUN else "9.1")
