"""13: the score."""

from collections.abc import Iterator, Mapping

from areagame import Position, Score
from areagame_night_drop._components import AMERICAN, ENEMY, GERMAN, PEOPLE
from areagame_night_drop._rules.queries import box, ground, objectives
from areagame_night_drop._state import Counterattack, Tally, Town


def score(position: Position) -> Iterator[Score]:
    control = position.part(Town).control
    for place, points in objectives(position).items():
        if place in control:
            yield Score(control[place], f"{ground(position).terrain(place).capitalize()} {place}", points, place)


def to_take(position: Position, side: str) -> dict[str, float]:
    control = position.part(Town).control
    return {place: points for place, points in objectives(position).items() if control.get(place) != side}


def margin(position: Position) -> str:
    """What it takes to win, in words."""
    ratio = box(position).parameters.winning_ratio
    times = "more than" if ratio == 1 else "twice" if ratio == 2 else f"{ratio:g} times"
    return f"{times} the other side's points"


def winner(position: Position, totals: Mapping[str, float]) -> tuple[str | None, str]:
    ratio = box(position).parameters.winning_ratio
    for side, enemy in ENEMY.items():
        if totals[side] > totals[enemy] and totals[side] >= ratio * totals[enemy]:
            return side, f"The {PEOPLE[side]} win, {totals[side]:g} points to {totals[enemy]:g}."
    points = f"Americans {totals[AMERICAN]:g}, Germans {totals[GERMAN]:g}"
    return None, f"It is a draw: {points}, and a win takes {margin(position)}."


def measures(position: Position) -> dict[str, float]:
    tally, town, token = position.part(Tally), position.part(Town), position.part(Counterattack).revealed
    return {
        "fires": len(town.burning) + len(town.burnt),
        "squads lost in the drop": tally.lost_in_drop,
        "american units lost": tally.eliminated.get(AMERICAN, 0),
        "german units lost": tally.eliminated.get(GERMAN, 0),
        "counterattack round": token.number if token else 0,
    }
