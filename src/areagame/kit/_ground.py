"""The ground: what terrain does, who holds it, and how far zones of control and supply reach."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from attrs import define, field, frozen

from areagame._model.marks import Within
from areagame._model.options import Modifier
from areagame._model.picture import Marker, Shape, Sheet
from areagame._model.results import Score
from areagame._model.state import Unit
from areagame._model.text import listed
from areagame._rules.context import Context
from areagame._rules.display import Display
from areagame._rules.pieces import Brings, Piece, require, side_ids, wrappable
from areagame._rules.position import Position
from areagame.kit._places import (
    all_kinds_of_ground,
    kinds_of_ground,
    network_of,
    require_mover,
    require_place,
    standing_at,
    table_of,
)
from areagame.kit._sides import enemies, friends, stacks


@frozen(eq=False, slots=False, repr=False)
class Terrain(Piece[dict[str, int]]):
    """One column of a terrain effects chart, such as what each kind of ground adds to the defence.

    Its section has a number for each kind that has an effect: a hex's terrain, what an area's shape stands for, a zone,
    a region of the table or its kind, or a single place.
    """

    @wrappable
    def modifier(self, position: Position, place: str) -> Modifier:
        """The effect of the ground in a place, named for it: to add to a roll, or to shift a column."""
        effects = self.printed(position)
        kind = next((each for each in kinds_of_ground(position.board, place) if each in effects), "terrain")
        return Modifier(kind, effects.get(kind, 0))

    def brings(self) -> Brings:
        section = dict[str, Annotated[int, Within(-1000, 1000)]]
        return Brings(section=section, summary="Terrain modifies combat.", display=Display(sheets=self._sheets))

    def check(self, position: Position) -> None:
        for kind in self.printed(position):
            require(kind, kind, all_kinds_of_ground(position.board), "terrain or place")

    def _sheets(self, position: Position) -> list[Sheet]:
        rows = tuple((kind, f"{value:+d}") for kind, value in self.printed(position).items())
        return [Sheet(self.title, ("Ground", "Effect"), rows, on_request=True)]


@frozen(kw_only=True)
class Holding:
    side: str | None = None
    points: float = 0


@define
class Controlled:
    by: dict[str, str] = field(factory=dict)
    """The side that has taken each place since set-up."""


@frozen(eq=False, slots=False, repr=False)
class Control(Piece[dict[str, Holding]]):
    """Who holds which places: the last side to have stood there alone.

    Its section lists the places that can be held, each with the `side` that starts with it and its `points`, if any.
    On the table, a unit stands in a place that it is in contact with.
    """

    def holder_of(self, position: Position, place: str) -> str | None:
        """The side that holds a place, if any does."""
        printed = self.printed(position).get(place)
        return position.part(Controlled).by.get(place, printed.side) if printed else None

    def is_contested(self, position: Position, place: str) -> bool:
        """Whether units of more than one side stand in a place. It then stays with the side that held it."""
        return len({unit.side for unit in standing_at(position, place)}) > 1

    @wrappable
    def update(self, ctx: Context) -> None:
        """Gives each place to the side that stands there alone. Call it whenever your rules let places change hands."""
        for place in self.printed(ctx):
            if len(sides := {unit.side for unit in standing_at(ctx, place)}) == 1:
                self.take(ctx, sides.pop(), place)

    @wrappable
    def take(self, ctx: Context, side: str, place: str) -> None:
        """Gives one place to a side, as for passing through it, if it is a place that can be held."""
        if (holding := self.printed(ctx).get(place)) and self.holder_of(ctx, place) != side:
            ctx.part(Controlled).by[place] = side
            told = side.capitalize(), ctx.board.name(place)
            ctx.log(self.rule, "The {} side takes {}.", *told, kind="control", place=place, minor=not holding.points)

    def score(self, position: Position) -> list[Score]:
        """Lines of score: the points of each place, for the side that holds it."""
        scored = [side.id for side in position.rules.sides if side.scored]
        return [
            Score(side, position.board.name(place), holding.points, place)
            for place, holding in self.printed(position).items()
            if holding.points and (side := self.holder_of(position, place)) and side in scored
        ]

    def objectives(self, position: Position, side: str) -> dict[str, float]:
        """The places with points that a side does not hold."""
        holdings = self.printed(position).items()
        return {at: each.points for at, each in holdings if each.points and self.holder_of(position, at) != side}

    def brings(self) -> Brings:
        return Brings(
            section=dict[str, Holding],
            summary="A place is held by the last side to have stood there alone.",
            state=[Controlled],
            invariant=self._faults,
            display=Display(markers=self._markers, sheets=self._sheets),
        )

    def check(self, position: Position) -> None:
        for place, holding in self.printed(position).items():
            require_place(place, place, position)
            require(f"{place}.side", holding.side, side_ids(position), "side")

    def _faults(self, position: Position) -> Iterator[str]:
        for place, side in position.part(Controlled).by.items():
            if place not in position.board or side not in side_ids(position):
                yield f'"{side}" cannot hold "{place}"'

    def _markers(self, position: Position) -> Iterator[Marker]:
        for place, holding in self.printed(position).items():
            side, points = self.holder_of(position, place), f"{holding.points:g}" if holding.points else ""
            if side or points:
                yield Marker(place, "flag", points, f"Held by {side or 'nobody'}. Points: {holding.points:g}.", side)

    def _sheets(self, position: Position) -> list[Sheet]:
        held: dict[str, list[str]] = {}
        for place, holding in self.printed(position).items():
            notes = [f"{holding.points:g}"] * bool(holding.points) + ["contested"] * self.is_contested(position, place)
            name = position.board.name(place) + (f" ({', '.join(notes)})" if notes else "")
            held.setdefault(self.holder_of(position, place) or "nobody", []).append(name)
        return [Sheet(self.title, (), tuple((side, listed(places)) for side, places in sorted(held.items())))]


@frozen(kw_only=True)
class PrintedZones:
    exit_cost: Annotated[int, Within(0, 1000)] = 0
    inches: Annotated[float, Within(0.5, 1000)] = 1


@frozen(eq=False, slots=False, repr=False)
class Zones(Piece[PrintedZones]):
    """Zones of control, which reach into the places that a unit could step to. Give it to `Movement` and `Supply`.

    Its section may have `exit-cost`, the extra movement points to leave an enemy's zone. On the table a zone is a
    circle, whose radius is `inches` (1).
    """

    @wrappable
    def against(self, position: Position, side: str) -> set[str]:
        """The places that lie in a zone of a side's enemies. On the table, the centres of those zones."""
        foes: list[Unit] = enemies(position, side)
        if table_of(position):
            return set(stacks(foes))
        board = network_of(position)
        return {at for foe in foes for at in board.neighbours(str(foe.place), getattr(foe, "mover", "foot"))}

    def covers(self, position: Position, side: str, place: str) -> bool:
        """Whether a place lies in a zone of a side's enemies."""
        zones, inches = self.against(position, side), self.printed(position).inches
        return (
            any(table.in_range(place, at, inches) for at in zones) if (table := table_of(position)) else place in zones
        )

    def brings(self) -> Brings:
        summary = "A unit stops in an enemy's zone of control. Only a friend there opens it to retreat and supply."
        return Brings(section=PrintedZones, summary=summary, display=Display(shapes=self._rings))

    def _rings(self, position: Position) -> Iterator[Shape]:
        if table := table_of(position):
            for centre in sorted({at for side in side_ids(position) for at in self.against(position, side)}):
                yield Shape("ring", (table.point(centre),), radius=self.printed(position).inches)


