"""16.1: with no air raid to rouse them, the defenders are slower."""

from areagame import Context, Phase, Variant
from areagame_st_nazaire import ACTIVATION, HARBOR_DEFENSE

SLEEPY_TURNS = 3


def announce(ctx: Context) -> None:
    ctx.log("16.1", "No bombers have come, and the harbor is off its guard.")


NO_BOMBING_RAID = Variant(
    "no-bombing-raid",
    "16.1: no air raid has put the harbor on its guard.",
    of="st-nazaire",
    title="No Bombing Raid",
    components={"parameters": {"harbor-shots": 10, "source": {"harbor-shots": "text"}}},
    rules={
        "16.1": "With no bombing raid, the effect DR of every hit on a boat has +1 for the first three turns, harbor "
        "defense makes {parameters.harbor-shots} To Hit attempts at most, and each activation DR has a further -1."
    },
    setup=[Phase("no-bombing-raid", "No bombing raid", "16.1", announce)],
    modifiers=[
        HARBOR_DEFENSE.modifier("no bombing raid", lambda position, _: int(position.turn <= SLEEPY_TURNS)),
        ACTIVATION.modifier("no bombing raid", lambda position, _: -1),
    ],
)
