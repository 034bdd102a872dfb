"""How a position is shown."""

from collections import Counter as Tally
from collections.abc import Iterator

from areagame import Counter, Marker, Position, Shape, Sheet, Unit
from areagame_chariot._components import BRITISH, Role
from areagame_chariot._rules.actions import allowance
from areagame_chariot._rules.ground import ground_of
from areagame_chariot._rules.harbour import boats_are_in, has_power
from areagame_chariot._rules.initiative import SIDE_NAMES
from areagame_chariot._rules.movement import pace
from areagame_chariot._rules.mustering import LOST
from areagame_chariot._rules.quality import is_led, morale_die, quality
from areagame_chariot._rules.queries import ashore, box, has_initiative, heads, primary_of, table
from areagame_chariot._state import (
    Activation,
    Commando,
    Condition,
    Force,
    Infantry,
    Piece,
    Raid,
    Site,
    Squad,
    Toll,
    Vehicle,
)


def clock(position: Position) -> str:
    return f"the {SIDE_NAMES[position.part(Raid).initiative]} have the initiative" if position.turn else ""


def art(position: Position) -> Iterator[Shape]:
    harbour = box(position).harbour
    across = [x for x, _ in table(position).regions[harbour.near_railway].outline]
    y = position.board.point(harbour.tracks)[1]
    yield Shape("rail", ((min(across), y), (max(across), y)))


def shapes(position: Position) -> Iterator[Shape]:
    """The boats' field of fire, the beam, smoke, and the reach of the unit that is acting."""
    board, components = position.board, box(position)
    if boats_are_in(position):
        yield Shape("danger", (), place=components.harbour.near_railway)
    for squad in ashore(position):
        if squad.lit:
            yield Shape("beam", (board.point(components.harbour.searchlight), board.point(squad.at)))
        if squad.in_smoke:
            yield Shape("smoke", (board.point(squad.at),), radius=1.5)
    acting = position.state.units.get(position.part(Activation).unit or "")
    if isinstance(acting, Piece) and acting.place and (reach := allowance(position, acting)):
        centre, step = (board.point(acting.at),), pace(position, acting)
        yield Shape("ring", centre, f'move {step:g}"', step)
        if reach > step:
            yield Shape("ring", centre, f'fast {reach:g}"', reach)


def site_text(site: Site) -> str:
    notes = [str(site.condition)]
    if site.charged:
        notes.append("fuse burning" if site.fired_by else f"charged in turn {site.charged}")
    return ", ".join([*notes, "the enemy has been at it"] if site.occupied_by else notes)


def markers(position: Position) -> Iterator[Marker]:
    components, raid = box(position), position.part(Raid)
    icons = {Condition.INTACT: "target", Condition.DAMAGED: "damage", Condition.DESTROYED: "explosion"}
    for key, site in raid.sites.items():
        target = components.targets[key]
        icon = "charge" if site.charged else icons[site.condition]
        yield Marker(target.at, icon, target.letter, f"{target}: {site_text(site)}")
    for key, spot in components.hot_spots.items():
        penalty = f", {spot.escape:+d} to the escape roll" if spot.escape else ""
        yield Marker(spot.at, "entry", key, f"Hot spot and exit {key}: {position.board.name(spot.at)}{penalty}")
    lamp = ("light", "", "The searchlight") if has_power(position) else ("damage", "", "The searchlight has no power")
    yield Marker(components.harbour.searchlight, *lamp)


def statuses(piece: Piece) -> tuple[str, ...]:
    down, smoke = len(piece.down) if isinstance(piece, Squad) else 0, isinstance(piece, Commando) and piece.in_smoke
    is_seen = piece.side == BRITISH and piece.spotted and not piece.lit
    flags = {"hidden": piece.hidden, "pinned": piece.pinned, "watch": piece.overwatch, f"{down} down": down}
    flags |= {"tending": piece.tending, "lit": piece.lit, "spotted": is_seen}
    flags |= {"smoke": smoke, "shaken": isinstance(piece, Infantry) and piece.shaken, "fast": piece.ran}
    return tuple(word for word, shown in flags.items() if shown)


def whereabouts(position: Position, piece: Piece) -> str:
    if piece.place is not None:
        return position.board.name(piece.place)
    if isinstance(piece, Infantry) and piece.aboard:
        return f"in the {position.unit(piece.aboard)}"
    assert isinstance(piece, Commando)
    if piece.due is not None:
        return "lost" if piece.due == LOST else f"due in turn {piece.due}"
    return f"exit {piece.exit}, turn {piece.exit_turn}" if piece.exit else "out of the fight"


def kit(position: Position, squad: Squad) -> list[str]:
    """What it carries, and whom."""
    notes = []
    if isinstance(squad, Commando):
        if target := primary_of(position, squad.id):
            notes.append(f"for {box(position).targets[target].letter}")
        stores = ("charges", squad.charges), ("shells", squad.shells), ("smoke", min(squad.shells, squad.smoke_shells))
        notes += [f"{name} {count}" for name, count in stores if count and heads(squad)]
    else:
        notes += ["led"] if is_led(position, squad) else []
        notes += [kind.name for man in squad.men if (kind := box(position).figures[man.kind]).support]
    wounds = (("wounded", sum(man.wounded for man in squad.men)), ("carried", squad.dependants))
    return notes + [f"{count} {name}" for name, count in wounds if count]


