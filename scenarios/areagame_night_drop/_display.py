"""How a position is shown."""

import math
from collections import Counter as Tally
from collections.abc import Iterator
from importlib.resources import files

from areagame import Counter, Display, Marker, Position, Shape, Sheet, Unit
from areagame_night_drop._components import AMERICAN, ENEMY, GERMAN, PEOPLE, Figure
from areagame_night_drop._rules.movement import allowance
from areagame_night_drop._rules.night import is_lit, sight_limit, support_limit
from areagame_night_drop._rules.odds import armour
from areagame_night_drop._rules.queries import box, ground, is_steady, model, objectives, terrain
from areagame_night_drop._rules.victory import margin
from areagame_night_drop._rules.weapons import firepower
from areagame_night_drop._state import Action, Activation, Counterattack, Piece, Posture, Round, Squad, Town, Vehicle
from areagame_night_drop._why_not import refusal, why_not

FIRST_HOUR = 3
LETTERS = {Figure.OFFICER: "O", Figure.MACHINE_GUN: "G", Figure.MORTAR: "M", Figure.ELITE: "E", Figure.REGULAR: "R"}
ICONS = {Figure.MACHINE_GUN: "machine-gun", Figure.MORTAR: "mortar", Figure.OFFICER: "leader", Figure.ELITE: "elite"}
FLAGS = {AMERICAN: "US", GERMAN: "Ge"}


def clock(position: Position) -> str:
    if not position.turn:
        return "night"
    hour, limit = (FIRST_HOUR + position.turn - 1) % 24, sight_limit(position)
    return f"{hour:02}:00, {f'sight {limit} hexes' if limit < math.inf else 'daylight'}"


def _make_up(position: Position, unit: Piece) -> str:
    if isinstance(unit, Vehicle):
        return f"armour {armour(position, unit)}"
    assert isinstance(unit, Squad)
    counts = Tally(unit.figures)
    figures = (f"{counts[each]} {each}" if counts[each] > 1 else each for each in Figure if counts[each])
    return ", ".join(figures) + (f"; {unit.specialty}" if unit.specialty else "")


def _statuses(position: Position, unit: Piece) -> tuple[str, ...]:
    notes: dict[str, object] = {"acting": position.part(Activation).unit == unit.id}
    if isinstance(unit, Vehicle):
        notes[f"{unit.damage} damage"] = unit.damage != "none"
    if isinstance(unit, Squad):
        notes |= {unit.morale.value: not is_steady(unit), "lost": unit.lost, "aboard": unit.aboard}
    notes |= {"op fire": unit.posture is Posture.OP_FIRE, "lit": unit.place and is_lit(position, unit.place)}
    return tuple(word for word, holds in notes.items() if holds)


def _is_spent(position: Position, unit: Piece) -> bool:
    return unit.posture is Posture.FATIGUED and position.part(Activation).unit != unit.id


def _whereabouts(unit: Piece) -> str:
    return unit.place or (f"off the {unit.edge} edge" if unit.edge else "in the air" if unit.side == AMERICAN else "")


def counter(position: Position, unit: Unit) -> Counter | None:
    if not isinstance(unit, Piece):
        return None
    if isinstance(unit, Vehicle):
        icon, strength = "armour" if model(position, unit).tank else "half-track", model(position, unit).name.split()[0]
    else:
        assert isinstance(unit, Squad)
        kinds = (icon for figure, icon in ICONS.items() if figure in unit.figures)
        icon = unit.specialty or next(kinds, "paratroops" if unit.side == AMERICAN else "infantry")
        strength = "".join(letter * unit.figures.count(figure) for figure, letter in LETTERS.items())
    numbers = f"Firepower {firepower(position, unit)}, move {allowance(position, unit, Action.ADVANCE)}"
    cover = f", cover {terrain(position, unit.place).cover}" if unit.place else ""
    return Counter(
        unit.id.upper(),
        str(icon),
        strength,
        _statuses(position, unit),
        spent=_is_spent(position, unit),
        details=f"{_make_up(position, unit).capitalize()}. {numbers}{cover}.",
        tray="" if unit.place else _whereabouts(unit).capitalize() or "To be set up",
    )


