"""Group and standing orders. One stops when a unit that it covers is hit or lost, so the player can think again."""

from collections.abc import Callable, Iterator
from typing import Any

from areagame import Decision, Option, Order, Position, View, kit
from areagame_iron_coast._components import Role
from areagame_iron_coast._players.standard import gun_for, target_for
from areagame_iron_coast._players.tactics import place_of, pursue
from areagame_iron_coast._rules.escape import escape_is_open, guns
from areagame_iron_coast._rules.movement import MOLE
from areagame_iron_coast._state import Commando, standing_targets


def orders(view: View, unit: str | None = None) -> Iterator[Order]:
    commandos, targets = list(view.units(Commando)), standing_targets(view)
    assault, demolition = ([each for each in commandos if each.role is role] for role in Role)
    if assault and guns(view):
        yield order("assault-guns", "Assault units: knock out the guns and searchlights", assault, gun_for)
    if demolition and targets:
        yield order("demolition-targets", "Demolition units: blow up the targets", demolition, target_for)
    for key, name, units in (("assault", "Assault units", assault), ("all", "All units", commandos)):
        if units and escape_is_open(view):
            yield order(f"{key}-mole", f"{name}: make for the Old Mole", units, MOLE)
    for each in (each for each in commandos if unit in (None, each.id)):
        jobs = {gun.id: f"knock out the {gun}" for gun in guns(view)} | {MOLE: "make for the Old Mole"}
        if each.role is Role.DEMOLITION:
            jobs = {key: f"blow up the {target.name}" for key, target in targets.items()} | jobs
        for aim, job in jobs.items():
            yield order(f"{each.id}-{aim}", f"{each}: {job}", [each], aim, place_of(view, each, aim))


def order(
    key: str, label: str, units: list[Commando], aim: str | Callable[[Position, Commando], str | None], place: str = ""
) -> Order:
    def plan(view: View, decision: Decision, unit: Commando) -> Option[Any] | None:
        job = aim if isinstance(aim, str) else aim(view, unit)
        return pursue(view, decision, unit, job) if job else None

    return kit.command(key, label, units, plan, place=place or None, until=("hit", "loss"), suggested=not place)
