"""16.1: with no air raid to rouse them, the defenders are slower."""

from areagame import About, Box, Context, Phase, TableModifier, hookimpl
from areagame_st_nazaire import ACTIVATION, HARBOR_DEFENSE

SLEEPY_TURNS = 3


@hookimpl
def areagame_about() -> About:
    description = "16.1: no air raid has put the harbor on its guard."
    return About("no-bombing-raid", description, title="No Bombing Raid", variant_of="st-nazaire")


@hookimpl
def areagame_components() -> Box:
    return Box(None, {"parameters": {"harbor-shots": 10, "source": {"harbor-shots": "text"}}})


@hookimpl
def areagame_rules() -> dict[str, str]:
    return {
        "16.1": "With no bombing raid, the effect DR of every hit on a boat has +1 for the first three turns, harbor "
        "defense makes {parameters.harbor-shots} To Hit attempts at most, and each activation DR has a further -1."
    }


@hookimpl
def areagame_setup() -> list[Phase]:
    def announce(ctx: Context) -> None:
        ctx.log("16.1", "No bombers have come, and the harbor is off its guard.")

    return [Phase("no-bombing-raid", "No bombing raid", "16.1", announce)]


@hookimpl
def areagame_modifiers() -> list[TableModifier]:
    return [
        HARBOR_DEFENSE.modifier("no bombing raid", lambda position, _: int(position.turn <= SLEEPY_TURNS)),
        ACTIVATION.modifier("no bombing raid", lambda position, _: -1),
    ]
