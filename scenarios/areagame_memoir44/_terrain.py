"""Terrain and obstacles, as a small set of effects. `effects.toml` has each in words, and `data/` the tiles."""

from typing import Annotated, Literal

from attrs import evolve, field, frozen

from areagame import Ref, Within
from areagame.boards import HexMap, HexTerrain
from areagame_memoir44._pieces import Arm, Hexes, Layer, SideId, Small, on_hexes

BOAT = "boat"
"""The mover that infantry with boats is."""
ON_LAND = (Arm.INFANTRY, Arm.ARMOUR, Arm.ARTILLERY)

TerrainId = Annotated[str, Ref("board.terrains")]
Direction = Literal["east", "north-east", "north-west", "west", "south-west", "south-east"]


@frozen(kw_only=True)
class Terrain(HexTerrain, Layer):
    stated: frozenset[str] = field(init=False, eq=False, repr=False)
    like: TerrainId | None = None
    """It has that terrain's effects, but for those that it states."""

    # Movement
    costs: dict[str, Annotated[int, Within(1, 1000)]] = field(factory=lambda: {arm.value: 1 for arm in ON_LAND})
    allows_advance: bool = False
    longest_move: Hexes | None = None
    hedged: bool = False
    slow_exit: bool = False
    afloat: bool = False
    """No battle or sandbags in it, and no retreat into it. Ships sail on it."""
    navigable: bool = False
    """Infantry with boats may enter it, and stops."""
    track: bool = False
    road: bool = False
    station: bool = False
    beach: bool = False
    climb: Annotated[int, Within(1, 5)] = 1
    bluff: bool = False
    sheer: bool = False
    peak: bool = False
    """Entered only from high ground and left only to it. Its cover fails only against another peak."""
    ends_only: bool = False
    """Entered and left only by the sides in `board.links`."""
    dry: bool = False
    fixes_guns: bool = False

    # Battle from it
    bars_battle: bool = False
    thicket: bool = False
    mires: tuple[Arm, ...] = ()
    silences: tuple[Arm, ...] = ()
    penalty: Small = 0
    armour_penalty: Small = 0
    gun_dice: tuple[Small, ...] = ()
    """Artillery's dice by range, if they reach further than its own."""

    # Battle against it
    cover: tuple[Small, Small] = (0, 0)
    """The dice lost by attacking infantry and armour. High ground gives it only against attacks from below."""
    gun_cover: Small = 0
    flags: Small = 0
    flags_for: tuple[Arm, ...] = ()
    sunken: bool = False
    """Infantry and armour attack into or out of it only at range 1, and it is no cover against a unit in another."""
    undiggable: bool = False
    built: bool = False

    # Sight
    crowned: bool = False
    """High ground whose cover holds, and which blocks sight, against other high ground too."""
    half_blocks: bool = False
    blocks_for: tuple[Arm, ...] = ()
    blocks_shells: bool = False

    # What special rules make of it
    ice: Small = 0
    heals: Small = 0
    heals_by_hand: bool = False
    cave: Small = 0
    """The cover that it gives to units that live in caves."""
    clearable: bool = False
    razed: TerrainId | None = None
    """What it becomes when it is blown up or sealed."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        for key, movers in (("costs", self.costs), ("stops", self.stops)):
            if not set(movers) <= {*Arm, BOAT}:
                raise ValueError(f"{key}: the movers are infantry, armour and artillery, or ship, train and boat.")
        opened = {Arm.SHIP.value: self.afloat, Arm.TRAIN.value: self.track, BOAT: self.navigable}
        object.__setattr__(self, "costs", {mover: 1 for mover, is_open in opened.items() if is_open} | self.costs)

    def halts(self, arm: Arm) -> bool:
        """Whether it ends a move. Only boats can be on water that is navigable and no more."""
        return arm in self.stops or (self.navigable and arm not in self.costs)

    @property
    def is_land(self) -> bool:
        return not self.costs.keys().isdisjoint(ON_LAND)

    def covers_against(self, origin: "Terrain") -> bool:
        """Whether its cover counts against an attack from that terrain."""
        if self.peak or self.sunken:
            return not (origin.peak if self.peak else origin.sunken)
        return self.crowned or not (self.high and origin.high)

    def under(self, feature: "Terrain") -> "Terrain":
        """With a feature built on it. Each keeps its own cover and flags."""
        is_bar = "costs" in feature.stated
        return evolve(
            feature.over(self),
            costs={mover: cost for mover, cost in self.costs.items() if mover in feature.costs or not is_bar},
            stops=tuple(dict.fromkeys(self.stops + feature.stops)),
            crowned=self.crowned or (self.high and feature.blocks_sight),
        )


@frozen(kw_only=True)
class Obstacle:
    cover: tuple[Small, Small] = (0, 0)
    flags: Small = 0


@frozen(kw_only=True)
class Obstacles:
    bunker: Obstacle
    sandbags: Obstacle
    hedgehog: Obstacle
    wire_penalty: Small


@frozen(kw_only=True)
class Ground(HexMap):
    """The board as it is set up."""

    terrains: dict[str, Terrain]
    features: dict[str, tuple[TerrainId, ...]] = field(factory=dict, converter=on_hexes)
    """What is built on a hex's terrain and adds its effects: a field bunker, a roadblock."""
    links: dict[str, tuple[Direction, ...]] = field(factory=dict, converter=on_hexes)
    """The sides by which a road, a track or a wadi leaves its hex. One that is not listed leaves by any."""
    bunkers: dict[str, SideId] = field(factory=dict, converter=on_hexes)
    """Each one's hex, and the side that it protects."""
    sea_walls: dict[str, SideId] = field(factory=dict, converter=on_hexes)
    hedgehogs: tuple[str, ...] = field(default=(), converter=on_hexes)
    wire: tuple[str, ...] = field(default=(), converter=on_hexes)
    sandbags: tuple[str, ...] = field(default=(), converter=on_hexes)
    stars: tuple[str, ...] = field(default=(), converter=on_hexes)
    """Battle stars, which only a file's prose explains."""
    arrows: tuple[str, ...] = field(default=(), converter=on_hexes)
    """Exit markers that no field gives to a side."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        object.__setattr__(self, "terrains", {id: self._whole(id, ()) for id in sorted(self.terrains)})

    def _whole(self, id: str, heirs: tuple[str, ...]) -> Terrain:
        if id in heirs:
            raise ValueError(f"terrains.{id}.like: it leads back to itself, by way of {', '.join(heirs)}.")
        own = self.terrains[id]
        return own.over(self._whole(own.like, (*heirs, id))) if own.like in self.terrains else own
