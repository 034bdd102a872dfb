"""The raid's own components."""

from collections.abc import Collection
from typing import Annotated, Literal

from attrs import field, frozen

from areagame import Within
from areagame_memoir44._pieces import Face, Figures, Small, TroopKind, on_hexes

BRITISH = "british"
GERMAN = "german"
BARRAGE = "barrage"
ROADS = ("west", "north")
"""The German queues."""

Points = Annotated[float, Within(0, 1000)]


@frozen(kw_only=True)
class Queue:
    name: str
    side: Literal["british", "german"]
    entry: str = field(converter=on_hexes)
    boat: str | None = field(default=None, converter=on_hexes)
    """Where the head of a British queue waits."""
    way_home: bool = False
    """The British retreat toward it, and may withdraw from it by water."""
    units: tuple[TroopKind, ...]
    """Head first."""


@frozen(kw_only=True)
class Target:
    name: str
    at: str = field(converter=on_hexes)
    stacks: tuple[Annotated[int, Within(1, 100)], ...]
    """The tokens that each success earns."""
    crossing: bool = False
    """Its hex is water once it is destroyed."""


@frozen(kw_only=True)
class Charges:
    dice: Small
    """For each figure."""
    faces: tuple[Face, ...]


@frozen(kw_only=True)
class RaidPlan:
    queues: dict[str, Queue]
    targets: dict[str, Target]
    squad: TroopKind
    squad_charges: Charges
    other_charges: Charges
    squad_limit: Figures
    """The most that Medics can bring a squad back to."""
    boat_dice: tuple[Small, ...]
    flak_dice: Small
    frigo: str = field(converter=on_hexes)
    points_to_win: Points
    points_per_figure: Points
    tokens_to_count_withdrawals: Annotated[int, Within(0, 1000)]
    men_per_figure: Annotated[int, Within(1, 100)]
    to_beat: Points | None = None
    """In the second game of a match: the British score of the first."""

    def check(self, sides: Collection[str], occupied: Collection[str], cards: Collection[str]) -> None:
        """Refuses what the special rules could not work with."""
        if set(sides) != {BRITISH, GERMAN}:
            raise ValueError("battle.armies: the raid's sides are british and german.")
        if BARRAGE not in cards:
            raise ValueError("cards.barrage: the raid needs it. To take it out of the deck, give it no copies.")
        if len({target.at for target in self.targets.values()}) < len(self.targets):
            raise ValueError("raid.targets: two of them are in one hex.")
        for key, target in self.targets.items():
            if not target.stacks:
                raise ValueError(f"raid.targets.{key}.stacks: it needs at least one.")
        self._check_queues(occupied)

    def _check_queues(self, occupied: Collection[str]) -> None:
        if {key for key, queue in self.queues.items() if queue.side == GERMAN} != set(ROADS):
            raise ValueError("raid.queues: the German queues are west and north.")
        if not any(queue.way_home for queue in self.queues.values()):
            raise ValueError("raid.queues: the British need a way-home to retreat toward.")
        taken = set(occupied)
        for key, queue in self.queues.items():
            if (queue.side == BRITISH) != (queue.boat is not None):
                raise ValueError(f"raid.queues.{key}: a queue is british with a boat, or german without.")
            if queue.boat in taken:
                raise ValueError(f"raid.queues.{key}.boat: {queue.boat} is taken.")
            taken.update(filter(None, [queue.boat]))
