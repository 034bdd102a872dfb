"""Counters from data: their steps, losses, arrival and stacking."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Generic, TypeVar

import attrs
from attrs import define, field, frozen

from areagame._model.fields import copier_of, field_types
from areagame._model.marks import Within
from areagame._model.options import Option
from areagame._model.picture import Counter, Sheet
from areagame._model.results import Score
from areagame._model.state import Unit
from areagame._rules.context import Context
from areagame._rules.display import Display
from areagame._rules.doctrines import Doctrine
from areagame._rules.pieces import Brings, Piece, narrowed, require, side_ids, wrappable
from areagame._rules.position import Position
from areagame.kit._places import require_place
from areagame.kit._sides import enemies, friends, on_board, opponent, pick, place_options, stacks


@define(eq=False, kw_only=True)
class Force(Unit):
    """A counter with steps. Subclass it with `attrs.define(kw_only=True)`, and the components can give those fields."""

    strengths: tuple[Annotated[int, Within(0, 1000)], ...] = (1,)
    """One for each step, from the full side to the most reduced."""
    losses: Annotated[int, Within(0)] = 0
    """The steps that it has lost."""
    movement: Annotated[int, Within(0, 1000)] = 1
    """Its movement points."""
    mover: str = "foot"
    """The kind of mover that the board takes it for."""
    formation: str = ""
    """What it belongs to, such as the id of the chit that activates it."""
    icon: str = "infantry"
    """What its counter shows."""
    spent: bool = False
    """It has acted. Rules set this, and `Forces.refresh` clears it."""
    arrives: Annotated[int, Within(0, 1000)] = 0
    """For a reinforcement: the first turn on which it may enter."""
    entry: tuple[str, ...] = ()
    """For a reinforcement that has yet to come: the places at which it may enter."""

    @property
    def strength(self) -> int:
        """What its present side shows."""
        return self.strengths[self.losses]

    @property
    def steps(self) -> int:
        """The steps that it has left."""
        return len(self.strengths) - self.losses


F = TypeVar("F", bound=Force)


@frozen(kw_only=True)
class PrintedForces:
    counters: dict[str, Any]
    stacking: Annotated[int, Within(1, 1000)] | None = None


def _printed_form(kind: type) -> type:
    """A class of unit as the components give it: its key is its id, and may stand for its name."""
    types = {name: hint for name, hint in field_types(kind).items() if name not in ("id", "hidden")}
    defaults = {each.name: field(default=each.default) for each in attrs.fields(kind) if each.name in types}
    return frozen(kw_only=True)(type(kind.__name__, (), {"__annotations__": types, **defaults, "name": ""}))


@frozen(eq=False, slots=False, repr=False)
class Forces(Piece[PrintedForces], Generic[F]):
    """The order of battle, which is set up by itself.

    Its section has `counters`, each with its `side`, the keys of a `Force`, and a `place` or else `arrives` and
    `entry`. `stacking` is the most units that a side may have in one place.
    """

    kind: type[F] = Force  # type: ignore[assignment]
    """Your subclass of `Force`, if the counters have more keys."""

    def fresh(self, position: Position, side: str, formation: str | None = None) -> list[F]:
        """The units of a side, or of one formation of it, that are on the board and not spent."""
        units = friends(position, side, self.kind)
        return [unit for unit in units if not unit.spent and formation in (None, unit.formation)]

    @wrappable
    def refresh(self, ctx: Context, side: str | None = None) -> None:
        """Makes every unit fresh, or those of one side."""
        for unit in ctx.units(self.kind):
            if side in (None, unit.side):
                unit.spent = False

    @wrappable
    def has_room(self, position: Position, units: Sequence[Unit], place: str) -> bool:
        """Whether units of one side could all stand in a place, beside the friends that are there."""
        if (limit := self.printed(position).stacking) is None:
            return True
        return len({*units, *friends(position, units[0].side, self.kind, at=place)}) <= limit

    @wrappable
    def reduce(self, ctx: Context, unit: F, rule: str = "") -> None:
        """Takes a step from a unit, and eliminates it if that was its last."""
        if unit.steps == 1:
            self.eliminate(ctx, unit, rule)
        else:
            unit.losses += 1
            ctx.log(rule or self.rule, "Reduced: {}, to {}.", unit, unit.strength, kind="loss", effect=True)

    @wrappable
    def eliminate(self, ctx: Context, unit: F, rule: str = "") -> None:
        """Takes a unit out of the game."""
        ctx.log(rule or self.rule, "Eliminated: {}.", unit, kind="loss", effect=True)
        ctx.remove(unit)
        unit.place = None

    @wrappable
    async def take_losses(
        self, ctx: Context, units: Iterable[F], steps: int, rule: str = "", by: str | Doctrine[None, F] | None = None
    ) -> None:
        """Takes steps from some units, one at a time. Their owner picks each, or the side or doctrine given as `by`.

        The verb is "lose", and the value is the unit.
        """
        units, rule = list(units), rule or self.rule

        def options() -> list[Option[F]]:
            return [
                Option(unit.id, "Eliminate {}" if unit.steps == 1 else "Reduce {}", unit, value=unit, unit=unit.id)
                for unit in on_board(ctx, units)
            ]

        for owed in range(steps, 0, -1):
            if not (left := on_board(ctx, units)):
                return
            unit: F | None = left[0]
            if isinstance(by, Doctrine):
                if len(left) > 1 and (verdict := ctx.decide(by, None, left)):
                    unit = verdict.choice
                    ctx.log(verdict.rule, "The loss falls on {}: {}.", unit, verdict, effect=True, minor=True)
            elif owed < sum(each.steps for each in left):
                prompt = "Which unit loses a step? Steps to lose: {}."
                unit = await pick(ctx, by or left[0].side, options, prompt, owed, kind="lose", rule=rule)
            if unit is not None:
                self.reduce(ctx, unit, rule)

    @wrappable
    async def reinforce(self, ctx: Context, side: str | None = None, rule: str = "") -> None:
        """Brings on the units that are due, of every side or of one. One with no entry free of enemies and room waits.

        Its owner picks among several. The verb is "enter", and the value is the place.
        """
        rule = rule or self.rule
        for unit in ctx.each(ctx.units(self.kind)):
            if unit.place is None and unit.entry and unit.arrives <= ctx.turn and side in (None, unit.side):
                options = functools.partial(self._entries, ctx, unit)
                where = "Where does {} enter?"
                if place := await pick(ctx, unit.side, options, where, unit, kind="enter", rule=rule, unit=unit):
                    unit.place, unit.entry = place, ()  # so that one which leaves the map stays off it
                    ctx.log(rule, "Arrival: {} at {}.", unit, ctx.board.name(place), kind="arrival")
                else:
                    ctx.log(rule, "{} cannot enter, and must wait.", unit, kind="arrival")

    def score(self, position: Position, each: float = 1) -> list[Score]:
        """Lines of score for a game of two sides: so many points for `each` enemy unit eliminated."""
        counters, scored = self.printed(position).counters, [side.id for side in position.rules.sides if side.scored]
        gone = [opponent(position, counter.side) for id, counter in counters.items() if id not in position.state.units]
        label = "enemy units eliminated"
        return [Score(side, label, each * gone.count(side), "eliminated") for side in scored if side in gone]

    def counter(self, position: Position, unit: Unit) -> Counter:
        """The face of a unit, for a `Display` of your own to start from."""
        if not isinstance(unit, Force):
            return Counter(unit.name)
        details = f"Steps: {unit.steps} of {len(unit.strengths)}. Movement: {unit.movement}."
        tray = f"{position.rules.guide.turn_title} {unit.arrives}" if unit.entry else "Off the map"
        status = tuple(filter(None, (unit.formation, "reduced" if unit.losses else "")))
        return Counter(unit.name, unit.icon, str(unit.strength), status, unit.spent, details, tray=tray)

    def brings(self) -> Brings:
        return Brings(
            section=narrowed(PrintedForces, "counters", _printed_form(self.kind)),
            summary="A unit loses its steps one by one, and is eliminated with the last.",
            state=[self.kind],
            setup=self._deploy,
            invariant=self._faults,
            display=Display(counter=self.counter, sheets=self._sheets, why_not=self._why_not),
        )

    def check(self, position: Position) -> None:
        for unit in self._mustered(position):
            key = f"counters.{unit.id}"
            require(f"{key}.side", unit.side, side_ids(position), "side")
            require_place(f"{key}.place", unit.place, position)
            for place in unit.entry:
                require_place(f"{key}.entry", place, position)
            if unit.steps < 1:
                raise ValueError(f"{key}.strengths: it needs one for each step, and more steps than losses.")
            if unit.arrives and (unit.place or not unit.entry):
                raise ValueError(f"{key}: one that arrives later needs `entry`, and has no `place`.")
            if unit.place and not self.has_room(position, [unit], unit.place):
                raise ValueError(f"{key}.place: {unit.place} is full, by `stacking`.")
            position.state.add(unit)

    def _mustered(self, position: Position) -> Iterator[F]:
        for id, counter in self.printed(position).counters.items():
            values = attrs.asdict(counter, recurse=False)
            values["name"] = counter.name or id.replace("-", " ").capitalize()
            yield copier_of[self.kind](self.kind(id=id, **values))

    def _deploy(self, ctx: Context) -> None:
        for unit in self._mustered(ctx):
            ctx.add(unit)

    def _entries(self, position: Position, unit: F) -> list[Option[str]]:
        free = [each for each in unit.entry if not enemies(position, unit.side, at=each)]
        return place_options(position, unit, "Enter at {}", (at for at in free if self.has_room(position, [unit], at)))

    def _faults(self, position: Position) -> Iterator[str]:
        for unit in position.units(self.kind):
            if unit.steps < 1:
                yield f"{unit} has no step left"
            if any(place not in position.board for place in unit.entry):
                yield f"{unit} would enter at a place that is not on the board"
            if unit.place and not self.has_room(position, [unit], unit.place):
                yield f"{position.board.name(unit.place)} is overstacked"

    def _why_not(self, position: Position, unit: Unit) -> str | None:
        return f"Already spent: {unit} ({self.rule})." if isinstance(unit, Force) and unit.spent else None

    def _sheets(self, position: Position) -> Iterator[Sheet]:
        def spelt(unit: F) -> str:
            face = self.counter(position, unit)
            return f"{unit} ({', '.join([face.strength, *face.status, *['spent'] * face.spent])})"

        for side in side_ids(position):
            units = [unit for unit in position.units(self.kind) if unit.side == side]
            groups = {position.board.name(place): stack for place, stack in stacks(units).items()}
            for unit in units:
                if unit.place is None:
                    groups.setdefault(self.counter(position, unit).tray, []).append(unit)
            rows = tuple((where, ", ".join(map(spelt, group))) for where, group in groups.items())
            yield Sheet(f"{self.title}: {side}", (), rows)
