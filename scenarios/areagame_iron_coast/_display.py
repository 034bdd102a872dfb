"""How a position is shown."""

from collections.abc import Iterator

from areagame import Counter, Marker, Position, Shape, Sheet, Unit
from areagame_iron_coast._components import FixtureKind, IronCoast, Role
from areagame_iron_coast._rules.combat import protection
from areagame_iron_coast._rules.escape import escape_is_open, guns
from areagame_iron_coast._state import Activation, Commando, Defender, Fixture, Piece, Raid, parameters, table

CAPTION_DROP = 2
"""How many inches below its token a name stands."""
FIXTURE_FACES = {
    FixtureKind.GUN: ("Gun", "gun"),
    FixtureKind.SEARCHLIGHT: ("Light", "light"),
    FixtureKind.PILLBOX: ("Pillbox", "pillbox"),
}


def statuses(position: Position, piece: Piece) -> tuple[str, ...]:
    notes: dict[str, object] = {"hit" if piece.hits == 1 else f"{piece.hits} hits": piece.hits}
    if isinstance(piece, Commando):
        is_acting = position.part(Activation).unit == piece.id
        notes |= {"aboard": piece.aboard, "acting": is_acting, "done": piece.activated and not is_acting}
    return tuple(word for word, holds in notes.items() if holds)


def counter(position: Position, unit: Unit) -> Counter | None:
    if not isinstance(unit, Piece):
        return None
    status, cover = statuses(position, unit), protection(position, unit)
    shown, details = tuple(each for each in status if each != "done"), f"A hard target: {cover}." if cover else ""
    return Counter(*label_and_icon(unit), status=shown, spent="done" in status, details=details)


def label_and_icon(piece: Piece) -> tuple[str, str]:
    if isinstance(piece, Fixture):
        return FIXTURE_FACES[piece.kind]
    if isinstance(piece, Defender):
        number = piece.id.rpartition("-")[2]
        return (f"AC{number}", "armoured-car") if piece.armoured else (f"P{number}", "infantry")
    carries_charges = isinstance(piece, Commando) and piece.role is Role.DEMOLITION
    return piece.id.upper(), "demolition" if carries_charges else "elite"


def markers(position: Position) -> Iterator[Marker]:
    box, demolished = position.components(IronCoast), position.part(Raid).demolished
    for ship in box.ships.values():
        if ship.berth:
            yield Marker(table(position).place(*ship.berth), "warship" if ship.rams else "vessel", title=ship.name)
    for key, target in box.targets.items():
        if key in demolished:
            yield Marker(target.at, "explosion", title=f"{target.name}: destroyed")
        else:
            yield Marker(target.at, "target", str(target.points), f"{target.name}: {target.points} points")
    for key, fixture in box.fixtures.items():
        if key not in position.state.units:
            yield Marker(fixture.at, "damage", title=f"{fixture.name}: destroyed")
    if escape_is_open(position):
        mole = table(position).nearest_in(box.parameters.mole, "0,0")
        yield Marker(mole, "exit", title="Units re-embark at the Old Mole")
    for number, entry in enumerate(box.entries.values(), 1):
        yield Marker(entry.at, "entry", str(number), "German reinforcements arrive here")


def shapes(position: Position) -> Iterator[Shape]:
    """The names that the table does not show by itself, the pillboxes' fields of fire, and the acting unit's reach."""
    board, box, numbers = table(position), position.components(IronCoast), parameters(position)
    for target in box.targets.values():
        if not board.in_cover(target.at):
            x, y = board.point(target.at)
            yield Shape("note", ((x, y - CAPTION_DROP),), target.name, size=0.85)
    mole = board.regions[box.parameters.mole]
    across, up = zip(*mole.outline, strict=True)
    yield Shape("note", (((min(across) + max(across)) / 2, min(up) - CAPTION_DROP / 2),), mole.name)
    for fixture in position.units(Fixture):
        if fixture.kind is FixtureKind.PILLBOX:
            yield Shape("danger", (board.point(fixture.place),), radius=numbers.fire_range)
    if acting := position.part(Activation).unit:
        centre = board.point(position.unit(acting, Commando).place)
        yield Shape("ring", (centre,), f'move {numbers.infantry_move:g}"', numbers.infantry_move)
        yield Shape("ring", (centre,), f'fire {numbers.fire_range:g}"', numbers.fire_range)


def sheets(position: Position) -> Iterator[Sheet]:
    box, board, raid = position.components(IronCoast), table(position), position.part(Raid)

    def row(piece: Piece) -> tuple[str, ...]:
        cover = ("in cover",) if protection(position, piece) == "in cover" else ()
        return piece.name, position.board.name(piece.place), ", ".join((*statuses(position, piece), *cover))

    gone = [
        (party.name, "", "re-embarked" if key in raid.embarked else "eliminated")
        for key, party in box.commandos.items()
        if key not in position.state.units
    ]
    yield Sheet("Commandos", ("Unit", "At", "State"), (*map(row, position.units(Commando)), *gone))
    germans = (*position.units(Defender), *position.units(Fixture))
    yield Sheet("Germans", ("Unit", "At", "State"), tuple(map(row, germans)))

    objectives = [
        (each.name, board.spelt(each.at), str(each.points), "destroyed" if key in raid.demolished else "standing")
        for key, each in box.targets.items()
    ]
    way_out = "open" if escape_is_open(position) else f"shut; guns and searchlights left: {len(guns(position))}"
    objectives.append(("Old Mole", "", f"{box.points.unit_embarked} a unit", way_out))
    yield Sheet("Objectives", ("Target", "At", "Points", "State"), tuple(objectives))


def why_not(position: Position, unit: Unit) -> str | None:
    if unit in guns(position):
        return "Guns and searchlights never act; they are only targets (1.1)."
    if not isinstance(unit, Commando):
        return "The Germans act by fixed rules, after the commandos (8.1 to 8.3)."
    acting = position.part(Activation).unit
    if acting == unit.id:
        return None
    if unit.activated:
        return "It has already activated this turn (3.1)."
    if acting is not None:
        return f"{position.unit(acting)} must finish its activation first (3.1)."
    return None if position.state.phase == "commandos" else "Units act in the commandos' phase (3.1)."
