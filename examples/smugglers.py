"""Smugglers: three yawls run their cargo past a revenue cutter, which the rules play."""

from pathlib import Path
from typing import Literal

import areagame as ag
from areagame import kit
from areagame.boards import AreaBoard

HERE = Path(__file__)

# A piece of the kit reads the section of the TOML that bears its id, and cites its rule in the log.
FORCES = kit.Forces("forces", rule="1")
MOVEMENT = kit.Movement("movement", FORCES, rule="2")
COVER = kit.Terrain("cover", rule="4")
CHASE = ag.Table("chase", Literal["seized", "damaged", "missed"], good=("missed",))
NEAREST = ag.least("the nearest", lambda pos, cutter, yawl: pos.board.distance(cutter.place, yawl.place))
QUARRY = ag.Doctrine("quarry", "3", [NEAREST, ag.most("the richest", lambda pos, _, yawl: yawl.strength)], tie="die")


def at_sea(pos):
    return [yawl for yawl in kit.friends(pos, "smugglers") if yawl.place != "cove"]


async def sail(ctx):
    """2."""

    def odds(move):
        return None if move.to == "cove" else ctx.outlook(CHASE, COVER.modifier(ctx, move.to), of="unhurt if chased")

    for yawl in ctx.each(at_sea(ctx)):
        await MOVEMENT.move(ctx, [yawl], explain=odds)


def patrol(ctx):
    """3."""
    for cutter in kit.friends(ctx, "revenue"):
        if verdict := ctx.decide(QUARRY, cutter, at_sea(ctx)):
            yawl = verdict.choice
            cutter.place = next(iter(ctx.board.routes().path(cutter.place, yawl.place)), cutter.place)
            ctx.log("3", "{} hunts {} ({}), and is now in the {}.", cutter, yawl, verdict, ctx.board.name(cutter.place))
            if cutter.place == yawl.place:
                chase(ctx, yawl)


def chase(ctx, yawl):
    """4."""
    roll = ctx.roll(CHASE, COVER.modifier(ctx, yawl.place), side="smugglers")
    ctx.log("4", "{} is chased: {}, {}.", yawl, roll, roll.result, kind="attack")
    if roll.result == "seized":
        FORCES.eliminate(ctx, yawl, rule="4")
    elif roll.result == "damaged":
        FORCES.reduce(ctx, yawl, rule="4")


def landed(pos):
    return [
        ag.Score("smugglers", f"{yawl}'s cargo", yawl.strength, yawl.id)
        for yawl in kit.friends(pos, "smugglers", at="cove")
    ]


HOMEWARD = ag.least("the nearest to the cove", lambda pos, side, option: pos.board.distance(option.value.to, "cove"))
SKIPPER = kit.PriorityList("skipper", kit.do("move", ag.Doctrine("homeward", "2", [HOMEWARD])), rule="2")

GAME = ag.Scenario(
    "smugglers",
    "Run three cargoes past a revenue cutter.",
    title="Smugglers",
    components=HERE.with_suffix(".toml"),
    rules=HERE.with_name(f"{HERE.stem}_rules.toml"),
    board=AreaBoard,
    sides=["smugglers", ag.Side("revenue", automated=True, scored=False)],
    phases=[ag.Phase("sail", "Sailing", "2", sail), ag.Phase("patrol", "The cutter", "3", patrol)],
    players={"standard": SKIPPER},
    victory=kit.VictoryLevels("victory", landed, rule="5", ends=lambda pos: None if at_sea(pos) else "No yawl is out."),
    display=ag.Display(guide=HERE.with_name(f"{HERE.stem}_guide.toml")),
)

if __name__ == "__main__":
    print(ag.simulate(__file__, games=4, workers=1))
