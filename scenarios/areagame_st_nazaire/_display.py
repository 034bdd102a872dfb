"""How a position is shown: counters, markers and beams, and the records beside the map."""

from collections.abc import Iterator

from areagame import Counter, Marker, Position, Shape, Sheet, Unit
from areagame.kit import stacks
from areagame_st_nazaire._components import BoatType, CommandoKind, Raid
from areagame_st_nazaire._rules.boat_damage import boat_mf
from areagame_st_nazaire._rules.commando_movement import threats_to
from areagame_st_nazaire._rules.covering_fire import flotilla_drm, flotilla_guns
from areagame_st_nazaire._rules.demolition import bound_to
from areagame_st_nazaire._rules.queries import destroyer, gone_areas, harbor, parties_aboard, turn_box, with_strength
from areagame_st_nazaire._state import (
    Boat,
    Commando,
    Emplacement,
    GameLog,
    Garrison,
    German,
    Gun,
    Port,
    Searchlight,
    Status,
    Stosstrupp,
)

_STATUS_TAGS = {Status.FUNCTIONING: (), Status.DISRUPTED: ("disrupt",), Status.OUT_OF_ACTION: ("out",)}


def clock(position: Position) -> str:
    return turn_box(position, position.turn).clock


def art(position: Position) -> Iterator[Shape]:
    yield from position.components(Raid).art.values()


def boat_states(position: Position, boat: Boat) -> tuple[str, ...]:
    states = {
        "sinking": boat.sinking,
        "fire": boat.burning,
        "scuttled": boat.scuttled,
        "rammed": boat.rammed and not boat.scuttled,
        "dead": boat.speed_losses > 1,
        "slowed": boat.speed_losses == 1 and not boat.rammed,
        f"-{boat.mf_lost} MF": boat.mf_lost,
        "trapped": is_trapped(position, boat),
    }
    return tuple(state for state, holds in states.items() if holds)


def is_trapped(position: Position, unit: Unit) -> bool:
    return any(light.trapped == unit.id for light in position.units(Searchlight))


def load_of(position: Position, boat: Boat) -> list[str]:
    load = [f"{party} {party.strength}" for party in parties_aboard(position, boat)]
    return load + [f"{boat.passengers} passengers"] * (boat.passengers > 0) + ["torpedo"] * boat.torpedo


def counter(position: Position, unit: Unit) -> Counter | None:
    if isinstance(unit, Boat):
        return _boat_counter(position, unit)
    if isinstance(unit, Commando):
        return _party_counter(position, unit) if unit.place else None
    if isinstance(unit, Stosstrupp):
        return Counter(unit.id.upper(), "armoured-car" if unit.armored else "infantry", str(unit.strength))
    if isinstance(unit, Emplacement):
        is_dark = isinstance(unit, Searchlight) and unit.dark
        status = _STATUS_TAGS[unit.status] + ("dark",) * is_dark
        covered = ", ".join(harbor(position).zone_names.get(zone, zone) for zone in unit.zones)
        zones = f"It covers {covered}." if covered else "It cannot fire at boats."
        tower = " On a flak tower." if isinstance(unit, Gun) and unit.flak_tower else ""
        icon = "gun" if isinstance(unit, Gun) else "light"
        return Counter(unit.name.split()[-1], icon, str(unit.strength), status, not unit.functioning, zones + tower)
    return Counter(unit.name)


def _boat_counter(position: Position, boat: Boat) -> Counter:
    numbers = "-".join(map(str, boat.selection))
    facts = [f"Crew {boat.crew}", f"guns {boat.guns}", f"{boat_mf(position, boat)} MF", *load_of(position, boat)]
    troops = ("troops",) if parties_aboard(position, boat) else ()
    icon = "warship" if boat.kind is BoatType.DD else "vessel"
    details = f"{', '.join(facts)}. Selection numbers {numbers}."
    return Counter(boat.name, icon, str(boat.crew), boat_states(position, boat) + troops, boat.moved, details)


def _party_counter(position: Position, party: Commando) -> Counter:
    target = f" Primary target: {harbor(position).labels[party.primary]}." if party.primary else ""
    phase = position.state.phase
    icon = "elite" if party.kind is CommandoKind.ASSAULT else "demolition"
    spent = party.moved if phase == "commando-movement" else party.fired and phase in ("commando-fire", "mortar-fire")
    details = f"{party.kind.value.capitalize()} party with {party.ammo} ammo.{target}"
    return Counter(party.name, icon, str(party.strength), ("trapped",) * is_trapped(position, party), spent, details)


