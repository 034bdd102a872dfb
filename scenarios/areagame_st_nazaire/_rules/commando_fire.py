"""11.1 to 11.6: the commandos' fire, grenades and mortars."""

from enum import StrEnum
from typing import NamedTuple

from areagame import Context, Dice, Modifier, Option, Outlook, Position, procedure
from areagame.kit import stacks
from areagame_st_nazaire._components import ASSAULT, DEMOLISHERS
from areagame_st_nazaire._rules.asking import Listing, who
from areagame_st_nazaire._rules.covering_fire import roll_hit_effect, suppress
from areagame_st_nazaire._rules.losses import eliminate, weaken
from areagame_st_nazaire._rules.queries import any_ashore, germans_in, harbor, parameters
from areagame_st_nazaire._rules.targets import is_standing
from areagame_st_nazaire._state import BRITISH, Commando, Emplacement, German, Gun, Status, Stosstrupp

BY_KIND = {ASSAULT: Modifier("assault party", -1), DEMOLISHERS: Modifier("demolition party", +1)}
SAME_AREA = Modifier("same area", -1)
COVER = Modifier("cover", +1)


class Weapon(StrEnum):
    """What an `Attack` is made with."""

    FIRE = "fire"
    GRENADE = "grenade"
    MORTAR = "mortar"


class Attack(NamedTuple):
    """The value of an option. Only grenades have more than one target."""

    weapon: Weapon
    party: Commando
    targets: tuple[German, ...]


@procedure
def fire_modifiers(position: Position, firer: Commando | German, target: Commando | German) -> tuple[Modifier, ...]:
    """11.3: the modifiers of either side's To Hit dr on land, but for searchlights and the pens."""
    modifiers: tuple[Modifier, ...] = (BY_KIND[firer.kind],) if isinstance(firer, Commando) else ()
    if firer.place == target.place:
        modifiers += (SAME_AREA,)
    if target.place in harbor(position).cover:
        modifiers += (COVER,)
    return modifiers


def free_to_attack(position: Position) -> list[Commando]:
    """11.1, 11.3: each unit attacks once a turn, and only two from one area."""
    ashore, limit = stacks(position.units(Commando)), parameters(position).attacks_per_area
    fired = [party.place for party in position.units(Commando) if party.fired]
    return [party for area in ashore if fired.count(area) < limit for party in ashore[area] if not party.fired]


def is_helpless(stack: list[German]) -> bool:
    """11.6: nobody there is working, so grenades need no roll."""
    return not any(unit.functioning for unit in stack)


def _can_be_shot(unit: German) -> bool:
    """11.3, 11.4: fire does nothing to an armored car, and no more to what is out of action."""
    if isinstance(unit, Emplacement):
        return unit.status is not Status.OUT_OF_ACTION
    return not (isinstance(unit, Stosstrupp) and unit.armored)


def _option(weapon: Weapon, label: str, party: Commando, *targets: German) -> Option[Attack]:
    attack, verb, id, at = Attack(weapon, party, targets), str(weapon), targets[0].id, (targets[0].place,)
    key = f"{party.id}-{verb}-{id}"
    return Option(key, label, party, targets, value=attack, verb=verb, unit=party.id, target=id, places=at)


def close_attacks(position: Position) -> list[Option[Attack]]:
    parties, options = free_to_attack(position), []
    germans = germans_in(position, {party.place for party in parties})
    for party in parties:
        stack = germans.get(party.area, [])
        options += [_option(Weapon.FIRE, "{} fires at {}", party, unit) for unit in stack if _can_be_shot(unit)]
        if stack and party.ammo and party.kind is ASSAULT:
            groups = _grenade_groups(stack, party.place in harbor(position).pens)
            options += [_option(Weapon.GRENADE, "{} throws grenades at {}", party, *group) for group in groups]
    return options


def _grenade_groups(stack: list[German], in_pen: bool) -> list[list[German]]:
    """11.6, 14.2: thrown at a gun they take it alone, and otherwise everyone. In a pen, or with no roll, one unit."""
    if in_pen or is_helpless(stack):
        return [[unit] for unit in stack]
    rest = [unit for unit in stack if not isinstance(unit, Gun)]
    guns = [unit for unit in stack if unit not in rest]
    return [[gun] for gun in guns] + ([rest + guns] if rest else [])


def distant_attacks(position: Position) -> list[Option[Attack]]:
    """11.2: only a party with no enemy in its own area fires out of it."""
    board, parties = harbor(position), free_to_attack(position)
    areas = {party.area for party in parties}
    germans = germans_in(position, areas.union(*map(board.fire_neighbours, areas)))
    return [
        _option(Weapon.FIRE, "{} fires at {}", party, unit)
        for party in parties
        if party.area not in germans
        for place in board.fire_neighbours(party.area)
        for unit in germans.get(place, ())
        if _can_be_shot(unit)
    ]


