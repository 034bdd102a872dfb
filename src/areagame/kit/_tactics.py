"""What most bots do: share out jobs, weigh danger, and follow a route. Each works on any board."""

import heapq
import math
from bisect import insort
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from operator import itemgetter
from typing import Any, Generic, TypeAlias, TypeVar

from areagame._model.decisions import Decision
from areagame._model.options import Option
from areagame._model.state import Unit
from areagame._rules.position import Position
from areagame.boards._board import SLACK

J = TypeVar("J", bound=Hashable)
K = TypeVar("K", bound=Hashable)
U = TypeVar("U", bound=Unit)
Answer: TypeAlias = Option[Any] | str


def by_kind(choosers: Mapping[str, Callable[[Any, Decision], Answer] | str]) -> Callable[[Any], Answer]:
    """A bot made of a function of the view and the decision for each kind. Of any other it takes the first option.

    In place of a function, a text is the reason for taking the first.
    """

    def bot(view: Any) -> Answer:
        decision: Decision = view.decision
        choose = choosers.get(decision.kind, "")
        return decision.options[0].because(choose) if isinstance(choose, str) else choose(view, decision)

    return bot


def share_out(matches: Iterable[tuple[float, K, J]], hands: float = 1, second_hand: float = 1) -> Iterator[tuple[K, J]]:
    """Gives each unit one job, the best match first. A match is its worth, a unit and a job.

    The first listed wins a tie. A job takes so many `hands`, each worth `second_hand`, at most 1, of the one before.

    >>> from areagame import kit
    >>> dict(kit.share_out([(5, "scouts", "ford"), (4, "scouts", "mill"), (6, "guards", "ford")]))
    {'guards': 'ford', 'scouts': 'mill'}
    """
    queue = sorted(matches, key=itemgetter(0), reverse=True)
    busy: set[K] = set()
    given: dict[J, int] = {}
    counted: dict[tuple[K, J], int] = {}
    for index, (worth, unit, job) in enumerate(queue, 1):
        if unit in busy or (count := given.get(job, 0)) >= hands:
            continue
        if count and (more := count - counted.get((unit, job), 0)) and second_hand < 1:
            counted[unit, job] = count
            insort(queue, (worth * second_hand**more, unit, job), index, key=lambda match: -match[0])
            continue
        busy.add(unit)
        given[job] = count + 1
        yield unit, job


class Danger(dict[str, float], Generic[U]):
    """The danger at each place that is looked up, while the enemies stand as they do.

    It is the sum of `threat(enemy, place, range)` over those within `reach`, or over so many of the `worst`.
    """

    def __init__(
        self,
        position: Position,
        enemies: Iterable[U],
        threat: Callable[[U, str, float], float],
        reach: float = math.inf,
        worst: int | None = None,
    ) -> None:
        self._distance, self._enemies, self._threat = position.board.distance, tuple(enemies), threat
        self._reach, self._worst = reach + SLACK, worst

    def __missing__(self, place: str) -> float:
        threats = [
            self._threat(enemy, place, apart)
            for enemy in self._enemies
            if enemy.place and (apart := self._distance(place, enemy.place)) <= self._reach
        ]
        danger = self[place] = sum(threats if self._worst is None else heapq.nlargest(self._worst, threats))
        return danger


def follow_route(
    position: Position,
    options: Iterable[Option[Any]],
    goal: str,
    risk: Callable[[str], float] | None = None,
    *,
    mover: str = "foot",
    closed: frozenset[str] = frozenset(),
    start: str | None = None,
) -> Option[Any] | None:
    """The option whose last place leaves the cheapest way to a goal, with the `risk` of that place added.

    Given the `start`, it is None unless an option is better than staying there.
    """
    routes = position.board.routes(mover, closed)

    def weight(place: str) -> float:
        return routes.cost(place, goal) + (risk(place) if risk else 0)

    best = min((each for each in options if each.places), key=lambda each: weight(each.places[-1]), default=None)
    return best if best and (start is None or weight(best.places[-1]) < weight(start)) else None


def move_to(decision: Decision, place: str) -> Option[Any]:
    """The listed move that ends on a place, or on the table the move to that point. If illegal, `IllegalChoice`."""
    for option in decision.scan():
        if option.places and option.places[-1] == place and option.verb == "move":
            return option
    return decision.option(place)
