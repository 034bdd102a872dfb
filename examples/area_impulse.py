"""Port Merrow: a city fight on areas, by impulses. Play Blue with `areagame play examples/area_impulse.py`."""

from pathlib import Path
from typing import Annotated, NamedTuple

from attrs import define, frozen

import areagame as ag
from areagame import kit
from areagame.boards import AreaBoard

HERE = Path(__file__)
GUIDE = HERE.with_name(f"{HERE.stem}_guide.toml")


@frozen
class Numbers:
    margin_per_step: Annotated[int, ag.Within(1)]
    spent_defender: int


@frozen
class Printed:
    numbers: Numbers
    art: dict[str, ag.Shape]


@define(kw_only=True)
class Company(kit.Force):
    range: Annotated[int, ag.Within(0)] = 0


@frozen(kw_only=True)
class Support(kit.Card):
    bonus: int = 0
    breach: bool = False
    tireless: bool = False


class Attack(NamedTuple):
    verb: str
    units: tuple[Company, ...]
    to: str


FORCES = kit.Forces("forces", Company, rule="2")
HAND = kit.Hand("hand", kit.Deck("support", Support, rule="2"), rule="5")
IMPULSES = kit.Impulses("impulses", rule="3")
MOVEMENT = kit.Movement("movement", FORCES, rule="4")
COVER = kit.Terrain("terrain", rule="5")
ASSAULT = kit.Opposed("assault", rule="5")
SHELLING = kit.DicePool("shelling", rule="6")
CONTROL = kit.Control("control", rule="7")
SUPPLY = kit.Supply("supply", control=CONTROL, rule="8")
HELD = ag.prefer("held ground", lambda pos, unit, area: CONTROL.holder_of(pos, area) == unit.side)
REARWARD = ag.least("the nearest to supply", lambda pos, unit, area: SUPPLY.lines(pos, unit.side).get(area, 99))
FALL_BACK = ag.Doctrine("fall-back", "5.2", [HELD, REARWARD])
EXPOSED = ag.Doctrine("exposed", "6", [ag.most("the most steps", lambda pos, _, unit: unit.steps)], tie="die")


async def dawn(ctx):
    await FORCES.reinforce(ctx)
    FORCES.refresh(ctx)
    HAND.refill(ctx, "blue")


def attacks(pos, side):
    """5 and 6: the assaults and shellings that a side could make."""
    targets = kit.stacks(kit.enemies(pos, side))
    for area, stack in kit.stacks(FORCES.fresh(pos, side)).items():
        troops = tuple(unit for unit in stack if not unit.range)
        for to in [area] if area in targets else targets:
            if troops and pos.board.distance(area, to) <= 1 and FORCES.has_room(pos, troops, to):
                yield Attack("assault", troops, to)
            for gun in stack:
                if pos.board.distance(area, to) <= gun.range and not kit.friends(pos, side, at=to):
                    yield Attack("shell", (gun,), to)


def defence(pos, attack, breach=False):
    foes = kit.enemies(pos, attack.units[0].side, at=attack.to)
    weary = ag.Modifier("spent", pos.components(Printed).numbers.spent_defender * sum(foe.spent for foe in foes))
    return foes, [weary] if breach else [COVER.modifier(pos, attack.to), weary]


def shelter(pos, area):
    ground, cover = COVER.modifier(pos, area)
    return ag.Modifier(ground, -cover)


def outlook(pos, action):
    if isinstance(action, kit.Move):
        return None
    if action.verb == "shell":
        return SHELLING.outlook(pos, action.units, shelter(pos, action.to))
    foes, modifiers = defence(pos, action)
    return ASSAULT.outlook(pos, action.units, foes, defence=modifiers)


async def impulse(ctx, side):
    """3: one move, assault or shelling. False is a pass."""

    def actions():
        for attack in attacks(ctx, side):
            (verb, units, to), id = attack, attack.units[0].id
            label = "{} {} with {}", verb.capitalize(), ctx.board.name(to), units
            yield ag.Option(f"{id}-{verb}-{to}", *label, value=attack, verb=verb, unit=id, places=(to,))
        for stack in kit.stacks(FORCES.fresh(ctx, side)).values():
            yield from MOVEMENT.options(ctx, stack)

    how = {"kind": "impulse", "rule": "3", "or_pass": "Pass", "explain": lambda action: outlook(ctx, action)}
    if action := await ctx.ask(side, actions, "Impulse {}: what now?", IMPULSES.number(ctx), **how):
        rule = march if isinstance(action, kit.Move) else {"assault": assault, "shell": shell}[action.verb]
        await rule(ctx, action)
        CONTROL.update(ctx)
    return action is not None


async def march(ctx, move):
    """4."""
    going, how = list(move.units), {"kind": "leave", "rule": "4", "label": "Leave {} behind", "or_pass": "Nobody"}
    while len(going) > 1 and (left := await kit.next_unit(ctx, going[0].side, going.copy, "Who stays behind?", **how)):
        going.remove(left)
    MOVEMENT.make(ctx, move._replace(units=tuple(ctx.each(going))))
    for area in move.path[:-1]:
        CONTROL.take(ctx, going[0].side, area)
    for unit in going:
        unit.spent = True


