"""A variant of St. Nazaire: once a game, the flotilla may lay smoke, which gives German fire at boats +2 that turn."""

from attrs import define

import areagame as ag
from areagame_st_nazaire import boat_modifiers


@define
class Smoke:
    laid_on: int = 0


async def lay_smoke(ctx):
    smoke = ctx.part(Smoke)
    ways = [] if smoke.laid_on else [ag.Option("smoke", "Lay smoke", value=True)]
    if await ctx.ask("british", lambda: ways, "Lay the smoke screen?", kind="smoke", rule="smoke", or_pass="Not yet"):
        smoke.laid_on = ctx.turn
        ctx.log("smoke", "The flotilla lays smoke.")


def through_smoke(printed, position, boat):
    return (*printed(position, boat), ag.Modifier("smoke", 2 * (position.part(Smoke).laid_on == position.turn)))


SMOKE_SCREEN = ag.Variant(
    "smoke-screen",
    "One smoke screen a game.",
    of="st-nazaire",
    rules={"smoke": "Once a game, smoke gives To Hit rolls against boats +2 for a turn."},
    state=[Smoke],
    phases=[ag.Phase("smoke", "Smoke", "smoke", lay_smoke).before("harbor-defense")],
    procedures=[ag.wrap(boat_modifiers, through_smoke)],
)

if __name__ == "__main__":
    game = ag.new_game("st-nazaire", seed=1, variants=["no-bombing-raid", "u-593", SMOKE_SCREEN])
    print(ag.play(game).reason, *[event for event in game.events if "smoke" in event.text][:4], sep="\n")
