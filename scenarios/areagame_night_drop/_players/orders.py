"""Group and standing orders."""

from collections.abc import Iterator

from attrs import evolve

from areagame import Order, View
from areagame.kit import befalls, delegate
from areagame_night_drop._components import GERMAN
from areagame_night_drop._players.standard import standard
from areagame_night_drop._players.tactics import Choice, range_to_enemy
from areagame_night_drop._state import Activation, Piece

CONTACT = 4


def orders(view: View, unit: str | None = None) -> Iterator[Order]:
    if unit is not None:
        return  # each is for the whole side
    if view.side == GERMAN and view.state.phase == "german-set-up":
        yield delegate("set-up", "Set up in the usual hexes", standard, "set-up")
    if not view.turn:
        return
    own = tuple(each.id for each in view.units(Piece) if each.side == view.side)
    label = f"Units more than {CONTACT} hexes from the enemy: make for the objectives"
    yield Order("march", label, _march, stops_on=befalls(own, "hit", "loss"), suggested=True)
    yield Order("op-fire", "Leave op fire to the bot", _op_fire, suggested=True)
    support = delegate("support", "Leave the choice of supporters to the bot", standard, "support", "assault-support")
    yield evolve(support, suggested=False)


def _march(view: View) -> Choice | str | None:
    def is_far(key: str | None) -> bool:
        return key is not None and range_to_enemy(view, view.unit(key, Piece)) > CONTACT

    decision = view.decision
    if decision is None:
        return None
    if decision.kind == "activate":
        # The units in contact go first, and by the player's own hand.
        units = [option.unit for option in decision.options if option.unit]
        return decision.options[0] if all(map(is_far, units)) and decision.options[-1].verb != "reveal" else None
    return standard(view) if decision.kind in ("action", "manoeuvre") and is_far(decision.unit) else None


def _op_fire(view: View) -> Choice | str | None:
    decision, mover = view.decision, view.part(Activation).unit
    if decision is None or mover is None or view.unit(mover).side == view.side:
        return None
    return standard(view) if decision.kind in ("op-fire", "support") else None
