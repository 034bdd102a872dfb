"""Routes over places joined by steps: the code that areas and hexes share."""

import heapq
import math
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from numbers import Real
from typing import NamedTuple

import rustworkx

from areagame._model.errors import AreagameError, hint
from areagame.boards._board import SLACK, Board, Routes, limit_of
from areagame.boards._memo import Memo

_CHEAPEST, _DEAREST = 0.001, 1e9
"""Beyond these a step is lost in the rounding of a route's cost, and a cheapest way could go round in circles."""
_MOST_ROUTE_SETS = 256
_MOST_SEARCHES = 512
_MOST_ANSWERS = 4096
_MOST_WAYS = 100_000
"""That a network remembers: some 20 MB."""

Start = str | tuple[tuple[str, float], ...]
"""A place, or for a mover off the board the places that it may first enter, with their costs."""


class Way(NamedTuple):
    """A cheapest route."""

    cost: float
    """What its steps cost together."""
    path: tuple[str, ...]
    """The places entered, in order."""


class Network:
    """Every step open to one kind of mover. A route may start or end at a stop, but never pass through it."""

    def __init__(
        self, adjacent: Mapping[str, Sequence[str]], cost: Callable[[str, str], float | None], stops: Iterable[str] = ()
    ) -> None:
        self.adjacent = adjacent
        self._cost = cost
        self.steps = Memo(self._steps_from, len(adjacent) + 1)
        self.stops = frozenset(stops)
        self.order = {place: index for index, place in enumerate(adjacent)}
        # A stop is two nodes: steps arrive at the first and leave from the second.
        self.departure = self.order | {place: len(adjacent) + index for index, place in enumerate(sorted(self.stops))}
        self._open_ways: dict[tuple[Start, float], dict[str, Way]] = {}
        self._ways_kept = 0

    @cached_property
    def backward(self) -> "rustworkx.PyDiGraph[str, float]":
        """Every step reversed. Threads share it, so it is only ever copied."""
        graph: rustworkx.PyDiGraph[str, float] = rustworkx.PyDiGraph()
        graph.add_nodes_from([*self.order, *sorted(self.stops)])
        for start, node in self.departure.items():
            graph.add_edges_from([(self.order[end], node, cost) for end, cost in self.steps[start].items()])
        return graph

    def open_ways(self, start: Start, allowance: float) -> dict[str, Way]:
        """The ways with nothing closed. As with a `Memo`, threads may share them, and nobody may change one."""
        if (found := self._open_ways.get((start, allowance))) is None:
            for place in [start] if isinstance(start, str) else dict(start):
                self.require(place)
            first = [(cost, (place,)) for place, cost in self.first_steps(start).items()]
            found = self.spread(first, allowance, [start] if isinstance(start, str) else [], {})
            self._ways_kept += len(found) + 1
            if self._ways_kept > _MOST_WAYS:
                self._open_ways, self._ways_kept = {}, len(found)
            self._open_ways[start, allowance] = found
        return found

    def first_steps(self, start: Start) -> Mapping[str, float]:
        return self.steps[start] if isinstance(start, str) else dict(start)

    def spread(
        self,
        first: Iterable[tuple[float, tuple[str, ...]]],
        allowance: float,
        barred: Iterable[str],
        tolls: Mapping[str, float],
    ) -> dict[str, Way]:
        """The cheapest ways that begin as one of some do, cheapest first."""
        frontier = sorted(first)
        # The most that a new way into a place may cost, to be worth trying: below 0 once it is settled or barred.
        most = dict.fromkeys(barred, -1.0)
        found, steps, stops, limit = {}, self.steps, self.stops, limit_of(allowance)
        while frontier and frontier[0][0] <= limit:
            spent, path = way = heapq.heappop(frontier)
            if spent > most.get(place := path[-1], limit):
                continue
            most[place], found[place] = -1, tuple.__new__(Way, way)  # twice as fast as calling the class
            if spent < allowance and place not in stops:
                for onward, cost in steps[place].items():
                    bound = most.get(onward, limit)
                    if spent < bound and (total := spent + cost + tolls.get(onward, 0)) <= bound:
                        most[onward] = total
                        heapq.heappush(frontier, (total, (*path, onward)))
        return found

    def require(self, place: str) -> None:
        if place not in self.order:
            raise AreagameError(f'The board has no place "{place}". {hint(str(place), self.order)}')

    def bulk(self, places: Sequence[str]) -> set[str]:
        """The largest group of some places that steps join, in either direction."""
        graph: rustworkx.PyGraph[str, None] = rustworkx.PyGraph()
        nodes = dict(zip(places, graph.add_nodes_from(places), strict=True))
        for start, node in nodes.items():
            graph.add_edges_from_no_data([(node, nodes[end]) for end in self.steps[start] if end in nodes])
        groups = rustworkx.connected_components(graph)
        return {places[node] for node in max(groups, key=lambda group: (len(group), -min(group)), default=set())}

    def _steps_from(self, start: str) -> dict[str, float]:
        steps = {}
        for end in self.adjacent[start]:
            if (cost := self._cost(start, end)) is None or cost == math.inf:
                continue
            if not (isinstance(cost, (int, float, Real)) and _CHEAPEST <= cost <= _DEAREST):
                raise AreagameError(
                    f"The step from {start} to {end} costs {cost!r}. A cost must be a number from {_CHEAPEST} to "
                    f"{_DEAREST:,.0f}, or else None or math.inf to bar the step."
                )
            steps[end] = cost
        return steps