def barred(position: Position, side: str, zones: Zones | None) -> set[str]:
    """The places that are closed to a side's retreats and supply."""
    closed = set(stacks(enemies(position, side)))
    return closed | zones.against(position, side).difference(stacks(friends(position, side))) if zones else closed


@frozen(kw_only=True)
class PrintedSupply:
    sources: dict[str, tuple[str, ...]]
    range: Annotated[int, Within(0, 1000)] = 1000
    mover: str = "foot"


@frozen(eq=False, slots=False, repr=False)
class Supply(Piece[PrintedSupply]):
    """Supply, traced to a source through places that are free of enemies. Units without it are marked on the map.

    Its section has the `sources` of each side, and perhaps a `range` in lines or hexes. A line goes where the
    `mover` ("foot") can. A side that is not listed is always in supply.
    """

    zones: Zones | None = field(default=None, kw_only=True)
    """A line cannot pass an enemy's zone of control, unless a friend stands there."""
    control: Control | None = field(default=None, kw_only=True)
    """A line cannot pass a place that an enemy holds."""

    @wrappable
    def lines(self, position: Position, side: str) -> Mapping[str, int]:
        """The length of the line to each place where a side would be in supply. A unit's own place never cuts it."""
        supply, board = self.printed(position), network_of(position)
        if side not in supply.sources:
            return dict.fromkeys(board.places, 0)
        closed, control = barred(position, side, self.zones), self.control
        lengths = dict.fromkeys(supply.sources[side], 0)
        for place in (frontier := list(lengths)):
            is_cut = place in closed or (control and control.holder_of(position, place) not in (side, None))
            for onward in () if is_cut or lengths[place] >= supply.range else board.neighbours(place, supply.mover):
                if onward not in lengths:
                    lengths[onward] = lengths[place] + 1
                    frontier.append(onward)
        return lengths

    def reaches(self, position: Position, unit: Unit) -> bool:
        """Whether a unit is in supply. One that is off the board is."""
        return unit.place is None or unit.place in self.lines(position, unit.side)

    def cut_off(self, position: Position) -> list[Unit]:
        """The units of all sides that are out of supply."""
        lines = {side: self.lines(position, side) for side in side_ids(position)}
        return [unit for unit in position.units() if unit.place and unit.place not in lines[unit.side]]

    @wrappable
    def trace(self, ctx: Context) -> list[Unit]:
        """The supply check: logs which units are `cut_off`, and returns them for your rule to punish."""
        if units := self.cut_off(ctx):
            ctx.log(self.rule, "Out of supply: {}.", tuple(units), kind="supply")
        else:
            ctx.log(self.rule, "Every unit is in supply.", kind="supply", minor=True)
        return units

    def brings(self) -> Brings:
        return Brings(
            section=PrintedSupply,
            summary="A unit is in supply if it can trace a line, free of enemies, to a source of its side.",
            uses=[self.zones, self.control],
            display=Display(markers=self._markers, sheets=self._sheets),
        )

    def check(self, position: Position) -> None:
        board, mover = network_of(position), self.printed(position).mover
        require_mover("mover", mover, position)
        if len(board.places) > 1 and not any(board.neighbours(place, mover) for place in board.places):
            raise ValueError(f'mover: "{mover}" can go nowhere on this board. Name one that supply can follow.')
        for side, sources in self.printed(position).sources.items():
            require(f"sources.{side}", side, side_ids(position), "side")
            for place in sources:
                require_place(f"sources.{side}", place, position)

    def _markers(self, position: Position) -> Iterator[Marker]:
        for side, sources in self.printed(position).sources.items():
            yield from (Marker(place, "supply", title=f"A source of supply for {side}", side=side) for place in sources)
        for place, units in stacks(self.cut_off(position)).items():
            yield Marker(place, "cut-off", title=f"Out of supply ({self.rule}): {listed(units)}")

    def _sheets(self, position: Position) -> Iterator[Sheet]:
        if units := self.cut_off(position):
            yield Sheet(self.title, (), (("Cut off", listed(units)),))
