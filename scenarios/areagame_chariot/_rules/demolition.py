"""8: placing charges, setting them off, and what they do."""

import math
from fractions import Fraction
from functools import partial

from areagame import Context, Dice, IllegalChoice, Modifier, Option, Outlook, Position, Table, procedure
from areagame_chariot._components import BRITISH, GERMAN, Role
from areagame_chariot._rules.destinations import Move, menu_of, move_note, offered_moves, typed_move
from areagame_chariot._rules.ground import holders_of
from areagame_chariot._rules.movement import gait, route_length, top_speed
from areagame_chariot._rules.quality import check, dice, quality
from areagame_chariot._rules.queries import box, primary_of, table
from areagame_chariot._rules.reactions import travel
from areagame_chariot._rules.shooting import wreck
from areagame_chariot._state import Commando, Condition, Raid, Site, Vehicle

DEMOLITION = Table("demolition", Condition, good=(Condition.DESTROYED,))


def targets_touched(position: Position, squad: Commando) -> list[str]:
    touched = table(position).landmarks_touching(squad.at)
    return [key for key, target in box(position).targets.items() if target.at in touched] if touched else []


@procedure
def may_attack(position: Position, squad: Commando, target: str) -> bool:
    """2.3: its primary, or any target once that is destroyed or cut off."""
    primary = primary_of(position, squad.id)
    if primary is None or primary == target:
        return True
    is_destroyed = position.part(Raid).sites[primary].condition is Condition.DESTROYED
    return is_destroyed or route_length(position, squad, box(position).targets[primary].at) == math.inf


def wants_a_charge(position: Position, target: str) -> bool:
    site = position.part(Raid).sites[target]
    return site.condition is not Condition.DESTROYED and not site.charged


def bar_to_placing(position: Position, squad: Commando, target: str) -> str | None:
    """8.1: why a squad that touches a target cannot place a charge on it."""
    if squad.role is not Role.DEMOLITION or not squad.charges:
        return "it has no charges (8.1)"
    if not wants_a_charge(position, target):
        return "the target needs no charge (8.1)"
    return None if may_attack(position, squad, target) else "its primary target comes first (2.3)"


@procedure
def place_charge(ctx: Context, squad: Commando, target: str) -> None:
    """8.1: on a roll no higher than its men, the squad spends the rest of the turn placing a charge."""
    name = box(ctx).targets[target]
    roll = ctx.check(f"{squad} to place a charge on the {name}", at_most=len(squad.men), side=BRITISH)
    if roll.result:
        site = ctx.part(Raid).sites[target]
        site.charged, site.charged_by = ctx.turn, squad.id
        site.occupied_by = max((quality(ctx, guard) for guard in holders_of(ctx, target)), default=None)
        squad.charges -= 1
        squad.spent = True
    text = "{} needs {} or less and rolls {}: " + ("a charge is on the {}." if roll.result else "no charge on the {}.")
    ctx.log("8.1", text, squad, len(squad.men), roll, name, kind="charge-placed" if roll.result else "check")


def can_set_off(position: Position, squad: Commando, target: str) -> bool:
    """8.2: whether a charge has lain there since an earlier turn, and there is a way to get clear."""
    site = position.part(Raid).sites[target]
    is_ready = site.charged is not None and site.charged < position.turn and site.fired_by is None
    return is_ready and bool(ways_clear(position, squad, target))


def is_clear_of(position: Position, place: str, target: str) -> bool:
    components = box(position)
    return position.board.distance(place, components.targets[target].at) >= components.parameters.safe_distance - 1e-9


def ways_clear(position: Position, squad: Commando, target: str) -> list[Option[Move]]:
    """8.2: some moves that end far enough from the charge. A pinned squad's must end in cover (5.5)."""
    dash, in_cover = box(position).rulings.dash, table(position).in_cover
    around = menu_of(position, squad, dash).around(up="north", down="south", left="west", right="east")
    options = list(offered_moves(position, squad, dash))
    options += [way for way in around if not squad.pinned or in_cover(way.value.place)]
    return [option for option in options if is_clear_of(position, option.value.place, target)]


