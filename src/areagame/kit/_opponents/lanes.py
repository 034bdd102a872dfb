"""Forces that advance along lanes."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from attrs import field, frozen

from areagame._model.errors import PluginError
from areagame._model.state import Unit
from areagame._rules.context import Context
from areagame._rules.pieces import Brings, Piece, wrappable
from areagame._rules.position import Position
from areagame.kit._places import network_of, require_place


@frozen(kw_only=True)
class PrintedLanes:
    routes: dict[str, tuple[str, ...]]


@frozen(eq=False, slots=False, repr=False)
class Lanes(Piece[PrintedLanes]):
    """Fixed roads on which units come on toward a goal, and are pushed back.

    Its section has `routes`: for the id of each unit, the places from its start to its goal.
    """

    halts: Callable[[Context, Unit, str], object] = field(default=lambda *_: False, kw_only=True)
    """A plain rule, run before a unit advances into a place. If it returns something true, the unit stays out."""

    def route(self, position: Position, unit: Unit) -> tuple[str, ...]:
        """The places of a unit's lane, from its start to its goal."""
        routes = self.printed(position).routes
        if unit.id not in routes:
            raise PluginError(f"{unit} has no lane: {self.id}.routes lacks {unit.id}.")
        return routes[unit.id]

    def distance(self, position: Position, unit: Unit) -> int:
        """How many places a unit is from its goal. One that is off the board is a place behind its start."""
        route = self.route(position, unit)
        return len(route) - 1 - route.index(unit.place) if unit.place in route else len(route)

    @wrappable
    def advance(self, ctx: Context, unit: Unit, places: int = 1) -> None:
        """Moves a unit toward its goal, place by place, until it is there or is halted."""
        for _ in range(min(places, self.distance(ctx, unit))):
            ahead = self.route(ctx, unit)[-self.distance(ctx, unit)]
            if self.halts(ctx, unit, ahead):
                return
            unit.place = ahead
            ctx.log(self.rule, "Advance: {} to {}.", unit, ctx.board.name(ahead), kind="move")

    @wrappable
    def push_back(self, ctx: Context, unit: Unit, places: int = 1) -> None:
        """Moves a unit away from its goal, no further than its start."""
        route = self.route(ctx, unit)
        behind = route[max(len(route) - 1 - self.distance(ctx, unit) - places, 0)]
        if unit.place not in (None, behind):
            unit.place = behind
            ctx.log(self.rule, "Retreat: {} to {}.", unit, ctx.board.name(behind), kind="move", effect=True)

    def brings(self) -> Brings:
        summary = "A unit advances along its lane, one place at a time."
        return Brings(section=PrintedLanes, summary=summary, invariant=self._faults)

    def check(self, position: Position) -> None:
        for id, route in self.printed(position).routes.items():
            if len(set(route)) < max(len(route), 2):
                raise ValueError(f"routes.{id}: a lane has at least two places, and none twice.")
            for place in route:
                require_place(f"routes.{id}", place, position)
            for one, other in pairwise(route):
                if other not in network_of(position).adjacent(one):
                    raise ValueError(f'routes.{id}: "{other}" is not next to "{one}".')

    def _faults(self, position: Position) -> Iterator[str]:
        routes = self.printed(position).routes
        for unit in position.units():
            if unit.id in routes and unit.place not in (None, *routes[unit.id]):
                yield f"{unit} is off its lane"
