"""5.1 to 5.3, 6.2 and 7.2: who may be fired at, and a unit's fire from the dice to the morale check."""

from fractions import Fraction

from areagame import Context, Dice, Modifier, Outlook, Position, kit, procedure
from areagame_chariot._rules.casualties import check_morale, suffer, take_off
from areagame_chariot._rules.firepower import (
    chance_of_a_hit,
    defence,
    defence_dice,
    fire_die,
    firepower,
    has_mortar,
    total,
    unmatched,
)
from areagame_chariot._rules.ground import put
from areagame_chariot._rules.quality import chance_to_pass, dice, may_hesitate, passes, spirit, throw
from areagame_chariot._rules.queries import box, is_a_target, is_unspotted, table
from areagame_chariot._state import Commando, Infantry, Piece, Squad, Vehicle

HURRIED = Modifier("charged", -1)
CAUSES = {
    "4.4": "it reacts to an enemy that acts in its sight",
    "4.5": "it fires back at whoever fired on it",
    "4.6": "it is on overwatch, and sees the enemy act",
    "5.6": "it is being charged",
}


def can_make_out(position: Position, watcher: Piece, piece: Piece) -> bool:
    """7.2: whether a piece is in sight, and is either plain to see or may yet be spotted."""
    if not (piece.spotted or piece.lit) and (
        piece.id in watcher.sought
        or not table(position).in_range(watcher.at, piece.at, box(position).rulings.spotting_range)
    ):
        return False
    return position.board.sees(watcher.at, piece.at)


def can_fire_at(position: Position, firer: Piece, target: Piece) -> bool:
    return is_a_target(target) and can_make_out(position, firer, target) and bool(firepower(position, firer, target))


@procedure
def spots(ctx: Context, watcher: Piece, piece: Piece) -> bool:
    """7.2: one check a turn for each watcher and squad. Success shows the squad to all for the turn."""
    if not isinstance(piece, Commando) or not is_unspotted(piece):
        return True
    watcher.sought += (piece.id,)
    texts = "to spot {2}", "spots {2}.", "cannot make out {2}."
    piece.spotted = passes(ctx, watcher, "7.2", *texts, piece, kind="spotting")
    return piece.spotted


def give_away(piece: Piece) -> None:
    """7.2: the commandos' weapons are not silenced."""
    if isinstance(piece, Commando):
        piece.spotted = True


@procedure
def shoot(
    ctx: Context, shooter: Piece, target: Piece, rule: str = "5.1", shell: bool = False, hurried: bool = False
) -> None:
    """5.1: each volley in turn, and then one morale check. Fire at a charge is `hurried`."""
    volleys, size, source = firepower(ctx, shooter, target, shell), fire_die(ctx, shooter), shooter.at
    if hurried:
        volleys = [(*terms, HURRIED) for terms in volleys if total(terms) > 1]
    if not volleys:
        ctx.log(rule, "{} has no firepower left against {}.", shooter, target, minor=True)
        return
    shooter.shots += 1
    give_away(shooter)
    if shell and isinstance(shooter, Commando):
        shooter.shells -= 1
    hits, why = 0, rule in CAUSES and kit.cause(rule, CAUSES[rule])
    for terms in volleys:
        if is_a_target(target):
            pool = dice(total(terms), size)
            roll = throw(ctx, f"the fire of {shooter.name} at {target.name}", pool, shooter.side)
            cited = "6.3" if isinstance(shooter, Vehicle) else "5.3" if shell else rule
            ctx.log(cited, "{} fires {} at {} ({}): {}.", shooter, pool, target, terms, roll, why, kind="fire")
            hits += withstand(ctx, target, roll.faces, source)
    if not isinstance(target, Squad):
        return
    if hits or (not spirit(ctx, target).very_confident and (shell or has_mortar(ctx, shooter))):
        check_morale(ctx, target, source)


def withstand(ctx: Context, target: Piece, attack: tuple[int, ...], source: str) -> int:
    """5.2: the target's defence against attack dice that have been rolled. Returns the hits that it took."""
    passes_on = box(ctx).base.passes_on
    if max(attack) < passes_on:
        return 0
    terms = defence(ctx, target, len(attack), source)
    pool = defence_dice(ctx, target, terms)
    roll = throw(ctx, f"the defence of {target.name}", pool, target.side)
    hits = unmatched(attack, roll.faces, passes_on)
    text = "{} defends with {} ({}): {}. Hits: {}."
    ctx.log("5.2", text, target, pool, terms, roll, hits, kind="defence", effect=True)
    if hits and isinstance(target, Squad):
        suffer(ctx, target, hits)
    elif isinstance(target, Vehicle):
        batter(ctx, target, hits)
    return hits


def batter(ctx: Context, vehicle: Vehicle, hits: int) -> None:
    """6.2: a survival roll for each hit."""
    needed = box(ctx).vehicles[vehicle.kind].survives_on
    for _ in range(hits):
        roll = ctx.check(f"the {vehicle} to survive a hit", at_least=needed, side=vehicle.side)
        text = "{} rolls {}, and survives." if roll.result else "{} rolls {}, and is wrecked."
        ctx.log("6.2", text, vehicle, roll, kind="check" if roll.result else "loss", effect=True)
        if not roll.result:
            wreck(ctx, vehicle)
            return


def wreck(ctx: Context, vehicle: Vehicle) -> None:
    """6.2: each passenger passes a roll or is a casualty."""
    place = vehicle.at
    take_off(ctx, vehicle)
    for squad in kit.passengers(ctx, vehicle, Infantry):
        squad.aboard, squad.moved = None, True
        put(ctx, squad, place)
        roll = throw(ctx, f"{squad} to bail out of the {vehicle}", dice(len(squad.men), 6), squad.side)
        ctx.log("6.2", "{} bails out: {}.", squad, roll, kind="check", effect=True)
        if hurt := len(squad.men) - roll.result:
            suffer(ctx, squad, hurt)


def lay_smoke(ctx: Context, squad: Commando, friend: Commando) -> None:
    """5.3: a turn of the mortar's fire screens one squad for the turn."""
    squad.shells -= 1
    squad.smoke_shells -= 1
    squad.shots += 1
    friend.in_smoke = True
    give_away(squad)
    ctx.log("5.3", "{} lays smoke on {}.", squad, friend, kind="smoke", place=friend.place)


def fire_outlook(
    position: Position, shooter: Piece, target: Piece, shell: bool = False, reacting: bool = False
) -> Outlook:
    """The dice of a shot, and its chance of a hit: a casualty, or a survival roll for a vehicle.

    The chance counts the checks that the shooter must pass first, but not what the enemy may do meanwhile.
    """
    volleys, size = firepower(position, shooter, target, shell), fire_die(position, shooter)
    miss, notes = Fraction(1), [f'{position.board.distance(shooter.at, target.at):.1f}"']
    for terms in volleys:
        pool = Dice(total(terms), size)
        parry = defence_dice(position, target, defence(position, target, pool.count, shooter.at))
        miss *= 1 - chance_of_a_hit(pool, parry, box(position).base.passes_on)
        notes.append(f"{pool} against {parry}")
    if is_unspotted(shooter):
        notes.append("gives it away")
    checks = ["spot"] if is_unspotted(target) else []
    if reacting and may_hesitate(position, shooter):
        checks.append("react")
    chance = (1 - miss) * chance_to_pass(position, shooter) ** len(checks)
    return Outlook(", ".join(notes), chance, f"to {', '.join(checks)} and hit" if checks else "to hit")