class GraphRoutes(Routes):
    """Routes on an area or hex board. A closed place may be left but not entered. Ties go by the board's order."""

    def __init__(self, network: Network, closed: frozenset[str]) -> None:
        self._network = network
        self._closed = closed
        self._costs_to = Memo(self._search_back, _MOST_SEARCHES)
        self._paths = Memo(self._trace, _MOST_ANSWERS)
        self._reaches = Memo(self._search_near, _MOST_ANSWERS)

    def cost(self, start: str, end: str) -> float:
        return self._costs_to[end].get(start, math.inf)

    def costs_to(self, end: str) -> Mapping[str, float]:
        """The cost from every place that has a way there."""
        return self._costs_to[end]

    def steps(self, start: str) -> Mapping[str, float]:
        """The neighbours that can be entered, with the cost of each."""
        steps = self._network.steps[start]
        if self._closed.isdisjoint(steps):
            return steps
        return {place: cost for place, cost in steps.items() if place not in self._closed}

    def next_steps(self, start: str, end: str) -> tuple[str, ...]:
        """Every neighbour that begins a cheapest way, for rules that settle the tie themselves."""
        costs = self._costs_to[end]
        if start == end or start not in costs:
            return ()
        stops = self._network.stops
        return tuple(
            place
            for place, cost in self.steps(start).items()
            if (place == end or place not in stops) and cost + costs.get(place, math.inf) <= costs[start] + SLACK
        )

    def path(self, start: str, end: str) -> Sequence[str]:
        return self._paths[start, end]

    def reach(self, start: str, allowance: float) -> Mapping[str, float]:
        return self._reaches[start, allowance]

    def ways(
        self, start: str | Mapping[str, float], allowance: float, tolls: Mapping[str, float] | None = None
    ) -> dict[str, Way]:
        """`reach` with the path beside each cost. It suits a `closed` set that is used once.

        For a mover that is not yet on the board, `start` maps the places that it may first enter to their costs.
        `tolls` are added to the cost of entering a place. A tie goes to the path whose names sort first.
        """
        network, tolls = self._network, tolls or {}
        for place, cost in (*tolls.items(), *(() if isinstance(start, str) else start.items())):
            if not cost >= 0:
                raise AreagameError(f"The toll or entry cost of {place} is {cost!r}. It must be 0 or more.")
        origin = start if isinstance(start, str) else tuple(start.items())
        free = network.open_ways(origin, allowance)
        hindrances = {place for place in (*self._closed, *tolls) if place in free}
        return self._around(hindrances, free, origin, allowance, tolls) if hindrances else free.copy()

    def _around(
        self, hindrances: set[str], free: dict[str, Way], start: Start, allowance: float, tolls: Mapping[str, float]
    ) -> dict[str, Way]:
        """A way that meets no hindrance is still the best, so only the places behind one are searched for anew."""
        network, closed, limit = self._network, self._closed, limit_of(allowance)
        kept = {place: way for place, way in free.items() if hindrances.isdisjoint(way[1])}
        first = network.first_steps(start)
        frontier: list[tuple[float, tuple[str, ...]]] = []
        for place in free.keys() - kept.keys() - closed:
            toll = tolls.get(place, 0)
            if place in first:
                frontier.append((first[place] + toll, (place,)))
            for before in network.adjacent[place]:
                if before in kept and before not in network.stops:
                    spent, path = kept[before]
                    if (total := spent + network.steps[before].get(place, math.inf) + toll) <= limit:
                        frontier.append((total, (*path, place)))
        barred = (*closed, *kept, start) if isinstance(start, str) else (*closed, *kept)
        if not (detours := network.spread(frontier, allowance, barred, tolls)):
            return kept
        return {way[1][-1]: way for way in sorted([*kept.values(), *detours.values()])}

    def walk(self, start: str, end: str, allowance: float) -> Sequence[str]:
        walked, limit = [], limit_of(allowance)
        spent: float = 0
        for place in self._paths[start, end]:
            spent += self._network.steps[start][place]
            if not spent <= limit:
                break
            walked.append(start := place)
        return walked

    def nearest(self, start: str, end: str) -> str | None:
        """Nearness is counted in lines or hexes of any kind, and a tie goes to the cheaper route."""
        ring, seen = [end], {end}
        while ring:
            cheapest = min(ring, key=lambda place: self.cost(start, place))
            if self.cost(start, cheapest) < math.inf:
                return cheapest
            beyond = (other for place in ring for other in self._network.adjacent[place] if other not in seen)
            ring = list(dict.fromkeys(beyond))
            seen.update(ring)
        return None

    @cached_property
    def _backward(self) -> "rustworkx.PyDiGraph[str, float]":
        graph = self._network.backward.copy()
        for place in self._closed:
            self._network.require(place)
            node = self._network.order[place]
            graph.remove_edges_from([(node, source) for source in graph.successor_indices(node)])
        return graph

    def _search_back(self, end: str) -> dict[str, float]:
        """One search for each goal: many movers usually make for a few places."""
        network = self._network
        network.require(end)
        found = dict(
            rustworkx.digraph_dijkstra_shortest_path_lengths(self._backward, network.order[end], float).items()
        )
        return {place: found[node] for place, node in network.departure.items() if node in found} | {end: 0}

    def _trace(self, ends: tuple[str, str]) -> tuple[str, ...]:
        place, end = ends
        self._network.require(place)
        path = []
        while onward := self.next_steps(place, end):
            place = onward[0]
            path.append(place)
        return tuple(path)

    def _search_near(self, query: tuple[str, float]) -> dict[str, float]:
        """rustworkx cannot stop at a cost, and one move covers only a corner of the map."""
        found = sorted((cost, self._network.order[place], place) for place, (cost, _) in self.ways(*query).items())
        return {place: cost for cost, _, place in found}


class GraphBoard(Board):
    def __init__(self, adjacent: Mapping[str, Sequence[str]], movers: Iterable[str]) -> None:
        self._adjacent, self._places = adjacent, tuple(adjacent)
        self.movers = dict.fromkeys(["foot", *movers])
        self._networks = Memo(self._network, len(self.movers))
        self._routes = lru_cache(_MOST_ROUTE_SETS)(lambda mover, closed: GraphRoutes(self._networks[mover], closed))

    @abstractmethod
    def _network(self, mover: str) -> Network: ...

    @property
    def places(self) -> Sequence[str]:
        return self._places

    def __contains__(self, place: object) -> bool:
        return isinstance(place, str) and place in self._adjacent

    def adjacent(self, place: str) -> Sequence[str]:
        """The areas one line away, whatever its kind, or the hexes next to this one, clockwise."""
        return self._adjacent[place]

    def neighbours(self, place: str, mover: str = "foot") -> Mapping[str, float]:
        """The places that a mover can step to, with the cost of each step."""
        return self._networks[mover].steps[place]

    def routes(self, mover: str = "foot", closed: frozenset[str] = frozenset()) -> GraphRoutes:
        return self._routes(mover, closed)
