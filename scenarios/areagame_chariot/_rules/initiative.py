"""1.1, 1.2: who acts first, and the end of a turn."""

from collections import Counter
from collections.abc import Sequence

from areagame import Context, Dice, Position, kit, procedure
from areagame_chariot._components import BRITISH, GERMAN
from areagame_chariot._rules.firepower import is_armoured
from areagame_chariot._rules.quality import SMALLEST_DIE, dice, quality, throw
from areagame_chariot._rules.queries import ashore, box, germans
from areagame_chariot._state import Commando, Piece, Raid, Squad

SIDE_NAMES = {BRITISH: "British", GERMAN: "Germans"}


@procedure
def initiative_dice(position: Position, side: str) -> Dice:
    """A die for every two units and for each armoured car, one for having the initiative and one for more units."""
    forces: dict[str, Sequence[Piece]] = {BRITISH: ashore(position), GERMAN: germans(position)}
    own = forces[side]
    cars = sum(is_armoured(position, piece) for piece in own)
    count = min((len(own) - cars) // 2 + cars, box(position).base.most_dice)
    count += (position.part(Raid).initiative == side) + (len(own) > len(forces[kit.opponent(position, side)]))
    sizes = Counter(quality(position, piece) for piece in own)
    return dice(count, max(sizes, key=lambda size: (sizes[size], size))) if own else dice(0, SMALLEST_DIE)


def roll_initiative(ctx: Context) -> None:
    """1.2: more passes take the initiative, and a tie leaves it where it is."""
    raid = ctx.part(Raid)
    if ctx.turn <= box(ctx).parameters.british_initiative:
        raid.initiative = BRITISH
        ctx.log("1.2", "The British have the initiative.", kind="initiative")
        return
    passes = {}
    for side, name in SIDE_NAMES.items():
        pool = initiative_dice(ctx, side)
        roll = throw(ctx, f"the {name} to take the initiative", pool, side)
        passes[side] = roll.result
        ctx.log("1.2", "The {} roll {} for the initiative: {}. Passes: {}.", name, pool, roll, roll.result, minor=True)
    seized = passes[kit.opponent(ctx, raid.initiative)] > passes[raid.initiative]
    if seized:
        raid.initiative = kit.opponent(ctx, raid.initiative)
    text = "The {} take the initiative." if seized else "The {} keep the initiative."
    ctx.log("1.2", text, SIDE_NAMES[raid.initiative], kind="initiative")


def end_turn(ctx: Context) -> None:
    """1.1: pins, smoke, light and sightings all last for one turn."""
    for piece in ctx.units(Piece):
        piece.activated = piece.reacted = piece.spent = piece.moved = piece.ran = False
        piece.pinned = piece.overwatch = piece.strafed = piece.slipped_past = False
        piece.shots, piece.sought = 0, ()
    for squad in ctx.units(Squad):
        squad.tending = False
    for squad in ctx.units(Commando):
        squad.spotted = squad.lit = squad.in_smoke = False
    ctx.log("1.1", "Turn {} ends.", ctx.turn, kind="turn", minor=True)
