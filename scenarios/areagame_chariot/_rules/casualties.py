"""5.4, 5.5: casualties, first aid and morale."""

from enum import StrEnum

from areagame import Context, Table, procedure
from areagame_chariot._components import BRITISH
from areagame_chariot._rules.movement import fall_back
from areagame_chariot._rules.quality import SMALLEST_DIE, dice, is_irregular, morale_die, passes, throw
from areagame_chariot._rules.queries import box, heads
from areagame_chariot._state import Commando, Figure, Infantry, Piece, Squad, Toll

LEAST_MORALE = 6


class Wound(StrEnum):
    DEAD = "dead"
    SERIOUS = "serious"
    LIGHT = "light"
    UNHURT = "unhurt"


FIRST_AID = Table("first-aid", Wound, good=(Wound.LIGHT, Wound.UNHURT))
WOUNDS = {
    Wound.DEAD: "is dead",
    Wound.SERIOUS: "is seriously wounded, and must be carried",
    Wound.LIGHT: "is lightly wounded, and fights on",
    Wound.UNHURT: "is unhurt",
}


def take_off(ctx: Context, piece: Piece) -> None:
    """Takes a beaten piece off the table. Any men that it still has are prisoners, or have fled."""
    if isinstance(piece, Squad):
        write_off(ctx, piece, taken=heads(piece))
        piece.men, piece.down, piece.dependants = [], [], 0
    piece.place = None
    if not isinstance(piece, Commando):
        ctx.remove(piece)


def capture(ctx: Context, squad: Squad, rule: str) -> None:
    text = "{} is taken. Prisoners: {}." if heads(squad) else "{} is wiped out."
    ctx.log(rule, text, squad, heads(squad), kind="loss", effect=True)
    take_off(ctx, squad)


def suffer(ctx: Context, squad: Squad, hits: int) -> None:
    """5.4: chance picks who is hit. Irregulars are removed, and regulars lie until the next turn's first aid."""
    fallen = [ctx.draw(squad.men) for _ in range(min(hits, len(squad.men)))]
    names = tuple([box(ctx).figures[man.kind].name for man in fallen])
    if not is_irregular(ctx, squad):
        squad.down += fallen
        ctx.log("5.4", "{} has men down: {}. Standing: {}.", squad, names, len(squad.men), kind="loss", effect=True)
        return
    ctx.log("5.4", "{} loses men: {}. Left: {}.", squad, names, len(squad.men), kind="loss", effect=True)
    lose_for_good(ctx, squad, len(fallen))


def lose_for_good(ctx: Context, squad: Squad, men: int) -> None:
    """Counts men who have left an irregular squad, which is gone with the last."""
    write_off(ctx, squad, men)
    if not squad.men:
        ctx.log("5.4", "{} is wiped out.", squad, kind="wiped-out", effect=True)
        take_off(ctx, squad)


def write_off(ctx: Context, squad: Squad, dead: int = 0, taken: int = 0) -> None:
    toll = ctx.part(Toll)
    if squad.side == BRITISH:
        toll.killed += dead
        toll.captured += taken
    else:
        toll.germans += dead + taken


def first_aid(ctx: Context) -> None:
    """5.4: a squad with a man seriously wounded only reacts this turn, as does one that fails a check over its dead."""
    for squad in ctx.each(ctx.units(Squad)):
        if not squad.down or (isinstance(squad, Commando) and squad.place is None):
            continue
        wounds = treat(ctx, squad)
        if not squad.men:
            capture(ctx, squad, "5.4")
            continue
        squad.tending = Wound.SERIOUS in wounds
        if Wound.DEAD in wounds:
            texts = "to leave its dead", "leaves its dead.", "stays with its dead."
            squad.tending |= not passes(ctx, squad, "5.4", *texts, effect=True)
        if squad.tending:
            ctx.log("5.4", "{} can only react this turn.", squad, kind="tending", effect=True)


@procedure
def treat(ctx: Context, squad: Squad) -> list[Wound]:
    """5.4: a roll for each man who is down."""
    wounds = []
    while squad.down:
        roll = ctx.roll(FIRST_AID, about=squad, side=squad.side)
        man = squad.down.pop(0)
        if roll.result is Wound.DEAD:
            write_off(ctx, squad, 1)
        elif roll.result is Wound.SERIOUS:
            squad.dependants += 1
        else:
            squad.men.append(Figure(man.kind, man.wounded or roll.result is Wound.LIGHT))
        name = box(ctx).figures[man.kind].name
        ctx.log("5.4", "First aid in {}: {}. The {} {}.", squad, roll, name, WOUNDS[roll.result], kind="first-aid")
        wounds.append(roll.result)
    return wounds


@procedure
def holds(ctx: Context, squad: Squad) -> bool:
    """5.5: a morale die for each man standing, and more must pass than fail. Each 1 costs irregulars a rifleman."""
    pool = dice(len(squad.men), max(morale_die(ctx, squad), SMALLEST_DIE))
    roll = throw(ctx, f"the morale of {squad.name}", pool, squad.side)
    held = 2 * roll.result > pool.count
    text = "{} checks morale on {}: {}. It holds." if held else "{} checks morale on {}: {}. It fails."
    melts = 1 in roll.faces and is_irregular(ctx, squad)
    ctx.log("5.5", text, squad, pool, roll, kind="morale", effect=True, minor=held and not melts)
    if melts:
        melt_away(ctx, squad, roll.faces.count(1))
    return held and bool(squad.men)


def melt_away(ctx: Context, squad: Squad, count: int) -> None:
    figures = box(ctx).figures
    gone = [man for man in squad.men if not figures[man.kind].leads and not figures[man.kind].support][:count]
    for man in gone:
        squad.men.remove(man)
    if gone:
        text = "Men slip away from {}: {}. Left: {}."
        ctx.log("5.5", text, squad, len(gone), len(squad.men), kind="loss", effect=True)
    lose_for_good(ctx, squad, len(gone))


def check_morale(ctx: Context, squad: Squad, threat: str) -> None:
    """5.5: regulars who fail are pinned, and then fall back. Irregulars fall back, and lose a morale die size."""
    if not squad.men or holds(ctx, squad) or squad.place is None:
        return
    squad.overwatch = False
    if isinstance(squad, Infantry) and is_irregular(ctx, squad):
        squad.shaken += 1
        squad.spent = True
        if (die := morale_die(ctx, squad)) < LEAST_MORALE:
            ctx.log("5.5", "{} breaks, and flees the fight.", squad, kind="loss", effect=True)
            take_off(ctx, squad)
            return
        ctx.log("5.5", "{} is shaken: its morale is now d{}.", squad, die, kind="pinned", effect=True)
    elif not squad.pinned:
        squad.pinned = True
        ctx.log("5.5", "{} is pinned.", squad, kind="pinned", effect=True)
        return
    fall_back(ctx, squad, threat, box(ctx).rulings.fall_back, "5.5", "its morale has failed")
