"""Where a context's dice and draws come from."""

import random
from collections.abc import Callable, Collection, Sequence
from math import floor
from typing import Any, NamedTuple

from areagame._model.options import Modifier
from areagame._model.state import State
from areagame._rules.dice import Dice
from areagame._rules.tables import Chart


class Stakes(NamedTuple):
    """What a roll is made against."""

    modifiers: tuple[Modifier, ...] = ()
    at_most: int | None = None
    at_least: int | None = None
    hits: Collection[int] | None = None
    chart: Chart[Any] | None = None


class Chance:
    """Seeded dice and draws. A player's own dice, a test's script and a search's shared luck are subclasses."""

    asks = False
    """It may ask a person for a roll. Only then is it given the `stakes` of the next, which seeded play is spared."""
    stakes: Stakes | None = None

    def __init__(self, seed: int | str, state: State, disclosures: int = 0) -> None:
        self.seed = seed
        self.state = state
        self.disclosures = disclosures
        """How many rolls, draws and revealed secrets there have been: what strict undo cannot pass."""
        self.begin_step(0, False)

    def begin_step(self, repeat: int, closing: bool) -> None:
        self._repeat, self._closing = repeat, closing
        self._dice: Callable[[], float] | None = None
        self._draws: Callable[[], float] | None = None

    def _stream(self, name: str) -> Callable[[], float]:
        # Seeded per step, so that two rule sets on one seed share their luck as far as they can.
        # The closing phases have the same dice whichever turn play ends on.
        turn = "end" if self._closing else self.state.turn
        return random.Random(f"{self.seed}/{turn}/{self.state.phase}/{self._repeat}/{name}").random

    def faces(self, dice: Dice, purpose: str, side: str | None, about: object) -> tuple[int, ...]:
        stream, count, sides = self._dice, dice.count, dice.sides
        if stream is None:
            stream = self._dice = self._stream("dice")
        self.disclosures += count
        if count == 1:
            return (floor(stream() * sides) + 1,)
        if count == 2:
            return floor(stream() * sides) + 1, floor(stream() * sides) + 1
        faces = []
        for _ in range(count):  # a comprehension would make closures of the two, for single dice too
            faces.append(floor(stream() * sides) + 1)
        return tuple(faces)

    def index(self, pile: Sequence[object], name: str = "", side: str | None = None) -> int:
        """Which item comes out of a pile."""
        if self._draws is None:
            self._draws = self._stream("draw")
        return int(self._draws() * len(pile))

    def concerns(self, subject: object) -> None:
        """Is told whom a doctrine has made the next rolls about."""
