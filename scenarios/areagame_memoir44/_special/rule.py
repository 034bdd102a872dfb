"""What a special rule is, and what the special rules remember."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Annotated, Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from attrs import define, field

from areagame import Context, Modifier, Option, Phase, Position, Within, Wrapping, wrap
from areagame_memoir44._components import Memoir
from areagame_memoir44._conditions import SideRules
from areagame_memoir44._pieces import Card, Count
from areagame_memoir44._rules.battle import Action, battle_options
from areagame_memoir44._state import Troop, box_of
from areagame_memoir44._terrain import Terrain
from areagame_memoir44._troops import Troops, unmoved

P = ParamSpec("P")
R = TypeVar("R")

Usual: TypeAlias = Callable[..., R]
"""The rule that a wrapper wraps."""
Awaited: TypeAlias = Callable[..., Coroutine[Any, Any, R]]
Targets: TypeAlias = list[tuple[Troop, Modifier]]
Actions: TypeAlias = list[Option[Action]]


@define
class Specials:
    visibility: Annotated[int, Within(1, 12)] | None = None
    smoke: dict[str, list[str]] = field(factory=dict)
    """By the side that laid it."""
    mines: dict[str, Count] = field(factory=dict)
    """The strength of each minefield that has been turned up."""
    swept: list[str] = field(factory=list)
    """The minefields that are gone."""
    marks: dict[str, str] = field(factory=dict)
    """By a target's id, the id of the gun that has its range."""
    overrun: list[str] = field(factory=list)
    """The headquarters that the enemy has taken."""
    waiting: list[str] = field(factory=list)
    """The units that take no order until their side's turn has ended."""
    arrived: list[str] = field(factory=list)
    """The armour that has broken through this turn."""
    charging: list[str] = field(factory=list)
    """The units that may make only a close assault this turn."""
    spent: list[str] = field(factory=list)
    """What can happen only once, and has."""
    exited: dict[str, Count] = field(factory=dict)
    trucks_lost: dict[str, Count] = field(factory=dict)


@define
class SpecialRule:
    id: str
    """Its number. Its summary, in `rules/special.toml`, starts with its name."""
    applies: Callable[[Memoir], object]
    needed_by: Callable[[Troops], object] | None = None
    is_for: Callable[[SideRules], object] = lambda own: False
    """Whether a side has it, if it is not for both."""
    wrappings: list[Wrapping] = field(factory=list)
    setup: list[Phase] = field(factory=list)

    def wraps(self, target: Callable[P, R]) -> Callable[[Callable[Concatenate[Callable[P, R], P], R]], None]:
        return lambda wrapper: self.wrappings.append(wrap(target, wrapper))

    def offers(self, more: Callable[[Position, Troop, str, Card], Iterable[Option[Action]]]) -> None:
        """Adds to what a unit in a hex may do as its battle."""

        def options(usual: Usual[Actions], position: Position, unit: Troop, card: Card) -> Actions:
            return [*usual(position, unit, card), *(more(position, unit, unit.place, card) if unit.place else ())]

        self.wrappings.append(wrap(battle_options, options))

    def begins_with(self, id: str, title: str, step: Callable[[Context, str], Awaitable[object]]) -> None:
        """Adds a phase to the set-up, in which each side that has the rule takes a step."""

        async def run(ctx: Context) -> None:
            for side in box_of(ctx).battle.armies:
                if self.is_for(own_rules(ctx, side)):
                    await step(ctx, side)

        self.setup.append(Phase(id, title, self.id, run))


def for_units(id: str, test: Callable[[Troops], object]) -> SpecialRule:
    """A rule that is in force if a unit of the battle passes a test."""

    def needed_by(troops: Troops) -> object:
        return test(troops) or test(unmoved(troops))

    return SpecialRule(id, lambda box: any(needed_by(box.type_with(*each)) for each in box.units_in_play()), needed_by)


def for_trait(id: str, trait: str) -> SpecialRule:
    """A rule that is all data, and is listed if a unit has its trait."""
    return SpecialRule(id, lambda box: any(trait in traits for _, traits in box.units_in_play()))


def for_terrain(id: str, test: Callable[[Terrain], object]) -> SpecialRule:
    def applies(box: Memoir) -> bool:
        board = box.board
        laid = {board.ground, *board.hexes.values(), *(id for ids in board.features.values() for id in ids)}
        return any(test(board.terrains[id]) for id in laid)

    return SpecialRule(id, applies)


def for_sides(id: str, test: Callable[[SideRules], object]) -> SpecialRule:
    return SpecialRule(id, lambda box: any(map(test, box.special.sides)), is_for=test)


def own_rules(position: Position, side: str) -> SideRules:
    return box_of(position).own_rules(side)
