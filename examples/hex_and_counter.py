"""The Crossings: a river crossing on hexes, for one or two. Play it with `areagame play` and this file."""

import enum
from pathlib import Path

import areagame as ag
from areagame import kit
from areagame.boards import HexBoard

HERE = Path(__file__)


class Result(enum.Enum):
    ATTACKER_LOSES = "AL"
    ATTACKER_RETREATS = "AR"
    EXCHANGE = "EX"
    DEFENDER_RETREATS = "DR"
    DEFENDER_LOSES = "DL"
    DEFENDER_ELIMINATED = "DE"


AL, AR, EX, DR, DL, DE = Result

FORCES = kit.Forces("forces", rule="2")
CUP = kit.Cup("cup", rule="3")
ZONES = kit.Zones("zones", rule="4.1")
MOVEMENT = kit.Movement("movement", FORCES, zones=ZONES, rule="4")
TERRAIN = kit.Terrain("terrain", rule="5")
COMBAT = kit.CombatTable("combat", Result, good=(DR, DL, DE), rule="5")
CONTROL = kit.Control("control", rule="6")
SUPPLY = kit.Supply("supply", zones=ZONES, rule="5.4")


def from_home(pos, unit, place):
    return min(pos.board.distance(place, home) for home in pos.board.edge("west" if unit.side == "blue" else "east"))


HOMEWARD = ag.Doctrine("homeward", "5.2", [ag.least("toward its own edge", from_home)])


async def activate(ctx, chit):
    """3: a formation moves, and then attacks."""

    def waiting():
        return FORCES.fresh(ctx, chit.side, chit.id)

    while unit := await kit.next_unit(ctx, chit.side, waiting, "Which unit moves?", rule="4", or_pass="Move no more"):
        await MOVEMENT.move(ctx, [unit])
        unit.spent = True
        CONTROL.update(ctx)
    FORCES.refresh(ctx)
    await fight(ctx, chit)
    FORCES.refresh(ctx)


def beside(pos, chit, foe):
    units = FORCES.fresh(pos, chit.side, chit.id)
    return tuple(unit for unit in units if pos.board.distance(unit.place, foe.place) == 1)


def attack_on(pos, chit, foe):
    """5: who would attack an enemy, and with what shifts."""
    cut_off = ag.Modifier("cut off", 0 if SUPPLY.reaches(pos, foe) else 1)
    return beside(pos, chit, foe), [foe], TERRAIN.modifier(pos, foe.place), cut_off


async def fight(ctx, chit):
    """5: attacks, one at a time. Each unit is spent by taking part in one."""

    def targets():
        for foe in FORCES.fresh(ctx, kit.opponent(ctx, chit.side)):
            if units := beside(ctx, chit, foe):
                yield ag.Option(foe.id, "Attack {} with {}", foe, units, value=foe, target=foe.id, places=(foe.place,))

    def odds(foe):
        return COMBAT.outlook(ctx, *attack_on(ctx, chit, foe))

    how = {"kind": "attack", "rule": "5", "or_pass": "Attack no more", "explain": odds}
    while foe := await ctx.ask(chit.side, targets, "Attack whom?", **how):
        attackers, defenders, *shifts = attack_on(ctx, chit, foe)
        for unit in (*attackers, foe):
            unit.spent = True
        await suffer(ctx, COMBAT.resolve(ctx, attackers, defenders, *shifts), attackers, foe)
        CONTROL.update(ctx)


async def suffer(ctx, result, attackers, foe):
    """5.1 to 5.3."""
    place = foe.place
    await FORCES.take_losses(ctx, [foe], {EX: 1, DL: 1, DE: foe.steps}.get(result, 0), rule="5.1")
    if result in (AL, EX):
        await FORCES.take_losses(ctx, attackers, 1, rule="5.1", by=foe.side if result is EX else None)
    if result is not EX:
        await MOVEMENT.retreat(ctx, attackers if result in (AL, AR) else [foe], rule="5.2", by=HOMEWARD)
    await MOVEMENT.advance(ctx, attackers, place, rule="5.3")


