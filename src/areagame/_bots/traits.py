"""The options and orders of a decision as named numbers, from their types and the side's view alone."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

from areagame._bots.features import Features, add, fields_of, lead, parts_of, sort_of
from areagame._bots.geography import Field
from areagame._bots.plans import Plan
from areagame._engine.game import View, start
from areagame._engine.history import Setup
from areagame._model.options import Option
from areagame._model.state import Unit
from areagame._rules.orders import Order

_MOST_GAUGES = 8


@lru_cache(maxsize=16)
def _at_the_start(setup: Setup) -> Features:
    return parts_of(start(setup).state)


class Traits:
    """It works out what several options share only once."""

    def __init__(self, view: View, plans: Sequence[Plan] = ()) -> None:
        assert view.decision is not None
        self._view, self._decision, self._plans = view, view.decision, plans
        self._units: dict[tuple[str, str], Features] = {}
        self._options: dict[str, Features] = {}
        self._places: dict[str, Features] = {}
        self._goals: dict[str, dict[str, float]] = {}

    @cached_property
    def field(self) -> Field:
        return Field(self._view, self._view.side or "")

    @cached_property
    def _parts(self) -> Features:
        return parts_of(self._view.state)

    @cached_property
    def gauges(self) -> Features:
        """How far the first few plain numbers in the state, such as tracks, have moved since the start.

        The first points of each count most. Counted from zero, they would tell little but that they are there.
        """
        setup, now = self._view.setup, self._parts
        first = _at_the_start(Setup(setup.recipe, setup.rules, 0))
        plain = islice((name for name in first | now if "=" not in name and not name.endswith("count")), _MOST_GAUGES)
        return {name: math.asinh(now.get(name, 0)) - math.asinh(first.get(name, 0)) for name in plain}

    @cached_property
    def setting(self) -> Features:
        """What is the same for every option."""
        view, field = self._view, self.field
        found: Features = defaultdict(float, self._parts)
        for unit in view.state.units.values():
            found[sort_of(unit)] += unit.place is not None
        return found | {
            f"kind={self._decision.kind}": 1,
            "turn": view.turn,
            "lead": lead(view.scores(), view.side),
            "options": len(self._decision.options),
            "friends": sum(field.friends.values()),
            "enemies": sum(field.enemies.values()),
            "enemies.nearest": min((field.presence(field.enemies, at).nearest for at in field.friends), default=0),
        }

    def of_option(self, option: Option[Any]) -> Features:
        if (found := self._options.get(option.id)) is None:
            found = self._options[option.id] = self._of_option(option)
        return found

    def _of_option(self, option: Option[Any]) -> Features:
        units = self._view.state.units
        found: Features = defaultdict(float, {f"verb={option.verb}": 1})
        if (chance := option.chance) is not None:
            found["rolls"], found["chance"] = 1, float(chance)
            found["modifiers"] = sum(each.value for each in option.modifiers)
        if not (option.unit or option.places or option.target):
            found[f"id={option.id}"] = 1
        self._add_value(found, option.value)
        actor, target = units.get(option.unit or self._decision.unit or ""), units.get(option.target or "")
        if target is not None:
            found |= self._unit("target", target)
            if target.place is not None:
                found["target.range"] = apart = self._place(target.place)["to.friends.nearest"]
                found["target.closeness"] = 1 / max(apart, 1) ** 2
        place = option.places[-1] if option.places else target.place if target else None
        self._add_going(found, actor, place if place in self._view.board else None)
        return found

    def of_order(self, order: Order) -> Features:
        unit, place = self._decision.unit or "", order.place
        sort = order.id.replace(unit, "").replace(place or "", "")
        found: Features = defaultdict(float, {"order": 1, f"order={sort}": 1, "order.units": len(order.units)})
        found["order.suggested"] = order.suggested
        self._add_going(found, self._view.state.units.get(unit), place)
        return found

    def goal(self, option: Option[Any]) -> str | None:
        """The name of the objective that draws its unit most, once it has moved."""
        goals, walk = self._goals.get(option.unit or self._decision.unit or ""), self.field.geography.walk
        if not goals or not option.places:
            return None
        return self._view.board.name(max(goals, key=lambda goal: goals[goal] / (2 + walk[goal][option.places[-1]])))

    def _add_value(self, found: Features, value: Any) -> None:
        """The numbers and enums in it, and the strength of any group of units. A unit's own fields may be secret."""
        if isinstance(value, Unit):
            return
        for name in fields_of[type(value)]:
            item = getattr(value, name)
            if type(item) in (tuple, list):
                found[f"value.{name}.count"] = len(item)
                known = (self._view.state.units.get(each.id) for each in item if isinstance(each, Unit))
                found[f"value.{name}.strength"] = sum(map(self._view.strength, filter(None, known)))
            elif type(item) is not str:
                add(found, f"value.{name}", item, 1)

    def _add_going(self, found: Features, actor: Unit | None, place: str | None) -> None:
        start = actor.place if actor else None
        if actor is not None:
            found |= self._unit("unit", actor)
        if (place := place or start) is None:
            return
        field, there = self.field, self._place(place)
        found |= there
        found["to.bound"] = sum(plan.order.place == place for plan in self._plans)
        if actor is None or actor.side != self._view.side:
            return
        if actor.id not in self._goals:
            self._goals[actor.id] = field.left_for(self._view, actor, start or place)
        goals = self._goals[actor.id]
        found["to.left"], found["to.need"] = goals.get(place, 0), field.pull(goals, place)[0]
        if start is not None and start != place:
            found["walk"] = walk = field.geography.walk[place][start]
            found["range"] = field.geography.range[start][place]
            found["to.worth-a-step"] = there["to.wanted"] / (2 + walk)
            found["to.left-a-step"] = found["to.left"] / (2 + walk)
            found["gain.need"] = found["to.need"] - field.pull(goals, start)[0]
            here = self._place(start)
            for name in ("pull", "goal", "enemies.about", "enemies.nearest"):
                found[f"gain.{name}"] = there[f"to.{name}"] - here[f"to.{name}"]

    def _unit(self, role: str, unit: Unit) -> Features:
        if (found := self._units.get((role, unit.id))) is None:
            found = self._units[role, unit.id] = defaultdict(float, {f"{role}={sort_of(unit)}": 1})
            found[f"{role}.id={unit.id}"] = 1
            for name in fields_of[type(unit)]:
                value = getattr(unit, name)
                add(found, f"{role}.{name}", bool(value) if type(value) is str else value, 0)
            found[f"{role}.strength"] = self._view.strength(unit)
            if unit.place is not None:
                at = self._place(unit.place)
                found |= {f"{role}.{name}": at[f"to.{name}"] for name in _OF_A_UNIT}
        return found

    def _place(self, place: str) -> Features:
        if (found := self._places.get(place)) is None:
            field, (x, y) = self.field, self._view.board.point(place)
            friends, enemies = field.presence(field.friends, place), field.presence(field.enemies, place)
            pull, walk = field.pull(field.wanted, place)
            found = self._places[place] = {
                f"to.ground={field.geography.ground[place]}": 1,
                "to.x": x,
                "to.y": y,
                "to.wanted": field.wanted.get(place, 0),
                "to.held": field.held.get(place, 0),
                "to.pull": pull,
                "to.goal": walk,
                "to.guard": field.pull(field.held, place)[0],
                "to.friends.here": friends.here,
                "to.friends.beside": friends.beside,
                "to.friends.about": friends.about,
                "to.friends.nearest": friends.nearest,
                "to.enemies.here": enemies.here,
                "to.enemies.beside": enemies.beside,
                "to.enemies.about": enemies.about,
                "to.enemies.nearest": enemies.nearest,
            }
            if place in field.geography.named:
                found[f"to={place}"] = 1
        return found


_OF_A_UNIT = ("x", "y", "wanted", "held", "goal", "friends.here", "enemies.here", "enemies.about", "enemies.nearest")
