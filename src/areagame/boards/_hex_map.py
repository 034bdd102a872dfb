"""The components of a hex board."""

from collections.abc import Mapping
from typing import Annotated

from attrs import field, frozen

from areagame._model.errors import resolve
from areagame._model.marks import Within
from areagame.boards._hex_grid import HexGrid, HexTop, shared_grid
from areagame.boards._images import Pictured
from areagame.boards._numbering import HexNumbering


@frozen(kw_only=True)
class HexTerrain:
    """A kind of ground. A scenario may subclass it to add fields, such as cover."""

    costs: dict[str, Annotated[int, Within(1, 1000)]] = field(factory=lambda: {"foot": 1})
    """What each kind of mover pays to enter. One that is not listed cannot. Movers are named in lower case."""
    stops: tuple[str, ...] = ()
    """The movers whose routes may start or end here, but not pass through."""
    blocks_sight: bool = False
    """Nobody sees through it to a hex beyond."""
    high: bool = False
    """High ground never blocks the sight between two hexes that are both high."""

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "costs", {mover.casefold(): cost for mover, cost in self.costs.items()})
        object.__setattr__(self, "stops", tuple(mover.casefold() for mover in self.stops))


@frozen(kw_only=True)
class HexMap(Pictured):
    """A rectangle of hexes. A1 is at the top left; letters count columns and numbers count rows.

    Every second row is shifted half a hex to the right under pointy tops, and every second column half a hex down
    under flat ones. A subclass may narrow `terrains` to `dict[str, ItsOwnTerrain]`.
    """

    rows: Annotated[int, Within(1, 200)]
    """How many hexes high it is."""
    columns: Annotated[int, Within(1, 200)]
    """How many hexes wide it is."""
    top: HexTop = HexTop.POINTY
    """Whether the hexes lie in rows or in columns."""
    trimmed: bool = False
    """The shifted rows or columns are one hex shorter."""
    first_shifted: bool = False
    """The first, third and so on are the shifted ones."""
    numbering: HexNumbering = field(factory=HexNumbering)
    """How the hexes are named, if not from A1."""
    edge_blocks_sight: bool = False
    """The half hexes off the edge obstruct a line that runs along them."""
    terrains: Mapping[str, HexTerrain] = field(factory=lambda: {"clear": HexTerrain()})
    """The kinds of ground by name."""
    ground: str = "clear"
    """The terrain of every hex that `hexes` does not list."""
    hexes: dict[str, str] = field(factory=dict)
    """The name of a terrain, by hex."""
    sections: dict[str, tuple[float, float]] = field(factory=dict)
    """The first and last column of each, counted from 1. A shifted row's hexes stand at the halves."""

    def __attrs_post_init__(self) -> None:
        names = grid_of(self).cells
        hexes = {}
        for name, terrain in self.hexes.items():
            if name.upper() not in names:
                span = f"{next(iter(names))} to {list(names)[-1]}"
                raise ValueError(f'hexes.{name}: there is no hex "{name}". They run from {span}.')
            hexes[name.upper()] = resolve(terrain, self.terrains, f"hexes.{name}: there is no terrain", ValueError)
        object.__setattr__(self, "hexes", hexes)
        object.__setattr__(
            self, "ground", resolve(self.ground, self.terrains, "ground: there is no terrain", ValueError)
        )
        for section, (first, last) in self.sections.items():
            if first > last:
                raise ValueError(f"sections.{section}: the first column, {first:g}, is past the last, {last:g}.")


def grid_of(hexes: HexMap) -> HexGrid:
    return shared_grid(hexes.top, hexes.rows, hexes.columns, hexes.trimmed, hexes.first_shifted, hexes.numbering)
