"""Routes over places joined by steps: the code that areas and hexes share."""

import heapq
import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from numbers import Real

import rustworkx

from areagame._model.errors import AreagameError, hint
from areagame.boards._board import SLACK, Routes
from areagame.boards._memo import Memo

Steps = Mapping[str, Mapping[str, float | None]]
"""From each place, the cost of the step to each neighbour: None or infinity if it is barred."""

_CHEAPEST, _DEAREST = 0.001, 1e9
"""Beyond these a step is lost in the rounding of a route's cost, and a cheapest way could go round in circles."""
_MOST_SEARCHES = 512
_MOST_ANSWERS = 4096


class Network:
    """Every step open to one kind of mover. A route may start or end at a stop, but never pass through it."""

    def __init__(self, steps: Steps, stops: frozenset[str], adjacent: Mapping[str, Sequence[str]]) -> None:
        self.adjacent = adjacent
        self.steps = {
            start: {end: cost for end, cost in ends.items() if cost is not None and _is_open(start, end, cost)}
            for start, ends in steps.items()
        }
        self.stops = stops
        self.order = {place: index for index, place in enumerate(steps)}
        # A stop is two nodes: steps arrive at the first and leave from the second.
        self.departure = self.order | {place: len(steps) + index for index, place in enumerate(sorted(stops))}

    @cached_property
    def graph(self) -> "rustworkx.PyDiGraph[str, float]":
        graph: rustworkx.PyDiGraph[str, float] = rustworkx.PyDiGraph()
        graph.add_nodes_from([*self.steps, *sorted(self.stops)])
        graph.add_edges_from(
            [
                (self.departure[start], self.order[end], cost)
                for start, ends in self.steps.items()
                for end, cost in ends.items()
            ]
        )
        return graph

    def require(self, place: str) -> None:
        if place not in self.steps:
            raise AreagameError(f'The board has no place "{place}". {hint(str(place), self.steps)}')


def _is_open(start: str, end: str, cost: object) -> bool:
    if cost == math.inf or (isinstance(cost, int | float | Real) and _CHEAPEST <= float(cost) <= _DEAREST):
        return cost != math.inf
    raise AreagameError(
        f"The step from {start} to {end} costs {cost!r}. A cost must be a number from {_CHEAPEST} to {_DEAREST:,.0f}, "
        "or else None or math.inf to bar the step."
    )


def _limit(allowance: float) -> float:
    """The most that a move may cost. Three thirds fit in 1, and no allowance pays for an infinite toll."""
    return min(allowance + SLACK, sys.float_info.max)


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
    ) -> dict[str, tuple[float, tuple[str, ...]]]:
        """`reach` with the path beside each cost. It is not cached, so it suits a `closed` set that is used once.

        For a mover that is not yet on the board, `start` maps the places that it may first enter to their costs.
        `tolls` are added to the cost of entering a place. A tie goes to the path whose names sort first.
        """
        network, tolls, limit = self._network, tolls or {}, _limit(allowance)
        for place, cost in (*tolls.items(), *(() if isinstance(start, str) else start.items())):
            if not cost >= 0:
                raise AreagameError(f"The toll or entry cost of {place} is {cost!r}. It must be 0 or more.")
        for place in (start,) if isinstance(start, str) else start:
            network.require(place)
        barred, first = ({start}, network.steps[start]) if isinstance(start, str) else (set(), start)
        barred.update(self._closed)
        frontier: list[tuple[float, tuple[str, ...]]] = sorted(
            (cost + tolls.get(place, 0), (place,)) for place, cost in first.items()
        )
        found = {}
        while frontier and frontier[0][0] <= limit:
            spent, path = way = heapq.heappop(frontier)
            if (place := path[-1]) in barred:
                continue
            barred.add(place)
            found[place] = way
            if spent < allowance and place not in network.stops:
                for onward, cost in network.steps[place].items():
                    if onward not in barred and (total := spent + cost + tolls.get(onward, 0)) <= limit:
                        heapq.heappush(frontier, (total, (*path, onward)))
        return found

    def walk(self, start: str, end: str, allowance: float) -> Sequence[str]:
        walked, limit = [], _limit(allowance)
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
        graph = self._network.graph.copy()
        for place in self._closed:
            self._network.require(place)
            node = self._network.order[place]
            graph.remove_edges_from([(source, node) for source in graph.predecessor_indices(node)])
        graph.reverse()
        return graph

    def _search_back(self, end: str) -> dict[str, float]:
        """One search for each goal: many movers usually make for a few places."""
        network = self._network
        network.require(end)
        found = dict(
            rustworkx.digraph_dijkstra_shortest_path_lengths(self._backward, network.order[end], float).items()
        )
        costs = {place: found[node] for place, node in network.departure.items() if node in found}
        costs[end] = 0
        return costs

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
        start, allowance = query
        network, limit = self._network, _limit(allowance)
        network.require(start)
        reached: dict[str, float] = {}
        frontier: list[tuple[float, int, str]] = [(0, 0, start)]
        while frontier:
            spent, _, place = heapq.heappop(frontier)
            if place in reached:
                continue
            reached[place] = spent
            if spent >= allowance or (place in network.stops and place != start):
                continue
            for onward, cost in network.steps[place].items():
                if spent + cost <= limit and onward not in reached and onward not in self._closed:
                    heapq.heappush(frontier, (spent + cost, network.order[onward], onward))
        del reached[start]
        return reached


def cut_off(places: Sequence[str], links: Iterable[tuple[str, str]]) -> list[str]:
    """The places that the links do not join to the largest group of them."""
    graph: rustworkx.PyGraph[str, None] = rustworkx.PyGraph()
    nodes = dict(zip(places, graph.add_nodes_from(places), strict=True))
    graph.add_edges_from_no_data([(nodes[one], nodes[other]) for one, other in links if {one, other} <= nodes.keys()])
    groups = rustworkx.connected_components(graph)
    largest = max(groups, key=lambda group: (len(group), -min(group)), default=set())
    return [place for place in places if nodes[place] not in largest]