def face(position: Position, piece: Piece) -> tuple[str, str]:
    components = box(position)
    if isinstance(piece, Vehicle):
        kind = components.vehicles[piece.kind]
        return kind.label, "armoured-car" if kind.armoured else "truck"
    if not isinstance(piece, Infantry):
        sappers = isinstance(piece, Commando) and piece.role is Role.DEMOLITION
        return piece.id.upper(), "demolition" if sappers else "elite"
    if piece.post is not None:
        return f"P-{components.targets[piece.post].letter}", "sentry"
    if piece.force is not Force.BRIGADE or piece.id not in components.brigade:
        return f"S{piece.id.rpartition('-')[2]}", "infantry"
    kinds = [components.figures[man.kind] for man in piece.men]
    icons = (("mortar", "mortar"), ("team", "machine-gun"), ("commands", "leader"))
    icon = next((icon for trait, icon in icons if any(getattr(kind, trait) for kind in kinds)), "infantry")
    return components.brigade[piece.id].label, icon


def counter(position: Position, unit: Unit) -> Counter | None:
    if not isinstance(unit, Piece):
        return None
    label, icon = face(position, unit)
    done = (unit.activated or unit.spent) and position.part(Activation).unit != unit.id
    if not isinstance(unit, Squad):
        return Counter(label, icon, status=statuses(unit), spent=done, details=f"Quality d{quality(position, unit)}.")
    if not heads(unit):
        return None
    roster = Tally(box(position).figures[man.kind].name for man in unit.men)
    details = [
        f"Quality d{quality(position, unit)}, morale d{morale_die(position, unit)}",
        ", ".join(f"{count} {name}" for name, count in roster.items()),
        ", ".join(kit(position, unit)),
        ground_of(position, unit) if unit.place else whereabouts(position, unit),
    ]
    has_left = isinstance(unit, Commando) and unit.exit
    tray = "" if unit.place else "Mounted" if isinstance(unit, Infantry) else "Left" if has_left else "To come"
    return Counter(label, icon, str(len(unit.men)), statuses(unit), done, "; ".join(filter(None, details)), tray=tray)


def sheets(position: Position) -> Iterator[Sheet]:
    def row(piece: Piece) -> tuple[str, ...]:
        men, notes = (str(len(piece.men)), kit(position, piece)) if isinstance(piece, Squad) else ("", [])
        done = ["done"] if piece.activated and position.part(Activation).unit != piece.id else []
        return piece.name, men, whereabouts(position, piece), ", ".join([*notes, *statuses(piece), *done])

    columns, raid, toll = ("Unit", "Men", "At", "State"), position.part(Raid), position.part(Toll)
    yield Sheet("Commandos", columns, tuple(map(row, position.units(Commando))))
    yield Sheet("Germans", columns, tuple(map(row, (*position.units(Infantry), *position.units(Vehicle)))))
    targets, board = box(position).targets, table(position)
    rows = [(str(targets[key]), board.spelt(targets[key].at), site_text(site)) for key, site in raid.sites.items()]
    yield Sheet("Targets", ("Target", "At", "State"), tuple(rows))
    spots = [
        (f"{key} {board.name(spot.at)}", board.spelt(spot.at), f"{spot.escape:+d}" if spot.escape else "")
        for key, spot in box(position).hot_spots.items()
    ]
    yield Sheet("Hot spots", ("Exit", "At", "Escape roll"), tuple(spots), on_request=True)
    men = {"Killed": toll.killed, "Captured": toll.captured, "In England": toll.in_england, "In Spain": toll.in_spain}
    yield Sheet("The commandos' toll", ("Fate", "Men"), tuple((fate, str(men[fate])) for fate in men if men[fate]))


def why_not(position: Position, unit: Unit) -> str | None:
    acting = position.part(Activation).unit
    if not isinstance(unit, Piece) or acting == unit.id:
        return None
    if isinstance(unit, Commando) and unit.place is None:
        return f"It is not on the table: {whereabouts(position, unit)} ({'9.1' if unit.due is None else '2.4'})."
    first, is_british = has_initiative(position, unit), unit.side == BRITISH
    spent = "It is placing a charge (8.1)." if is_british else "It has fallen back, which ends its turn (5.5)."
    reasons = (
        (isinstance(unit, Squad) and not unit.men, "Nobody in it is standing (5.4)."),
        (unit.spent, spent),
        (unit.activated, "It has already acted this turn (4.1)."),
        (unit.tending, "It is tending its casualties, and can only react this turn (5.4)."),
        (unit.reacted and not first, "It has reacted, which takes the place of its activation (4.1)."),
        (position.state.phase != ("first-side" if first else "second-side"), "It is not its side's time to act (4.1)."),
        (acting is not None, "Another unit must finish its activation first (4.1)."),
    )
    return next((reason for holds, reason in reasons if holds), None)
