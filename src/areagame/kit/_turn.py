"""Sharing out a turn: action points, and alternating impulses."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Annotated, TypeVar

from attrs import define, evolve, field, frozen

from areagame._model.marks import Within
from areagame._model.options import Option, Outlook
from areagame._model.picture import Sheet
from areagame._model.text import percent
from areagame._rules.context import Context
from areagame._rules.display import Display
from areagame._rules.phases import Phase
from areagame._rules.pieces import Brings, Piece, require, side_ids, wrappable
from areagame._rules.position import Position
from areagame._rules.tables import dice_named

T = TypeVar("T")


@frozen(kw_only=True)
class PrintedActions:
    points: Annotated[int, Within(0, 1000)]
    costs: dict[str, Annotated[int, Within(0, 1000)]] = field(factory=dict)


@define
class Actions:
    left: dict[str, dict[str, Annotated[int, Within(0)]]] = field(factory=dict)
    """By piece, and then by side."""


@frozen(eq=False, slots=False, repr=False)
class ActionPoints(Piece[PrintedActions]):
    """Points that a side is given, and spends on one action after another.

    Its section has the usual number of `points`, and the `costs` of those verbs that do not cost 1.
    """

    def left(self, position: Position, side: str) -> int:
        """The points that a side has yet to spend."""
        return position.part(Actions).left.get(self.id, {}).get(side, 0)

    @wrappable
    def grant(self, ctx: Context, side: str, extra: int = 0) -> None:
        """Gives a side its usual points and so many more, or fewer, in the place of any that it had left."""
        points = max(self.printed(ctx).points + extra, 0)
        self._set(ctx, side, points)
        ctx.log(self.rule, "Action points for {}: {}.", side, points, kind="points", minor=True)

    @wrappable
    def cost(self, position: Position, option: Option[object]) -> int:
        """What an option costs, by its verb."""
        return self.printed(position).costs.get(option.verb, 1)

    @wrappable
    async def spend(
        self,
        ctx: Context,
        side: str,
        options: Callable[[], Iterable[Option[T]]],
        explain: Callable[[T], Outlook | str | None] | None = None,
    ) -> T | None:
        """Asks for one of the actions that a side can afford, charges for it and returns its value, as `ctx.ask` does.

        None once the side passes or can afford nothing, and any points left are then lost. Each value must differ.
        """
        offered: list[Option[T]] = []  # from every listing, since a value made anew may not equal the one taken

        def affordable() -> list[Option[T]]:
            left = self.left(ctx, side)
            offered.extend(found := [option for option in options() if self.cost(ctx, option) <= left])
            return found

        def price(value: T) -> int:
            return next(self.cost(ctx, each) for each in offered if each.value == value)

        def with_price(value: T) -> Outlook | str | None:
            told = explain(value) if explain else None
            if price(value) == 1:
                return told
            outlook = told if isinstance(told, Outlook) else Outlook(told or "")
            return evolve(outlook, note=", ".join(filter(None, (outlook.note, f"costs {price(value)}"))))

        prompt, left = "Which action? Points left: {}.", self.left(ctx, side)
        value = await ctx.ask(
            side, affordable, prompt, left, kind="action", rule=self.rule, or_pass="Do no more", explain=with_price
        )
        left = self.left(ctx, side)
        self._set(ctx, side, 0 if value is None else max(left - price(value), 0))
        return value

    def brings(self) -> Brings:
        summary = f"A side usually has {{{self.id}.points}} action points, and loses those that it does not spend."
        return Brings(section=PrintedActions, summary=summary, state=[Actions], display=Display(sheets=self._sheets))

    def _set(self, ctx: Context, side: str, points: int) -> None:
        ctx.part(Actions).left.setdefault(self.id, {})[side] = points

    def _sheets(self, position: Position) -> list[Sheet]:
        left = position.part(Actions).left.get(self.id, {})
        return [Sheet(self.title, (), tuple((side, f"{points} left") for side, points in left.items() if points))]


@frozen(kw_only=True)
class PrintedImpulses:
    order: tuple[str, ...] = ()
    sunset: str | None = None

    def __attrs_post_init__(self) -> None:
        if self.sunset is not None:
            dice_named(self.sunset, "sunset")


@define
class Impulse:
    number: Annotated[int, Within(1)] = 1
    acted: Annotated[int, Within(0)] = 0
    """How many sides have had this impulse."""
    passes: Annotated[int, Within(0)] = 0


@frozen(eq=False, slots=False, repr=False)
class Impulses(Piece[PrintedImpulses]):
    """The sides act by turns, until all pass in a row or the sun sets.

    Its section may have the `order` of the sides, and `sunset` dice such as "2d6". Those are rolled when every side has
    had an impulse, and a total below the number of that impulse ends the day.
    """

    def number(self, position: Position) -> int:
        """The number of this impulse, from 1 each day."""
        return position.part(Impulse).number

    def phase(self, name: str, act: Callable[[Context, str], Awaitable[object]]) -> Phase:
        """A phase that awaits `act` for one side after another. It returns something true unless the side passes."""

        async def impulse(ctx: Context) -> bool:
            clock, order = ctx.part(Impulse), self.printed(ctx).order or side_ids(ctx)
            side = order[clock.acted % len(order)]
            if await act(ctx, side):
                clock.passes = 0
            else:
                clock.passes += 1
                ctx.log(self.rule, "The {} side passes.", side.capitalize(), kind="pass")
            clock.acted += 1
            if clock.passes >= len(order) or (clock.acted >= len(order) and self.sun_sets(ctx)):
                clock.number, clock.acted, clock.passes = 1, 0, 0
                return False
            if clock.acted >= len(order):
                clock.number, clock.acted = clock.number + 1, 0
            return True

        return Phase(self.id, name, self.rule, impulse)

    @wrappable
    def sun_sets(self, ctx: Context) -> bool:
        """Makes the sunset roll, if it could end the day."""
        sunset, number = self.printed(ctx).sunset, self.number(ctx)
        if sunset is None or number <= (dice := dice_named(sunset)).count:
            return False
        roll = ctx.check("sunset", dice=dice, at_most=number - 1)
        text = f"Sunset roll after impulse {{}}: {{}}. The day {'ends' if roll.result else 'goes on'}."
        ctx.log(self.rule, text, number, roll, kind="sunset", minor=not roll.result)
        return roll.result

    def brings(self) -> Brings:
        summary = "The sides take impulses by turns, until all pass in a row or a sunset roll is below the impulse."
        return Brings(section=PrintedImpulses, summary=summary, state=[Impulse], display=Display(sheets=self._sheets))

    def check(self, position: Position) -> None:
        for side in self.printed(position).order:
            require("order", side, side_ids(position), "side")

    def _sheets(self, position: Position) -> Iterator[Sheet]:
        sunset, number = self.printed(position).sunset, self.number(position)
        risk = f"{percent(dice_named(sunset).chance(at_most=number - 1))} that the sun sets after it" if sunset else ""
        yield Sheet(self.title, (), ((f"Impulse {number}", risk),))
