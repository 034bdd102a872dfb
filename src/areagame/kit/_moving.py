"""Moving by points, retreating and advancing."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import field, frozen

from areagame._model.errors import IllegalChoice
from areagame._model.options import Option, Outlook
from areagame._rules.context import Context
from areagame._rules.doctrines import Doctrine
from areagame._rules.pieces import Brings, Piece, wrappable
from areagame._rules.position import Position
from areagame.boards._areas import AreaBoard
from areagame.boards._board import limit_of
from areagame.boards._graph_routes import Way
from areagame.boards._hexes import HexBoard
from areagame.kit._forces import Force, Forces
from areagame.kit._ground import Zones, barred
from areagame.kit._measured import Stride
from areagame.kit._places import may_pass, network_of, require_mover, standing_at, table_of
from areagame.kit._sides import enemies, on_board, pick, place_options, stacks


class Move(NamedTuple):
    """A move that some units could make together."""

    units: tuple[Force, ...]
    """Who moves."""
    path: tuple[str, ...]
    """The places entered, in order."""
    cost: float
    """In movement points."""

    @property
    def to(self) -> str:
        """Where it ends."""
        return self.path[-1]

    def __str__(self) -> str:
        return f"{self.units[0]} to {self.to}"


def _as_option(position: Position, move: Move, prefix: str = "") -> Option[Move]:
    id, first, name = prefix + move.to, move.units[0].id, position.board.name(move.to)
    return Option(id, "Move {} to {}", move.units, name, value=move, verb="move", unit=first, places=move.path)


@frozen(eq=False, slots=False, repr=False)
class Movement(Piece[None]):
    """Moves by points, at the board's costs and within the stacking limit. It has no section.

    Units stop on contact: on entering an enemy's area or zone of control. They cannot enter an enemy's hex.
    On the table a point is an inch, and they stop on touching an enemy or its zone.
    """

    forces: Forces[Any]
    """Whose stacking limit holds."""
    zones: Zones | None = field(default=None, kw_only=True)
    """The zones of control, if the game has them."""

    @wrappable
    def moves(self, position: Position, units: Sequence[Force]) -> list[Move]:
        """The cheapest move to each place that a unit, or every unit of a stack, can reach and has room in.

        On the table these are suggestions: toward each enemy and landmark, into cover, and in eight directions.
        """
        if not (units := tuple(on_board(position, units))):
            return []
        if table_of(position):
            stride = Stride(position, units, self.zones)
            return [
                Move(units, *stride.way(end)) for end in stride.ends() if self.forces.has_room(position, units, end)
            ]
        kinds = {(unit.place, unit.mover, unit.movement): unit for unit in sorted(units, key=lambda u: u.movement)}
        slowest, *others = [self._ways(position, unit) for unit in kinds.values()]
        return [
            Move(units, path, cost)
            for place, (cost, path) in sorted(slowest.items())
            if all(place in ways for ways in others) and self.forces.has_room(position, units, place)
        ]

    def options(self, position: Position, units: Sequence[Force]) -> list[Option[Move]]:
        """`moves` as options, for a decision of your own. The verb is "move", and an id is like "able+baker-C4"."""
        prefix = "+".join(unit.id for unit in units) + "-"
        return [_as_option(position, move, prefix) for move in self.moves(position, units)]

    @wrappable
    def make(self, ctx: Context, move: Move) -> None:
        """Makes a move, and logs it."""
        path = (*filter(None, [move.units[0].place]), *move.path)
        for unit in move.units:
            unit.place = move.to
        ctx.log(
            self.rule, "Move: {} to {}.", move.units, ctx.board.name(move.to), kind="move", place=move.to, path=path
        )
        if self.zones and self.zones.covers(ctx, move.units[0].side, move.to):
            ctx.log(self.zones.rule, "The move ends in an enemy zone of control.", effect=True, minor=True)

    @wrappable
    async def move(
        self, ctx: Context, units: Sequence[Force], explain: Callable[[Move], Outlook | str | None] | None = None
    ) -> Move | None:
        """Asks where a unit or a stack moves, and moves it there. None if it stays. On the table any point will do.

        By default a move is explained by its cost, a hex's terrain, and any enemy or zone of control where it ends.
        """

        def options() -> list[Option[Move]]:
            return [_as_option(ctx, move) for move in self.moves(ctx, units)]

        first, explain = units[0], explain or functools.partial(self._what_awaits, ctx)
        how: dict[str, Any] = {"kind": "move", "rule": self.rule, "unit": first, "or_pass": "Stay", "explain": explain}
        if table_of(ctx):
            how["anywhere"] = functools.partial(self._typed, ctx, units)
        if move := await pick(ctx, first.side, options, "Move {} where?", tuple(units), **how):
            self.make(ctx, move)
        return move

    @wrappable
    def retreats(self, position: Position, unit: Force, distance: int = 1) -> list[str]:
        """Where a unit could retreat: ever further away, past no enemy or unfriendly zone, to a place with room.

        On the table it goes `distance` inches in one of eight directions, to end further from the nearest enemy.
        """
        if table_of(position):
            ends = Stride(position, [unit], self.zones, distance).ways_back()
            return [end for end in ends if self.forces.has_room(position, [unit], end)]
        board, closed, start = network_of(position), barred(position, unit.side, self.zones), str(unit.place)
        places = [start]
        for away in range(1, distance + 1):
            onward = dict.fromkeys(each for place in places for each in board.neighbours(place, unit.mover))
            places = [each for each in onward if each not in closed and board.distance(start, each) == away]
        return [place for place in places if self.forces.has_room(position, [unit], place)]

    @wrappable
    async def retreat(
        self,
        ctx: Context,
        units: Iterable[Force],
        distance: int = 1,
        rule: str = "",
        by: Doctrine[Force, str] | None = None,
    ) -> None:
        """Retreats each unit that is still on the board, and eliminates one that cannot.

        The priorities of the doctrine `by` narrow the places, and its owner picks among those left, unless a die
        settles the doctrine's ties. The verb is "retreat", and the value is the place.
        """
        rule = rule or self.rule
        for unit in ctx.each(on_board(ctx, units) if distance > 0 else ()):
            verdict = by and ctx.decide(by, unit, self.retreats(ctx, unit, distance))
            if by and verdict and (len(verdict.tied) == 1 or ctx.rules.doctrines[by.id].tie == "die"):
                unit.place = verdict.choice
                text, name = "Retreat: {} to {} ({}).", ctx.board.name(verdict.choice)
                ctx.log(verdict.rule, text, unit, name, verdict, kind="retreat", effect=True)
                continue
            options = functools.partial(self._ways_back, ctx, unit, distance, by)
            where = "Retreat {} where?"
            if place := await pick(ctx, unit.side, options, where, unit, kind="retreat", rule=rule, unit=unit):
                unit.place = place
                ctx.log(rule, "Retreat: {} to {}.", unit, ctx.board.name(place), kind="retreat", effect=True)
            else:
                ctx.log(rule, "{} cannot retreat.", unit, kind="retreat", effect=True)
                self.forces.eliminate(ctx, unit, rule)

    @wrappable
    async def advance(self, ctx: Context, units: Iterable[Force], place: str, rule: str = "") -> None:
        """Lets attackers advance into the place next to them, if the enemy has left it, for as long as it has room.

        On the table it must be within one move. The verb is "advance", and the value is a `Move`.
        """
        units, rule, name = list(units), rule or self.rule, ctx.board.name(place)

        def is_near(unit: Force) -> bool:
            if table := table_of(ctx):
                return 0 < table.routes(unit.mover).cost(str(unit.place), place) <= limit_of(unit.movement)
            return place in network_of(ctx).neighbours(str(unit.place), unit.mover)

        def options() -> list[Option[Move]]:
            return [
                Option(unit.id, "Advance {}", unit, value=Move((unit,), (place,), 0), unit=unit.id, places=(place,))
                for unit in on_board(ctx, units)
                if is_near(unit)
                and all(each.side == unit.side for each in standing_at(ctx, place))
                and self.forces.has_room(ctx, [unit], place)
            ]

        how = {"kind": "advance", "rule": rule, "or_pass": "Advance no further"}
        while units and (move := await pick(ctx, units[0].side, options, "Who advances into {}?", name, **how)):
            move.units[0].place = place
            ctx.log(rule, "Advance: {} into {}.", move.units[0], name, kind="move", effect=True)

    def brings(self) -> Brings:
        summary = "A unit moves as far as its movement points pay for, and stops on contact with the enemy."
        return Brings(summary=summary, uses=[self.forces, self.zones])

    def check(self, position: Position) -> None:
        for id, counter in self.forces.printed(position).counters.items():
            require_mover(f"/{self.forces.id}.counters.{id}.mover", counter.mover, position)

    def _what_awaits(self, position: Position, move: Move) -> str:
        board, side = position.board, move.units[0].side
        notes = [f"costs {round(move.cost, 1):g}"]
        if isinstance(board, HexBoard) and board.terrain(move.to) != board.map.ground:
            notes.append(board.terrain(move.to))
        if any(unit.side != side for unit in standing_at(position, move.to)):
            notes.append("meets the enemy")
        elif self.zones and self.zones.covers(position, side, move.to):
            notes.append("in an enemy zone of control")
        return ", ".join(notes)

    def _typed(self, position: Position, units: Sequence[Force], text: str) -> Option[Move]:
        if not (units := tuple(on_board(position, units))):
            raise IllegalChoice("Nobody is left to move.")
        stride = Stride(position, units, self.zones)
        end = stride.typed(text, self.rule)
        if not self.forces.has_room(position, units, end):
            raise IllegalChoice(f"There is no room at {end}. ({self.forces.rule})")
        return _as_option(position, Move(units, *stride.way(end)))

    def _ways(self, position: Position, unit: Force) -> Mapping[str, tuple[float, tuple[str, ...]]]:
        board, start, allowance = network_of(position), str(unit.place), unit.movement
        held = set(stacks(enemies(position, unit.side)))
        zone = self.zones.against(position, unit.side) if self.zones else set()
        toll = self.zones.printed(position).exit_cost if self.zones and start in zone else 0
        halts = zone | held if isinstance(board, AreaBoard) else zone - held
        ways = board.routes(unit.mover, frozenset(held | zone)).ways(start, allowance - toll)
        for place, (spent, path) in [(start, (0, ())), *ways.items()]:
            for halt, cost in board.neighbours(place, unit.mover).items():
                if halt in halts and halt != start and (not path or may_pass(board, place, unit.mover)):
                    way = spent + cost, (*path, halt)
                    if way[0] + toll <= limit_of(allowance):
                        ways[halt] = Way(*min(way, ways.get(halt, way)))
        return {place: (cost + toll, path) for place, (cost, path) in ways.items()} if toll else ways

    def _ways_back(
        self, position: Position, unit: Force, distance: int, by: Doctrine[Force, str] | None
    ) -> list[Option[str]]:
        places: Sequence[str] = self.retreats(position, unit, distance) if unit.place else ()
        if by and (verdict := position.decide(by, unit, places)):
            places = verdict.tied
        return place_options(position, unit, "Retreat to {}", places)