def annihilation(pos):
    sides = {unit.side for unit in pos.units()}
    return (sides.pop(), "The other army is destroyed.") if len(sides) == 1 else None


def score(pos):
    return [*CONTROL.score(pos), *FORCES.score(pos)]


def worth(pos, unit, place):
    """7.1: what it is worth for a unit to stand in a hex."""
    held, foes = kit.stacks(set(kit.friends(pos, unit.side)) - {unit}), kit.stacks(kit.enemies(pos, unit.side))
    needy = {
        at: each.points
        for at, each in CONTROL.printed(pos).items()
        if at not in held
        if CONTROL.holder_of(pos, at) != unit.side or any(pos.board.distance(at, foe) <= 4 for foe in foes)
    }
    return max((points - pos.board.routes(unit.mover).cost(place, at) for at, points in needy.items()), default=0)


def gain(pos, side, option):
    unit = pos.unit(option.unit)
    return worth(pos, unit, option.places[-1]) - (worth(pos, unit, unit.place) if unit.place else 0)


def gains(pos, side, option):
    return gain(pos, side, option) > 0


def cover(pos, side, option):
    return -TERRAIN.modifier(pos, option.places[-1]).value


def nearness(pos, side, option):
    return min((pos.board.distance(option.value.place, foe.place) for foe in kit.enemies(pos, side)), default=0)


FRONT_FIRST = ag.Doctrine("front-first", "7", [ag.least("the nearest to the enemy", nearness)])
BEST_HEX = ag.Doctrine("best-hex", "7.1", [ag.most("the greatest need", gain), ag.most("cover", cover)], tie="die")
BEST_ODDS = ag.Doctrine("best-odds", "7", [ag.most("the best odds", lambda pos, side, option: option.chance)])
STURDY = ag.Doctrine("sturdy", "7", [ag.most("the most steps", lambda pos, side, option: option.value.steps)])
FRAIL = ag.Doctrine("frail", "7", [ag.least("the fewest steps", lambda pos, side, option: option.value.steps)])
GENERAL = kit.PriorityList(
    "general",
    kit.do("activate", FRONT_FIRST, text="Take the next unit"),
    kit.do("move", BEST_HEX, only=gains, text="Move toward a place in need"),
    kit.do("attack", BEST_ODDS, only=lambda pos, side, option: option.chance > 0.3, text="Attack at 1:1 or better"),
    kit.do("advance", BEST_HEX, only=gains, text="Advance toward a place in need"),
    kit.do("retreat", BEST_HEX),
    kit.do("enter", BEST_HEX),
    kit.do("lose", FRAIL, only=lambda pos, side, option: option.value.side != side, text="Pick the enemy's loss"),
    kit.do("lose", STURDY, text="Lose a step"),
    rule="7",
)

CROSSINGS = ag.Scenario(
    "hex-and-counter",
    "Force a river and take the towns beyond it, or hold them until the guard comes up.",
    title="The Crossings",
    components=HERE.with_suffix(".toml"),
    rules=HERE.with_name(f"{HERE.stem}_rules.toml"),
    board=HexBoard,
    sides=["blue", "red"],
    phases=[ag.Phase("arrivals", "Reinforcements", "2", FORCES.reinforce), CUP.phase("Activations", activate)],
    players={"standard": GENERAL, "expert": HERE.with_name(f"{HERE.stem}_expert.toml")},
    victory=kit.VictoryLevels("victory", score, rule="1", sudden_death=annihilation, objectives=CONTROL.objectives),
    display=ag.Display(guide=HERE.with_name(f"{HERE.stem}_guide.toml")),
)

if __name__ == "__main__":
    print(ag.simulate(__file__, games=4, workers=1))
