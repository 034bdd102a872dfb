"""A cup of chits, and activation by drawing them."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from typing import Annotated

from attrs import define, field, frozen

from areagame._model.marks import Within
from areagame._model.picture import Sheet
from areagame._model.text import listed
from areagame._rules.context import Context
from areagame._rules.display import Display
from areagame._rules.phases import Phase
from areagame._rules.pieces import Brings, Piece, require, side_ids, wrappable
from areagame._rules.position import Position
from areagame.kit._cards import name_by_keys


@frozen(kw_only=True)
class Chit:
    """A chit as printed."""

    id: str = field(default="", init=False)
    """Its key in the components: for activation, the `formation` of the forces that act."""
    name: str = ""
    """By default, its id in words."""
    side: str | None = None
    """Whose it is, if anybody's."""
    count: Annotated[int, Within(0, 200)] = 1
    """How many of it there are."""
    turn: Annotated[int, Within(0, 1000)] = 0
    """The first turn on which it is in the cup."""


@frozen(kw_only=True)
class PrintedCup:
    chits: dict[str, Chit]

    def __attrs_post_init__(self) -> None:
        name_by_keys(self.chits)


@define
class Cups:
    drawn: dict[str, list[str]] = field(factory=dict)


@frozen(eq=False, slots=False, repr=False)
class Cup(Piece[PrintedCup]):
    """Chits that are drawn blind, and stay out until the cup is refilled. Its section has `chits`, each a `Chit`."""

    def left(self, position: Position) -> list[Chit]:
        """The chits that are in the cup."""
        chits = self.printed(position).chits
        return [chits[id] for id in self._counts(position).elements() if chits[id].turn <= position.turn]

    @wrappable
    def draw(self, ctx: Context) -> Chit | None:
        """Draws a chit and logs it. None if the cup is empty."""
        if not (ids := [chit.id for chit in self.left(ctx)]):
            return None
        chit = self.printed(ctx).chits[ctx.draw(ids)]
        ctx.part(Cups).drawn.setdefault(self.id, []).append(chit.id)
        ctx.log(self.rule, "The chit drawn is {}.", chit.name, kind="chit")
        return chit

    @wrappable
    def refill(self, ctx: Context) -> None:
        """Puts every chit back."""
        ctx.part(Cups).drawn[self.id] = []

    def phase(self, name: str, activate: Callable[[Context, Chit], Awaitable[object]]) -> Phase:
        """Chit-pull activation: a phase that draws each chit in turn, awaits `activate` for it, and then refills."""

        async def pull(ctx: Context) -> bool:
            if chit := self.draw(ctx):
                await activate(ctx, chit)
            else:
                self.refill(ctx)
            return chit is not None

        return Phase(self.id, name, self.rule, pull)

    def brings(self) -> Brings:
        return Brings(
            section=PrintedCup,
            summary="Chits are drawn from the cup at random, one at a time.",
            state=[Cups],
            setup=self.refill,
            invariant=self._faults,
            display=Display(sheets=self._sheets),
        )

    def check(self, position: Position) -> None:
        for id, chit in self.printed(position).chits.items():
            require(f"chits.{id}.side", chit.side, side_ids(position), "side")

    def _counts(self, position: Position) -> Counter[str]:
        counts = Counter({id: chit.count for id, chit in self.printed(position).chits.items()})
        counts.subtract(position.part(Cups).drawn.get(self.id, ()))
        return counts

    def _faults(self, position: Position) -> Iterator[str]:
        for id, count in self._counts(position).items():
            if count < 0:
                yield f'the cup "{self.id}" has too few of the chit "{id}" for that'

    def _sheets(self, position: Position) -> list[Sheet]:
        return [Sheet(self.title, (), (("Still to come", listed(chit.name for chit in self.left(position))),))]
