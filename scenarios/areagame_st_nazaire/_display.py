"""How a position is shown: counters, markers and beams."""

from collections.abc import Iterator

from areagame import Counter, Marker, Position, Shape, Unit
from areagame_st_nazaire._components import BoatType, CommandoKind, Raid
from areagame_st_nazaire._rules.boat_damage import boat_mf
from areagame_st_nazaire._rules.queries import destroyer, gone_areas, harbor, parties_aboard, turn_box
from areagame_st_nazaire._state import Boat, Commando, Emplacement, GameLog, Gun, Port, Searchlight, Status, Stosstrupp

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