def markers(position: Position) -> Iterator[Marker]:
    port, log = position.part(Port), position.part(GameLog)
    for place, target in harbor(position).targets.items():
        name, points = target.name, target.points
        if place in port.withdrawn:
            yield Marker(place, "anchor", title=f"{name}: withdrawn to the pens")
        elif place in port.destroyed:
            yield Marker(place, "wreck" if place in harbor(position).ships else "explosion", title=f"{name}: destroyed")
        elif place in port.damaged:
            yield Marker(place, "damage", str(points), f"{name}: damaged, {points} points if destroyed")
        else:
            each = " each success" if target.repeatable else ""
            yield Marker(place, "target", str(points), f"{name}: {points} points{each}")
        if times := port.successes.get(place):
            yield Marker(place, "explosion", str(times), f"{name}, successes: {times}")
    for place, charges in port.charges.items():
        yield Marker(place, "charge", "risk" * charges.at_risk, "Charges at risk" if charges.at_risk else "Charges set")
    if log.rammed and not log.closed and destroyer(position) is None:
        yield Marker(harbor(position).ramming_point, "wreck", title="The Campbeltown, whose charge is still to go off")
    for place in () if log.closed else log.delayed_torpedoes:
        yield Marker(place, "mine", title="Delayed torpedoes")


def shapes(position: Position) -> Iterator[Shape]:
    board = harbor(position)
    for place in sorted(gone_areas(position)):
        yield Shape("water", (), place=place)
    for light in position.units(Searchlight):
        held = position.state.units.get(light.trapped or "")
        if held is not None and held.place is not None:
            yield Shape("beam", (board.point(light.place), board.point(held.place)))
        elif light.beam is not None and light.effective:
            places = [light.beam] if light.beam in board.sea_zones else board.zones[light.beam]
            lit = [party.area for party in position.units(Commando) if party.place in places] or places
            xs, ys = zip(*map(board.point, lit), strict=True)
            yield Shape("beam", (board.point(light.place), (sum(xs) / len(xs), sum(ys) / len(ys))))


def sheets(position: Position) -> Iterator[Sheet]:
    if position.turn:
        yield _flotilla(position)
        if ashore := _ashore(position):
            yield Sheet("Ashore", ("Party", "In", "Men", "Ammo", "Target", "Germans near"), ashore)
    columns = ("Party", "Kind", "Boat", "Landing", "Primary target", "Now")
    yield Sheet("Game Log", columns, _game_log(position), on_request=position.turn > 0)
    yield Sheet("Targets", ("Target", "Points", "State"), _targets(position), on_request=True)
    title = f"Germans, at alarm level {position.part(Garrison).alarm_level}"
    labels, germans = harbor(position).labels, stacks(position.units(German))
    rows = tuple((labels[place], ", ".join(map(with_strength, germans[place]))) for place in sorted(germans))
    yield Sheet(title, ("In", "Units"), rows, on_request=True)


def _flotilla(position: Position) -> Sheet:
    board = harbor(position)

    def row(boat: Boat) -> tuple[str, ...]:
        parties, load = parties_aboard(position, boat), load_of(position, boat)
        aboard = f"{len(parties)} parties" if len(parties) > 2 else ", ".join(load)
        state = ", ".join(boat_states(position, boat))
        return boat.name, board.name(boat.place), str(boat.crew), str(boat.guns), aboard, state

    title = f"Flotilla: {flotilla_guns(position)} guns, covering fire {flotilla_drm(position).value:+d}"
    return Sheet(title, ("Boat", "In", "Crew", "Guns", "Aboard", "State"), tuple(map(row, position.units(Boat))))


def _ashore(position: Position) -> tuple[tuple[str, ...], ...]:
    labels = harbor(position).labels

    def row(party: Commando) -> tuple[str, ...]:
        here = [f"{_short(unit)} here" for unit in position.at(party.place, German)]
        near = [f"{_short(unit)} in {unit.place}" for unit in threats_to(position, party.area)]
        target = (bound_to(position, party) or "any") if party.primary else "assault"
        return party.name, labels[party.area], str(party.strength), str(party.ammo), target, ", ".join(here + near)

    return tuple(row(party) for party in position.units(Commando) if party.place)


def _short(unit: German) -> str:
    if isinstance(unit, Emplacement):
        kind = unit.name.split()[0].lower()
        return f"{kind} {unit.strength}" if unit.functioning else f"silent {kind}"
    return f"{'car' if isinstance(unit, Stosstrupp) and unit.armored else 'squad'} {unit.strength}"


def _game_log(position: Position) -> tuple[tuple[str, ...], ...]:
    raid, board, fates = position.components(Raid), harbor(position), position.part(GameLog).fates
    rows = []
    for key, spec in raid.commandos.items():
        party = position.state.units.get(key)
        if isinstance(party, Commando):
            plan = party.landing, board.labels.get(party.primary or "", "")
            now = f"{party.strength} {'in ' + party.place if party.place else 'aboard'}"
        else:
            plan, now = ("", ""), fates.get(key, "removed")
        rows.append((spec.name, spec.kind.value, raid.boats[spec.boat].name, *plan, now))
    return tuple(rows)


def _targets(position: Position) -> tuple[tuple[str, ...], ...]:
    port = position.part(Port)

    def state(place: str) -> str:
        states = {
            "destroyed": place in port.destroyed,
            "damaged": place in port.damaged,
            "withdrawn": place in port.withdrawn,
            f"successes: {port.successes.get(place)}": place in port.successes,
            "charges set": place in port.charges,
            "delayed torpedoes": place in position.part(GameLog).delayed_torpedoes,
        }
        return ", ".join(state for state, holds in states.items() if holds)

    targets = harbor(position).targets
    return tuple((f"{place} {target.name}", str(target.points), state(place)) for place, target in targets.items())
