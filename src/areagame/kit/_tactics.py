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
from areagame.kit._sides import stacks

J = TypeVar("J", bound=Hashable)
K = TypeVar("K", bound=Hashable)
U = TypeVar("U", bound=Unit)
Answer: TypeAlias = Option[Any] | str
_NO_WAY = 10_000
"""The cost from a place that no way leads from: finite, so that risk can choose among such places."""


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

    It is the sum of `threat(enemy, place, range)` over those within `reach`, or over so many of the `worst`. In place
    of a range, `reach` may be a function that lists the places from which an enemy bears on a place.
    """

    def __init__(
        self,
        position: Position,
        enemies: Iterable[U],
        threat: Callable[[U, str, float], float],
        reach: float | Callable[[str], Iterable[str]] = math.inf,
        worst: int | None = None,
    ) -> None:
        self.enemies = stacks(enemies)
        """By place."""
        self._distance, self._threat, self._reach, self._worst = position.board.distance, threat, reach, worst

    def __missing__(self, place: str) -> float:
        enemies, reach = self.enemies, self._reach
        near, most = (reach(place), math.inf) if callable(reach) else (enemies, reach + SLACK)
        threats = [
            self._threat(enemy, place, apart)
            for at in near
            if at in enemies and (apart := self._distance(place, at)) <= most
            for enemy in enemies[at]
        ]
        danger = self[place] = sum(threats if self._worst is None else heapq.nlargest(self._worst, threats))
        return danger


def follow_route(
    position: Position,
    options: Iterable[Option[Any]],
    goal: str,
    risk: Callable[[str], float] | None = None,
    *,
    lure: Callable[[str], float] | None = None,
    mover: str = "foot",
    closed: frozenset[str] = frozenset(),
    start: str | None = None,
) -> Option[Any] | None:
    """The option whose last place leaves the cheapest way to a goal, plus that place's `risk` and less its `lure`.

    A risk is never below 0, and is asked for only where it could matter. Given the `start`, it is None unless an
    option is better than staying there.
    """
    routes = position.board.routes(mover, closed)
    best, least = None, math.inf
    stay = [(None, start)] if start else []
    for option, place in [*stay, *[(each, each.places[-1]) for each in options if each.places]]:
        weight = min(routes.cost(place, goal), _NO_WAY) - (lure(place) if lure else 0)
        if weight < least and (weight := weight + (risk(place) if risk else 0)) < least:
            best, least = option, weight
    return best


def move_to(decision: Decision, place: str) -> Option[Any]:
    """The listed move that ends on a place, or on the table the move to that point. If illegal, `IllegalChoice`."""
    for option in decision.scan():
        if option.places and option.places[-1] == place and option.verb == "move":
            return option
    return decision.option(place)
