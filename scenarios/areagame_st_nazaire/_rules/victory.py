"""12.6, 15: the end, the delayed attacks and the score."""

from collections.abc import Iterator, Mapping

from areagame import Components, Context, Modifier, Position, Score, Victory
from areagame_st_nazaire._components import Raid
from areagame_st_nazaire._rules.demolition import DEMOLITION
from areagame_st_nazaire._rules.queries import harbor, parameters
from areagame_st_nazaire._rules.targets import damage_drm, explode_torpedo, is_standing, strike
from areagame_st_nazaire._state import BRITISH, GERMAN, Boat, Commando, GameLog, Port


def raid_ends(position: Position) -> str | None:
    """15.1. The scuttled Campbeltown can never leave, so she does not prolong play."""
    is_over = not position.units(Commando) and all(boat.scuttled for boat in position.units(Boat))
    return "No British unit is left." if is_over else None


def campbeltown_modifiers(position: Position) -> tuple[Modifier, ...]:
    """12.6."""
    log = position.part(GameLog)
    return (
        Modifier("her charge", parameters(position).campbeltown_drm),
        Modifier("not scuttled", int(not log.scuttled)),
        Modifier("rammed slowly", int(log.rammed_slowly)),
        damage_drm(position, harbor(position).ramming_point),
    )


def delayed_attacks(ctx: Context) -> None:
    """15.1, 8.42, 12.6."""
    log, caisson = ctx.part(GameLog), harbor(ctx).ramming_point
    ctx.log("15.1", "The raid is over.")
    if log.rammed and is_standing(ctx, caisson):
        roll = ctx.roll(DEMOLITION, *campbeltown_modifiers(ctx), about=caisson, side=BRITISH)
        ctx.log("12.6", "The Campbeltown's charge goes off: {}.", roll, kind="attack", place=caisson)
        strike(ctx, caisson, roll.result)
    for place in log.delayed_torpedoes:
        explode_torpedo(ctx, "The delayed attack", place)
    log.closed = True


def score(position: Position) -> Iterator[Score]:
    """12.4, 14.1, 15.2."""
    targets, port, log = harbor(position).targets, position.part(Port), position.part(GameLog)
    numbers = parameters(position)
    for place in port.destroyed:
        yield Score(BRITISH, f"{targets[place].name} destroyed", targets[place].points, place)
    for place, times in port.successes.items():
        yield Score(BRITISH, f"{targets[place].name}, successes: {times}", times * targets[place].points, place)
    for place in port.damaged if log.closed else ():
        yield Score(BRITISH, f"{targets[place].name} damaged", targets[place].points // 2, f"{place}-damaged")
    if log.home:
        yield Score(BRITISH, f"Sections home: {log.home}", round(log.home * numbers.points_home, 6), "home")
    if log.by_land:
        points = round(log.by_land * numbers.points_by_land, 6)
        yield Score(BRITISH, f"Sections away by land: {log.by_land}", points, "by-land")


def winner(position: Position, scores: Mapping[str, float]) -> tuple[str, str]:
    points, needed = scores[BRITISH], parameters(position).points_to_win
    return BRITISH if points >= needed else GERMAN, f"The British score {points:g} points, and need {needed:g} to win."


def measures(position: Position) -> dict[str, float]:
    raid, port, log = position.components(Raid), position.part(Port), position.part(GameLog)
    return {
        "targets destroyed": len(port.destroyed) + sum(port.successes.values()),
        "boats lost": sum(log.fates.get(key) != "home" for key in raid.boats),
        "men home": log.home,
        "rammed": int(log.rammed),
    }


def objectives(position: Position, side: str) -> dict[str, float]:
    """The points of each target that stands, for the one side to win and the other to deny."""
    targets = harbor(position).targets
    return {place: target.points for place, target in targets.items() if is_standing(position, place)}


def conditions(components: Components) -> Victory:
    last_turn = components(Raid).parameters.last_turn
    return Victory(last_turn, score, winner, raid_ends, measures, rule=("15.1", "15.2"), objectives=objectives)
