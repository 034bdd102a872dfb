"""Who stands where, and which unit is next: for units of any class, on any board."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from areagame._model.errors import PluginError
from areagame._model.options import Option, Outlook
from areagame._model.state import Unit
from areagame._rules.context import Context
from areagame._rules.pieces import side_ids
from areagame._rules.position import Position
from areagame.boards._graph_routes import Way

T = TypeVar("T")
U = TypeVar("U", bound=Unit)

_ANY_UNIT: Any = Unit


def opponent(position: Position, side: str) -> str:
    """The other side, in a game of two."""
    sides = position.rules.sides
    if len(sides) != 2 or side not in (sides[0].id, sides[1].id):
        raise PluginError(f'"{side}" has no single opponent among the sides {side_ids(position)}.')
    return sides[side == sides[0].id].id


def friends(position: Position, side: str, kind: type[U] = _ANY_UNIT, *, at: str | None = None) -> list[U]:
    """A side's units on the board: all of them, those of one class, or those `at` one place."""
    return [unit for unit in position.units(kind) if unit.side == side and unit.place and at in (None, unit.place)]


def enemies(position: Position, side: str, kind: type[U] = _ANY_UNIT, *, at: str | None = None) -> list[U]:
    """As `friends`, but the units of every other side."""
    return [unit for unit in position.units(kind) if unit.side != side and unit.place and at in (None, unit.place)]


def stacks(units: Iterable[U]) -> dict[str, list[U]]:
    """Units by the place where they stand. Those off the board are left out."""
    found: dict[str, list[U]] = {}
    for unit in units:
        if (place := unit.place) in found:
            found[place].append(unit)
        elif place is not None:
            found[place] = [unit]
    return found


def full_places(units: Iterable[Unit], limit: int) -> set[str]:
    """The places in which so many of these units stand, or more, that a stacking limit admits no other."""
    places = [unit.place for unit in units if unit.place is not None]
    distinct = set(places)
    if len(places) - len(distinct) < limit - 1:
        return set()
    return {place for place, count in Counter(places).items() if count >= limit}


def unit_options(units: Iterable[U], label: str = "{}", *args: object, verb: str = "") -> Iterator[Option[U]]:
    """An option for each unit, with its id, and itself as the value. The label takes the unit and then `args`."""
    return (Option(unit.id, label, unit, *args, value=unit, verb=verb, unit=unit.id) for unit in units)


async def next_unit(
    ctx: Context,
    side: str,
    units: Callable[[], Iterable[U]],
    prompt: str = "Which unit acts next?",
    *args: object,
    rule: str,
    kind: str = "activate",
    label: str = "{}",
    verb: str = "",
    or_pass: str | None = None,
    explain: Callable[[U], Outlook | str | None] | None = None,
) -> U | None:
    """Asks a side for one of the units that a function lists. None if there is none, or the side passes.

    The rest is as for `ctx.ask` and `unit_options`. By default an option is explained by where its unit stands.
    """

    def options() -> list[Option[U]]:
        return list(unit_options(ctx.each(units()), label, verb=verb))

    def whereabouts(unit: U) -> str:
        return f"at {ctx.board.name(unit.place)}" if unit.place else "off the board"

    return await pick(
        ctx, side, options, prompt, *args, kind=kind, rule=rule, or_pass=or_pass, explain=explain or whereabouts
    )


async def next_in_line(
    ctx: Context,
    units: Iterable[U],
    act: Callable[[Context, U, bool], Awaitable[bool]],
    able: Callable[[U], object] | None = None,
) -> bool:
    """Has one unit act, without asking which: each in turn acts or lets the others go first, but the last must act.

    `act` is told whether the unit may wait, and returns False if it does. The units need two fields, which your rules
    reset each turn: `waits` counts how often one has waited, and `moved` is set once it has acted. One that has moved,
    or is not `able`, is left out, and it returns False once none is left.
    """
    everyone: Any = units
    line: Iterator[Any] = filter(able, sorted([unit for unit in everyone if not unit.moved], key=attrgetter("waits")))
    unit: Any = next(line, None)
    if unit is None:
        return False
    while unit is not None:
        behind = next(line, None)
        if unit.id in ctx.state.units:
            if await act(ctx, unit, behind is not None):
                unit.moved = True
                break
            unit.waits += 1
        unit = behind
    return True


async def pick(ctx: Context, side: str, options: Callable[[], Sequence[Option[T]]], *args: Any, **how: Any) -> T | None:
    """`ctx.ask`, but None if there is no option, and the first for a side that the rules automate."""
    if any(each.automated and each.id == side for each in ctx.rules.sides):
        return next((option.value for option in options()), None)
    if not how.get("or_pass") and not options():
        return None
    taken: T | None = await ctx.ask(side, options, *args, **how)
    return taken


def place_options(
    position: Position, unit: Unit | None, label: str, places: Iterable[str], verb: str = ""
) -> list[Option[str]]:
    """An option for each place, for a unit or for none. Its id and value are the place, whose name fills the label."""
    name, id = position.board.name, unit.id if unit else None
    return [Option(place, label, name(place), verb=verb, unit=id, places=(place,)) for place in places]


def way_options(unit: Unit, label: str, ways: Mapping[str, Way]) -> Iterator[Option[Way]]:
    """An option with the verb "move" for each of `routes().ways`. Its id is the place, which also fills the label."""
    id, blank = unit.id, object.__new__
    for place, way in ways.items():  # these come by the hundred, and calling the class takes twice as long
        option: Option[Way] = blank(Option)
        option.id, option.value, option.unit = place, way, id
        option.places, option.target, option.template = way.path, None, label
        option.args, option.given_verb = (place,), "move"
        yield option


def on_board(position: Position, units: Iterable[U]) -> list[U]:
    """Those that no rule or correction has taken off it since they were listed."""
    return [unit for unit in units if unit.place and position.state.units.get(unit.id) is unit]
