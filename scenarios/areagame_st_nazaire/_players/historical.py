"""The plan of 1942, or whichever the Game Log holds.

Each boat makes for its landing area and then for home, stopping for survivors on the way, and the MTB torpedoes the
gate of the Old Entrance. Assault parties clear the guns near them. Each demolition party goes for its primary target,
takes what it then finds close by, and makes for a way out.
"""

from collections.abc import Callable
from functools import partial

from areagame import Decision, Position
from areagame.kit import by_kind
from areagame_st_nazaire._components import DEMOLISHERS, BoatType
from areagame_st_nazaire._players.boats import Answer, best_rescue, go_home, spare, steer, sturdier, torpedo_run
from areagame_st_nazaire._players.commandos import FAR, cross, fire_at_will, has_work, march, set_charges
from areagame_st_nazaire._rules.demolition import Job, Task, bound_to
from areagame_st_nazaire._rules.queries import foot_routes, harbor, parties_aboard
from areagame_st_nazaire._rules.targets import is_standing
from areagame_st_nazaire._state import Boat, Commando, Gun, Port

CLOSE_BY = 3
"""In MF: how far a party strays from its orders."""
CAUTION = 0.5


def move_boat(position: Position, decision: Decision) -> Answer:
    boat, board = position.unit(decision.unit or "", Boat), harbor(position)
    if parties := parties_aboard(position, boat):
        return steer(position, decision, boat, parties[0].landing, "to land her commandos")
    if boat.kind is BoatType.MTB and boat.torpedo:
        for gate in board.torpedo_targets[board.waters[board.ramming_point]]:
            if is_standing(position, gate):
                return torpedo_run(position, decision, boat, gate)
    if rescue := best_rescue(position, decision, boat):
        return rescue
    if position.turn <= 2:
        return steer(position, decision, boat, board.waters[board.ramming_point], "to cover the boats with troops")
    return go_home(position, decision, boat)


def _is_finished(position: Position, party: Commando) -> bool:
    if party.kind is DEMOLISHERS:
        return target_of(position, party) is None
    return party.strength <= 2 or not any(has_work(position, other) for other in position.units(Commando))


def target_of(position: Position, party: Commando) -> str | None:
    port, board = position.part(Port), harbor(position)
    if party.place in port.charges:
        return party.place
    if not party.ammo or party.primary is None:
        return None
    if primary := bound_to(position, party):
        return primary if party.area in foot_routes(position).costs_to(primary) else None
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
    return min(targets, key=lambda place: foot_routes(position).costs_to(place).get(party.area, FAR), default=None)


def move_party(position: Position, decision: Decision) -> Answer:
    party = position.unit(decision.unit or "", Commando)
    goal = (target_of if party.kind is DEMOLISHERS else post_of)(position, party)
    return march(position, decision, party, goal, CAUTION)


def prepare(position: Position, decision: Decision) -> Answer:
    """The Southern Caisson is the Campbeltown's."""
    caisson = harbor(position).ramming_point
    return set_charges(decision, lambda party: party.place != caisson or party.primary == caisson)


def fire_charges(position: Position, decision: Decision) -> Answer:
    """A demolition party's roll before an assault party's, and a gun only with ammo to spare."""

    kept = position.dial("ammo kept from guns", 2.5, 1)

    def urgency(job: Job | None) -> int:
        if job is None:
            return 0
        if job.task is not Task.WRECK:
            return 3 if job.party.kind is DEMOLISHERS else 2
        return 1 if isinstance(job.emplacement, Gun) and job.emplacement.functioning and job.party.ammo > kept else -1

    best = max(decision.options, key=lambda option: urgency(option.value))
    return best.because("an attack now costs no time" if best.value else "ammo is kept for the targets")


ANSWERS: dict[str, Callable[[Position, Decision], Answer] | str] = {
    "selection": sturdier,
    "casualty": spare,
    "boat-move": move_boat,
    "landings": partial(cross, is_finished=_is_finished),
    "commando-move": move_party,
    "close-combat": fire_at_will,
    "commando-fire": fire_at_will,
    "mortar": fire_at_will,
    "preparation": prepare,
    "demolition": fire_charges,
    "game-log-party": lambda _, decision: decision.option("pass").because("the plan is sound as it stands"),
    "game-log": "the plan is sound as it stands",
    "covering-fire": "every gun that is silenced is one fewer to fire",
    "rescue": "every section that gets home scores",
    "scuttle": "it makes her charge the surer",
    **dict.fromkeys(["activation", "landing", "primary", "forced-landing", "transfer"], "none is better"),
}
historical = by_kind(ANSWERS)
