"""Bounded tracks with named spaces."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated

from attrs import define, field, frozen

from areagame._model.marks import Within
from areagame._model.picture import Sheet
from areagame._rules.context import Context
from areagame._rules.display import Display
from areagame._rules.pieces import Brings, Piece, wrappable
from areagame._rules.position import Position


@frozen(kw_only=True)
class PrintedTrack:
    start: int
    high: Annotated[int, Within(-1000, 1000)]
    low: Annotated[int, Within(-1000, 1000)] = 0
    spaces: dict[str, int] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        for key, value in (("start", self.start), *((f"spaces.{name}", at) for name, at in self.spaces.items())):
            if not self.low <= value <= self.high:
                raise ValueError(f"{key}: {value} is off the track, which runs from {self.low} to {self.high}.")
        if len(set(self.spaces.values())) < len(self.spaces):
            raise ValueError("spaces: two of them begin at the same number.")

    def space(self, value: int) -> str:
        return max(((at, name) for name, at in self.spaces.items() if at <= value), default=(0, ""))[1]

    def spelt(self, value: int) -> str:
        return f"{value} ({space})" if (space := self.space(value)) else str(value)


@define
class Tracks:
    at: dict[str, int] = field(factory=dict)


def _all_levels(position: Position) -> str:
    return ", ".join(f"{id.replace('-', ' ')} {value}" for id, value in position.part(Tracks).at.items())


@frozen(eq=False, slots=False, repr=False)
class Track(Piece[PrintedTrack]):
    """A marker that moves between two ends, such as morale or stores.

    Its section has `start`, `high`, `low` (0) and `spaces`, such as `{ Broken = 0, Shaken = 1, Steady = 4 }`: each name
    holds from its number up to the next. Its level stands beside the turn, unless your `Display` has a `clock`.
    """

    on: Mapping[str, Callable[[Context], object]] = field(factory=dict, kw_only=True)
    """For a named space, a plain rule to run whenever the marker enters it or passes through."""

    def value(self, position: Position) -> int:
        """Where the marker stands."""
        start = self.printed(position).start
        return position.part(Tracks).at.get(self.id, start)

    def space(self, position: Position) -> str:
        """The name of the space that the marker is in, if it has one."""
        return self.printed(position).space(self.value(position))

    @wrappable
    def move(self, ctx: Context, by: int, rule: str = "") -> int:
        """Moves the marker up or down, no further than the end, and returns how far it went."""
        track, old = self.printed(ctx), self.value(ctx)
        new = ctx.part(Tracks).at[self.id] = min(max(old + by, track.low), track.high)
        if new != old:
            way, step = ("up", 1) if new > old else ("down", -1)
            told = self.title, way, abs(new - old), track.spelt(new)
            ctx.log(rule or self.rule, "{} {} {}, to {}.", *told, kind="track", effect=True)
            _, *entered = dict.fromkeys(map(track.space, range(old, new + step, step)))
            for space in entered:
                if space in self.on:
                    self.on[space](ctx)
        return new - old

    def brings(self) -> Brings:
        return Brings(
            section=PrintedTrack,
            summary=f"{self.title} starts at {{{self.id}.start}}, and cannot pass {{{self.id}.high}}.",
            state=[Tracks],
            setup=lambda ctx: ctx.part(Tracks).at.update({self.id: self.value(ctx)}),
            invariant=self._faults,
            display=Display(clock=_all_levels, sheets=self._sheets),
        )

    def check(self, position: Position) -> None:
        for space in self.on:
            if space not in self.printed(position).spaces:
                raise ValueError(f'spaces: it lacks "{space}", where a rule takes effect.')

    def _faults(self, position: Position) -> Iterator[str]:
        track = self.printed(position)
        if not track.low <= self.value(position) <= track.high:
            yield f"{self.title} runs from {track.low} to {track.high}"

    def _sheets(self, position: Position) -> list[Sheet]:
        track = self.printed(position)
        return [Sheet(self.title, (), ((track.spelt(self.value(position)), f"on {track.low} to {track.high}"),))]
