"""16.2: U-593 has sent no report, so five destroyers lie in the basin in place of the minesweepers."""

from areagame import Context, Phase, Variant
from areagame_st_nazaire import Garrison, Raid, muster

DESTROYERS = {"231": "Seeadler", "241": "Falke", "251": "Kondor", "451": "Jaguar", "455": "Iltis"}
FLOTILLA = "16th-minesweeper"
POINTS, STRENGTH, ALARM_LEVEL = 2, 8, 5


def man_the_destroyers(ctx: Context) -> None:
    counters = ctx.part(Garrison).waiting.get(str(ALARM_LEVEL), [])
    for place, area in ctx.components(Raid).board.areas.items():
        if area.flotilla == FLOTILLA:
            if STRENGTH in counters:
                counters.remove(STRENGTH)
            crew = muster(ctx, place, STRENGTH, ALARM_LEVEL)
            ctx.log("16.2", "{}, strength {}, mans {}.", crew, STRENGTH, area.name, kind="arrival")


U_593 = Variant(
    "u-593",
    "16.2: five German destroyers are in port, each with a strong crew.",
    of="st-nazaire",
    title="U-593 Incident",
    components={
        "board": {"areas": {place: {"name": name} for place, name in DESTROYERS.items()}},
        "targets": {place: {"name": name, "points": POINTS, "source": "text"} for place, name in DESTROYERS.items()},
    },
    rules={
        "16.2": "The five minesweepers are destroyers, each worth 2 points. Each starts with a Stosstrupp of "
        "strength 8 aboard, taken from alarm level 5."
    },
    setup=[Phase("destroyers", "The destroyers", "16.2", man_the_destroyers).after("set-up")],
)
