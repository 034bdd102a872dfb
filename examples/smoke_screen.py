"""A variant of St. Nazaire: once a game, the flotilla may lay smoke, which gives German fire at boats +2 that turn."""

from attrs import define

import areagame
from areagame import About, Option, Phase, hookimpl
from areagame_st_nazaire import boat_modifiers


@define
class Smoke:
    laid_on: int = 0


async def lay_smoke(ctx):
    smoke = ctx.part(Smoke)
    options = [] if smoke.laid_on else [Option("smoke", "Lay smoke", value=True)]
    if await ctx.ask(
        "british", lambda: options, "Lay the smoke screen?", kind="smoke", rule="smoke", or_pass="Not yet"
    ):
        smoke.laid_on = ctx.turn
        ctx.log("smoke", "The flotilla lays smoke.")


def through_smoke(printed, position, boat):
    return (*printed(position, boat), areagame.Modifier("smoke", 2 * (position.part(Smoke).laid_on == position.turn)))


areagame_about = hookimpl(lambda: About("smoke-screen", "One smoke screen a game.", variant_of="st-nazaire"))
areagame_rules = hookimpl(lambda: {"smoke": "Once a game, smoke gives To Hit rolls against boats +2 for a turn."})
areagame_state = hookimpl(lambda: {"smoke": Smoke})
areagame_phases = hookimpl(lambda: [Phase("smoke", "Smoke", "smoke", lay_smoke).before("harbor-defense")])
areagame_procedures = hookimpl(lambda: [areagame.wrap(boat_modifiers, through_smoke)])

if __name__ == "__main__":
    game = areagame.new_game("st-nazaire", seed=1, variants=["no-bombing-raid", "u-593", __file__])
    print(areagame.play(game).reason, *[event for event in game.events if "smoke" in event.text][:4], sep="\n")