def art(position: Position) -> Iterator[Shape]:
    for place, name in box(position).labels.items():
        if place in position.board:
            yield Shape("label", (position.board.point(place),), name, size=1.5)


def shapes(position: Position) -> Iterator[Shape]:
    town, board = position.part(Town), ground(position)
    for place in town.burnt:
        yield Shape(box(position).night.burnt_terrain, (), place=place)
    if sight_limit(position) < math.inf:
        yield Shape("night", ())
    for place in dict.fromkeys(near for fire in town.burning for near in board.adjacent(fire)):
        yield Shape("lit", (), place=place)


def markers(position: Position) -> Iterator[Marker]:
    town, plan = position.part(Town), position.part(Counterattack)
    if town.drop_marker:
        yield Marker(town.drop_marker, "paratroops", title="The centre of the drop zone")
    for place in town.burning:
        yield Marker(place, "fire", title="Burning: nobody may enter, and units next to it are lit")
    for place, points in objectives(position).items():
        if side := town.control.get(place):
            yield Marker(place, "flag", f"{FLAGS[side]} {points}", f"Held by the {PEOPLE[side]}, worth {points}", side)
        else:
            yield Marker(place, "objective", str(points), f"Held by nobody, worth {points}")
    token = plan.token or plan.revealed
    for edge in box(position).counterattack.edges:
        hexes = ground(position).edge(edge)
        middle = hexes[len(hexes) // 2]
        if token and token.edge is edge:
            yield Marker(middle, "entry", str(token.number), f"The counterattack: {_plan_in_words(position)}")
        elif plan.earliest:
            yield Marker(middle, "unknown", title="A dummy token" if token else "A counterattack token, face down")


def _plan_in_words(position: Position) -> str:
    plan = position.part(Counterattack)
    if token := plan.token or plan.revealed:
        return f"round {token.number}, from the {token.edge}{'' if plan.revealed else ' (secret)'}"
    if plan.earliest:
        return f"face down; in round {plan.earliest} at the earliest"
    return f"planned at the end of round {box(position).counterattack.placed_in}"


def sheets(position: Position) -> Iterator[Sheet]:
    town, now = position.part(Town), position.part(Round)
    support = {math.inf: "at any distance", 0: "from the same hex", 1: "from the same or an adjacent hex"}
    limit = support_limit(position)
    facts = {
        "To act": now.side and f"{PEOPLE[now.side]}; actions left: {now.actions}",
        "Initiative": PEOPLE[now.initiative],
        "Combined fire": support.get(limit, f"from within {limit} hexes"),
        "Burning": " ".join(town.burning),
        "Burnt out": " ".join(town.burnt),
        "Counterattack": _plan_in_words(position),
        "To win": f"{margin(position)} after round {box(position).parameters.rounds}",
    }
    yield Sheet("The round", (), tuple((name, fact) for name, fact in facts.items() if fact))
    for side, people in PEOPLE.items():
        rows = tuple(_row(position, unit) for unit in position.units(Piece) if unit.side == side)
        yield Sheet(people, ("Unit", "At", "Make-up", "State"), rows)
    holdings: dict[str, list[str]] = {}
    for place, points in objectives(position).items():
        holder = PEOPLE.get(town.control.get(place, ""), "Nobody")
        holdings.setdefault(holder, []).append(place if points == 1 else f"{place} ({points})")
    yield Sheet("Objectives", ("Held by", "Hexes"), tuple((who, ", ".join(held)) for who, held in holdings.items()))


def _row(position: Position, unit: Piece) -> tuple[str, ...]:
    at = f"{unit.place} {ground(position).terrain(unit.place)}" if unit.place else _whereabouts(unit)
    states = (*_statuses(position, unit), *["fatigued"] * _is_spent(position, unit))
    return unit.name, at, _make_up(position, unit), ", ".join(states)


def goal(position: Position, side: str) -> float:
    """13.1: the least that would win against the other side's points as they stand."""
    against = position.scores()[ENEMY[side]]
    return max(math.ceil(box(position).parameters.winning_ratio * against), against + 1)


_GUIDE = files("areagame_night_drop") / "guide.toml"
DISPLAY = Display(clock, art, shapes, markers, counter, sheets, why_not, goal=goal, refusal=refusal, guide=_GUIDE)
