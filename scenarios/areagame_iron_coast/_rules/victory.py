"""11: the end and the score. The text settles neither, so all of this is ours."""

from collections import defaultdict
from collections.abc import Iterator

from areagame import Components, Context, Position, Score, Victory
from areagame_iron_coast._components import BRITISH, GERMAN, FixtureKind, IronCoast
from areagame_iron_coast._rules.escape import escape_is_open, guns
from areagame_iron_coast._state import Commando, Raid, parameters, standing_targets, table


def raid_ends(position: Position) -> str | None:
    """11.1: nobody is left to play."""
    return None if position.turn == 0 or position.units(Commando) else "No commando unit is left on the table."


def close_raid(ctx: Context) -> None:
    """11.1, 11.2: whoever is still ashore is lost."""
    if stranded := tuple(ctx.units(Commando)):
        ctx.log("11.1", "The boats cannot wait. Left behind: {}.", stranded, kind="end")
    scores = ctx.scores()
    ctx.log("11.2", "The British score {:g} and the Germans {:g}.", scores[BRITISH], scores[GERMAN], kind="end")


def guns_silenced(position: Position) -> tuple[int, int]:
    """How many guns and searchlights are destroyed, and of how many."""
    fixtures = position.components(IronCoast).fixtures
    wanted = [key for key, fixture in fixtures.items() if fixture.kind is not FixtureKind.PILLBOX]
    return sum(key not in position.state.units for key in wanted), len(wanted)


def score(position: Position) -> Iterator[Score]:
    """11.2: every point on offer goes to one side or the other."""
    box, raid = position.components(IronCoast), position.part(Raid)
    for key, target in box.targets.items():
        if key in raid.demolished:
            yield Score(BRITISH, f"{target.name} destroyed", target.points, key)
        else:
            yield Score(GERMAN, f"{target.name} standing", target.points, key)
    silenced, wanted = guns_silenced(position)
    counts = (
        (BRITISH, "guns", "Guns and searchlights destroyed", silenced, box.points.gun_or_searchlight),
        (GERMAN, "guns", "Guns and searchlights standing", wanted - silenced, box.points.gun_or_searchlight),
        (BRITISH, "units", "Units re-embarked", len(raid.embarked), box.points.unit_embarked),
        (GERMAN, "units", "Units not re-embarked", len(box.commandos) - len(raid.embarked), box.points.unit_embarked),
    )
    for side, id, label, count, each in counts:
        if count:
            yield Score(side, f"{label}: {count}", count * each, id)


def measures(position: Position) -> dict[str, float]:
    raid = position.part(Raid)
    stranded = len(position.units(Commando))
    return {
        "targets destroyed": len(raid.demolished),
        "men home": len(raid.embarked) * parameters(position).men_per_unit,
        "guns and searchlights destroyed": guns_silenced(position)[0],
        "units re-embarked": len(raid.embarked),
        "units eliminated": len(position.components(IronCoast).commandos) - len(raid.embarked) - stranded,
        "units left ashore": stranded,
        "German units eliminated": raid.defenders_eliminated,
    }


def objectives(position: Position, side: str) -> dict[str, float]:
    """11.2: what stands is worth as much to either side. The Mole counts once the British can leave by it."""
    points, worth = position.components(IronCoast).points, defaultdict[str, float](float)
    for target in standing_targets(position).values():
        worth[table(position).spelt(target.at)] += target.points
    for gun in guns(position):
        worth[gun.place] += points.gun_or_searchlight
    if escape_is_open(position):
        for unit in position.units(Commando):
            worth[table(position).nearest_in(parameters(position).mole, unit.place)] += points.unit_embarked
    return dict(worth)


def conditions(components: Components) -> Victory:
    last_turn = components(IronCoast).parameters.last_turn
    return Victory(last_turn, score, ends=raid_ends, measures=measures, rule=("11.1", "11.2"), objectives=objectives)
