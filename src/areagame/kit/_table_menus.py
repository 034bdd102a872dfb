"""A move on a measured table, as the options of a decision."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from areagame._model.options import Option
from areagame._model.state import Unit
from areagame._model.text import listed

if TYPE_CHECKING:  # so that a game on another board never loads the geometry library
    from areagame.boards._table_move import TableMove

T = TypeVar("T")
Goals: TypeAlias = Mapping[str, tuple[object, str]]

_MOST_NAMED = 3


class _Way(tuple[Any, ...]):
    """What a move makes for. Naming it takes the route to every goal, so that waits until somebody reads it."""

    __slots__ = ()

    def __str__(self) -> str:
        move, goals, end, article = self
        served = [(name, place) for name, place in goals.values() if move.toward(place) == end]
        names = [name for name, _ in served]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = ["other goals"]
        arrives = len(served) == 1 and move.table.in_contact(end, served[0][1])
        return f"{'to' if arrives else 'toward'} {article}{listed(names)}"


class MoveMenu(Generic[T]):
    """Offers a unit's `TableMove` as options with the verb "move". `value` makes an option's value from its end.

    A goal is a name and a place, under an id.
    """

    def __init__(self, unit: Unit, move: "TableMove", value: Callable[[str], T]) -> None:
        self.move = move
        """The move that is offered."""
        self._unit = unit.id
        self._value = value

    def to(self, id: str, place: str, label: str, *args: object) -> Option[T]:
        """The option to end on a place that the move has suggested."""
        return Option(id, label, *args, value=self._value(place), verb="move", unit=self._unit, places=(place,))

    def toward(self, goals: Goals, article: str = "") -> Iterator[Option[T]]:
        """As far as it can go toward each goal, with the id "toward-GOAL". Goals that lie one way share an option."""
        move, unit, value, ends = self.move, self._unit, self._value, set()
        for key, (_, place) in goals.items():
            if (end := move.toward(place)) and end not in ends:
                ends.add(end)
                way = _Way((move, goals, end, article))
                yield Option("toward-" + key, "Move {}", way, value=value(end), verb="move", unit=unit, places=(end,))

    def around(self, **words: str) -> Iterator[Option[T]]:
        """A full move on each of eight headings, with ids such as "up-left". Give `up="north"` for other words."""
        for heading, place in self.move.around().items():
            way = "-".join(words.get(word, word) for word in heading.split(" and "))
            yield self.to(way, place, "Move {}", way)

    def typed(self, text: str, rule: str) -> Option[T]:
        """For `anywhere`: the move to a point of the player's own. If it is illegal, `IllegalChoice` cites the rule."""
        place = self.move.typed(text, rule)
        return self.to(place, place, "Move to {}", place)

    def nearest(self, goals: Goals, count: int = 1) -> dict[str, tuple[object, str]]:
        """So many of some goals as lie nearest to the unit, in a straight line."""
        point = self.move.table.points.__getitem__
        here = point(self.move.start)
        ranked = sorted(
            [(math.dist(here, point(goal[1])), rank, key) for rank, (key, goal) in enumerate(goals.items())]
        )
        return {key: goals[key] for _, _, key in ranked[:count]}