async def assault(ctx, attack):
    """5."""
    for unit in attack.units:
        unit.place = attack.to
    card = await HAND.play(ctx, attack.units[0].side, "Support the assault?", or_pass="No") or Support()
    foes, modifiers = defence(ctx, attack, card.breach)
    if not foes or not (units := list(ctx.each(attack.units))):
        return  # a correction has taken one side away
    margin = ASSAULT.resolve(ctx, units, foes, [ag.Modifier(card.name.lower(), card.bonus)], modifiers)
    for unit in units:
        unit.spent = not (card.tireless and margin > 0)
    steps = 1 + abs(margin) // ctx.components(Printed).numbers.margin_per_step
    await FORCES.take_losses(ctx, foes if margin > 0 else units, steps, rule="5.1")
    if margin > 0:
        await MOVEMENT.retreat(ctx, foes, rule="5.2", by=FALL_BACK)


async def shell(ctx, attack):
    """6."""
    (gun,), foes = attack.units, ctx.at(attack.to)
    gun.spent = True
    hits = SHELLING.resolve(ctx, [gun], foes, shelter(ctx, attack.to))
    await FORCES.take_losses(ctx, foes, hits, rule="6", by=EXPOSED)


async def night(ctx):
    """8."""
    for unit in SUPPLY.trace(ctx):
        FORCES.reduce(ctx, unit, "8")
    CONTROL.update(ctx)
    for side in ("blue", "red"):
        await restore(ctx, side)


async def restore(ctx, side):
    def resting():
        worn = [unit for unit in kit.friends(ctx, side) if unit.losses and SUPPLY.reaches(ctx, unit)]
        return [unit for unit in worn if not CONTROL.is_contested(ctx, unit.place)]

    if unit := await kit.next_unit(ctx, side, resting, "Which unit regains a step?", kind="restore", rule="8"):
        unit.losses = max(unit.losses - 1, 0)
        ctx.log("8", "{} regains a step.", unit)


def decided(pos):
    if CONTROL.holder_of(pos, "bridge") == "blue" and "bridge" in SUPPLY.lines(pos, "blue"):
        return "blue", "The bridge is taken."
    return None if any(unit.side == "blue" for unit in pos.units()) else ("red", "No attacker is left.")


def stake(pos, units, area):
    """9.1: what it is worth for a stack to stand in an area."""
    side = units[0].side
    held, foes = kit.stacks(set(kit.friends(pos, side)) - set(units)), kit.stacks(kit.enemies(pos, side))
    needy = {
        at: each.points
        for at, each in CONTROL.printed(pos).items()
        if each.points and at not in held
        if CONTROL.holder_of(pos, at) != side or any(pos.board.distance(at, foe) <= 2 for foe in foes)
    }
    return max((points - 3 * pos.board.distance(area, at) for at, points in needy.items()), default=0)


def gain(pos, side, option):
    units, to = option.value.units, option.value.to
    return 0 if kit.enemies(pos, side, at=to) else stake(pos, units, to) - stake(pos, units, units[0].place)


def likely(chance):
    return lambda pos, side, option: option.chance >= chance


def is_needed(pos, side, option):
    """9.2: the unit's area has points, and an enemy is next to it."""
    area = option.value.place
    is_threatened = any(pos.board.distance(area, foe.place) <= 1 for foe in kit.enemies(pos, side))
    return is_threatened and area in CONTROL.objectives(pos, kit.opponent(pos, side))


BEST_ODDS = ag.Doctrine("best-odds", "9", [ag.most("the best odds", lambda pos, side, option: option.chance)])
URGENT = ag.Doctrine("urgent", "9.1", [ag.most("the greatest need", gain)], tie="die")
STURDY = ag.Doctrine("sturdy", "9", [ag.most("the most steps", lambda pos, side, option: option.value.steps)])
WEAKEST = ag.Doctrine("weakest", "9.2", [ag.least("the weakest", lambda pos, side, option: option.value.strength)])
GARRISON = kit.do("leave", WEAKEST, only=is_needed, text="Leave one unit to hold threatened points")
COMMANDER = kit.Flowchart(
    "commander",
    kit.do("shell", BEST_ODDS),
    kit.do("assault", BEST_ODDS, only=likely(0.6), text="Assault at 60% or better"),
    kit.do("move", URGENT, only=lambda *asked: gain(*asked) > 0, text="Move toward an area in need", then=GARRISON),
    kit.ask(
        "Does the enemy hold the town hall?",
        lambda pos, side: CONTROL.holder_of(pos, "town-hall") != side,
        then=kit.roll({"1-4": kit.do("assault", BEST_ODDS, only=likely(0.3), text="Assault at 30% or better")}),
    ),
    kit.do("play", text="Play a support card"),
    kit.do("lose", STURDY, text="Lose a step"),
    rule="9",
)

PORT_MERROW = ag.Scenario(
    "area-impulse",
    "Fight through a city, area by area, before the defenders can wear you down.",
    title="Port Merrow",
    components=ag.Box(Printed, HERE.with_suffix(".toml")),
    rules=HERE.with_name(f"{HERE.stem}_rules.toml"),
    board=AreaBoard,
    sides=["blue", ag.Side("red", scored=False)],
    phases=[
        ag.Phase("dawn", "Dawn", "2", dawn),
        IMPULSES.phase("Impulses", impulse),
        ag.Phase("night", "Night", "8", night),
    ],
    players={"standard": COMMANDER, "expert": HERE.with_name(f"{HERE.stem}_expert.toml")},
    victory=kit.VictoryLevels("victory", CONTROL.score, rule="1", sudden_death=decided, objectives=CONTROL.objectives),
    display=ag.Display(art=lambda pos: pos.components(Printed).art.values(), guide=GUIDE),
)

if __name__ == "__main__":
    print(ag.simulate(__file__, games=4, workers=1))
