"""The whole of a unit that a correction brings into play, from the little that a player says of it."""

from collections.abc import Mapping
from typing import Any

from areagame._engine.machine import Machine
from areagame._engine.survey import Survey
from areagame._model.errors import AreagameError, match, resolve
from areagame._model.fields import plain
from areagame._model.state import Unit

LIKE = "like"


def _is_seen(unit: Unit, side: str | None) -> bool:
    return not (side and unit.hidden and unit.side != side)


def departed(machine: Machine, side: str | None) -> dict[str, Unit]:
    """The units that have left play, as far as a side knows them, each as it was before the step in which it left."""
    present = machine.ctx.state.units
    return {id: unit for id, unit in Survey.of(machine).met.items() if id not in present and _is_seen(unit, side)}


def completed(machine: Machine, id: str, given: Mapping[str, Any], side: str | None) -> dict[str, Any]:
    """What is not given comes from the unit that it is `like`, or else from the one that had its id."""
    values = dict(given)
    present = {id: unit for id, unit in machine.ctx.state.units.items() if _is_seen(unit, side)}
    if (taken := match(id, present)) is not None:
        raise AreagameError(f"{present[taken]} is in play. Name one value of it, such as units.{taken}.place.")
    if "type" in values:
        return values | {"id": id}
    gone = departed(machine, side)
    if LIKE in values:
        model = (gone | present)[resolve(str(values.pop(LIKE)), gone | present, "There is no unit")]
        own = {"id": id, "name": f"{model.name} ({id})"}
    else:
        refusal = 'A new unit needs "like" and the id of another, or else "type". Out of play there is no'
        model, own = gone[resolve(id, gone, refusal)], {}
    return {"type": machine.rules.tags[type(model)], **plain(model), **own, **values}
