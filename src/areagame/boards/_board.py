"""The questions that every board answers."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from areagame._model.picture import Point

SLACK = 1e-9
"""Floating-point noise, so that a range or an allowance includes its limit."""


def limit_of(allowance: float) -> float:
    """The most that a move may cost. Three thirds fit in 1, and no allowance pays for an infinite cost."""
    return min(allowance + SLACK, sys.float_info.max)


class Routes(ABC):
    """The cheapest ways across a board for one kind of mover, with some places closed."""

    @abstractmethod
    def cost(self, start: str, end: str) -> float:
        """What the cheapest way costs: `math.inf` if there is none."""

    @abstractmethod
    def path(self, start: str, end: str) -> Sequence[str]:
        """The places of a cheapest way, without the start and with the end. Empty if there is none."""

    @abstractmethod
    def reach(self, start: str, allowance: float) -> Mapping[str, float]:
        """The named places within an allowance, with their costs, nearest first. The start is not among them."""

    @abstractmethod
    def walk(self, start: str, end: str, allowance: float) -> Sequence[str]:
        """As much of `path` as an allowance pays for."""

    @abstractmethod
    def nearest(self, start: str, end: str) -> str | None:
        """The end if a route leads there, or else the place nearest to it that one does lead to, if any."""

    def halts(self, start: str, end: str, enemies: Sequence[str], fire_range: float) -> Iterable[str]:
        """The places in one step of a path at which a mover could stop to fire, in order."""
        return (end,)


class Board(ABC):
    """What never changes of a map. A place is a string: an area's id, a hex's name or a point spelt "12.5,30".

    What play does to a map (a bridge falls, a house burns) is state, which callers pass as `closed` or `blocked`.
    """

    @property
    @abstractmethod
    def places(self) -> Sequence[str]:
        """The named places, in a fixed order."""

    @abstractmethod
    def __contains__(self, place: object) -> bool:
        """Whether a unit could be said to stand there."""

    @abstractmethod
    def name(self, place: str) -> str:
        """The place as a player would say it."""

    @abstractmethod
    def point(self, place: str) -> Point:
        """Where it is drawn."""

    @abstractmethod
    def distance(self, start: str, end: str) -> float:
        """The range, whatever lies between: in lines, hexes or inches."""

    @abstractmethod
    def routes(self, mover: str = "foot", closed: frozenset[str] = frozenset()) -> Routes:
        """The ways open to a kind of mover. Cached, so ask as often as you like."""

    @abstractmethod
    def sees(self, start: str, end: str, blocked: frozenset[str] = frozenset()) -> bool:
        """Whether there is a line of sight or fire, with these places blocking it too. Always symmetric."""

    @abstractmethod
    def unreachable(self) -> Sequence[str]:
        """The named places that are cut off from the rest though they are not meant to be."""
