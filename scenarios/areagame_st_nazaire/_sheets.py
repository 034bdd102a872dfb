"""The records beside the map."""

from collections.abc import Iterator

from areagame import Position, Sheet
from areagame.kit import stacks
from areagame_st_nazaire._components import Raid
from areagame_st_nazaire._display import boat_states, load_of
from areagame_st_nazaire._rules.commando_movement import threats_to
from areagame_st_nazaire._rules.covering_fire import flotilla_drm, flotilla_guns
from areagame_st_nazaire._rules.demolition import bound_to
from areagame_st_nazaire._rules.queries import harbor, parties_aboard, with_strength
from areagame_st_nazaire._state import Boat, Commando, Emplacement, GameLog, Garrison, German, Port, Stosstrupp


def sheets(position: Position) -> Iterator[Sheet]:
    if position.turn:
        yield _flotilla(position)
        if ashore := _ashore(position):
            yield Sheet("Ashore", ("Party", "In", "Men", "Ammo", "Target", "Germans near"), ashore)
    columns = ("Party", "Kind", "Boat", "Landing", "Primary target", "Now")
    yield Sheet("Game Log", columns, _game_log(position), on_request=position.turn > 0)
    yield Sheet("Targets", ("Target", "Points", "State"), _targets(position), on_request=True)
    title = f"Germans, at alarm level {position.part(Garrison).alarm_level}"
    yield Sheet(title, ("In", "Units"), _germans(position), on_request=True)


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


def _germans(position: Position) -> tuple[tuple[str, ...], ...]:
    labels, germans = harbor(position).labels, stacks(position.units(German))
    return tuple((labels[place], ", ".join(map(with_strength, germans[place]))) for place in sorted(germans))
