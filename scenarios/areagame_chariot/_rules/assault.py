"""5.6: close assault."""

from collections.abc import Iterator

from areagame import Context, Modifier, Option, Position, kit, procedure
from areagame_chariot._components import Role
from areagame_chariot._rules.casualties import capture, holds, suffer
from areagame_chariot._rules.firepower import Terms, headcount, total, unmatched
from areagame_chariot._rules.ground import Ground, ground_at, put
from areagame_chariot._rules.harbour import run_the_gauntlet, watched_by_the_boats
from areagame_chariot._rules.movement import fall_back, is_tied_to_post, pace, plan_move
from areagame_chariot._rules.quality import dice, passes, quality, throw
from areagame_chariot._rules.queries import box, enemies, is_able, table
from areagame_chariot._rules.reactions import covering_fire, fire_on, overwatch
from areagame_chariot._rules.shooting import can_fire_at, can_make_out, give_away, spots, withstand
from areagame_chariot._state import Commando, Piece, Squad

FIRE = "fire"
FLEE = "flee"


def point_of_contact(position: Position, squad: Squad, enemy: Piece) -> str | None:
    """Where a charge would end, if an ordinary move gets there."""
    if table(position).in_contact(squad.at, enemy.at):
        return squad.at
    return plan_move(position, squad, pace(position, squad), enemy).into_contact(enemy.at)


def within_a_charge(position: Position, squad: Squad) -> list[Piece]:
    board = table(position)
    near = board.units_within(squad.at, pace(position, squad) + board.map.contact, enemies(position, squad))
    return [foe for foe in near if can_make_out(position, squad, foe) and point_of_contact(position, squad, foe)]


@procedure
async def charge(ctx: Context, squad: Squad, enemy: Piece) -> None:
    """5.6: a check to charge, the defender's answer, and the fight."""
    start, contact = squad.at, point_of_contact(ctx, squad, enemy)
    if contact is None or not spots(ctx, squad, enemy):
        return
    if not passes(ctx, squad, "5.6", "to charge {2}", "charges {2}.", "will not charge {2}.", enemy, kind="charge"):
        return
    give_away(squad)
    squad.moved = True
    watchers = overwatch(ctx, squad)
    await close_with(ctx, squad, enemy, start, contact)
    covering_fire(ctx, watchers, squad)


async def close_with(ctx: Context, squad: Squad, enemy: Piece, start: str, contact: str) -> None:
    if isinstance(enemy, Squad) and presses_on(squad, start):
        await meet_charge(ctx, enemy, squad)
    if not presses_on(squad, start):
        return
    if contact != start:
        put(ctx, squad, contact)
        why, path = kit.cause("5.6", f"it charges {enemy}"), (start, *ctx.board.routes().path(start, contact))
        ctx.log("5.6", "{} closes to {}.", squad, ctx.board.name(contact), why, kind="move", effect=True, path=path)
        run_the_gauntlet(ctx, squad, start)
    if presses_on(squad, contact) and enemy.place and table(ctx).in_contact(contact, enemy.at):
        fight(ctx, squad, enemy)


def presses_on(squad: Squad, place: str) -> bool:
    return is_able(squad) and not squad.pinned and squad.place == place


async def meet_charge(ctx: Context, defender: Squad, charger: Squad) -> None:
    """5.6: a defender who passes a check may fire, with a die less, or flee."""
    texts = "to meet the charge of {2}", "is ready for it.", "is caught unready."
    if not is_able(defender) or not passes(ctx, defender, "5.6", *texts, charger.name, effect=True):
        return

    def answers() -> Iterator[Option[str]]:
        if can_fire_at(ctx, defender, charger):
            yield Option(FIRE, "Fire, with a die less", verb=FIRE, unit=defender.id, target=charger.id)
        if not is_tied_to_post(ctx, defender):
            yield Option(FLEE, "Flee", verb=FLEE, unit=defender.id)

    prompt = "{} is charged by {}. What does it do?"
    answer = await ctx.ask(
        defender.side, answers, prompt, defender, charger, kind="charged", rule="5.6", unit=defender, or_pass="Stand"
    )
    defender.reacted |= answer is not None
    if answer == FIRE:
        fire_on(ctx, defender, charger, "5.6", hurried=True)
    elif answer == FLEE:
        with watched_by_the_boats(ctx, defender):
            fall_back(ctx, defender, charger.at, box(ctx).rulings.fall_back, "5.6", "it flees from the charge")


@procedure
def assault_dice(position: Position, squad: Squad, enemy: Piece, charging: bool) -> Terms:
    """2.1, 2.2: a die a man. Assault squads add theirs always, and demolition squads when they clear a building."""
    terms, components = [headcount(len(squad.men))], box(position)
    if isinstance(squad, Commando):
        if squad.role is Role.ASSAULT:
            terms.append(Modifier("assault squad", components.parameters.assault_bonus))
        elif charging and ground_at(position, enemy.at) is Ground.SOLID:
            terms.append(Modifier("breaching tools", components.rulings.breach_bonus))
    return tuple(terms)


def fight(ctx: Context, attacker: Squad, defender: Piece) -> None:
    """5.6, 6.2: blows alternate until one side fails its morale or falls. A vehicle takes one, and gives none."""
    if not isinstance(defender, Squad):
        withstand(ctx, defender, strike(ctx, attacker, defender, True), attacker.at)
        return
    if not defender.men:
        capture(ctx, defender, "5.6")
        return
    for _ in range(box(ctx).rulings.assault_rounds):
        if beats(ctx, attacker, defender, True) or beats(ctx, defender, attacker, False):
            return
    with watched_by_the_boats(ctx, attacker):
        fall_back(ctx, attacker, defender.at, box(ctx).rulings.repulse, "5.6", "its charge is beaten off")


def strike(ctx: Context, squad: Squad, enemy: Piece, charging: bool) -> tuple[int, ...]:
    terms = assault_dice(ctx, squad, enemy, charging)
    pool = dice(total(terms), quality(ctx, squad))
    roll = throw(ctx, f"the blows of {squad} at {enemy}", pool, squad.side)
    ctx.log("5.6", "{} strikes at {} with {} ({}): {}.", squad, enemy, pool, terms, roll, kind="melee")
    return roll.faces


def beats(ctx: Context, squad: Squad, enemy: Squad, charging: bool) -> bool:
    """One blow, against which there is no cover. Says whether it ended the fight."""
    attack, passes_on = strike(ctx, squad, enemy, charging), box(ctx).base.passes_on
    pool = dice(min(len(enemy.men), len(attack)), quality(ctx, enemy))
    roll = throw(ctx, f"the defence of {enemy}", pool, enemy.side)
    hits = unmatched(attack, roll.faces, passes_on)
    ctx.log("5.6", "{} defends with {}: {}. Hits: {}.", enemy, pool, roll, hits, kind="defence", effect=True)
    if not hits:
        return False
    suffer(ctx, enemy, hits)
    if enemy.men and holds(ctx, enemy):
        return False
    if enemy.place is not None:
        capture(ctx, enemy, "5.6")
    return True
