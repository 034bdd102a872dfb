"""Group and standing orders.

One for a few units stops when any of them is badly hit, so the player can think again. The plan as a whole stops when
it loses a demolition party, or the Campbeltown before she rams.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from attrs import evolve

from areagame import Decision, Order, View
from areagame.kit import befalls, command, delegate
from areagame_st_nazaire._components import DEMOLISHERS, DESTROYER, Column, Raid
from areagame_st_nazaire._players import historical, standard
from areagame_st_nazaire._players.boats import Answer, go_home, steer
from areagame_st_nazaire._players.commandos import march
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
    vital = [key for key, party in raid.commandos.items() if party.kind is DEMOLISHERS]
    vital += [key for key, boat in raid.boats.items() if boat.type is DESTROYER and not view.part(GameLog).rammed]
    yield evolve(delegate("plan", label, historical.historical, *_PLAN), stops_on=befalls(vital, "loss"))
    yield delegate("gunners", "Leave covering fire to the gunners", standard.standard, "covering-fire")
    yield delegate("fire-at-will", "Fire at will", standard.standard, "close-combat", "commando-fire", "mortar")
    boats = [boat for boat in view.units(Boat) if boat.kind is not DESTROYER and not boat.sinking]
    yield from _column_orders(view, boats)
    for boat in boats:
        if unit in (None, boat.id):
            yield from _boat_orders(view, boat.id, boat.name, [boat], (boat.id,))
    for party in view.units(Commando):
        if unit in (None, party.id):
            yield from _party_orders(view, party)
    if kind := _MOVES.get(view.state.phase):
        movers: Sequence[Boat | Commando] = boats if kind == "boat-move" else view.units(Commando)
        for each in movers:
            if each.place and not each.moved:
                yield Order(f"{each.id}-next", f"{each}: move next", partial(_letting_pass, each.id, kind), (each.id,))


def _column_orders(view: View, boats: list[Boat]) -> Iterator[Order]:
    specs = view.components(Raid).boats
    for column in (Column.PORT, Column.STARBOARD):
        covered = tuple(key for key, spec in specs.items() if spec.column is column)
        if members := [boat for boat in boats if boat.id in covered]:
            yield from _boat_orders(view, column.value, f"{column.value.capitalize()} column", members, covered)
    if empty := [boat for boat in boats if not parties_aboard(view, boat)]:
        yield command("empty-home", "Boats without commandos: make for home", empty, _homeward, suggested=True)


def _boat_orders(view: View, key: str, name: str, boats: list[Boat], covered: tuple[str, ...]) -> Iterator[Order]:
    board, stops = harbor(view), befalls(covered, "crippled", "loss")
    loaded = [boat for boat in boats if parties_aboard(view, boat)]
    for place in board.landing_areas:
        if bound := tuple(boat.id for boat in loaded if may_enter(view, boat, place)):
            answer, label = partial(_landing_at, place, bound), f"{name}: land at {board.labels[place]}"
            yield Order(f"{key}-land-{place}", label, answer, bound, place, stops, suggested=len(covered) > 1)
    yield evolve(command(f"{key}-home", f"{name}: make for home", boats, _homeward), stops_on=stops)


def _homeward(view: View, decision: Decision, boat: Boat) -> Answer | None:
    return go_home(view, decision, boat) if decision.kind == "boat-move" else None


def _landing_at(place: str, covered: Collection[str], view: View) -> Answer | None:
    if (decision := view.decision) and decision.kind == "boat-move" and decision.unit in covered:
        return steer(view, decision, view.unit(decision.unit or "", Boat), place)
    landings = decision.options if decision and decision.kind == "landings" else ()
    return next((option for option in landings if option.unit in covered), None)


def _party_orders(view: View, party: Commando) -> Iterator[Order]:
    """A party that is still aboard can be sent only to its primary target."""
    board, targets = harbor(view), harbor(view).targets
    landings = board.landing_areas
    goals = [party.primary or "", *((*targets, *landings) if party.place else ())]
    until = ("hit", "alarm") if party.place else ()
    horizon = None if party.ammo and bound_to(view, party) else _HORIZON  # 12.1: no other target can pay so soon
    for place in dict.fromkeys(goals):
        if (is_standing(view, place) or place in landings) and place != party.place and not board.areas[place].isolated:
            label, plan = f"{party}: go to {board.labels[place]}", partial(_marching, place)
            order = command(f"{party.id}-to-{place}", label, [party], plan, place=place, until=until)
            yield evolve(order, suggested=place == party.primary, horizon=horizon)
    if party.place:
        label, plan = f"{party}: make for the nearest way out", partial(_marching, None)
        yield evolve(command(f"{party.id}-out", label, [party], plan, until=until), horizon=horizon)


def _marching(goal: str | None, view: View, decision: Decision, party: Commando) -> Answer | None:
    return march(view, decision, party, goal, historical.CAUTION) if decision.kind == "commando-move" else None


def _letting_pass(id: str, kind: str, view: View) -> Answer | None:
    """Lets the units ahead of one in the line wait."""
    options = view.decision.options if view.decision and view.decision.kind == kind and view.decision.unit != id else ()
    return next((option for option in options if option.verb == "wait"), None)