def mortar_attacks(position: Position) -> list[Option[Attack]]:
    """11.52."""
    areas, in_play = harbor(position).areas, position.state.units
    return [
        _option(Weapon.MORTAR, "{} mortars {}", party, position.unit(tower, Gun))
        for party in free_to_attack(position)
        if party.kind is ASSAULT and areas[party.area].long_range
        if not position.at(party.area, German)
        for tower in areas[party.area].long_range
        if tower in in_play
    ]


async def commando_fire(ctx: Context) -> None:
    """11.2: combat within areas comes before fire into them."""
    if any_ashore(ctx):
        await _attacks(ctx, close_attacks, "Close combat: who attacks?", "close-combat", "11.2")
        await _attacks(ctx, distant_attacks, "Who fires into a neighboring area?", "commando-fire", "11.1")


async def mortar_fire(ctx: Context) -> None:
    if any_ashore(ctx):
        await _attacks(ctx, mortar_attacks, "Who mortars a flak tower?", "mortar", "11.52")


async def _attacks(ctx: Context, attacks: Listing[Attack], prompt: str, kind: str, rule: str) -> None:
    while attack := await who(ctx, attacks, prompt, kind, rule, outlook):
        attack.party.fired = True
        if attack.weapon is Weapon.FIRE:
            shoot(ctx, attack.party, attack.targets[0])
        elif attack.weapon is Weapon.GRENADE:
            _throw_grenades(ctx, attack.party, attack.targets)
        else:
            _mortar(ctx, attack.party, ctx.unit(attack.targets[0].id, Gun))


def outlook(position: Position, attack: Attack) -> Outlook:
    (weapon, party, targets), numbers = attack, parameters(position)
    if weapon is Weapon.MORTAR:
        return Outlook(chance=Dice().chance(at_most=numbers.mortar_to_hit), of="to hit")
    if weapon is Weapon.GRENADE:
        roll = 6 if is_helpless(position.at(party.place, German)) else numbers.grenade_roll
        return Outlook(f"uses 1 of {party.ammo} ammo", Dice().chance(at_most=roll), "to destroy")
    modifiers = fire_modifiers(position, party, targets[0])
    state = "" if targets[0].functioning else ", disrupted,"
    note = f"strength {targets[0].strength}{state} in {targets[0].place}"
    if party.kind is DEMOLISHERS and party.ammo and is_standing(position, party.area):
        note += "; adds 1 to its Preparation dr"
    return Outlook(note, Dice().chance(*modifiers, at_most=party.strength), "to hit", modifiers)


@procedure
def shoot(ctx: Context, party: Commando, target: German) -> None:
    """11.3, 11.4."""
    line = harbor(ctx).line(party.area, target.place)
    if line is not None and line.cost is None:
        ctx.log("3.144", "{} has a line of fire into {}.", party, target.place, minor=True)
    purpose = f"the fire of {party.name} at {target.name}"
    shot = ctx.check(purpose, *fire_modifiers(ctx, party, target), at_most=party.strength, side=BRITISH)
    if not shot.result:
        ctx.log("11.3", "{} misses {}: {}, needing {}.", party, target, shot, party.strength, kind="attack")
        return
    (effect,) = ctx.dice(f"the strength that {target.name} loses to the hit", side=BRITISH)
    ctx.log("11.3", "{} hits {} for {}: {}, needing {}.", party, target, effect, shot, party.strength, kind="attack")
    if isinstance(target, Stosstrupp):
        weaken(ctx, target, effect)
    elif isinstance(target, Emplacement) and effect >= target.strength:
        suppress(target, Status.DISRUPTED if effect == target.strength else Status.OUT_OF_ACTION)
        ctx.log("11.4", "{} is {}.", target, target.status.in_words, kind="hit", effect=True)
    else:
        ctx.log("11.4", "{} is unharmed: it has strength {}.", target, target.strength, effect=True)


def _throw_grenades(ctx: Context, party: Commando, targets: tuple[German, ...]) -> None:
    """11.6."""
    party.ammo -= 1
    if is_helpless(ctx.at(party.place, German)):
        ctx.log("11.6", "{} finishes off {} with grenades.", party, targets, kind="attack")
    else:
        throw = ctx.check(f"the grenades of {party}", at_most=parameters(ctx).grenade_roll, side=BRITISH)
        text = "{} throws grenades at {}: {}." if throw.result else "{} throws grenades at {}: {}, to no effect."
        ctx.log("11.6", text, party, targets, throw, kind="attack")
        if not throw.result:
            return
    for unit in targets:
        eliminate(ctx, unit, "11.6")


def _mortar(ctx: Context, party: Commando, tower: Gun) -> None:
    """11.52."""
    shot = ctx.check(f"the mortar of {party} at {tower}", at_most=parameters(ctx).mortar_to_hit, side=BRITISH)
    text = "{} hits {} with its mortar: {}." if shot.result else "{} misses {} with its mortar: {}."
    ctx.log("11.52", text, party, tower, shot, kind="attack")
    if shot.result:
        roll_hit_effect(ctx, tower)
