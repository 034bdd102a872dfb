"""Group and standing orders.

One for a few units stops when any of them is badly hit, so the player can think again. The plan as a whole stops when
it loses a demolition party, or the Campbeltown before she rams.
"""

from collections.abc import Callable, Collection, Iterator, Sequence

from attrs import evolve

from areagame import Decision, Event, Order, Position, View
from areagame_st_nazaire._components import BoatType, Column, CommandoKind, Raid
from areagame_st_nazaire._players import historical, seamanship, standard
from areagame_st_nazaire._players.fieldcraft import march, way_out
from areagame_st_nazaire._players.seamanship import Answer
from areagame_st_nazaire._rules.demolition import bound_to
from areagame_st_nazaire._rules.naval_movement import may_enter
from areagame_st_nazaire._rules.queries import harbor, parties_aboard
from areagame_st_nazaire._rules.targets import is_standing
from areagame_st_nazaire._state import Boat, Commando, GameLog

_MOVES = {"naval-movement": "boat-move", "commando-movement": "commando-move"}
_PLAN = ("boat-move", "rescue", "landings", "commando-move", "preparation", "demolition", "casualty", "selection")
_HORIZON = 3
"""Of a march. Points ashore are won as the raid goes and never lost, while a boat's are won only once she is home."""


def orders(view: View, unit: str | None = None) -> Iterator[Order]:
    if not view.turn:
        return
    label = "Follow the plan: sail, land, go to the targets and blow them up"
    raid = view.components(Raid)
    vital = [key for key, party in raid.commandos.items() if party.kind is CommandoKind.DEMOLITION]
    vital += [key for key, boat in raid.boats.items() if boat.type is BoatType.DD and not view.part(GameLog).rammed]
    yield evolve(_delegate("plan", label, _PLAN, historical.historical), stops_on=_stops_on(("loss",), vital))
    yield _delegate("gunners", "Leave covering fire to the gunners", ("covering-fire",), standard.standard)
    yield _delegate("fire-at-will", "Fire at will", ("close-combat", "commando-fire", "mortar"), standard.standard)
    boats = [boat for boat in view.units(Boat) if boat.kind is not BoatType.DD and not boat.sinking]
    yield from _column_orders(view, boats)
    for boat in boats:
        if unit in (None, boat.id):
            yield from _boat_orders(view, boat.id, boat.name, [boat], (boat.id,))
    for party in view.units(Commando):
        if unit in (None, party.id):
            yield from _party_orders(view, party)
    if kind := _MOVES.get(view.state.phase):
        movers: Sequence[Boat | Commando] = boats if kind == "boat-move" else view.units(Commando)
        yield from (_move_next(each, kind) for each in movers if each.place and not each.moved)


def _delegate(key: str, label: str, kinds: Collection[str], bot: Callable[[View], Answer]) -> Order:
    def answer(view: View) -> Answer | None:
        return bot(view) if view.decision and view.decision.kind in kinds else None

    return Order(key, label, answer, suggested=True)


def _stops_on(kinds: Collection[str], covered: Collection[str]) -> Callable[[Event], bool]:
    return lambda event: event.kind in kinds and any(unit in covered for unit in event.units)


def _column_orders(view: View, boats: list[Boat]) -> Iterator[Order]:
    specs = view.components(Raid).boats
    for column in (Column.PORT, Column.STARBOARD):
        covered = tuple(key for key, spec in specs.items() if spec.column is column)
        if members := [boat for boat in boats if boat.id in covered]:
            yield from _boat_orders(view, column.value, f"{column.value.capitalize()} column", members, covered)
    if empty := [boat for boat in boats if not parties_aboard(view, boat)]:
        label, covered = "Boats without commandos: make for home", tuple(boat.id for boat in empty)
        yield Order("empty-home", label, _for_boats(covered, seamanship.go_home), covered, suggested=True)


def _boat_orders(view: View, key: str, name: str, boats: list[Boat], covered: tuple[str, ...]) -> Iterator[Order]:
    board, stops = harbor(view), _stops_on(("crippled", "loss"), covered)
    loaded = [boat for boat in boats if parties_aboard(view, boat)]
    for place in board.landing_areas:
        if bound := tuple(boat.id for boat in loaded if may_enter(view, boat, place)):
            answer, label = _landing_at(place, bound), f"{name}: land at {board.labels[place]}"
            yield Order(f"{key}-land-{place}", label, answer, bound, place, stops, suggested=len(covered) > 1)
    afloat = tuple(boat.id for boat in boats)
    yield Order(f"{key}-home", f"{name}: make for home", _for_boats(afloat, seamanship.go_home), afloat, None, stops)


def _for_boats(
    covered: Collection[str], move: Callable[[Position, Decision, Boat], Answer]
) -> Callable[[View], Answer | None]:
    def answer(view: View) -> Answer | None:
        decision = view.decision
        if decision is None or decision.kind != "boat-move" or decision.unit not in covered:
            return None
        return move(view, decision, view.unit(decision.unit or "", Boat))

    return answer


def _landing_at(place: str, covered: Collection[str]) -> Callable[[View], Answer | None]:
    sail = _for_boats(covered, lambda position, decision, boat: seamanship.steer(position, decision, boat, place))

    def answer(view: View) -> Answer | None:
        if view.decision is None or view.decision.kind != "landings":
            return sail(view)
        return next((option for option in view.decision.options if option.unit in covered), None)

    return answer


def _party_orders(view: View, party: Commando) -> Iterator[Order]:
    """A party that is still aboard can be sent only to its primary target."""
    board, targets = harbor(view), view.components(Raid).targets
    landings = board.landing_areas
    goals = [party.primary or "", *((*targets, *landings) if party.place else ())]
    stops = _stops_on(("hit", "alarm") if party.place else (), (party.id,))
    horizon = None if party.ammo and bound_to(view, party) else _HORIZON  # 12.1: no other target can pay so soon
    for place in dict.fromkeys(goals):
        is_a_goal = is_standing(view, place) or place in landings
        if is_a_goal and place != party.place and not board.areas[place].isolated:
            label, answer = f"{party}: go to {board.labels[place]}", _marching(party.id, place)
            yield Order(
                f"{party.id}-to-{place}", label, answer, (party.id,), place, stops, place == party.primary, horizon
            )
    if party.place:
        label = f"{party}: make for the nearest way out"
        yield Order(f"{party.id}-out", label, _marching(party.id, None), (party.id,), None, stops, horizon=horizon)


def _marching(key: str, goal: str | None) -> Callable[[View], Answer | None]:
    def answer(view: View) -> Answer | None:
        decision = view.decision
        if decision is None or decision.kind != "commando-move" or decision.unit != key:
            return None
        party = view.unit(key, Commando)
        return march(view, decision, party, goal or way_out(view, party), historical.CAUTION)

    return answer


def _move_next(unit: Boat | Commando, kind: str) -> Order:
    """Lets the units ahead of it in the line wait."""

    def answer(view: View) -> Answer | None:
        decision = view.decision
        if decision is None or decision.kind != kind or decision.unit == unit.id:
            return None
        return next((option for option in decision.options if option.verb == "wait"), None)

    return Order(f"{unit.id}-next", f"{unit}: move next", answer, (unit.id,))
