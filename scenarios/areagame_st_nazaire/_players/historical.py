"""The plan of 1942, or whichever the Game Log holds.

Each boat makes for its landing area and then for home, stopping for survivors on the way, and the MTB torpedoes the
gate of the Old Entrance. Assault parties clear the guns near them. Each demolition party goes for its primary target,
takes what it then finds close by, and makes for a way out.
"""

from collections.abc import Callable

from areagame import Decision, Position, View
from areagame_st_nazaire._components import BoatType, CommandoKind
from areagame_st_nazaire._players import fieldcraft, seamanship
from areagame_st_nazaire._players.fieldcraft import FAR, distances_to, has_work, march, way_out
from areagame_st_nazaire._players.seamanship import PASS, Answer
from areagame_st_nazaire._rules.demolition import Job, Task, bound_to
from areagame_st_nazaire._rules.landings import Crossing
from areagame_st_nazaire._rules.queries import harbor
from areagame_st_nazaire._rules.targets import is_standing
from areagame_st_nazaire._state import Boat, Commando, Emplacement, Gun, Port

CLOSE_BY = 3
"""In MF: how far a party strays from its orders."""
CAUTION = 0.5


def historical(view: View) -> Answer:
    assert view.decision is not None
    return ANSWERS.get(view.decision.kind, first)(view, view.decision)


def first(position: Position, decision: Decision) -> Answer:
    """Accepts the Game Log, scuttles at once and rescues everyone. A variant's question gets its first option."""
    return decision.options[0]


def move_boat(position: Position, decision: Decision) -> Answer:
    boat = position.unit(decision.unit or "", Boat)
    if landing := seamanship.landing_of(position, boat):
        return seamanship.steer(position, decision, boat, landing)
    if boat.kind is BoatType.MTB and boat.torpedo:
        board = harbor(position)
        for gate in board.torpedo_targets[board.waters[board.ramming_point]]:
            if is_standing(position, gate):
                return seamanship.torpedo_run(position, decision, boat, gate)
    if rescue := seamanship.best_rescue(position, decision, boat):
        return rescue
    if position.turn <= 2:  # the boats without troops go in with the rest, to cover them
        return seamanship.steer(position, decision, boat, harbor(position).waters[harbor(position).ramming_point])
    return seamanship.go_home(position, decision, boat)


def cross(position: Position, decision: Decision) -> Answer:
    """Lands everyone, and takes off the parties that have nothing left to do."""
    for option in decision.options:
        crossing: Crossing | None = option.value
        if crossing and (crossing.boards is None or _is_finished(position, crossing.parties[0])):
            return option
    return PASS


def _is_finished(position: Position, party: Commando) -> bool:
    if party.kind is CommandoKind.DEMOLITION:
        return target_of(position, party) is None
    return party.strength <= 2 or not any(has_work(position, other) for other in position.units(Commando))


def target_of(position: Position, party: Commando) -> str | None:
    port, board = position.part(Port), harbor(position)
    if party.place in port.charges:
        return party.place
    if not party.ammo or party.primary is None:
        return None
    if primary := bound_to(position, party):
        return primary if party.area in distances_to(position, primary) else None
    others = {other.primary for other in position.units(Commando) if other.ammo and other is not party}
    near = [party.area, *board.routes().reach(party.area, CLOSE_BY)]
    free = (place for place in near if place not in others and place != board.ramming_point)
    return next((place for place in free if is_standing(position, place) and place not in board.warships), None)


def post_of(position: Position, party: Commando) -> str | None:
    """An assault party's task: a gun close by, or else the nearest target that a demolition party is making for."""
    guns = [gun.place for gun in position.units(Gun) if gun.functioning or party.ammo]
    near = [party.area, *harbor(position).routes().reach(party.area, CLOSE_BY)]
    if place := next((place for place in near if place in guns), None):
        return place
    wards = [other for other in position.units(Commando) if other.place and has_work(position, other)]
    targets = [target for other in wards if (target := target_of(position, other))]
    return min(targets, key=lambda place: distances_to(position, place).get(party.area, FAR), default=None)


def move_party(position: Position, decision: Decision) -> Answer:
    party = position.unit(decision.unit or "", Commando)
    goal = (target_of if party.kind is CommandoKind.DEMOLITION else post_of)(position, party)
    return march(position, decision, party, goal or way_out(position, party), CAUTION)


def set_charges(position: Position, decision: Decision) -> Answer:
    """The Southern Caisson is the Campbeltown's."""
    caisson = harbor(position).ramming_point
    for option in decision.options:
        job: Job | None = option.value
        if job and (job.party.place != caisson or job.party.primary == caisson):
            return option
    return PASS


def fire_charges(position: Position, decision: Decision) -> Answer:
    """A demolition party's roll before an assault party's, and a gun only with ammo to spare."""

    def urgency(job: Job | None) -> int:
        if job is None:
            return 0
        if job.task is not Task.WRECK:
            return 3 if job.party.kind is CommandoKind.DEMOLITION else 2
        return 1 if _may_spend_ammo(position, job.party, job.emplacement) else -1

    return max(decision.options, key=lambda option: urgency(option.value))


def _may_spend_ammo(position: Position, party: Commando, unit: Emplacement | None) -> bool:
    return isinstance(unit, Gun) and unit.functioning and party.ammo > 2


ANSWERS: dict[str, Callable[[Position, Decision], Answer]] = {
    "selection": seamanship.sturdier,
    "casualty": seamanship.spare,
    "boat-move": move_boat,
    "landings": cross,
    "commando-move": move_party,
    "close-combat": fieldcraft.fire_at_will,
    "commando-fire": fieldcraft.fire_at_will,
    "mortar": fieldcraft.fire_at_will,
    "preparation": set_charges,
    "demolition": fire_charges,
    "game-log-party": lambda position, decision: PASS,
}
