"""9.4: the end and the score."""

from collections import Counter
from collections.abc import Iterator, Mapping

from areagame import Context, Position, Score
from areagame_chariot._components import BRITISH, GERMAN
from areagame_chariot._state import Commando, Condition, Raid, Toll, box


def raid_ends(position: Position) -> str | None:
    """Nothing can change once every squad has gone and no fuse is burning."""
    for squad in position.units(Commando):
        if squad.place is not None or squad.due is not None:
            return None
    if any(site.fired_by for site in position.part(Raid).sites.values()):
        return None
    return "No commando is left in the port."


def score(position: Position) -> Iterator[Score]:
    """A target scores one line for each side."""
    components, toll = box(position), position.part(Toll)
    points = components.points
    for key, site in position.part(Raid).sites.items():
        label = f"{components.targets[key]} {site.condition}"
        if site.condition is Condition.INTACT:
            yield Score(GERMAN, label, points.intact)
        elif site.condition is Condition.DESTROYED:
            yield Score(BRITISH, label, points.destroyed)
        else:
            yield Score(BRITISH, label, points.damaged)
            yield Score(GERMAN, f"{components.targets[key]} not destroyed", points.not_destroyed)
    for side, label, count, each in (
        (BRITISH, "Commandos in England", toll.in_england, points.man_home),
        (GERMAN, "Commandos wounded but free", toll.wounded, points.wounded),
        (GERMAN, "Commandos killed", toll.killed, points.killed),
        (GERMAN, "Commandos captured", toll.captured, points.captured),
    ):
        if count:
            yield Score(side, f"{label}: {count}", count * each)


def announce(ctx: Context) -> None:
    scores = ctx.scores()
    ctx.log("9.4", "The British score {:g} and the Germans {:g}.", scores[BRITISH], scores[GERMAN], kind="end")


def winner(position: Position, scores: Mapping[str, float]) -> tuple[str | None, str]:
    british, german = scores[BRITISH], scores[GERMAN]
    if british == german:
        return None, f"Both sides score {british:g}."
    if british > german:
        return BRITISH, f"The British win, by {british:g} points to {german:g}."
    return GERMAN, f"The Germans win, by {german:g} points to {british:g}."


def measures(position: Position) -> dict[str, float]:
    toll, conditions = position.part(Toll), Counter(site.condition for site in position.part(Raid).sites.values())
    return {
        "targets destroyed": conditions[Condition.DESTROYED],
        "targets damaged": conditions[Condition.DAMAGED],
        "men home": toll.in_england,
        "men in Spain": toll.in_spain,
        "men killed": toll.killed,
        "men captured": toll.captured,
        "Germans lost": toll.germans,
    }
