"""Group and standing orders. One stops when a unit that it covers is hit or lost, so the player can think again."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from areagame import Event, Option, Order, Position, View
from areagame_iron_coast._components import Role
from areagame_iron_coast._players.standard import gun_for, target_for
from areagame_iron_coast._players.tactics import acting_unit, place_of, pursue
from areagame_iron_coast._rules.escape import bars_escape, escape_is_open
from areagame_iron_coast._rules.movement import MOLE
from areagame_iron_coast._state import Commando, Fixture, standing_targets


def orders(view: View, unit: str | None = None) -> Iterator[Order]:
    commandos = view.units(Commando)
    assault = [each for each in commandos if each.role is Role.ASSAULT]
    demolition = [each for each in commandos if each.role is Role.DEMOLITION]
    targets = standing_targets(view)
    guns = [fixture for fixture in view.units(Fixture) if bars_escape(fixture)]

    if assault and guns:
        label = "Assault units: knock out the guns and searchlights"
        yield order("assault-guns", label, assault, gun_for, suggested=True)
    if demolition and targets:
        yield order(
            "demolition-targets", "Demolition units: blow up the targets", demolition, target_for, suggested=True
        )
    for key, name, units in (("assault", "Assault units", assault), ("all", "All units", commandos)):
        if units and escape_is_open(view):
            yield order(f"{key}-mole", f"{name}: make for the Old Mole", units, fixed(MOLE), suggested=True)
    for each in commandos:
        if unit not in (None, each.id):
            continue
        jobs = {gun.id: f"knock out the {gun}" for gun in guns} | {MOLE: "make for the Old Mole"}
        if each.role is Role.DEMOLITION:
            jobs = {key: f"blow up the {target.name}" for key, target in targets.items()} | jobs
        for aim, job in jobs.items():
            yield order(f"{each.id}-{aim}", f"{each}: {job}", [each], fixed(aim), place=place_of(view, each, aim))


def fixed(aim: str) -> Callable[[Position, Commando], str]:
    return lambda _position, _unit: aim


def order(
    key: str,
    label: str,
    units: Sequence[Commando],
    aim_for: Callable[[Position, Commando], str | None],
    place: str | None = None,
    suggested: bool = False,
) -> Order:
    covered = tuple(unit.id for unit in units)

    def answer(view: View) -> Option[Any] | str | None:
        decision, unit = view.decision, acting_unit(view)
        if decision is not None and decision.kind == "activate":
            return next((option for option in decision.options if option.unit in covered), None)
        if decision is None or unit is None or unit.id not in covered:
            return None
        aim = aim_for(view, unit)
        return pursue(view, decision, unit, aim) if aim else None

    def is_setback(event: Event) -> bool:
        return event.kind in ("hit", "loss") and not set(event.units).isdisjoint(covered)

    return Order(key, label, answer, covered, place, is_setback, suggested)