async def set_off(ctx: Context, squad: Commando, target: str) -> None:
    """8.2: the squad must get clear. If it is stopped short, the charge stays as it was."""
    name, safe = box(ctx).targets[target], box(ctx).parameters.safe_distance

    def anywhere(text: str) -> Option[Move]:
        option = typed_move(ctx, squad, max(box(ctx).rulings.dash, top_speed(ctx, squad)), text)
        if not is_clear_of(ctx, option.value.place, target):
            raise IllegalChoice(f'{option.value.place} is less than {safe:g}" from the {name}. (8.2)')
        return option

    ways, note = partial(ways_clear, ctx, squad, target), partial(move_note, ctx, squad)
    words = '{} sets off the charge on the {}, and must get {:g}" away. Where to?', squad, name, safe
    move = await ctx.ask(
        BRITISH, ways, *words, kind="get-clear", unit=squad, rule="8.2", explain=note, anywhere=anywhere
    )
    squad.shots += 1
    await travel(ctx, squad, move.place, "8.2", hurried=route_length(ctx, squad, move.place) > box(ctx).rulings.dash)
    if squad.place is not None and is_clear_of(ctx, squad.at, target):
        ctx.part(Raid).sites[target].fired_by = squad.id
        ctx.log("8.2", "{} is clear, and the fuse burns on the {}.", squad, name, kind="fuse", place=name.at)
    else:
        ctx.log("8.2", "{} is not clear of the {}, so the charge stays unfired.", squad, name, kind="halt")


def blast_modifiers(position: Position, squad: Commando, site: Site, passed: bool) -> tuple[Modifier, ...]:
    numbers = box(position).parameters
    return (
        Modifier("demolition squad", numbers.demolition_squad if squad.role is Role.DEMOLITION else 0),
        Modifier("already damaged", numbers.already_damaged if site.condition is Condition.DAMAGED else 0),
        Modifier("failed check", 0 if passed else numbers.failed_check),
    )


def blast_outlook(position: Position, squad: Commando, target: str) -> Outlook:
    site, own = position.part(Raid).sites[target], quality(position, squad)
    theirs, faces = site.occupied_by or 0, range(box(position).base.passes_on, own + 1)
    passes = Fraction(sum(Fraction(min(face - 1, theirs), theirs) if theirs else 1 for face in faces)) / own
    well, badly = (blast_modifiers(position, squad, site, passed) for passed in (True, False))
    best, worst = (position.outlook(DEMOLITION, *each, about=target).chance or 0 for each in (well, badly))
    note = "the enemy has been at it" if theirs else ""
    return Outlook(note, passes * best + (1 - passes) * worst, "to destroy it", well)


def placing_outlook(position: Position, squad: Commando, target: str) -> Outlook:
    guarded = ", and the guards will oppose the check to set it off" if holders_of(position, target) else ""
    return Outlook(f"it takes the rest of the turn{guarded}", Dice().chance(at_most=len(squad.men)), "to place it")


def demolitions(ctx: Context) -> None:
    """8.3: at the end of the turn."""
    for key, site in ctx.part(Raid).sites.items():
        if site.fired_by is not None:
            explode(ctx, ctx.unit(site.fired_by, Commando), key)


@procedure
def explode(ctx: Context, squad: Commando, key: str) -> None:
    """8.3: a check, opposed if the enemy has occupied the target, and then the demolition table."""
    site, target = ctx.part(Raid).sites[key], box(ctx).targets[key]
    own = check(ctx, squad, f"to set off the charge on the {target}")
    passed, text, args = own.result, "The charge on the {}: {} rolls {}", [target, squad, own]
    if site.occupied_by:
        purpose = f"the Germans to spoil the charge on the {target}"
        theirs = ctx.check(purpose, dice=dice(1, site.occupied_by), at_least=own.total, side=GERMAN)
        passed, text = passed and not theirs.result, text + " against the Germans' {}"
        args.append(theirs)
    ctx.log("8.3", text + (", and passes." if passed else ", and fails."), *args, kind="check", place=target.at)
    roll = ctx.roll(DEMOLITION, *blast_modifiers(ctx, squad, site, passed), about=key, side=BRITISH)
    was = site.condition
    site.charged = site.charged_by = site.occupied_by = site.fired_by = None
    if roll.result is not Condition.INTACT:
        site.condition = roll.result
    text = "The blast: {}. The {} is still {}." if site.condition is was else "The blast: {}. The {} is {}."
    ctx.log("8.3", text, roll, target, site.condition, kind="demolition", place=target.at)
    if target.powers_searchlight and was is Condition.INTACT and site.condition is not was:
        ctx.log("7.4", "The power fails, and the searchlight goes out.", kind="blackout", effect=True)
    for vehicle in ctx.each(ctx.units(Vehicle)):
        if not table(ctx).routes(*gait(ctx, vehicle)).allows(vehicle.at):
            ctx.log("8.3", "{} goes down with the {}.", vehicle, target, kind="loss", effect=True)
            wreck(ctx, vehicle)
