"""9.4: the end and the score."""

from collections import Counter
from collections.abc import Iterator

from areagame import Components, Context, Position, Score, Victory
from areagame_chariot._components import BRITISH, GERMAN, Chariot
from areagame_chariot._rules.queries import ashore, box, can_demolish, standing_targets
from areagame_chariot._state import Commando, Condition, Raid, Toll


def conditions(components: Components) -> Victory:
    last_turn = components(Chariot).parameters.last_turn
    return Victory(last_turn, score, ends=raid_ends, measures=measures, rule="9.4", objectives=objectives)


def raid_ends(position: Position) -> str | None:
    """Nothing can change once every squad has gone and no fuse is burning."""
    if any(squad.place is not None or squad.due is not None for squad in position.units(Commando)):
        return None
    is_burning = any(site.fired_by for site in position.part(Raid).sites.values())
    return None if is_burning else "No commando is left in the port."


def score(position: Position) -> Iterator[Score]:
    """A target scores one line for each side."""
    components, toll = box(position), position.part(Toll)
    points = components.points
    for key, site in position.part(Raid).sites.items():
        label = f"{components.targets[key]} {site.condition}"
        if site.condition is Condition.INTACT:
            yield Score(GERMAN, label, points.intact, key)
        elif site.condition is Condition.DESTROYED:
            yield Score(BRITISH, label, points.destroyed, key)
        else:
            yield Score(BRITISH, label, points.damaged, f"{key}-damaged")
            yield Score(GERMAN, f"{components.targets[key]} not destroyed", points.not_destroyed, f"{key}-damaged")
    for side, id, label, count, each in (
        (BRITISH, "home", "Commandos in England", toll.in_england, points.man_home),
        (GERMAN, "wounded", "Commandos wounded but free", toll.wounded, points.wounded),
        (GERMAN, "killed", "Commandos killed", toll.killed, points.killed),
        (GERMAN, "captured", "Commandos captured", toll.captured, points.captured),
    ):
        if count:
            yield Score(side, f"{label}: {count}", count * each, id)


def objectives(position: Position, side: str) -> dict[str, float]:
    """A target is worth the swing in points if it falls. The exits count once the charges or the time are used up."""
    components, sites, worth = box(position), position.part(Raid).sites, dict[str, float]()
    points, standing = components.points, standing_targets(position)
    for key in standing:
        swing = points.intact if sites[key].condition is Condition.INTACT else points.not_destroyed - points.damaged
        worth[components.targets[key].at] = points.destroyed + swing
    carried = any(map(can_demolish, position.units(Commando)))
    has_work = any(carried or sites[key].charged for key in standing)
    if side == BRITISH and (not has_work or position.turn >= components.parameters.last_turn - 1):
        men = sum(len(squad.men) for squad in ashore(position))
        worth |= {spot.at: men * points.man_home for spot in components.hot_spots.values()}
    return worth


def announce(ctx: Context) -> None:
    scores = ctx.scores()
    ctx.log("9.4", "The British score {:g} and the Germans {:g}.", scores[BRITISH], scores[GERMAN], kind="end")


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
