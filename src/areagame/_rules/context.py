"""What a rule function receives: the position, the dice, the log and the players."""

import random
import types
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from typing import Any, NoReturn, TypeVar, overload

from areagame._model.decisions import Decision, Modifier, Option, Outlook
from areagame._model.errors import PluginError
from areagame._model.events import Event, named_units
from areagame._model.state import State, Unit
from areagame._rules.dice import Check, Dice, Pool, Roll
from areagame._rules.doctrines import Doctrine, Verdict
from areagame._rules.position import Position
from areagame._rules.ruleset import RuleSet
from areagame._rules.tables import Reading, Table

A = TypeVar("A")
R = TypeVar("R")
T = TypeVar("T")
U = TypeVar("U", bound=Unit)

ONE_DIE = Dice()


class PlayEnds(BaseException):
    """Unwinds the phase in which a rule ended the game."""


@types.coroutine
def _pause(decision: Decision) -> Generator[Decision, Option[Any], Option[Any]]:
    return (yield decision)


class Context(Position):
    """A position that a rule may change. Rules change units and parts directly, and tell of it with `log`.

    Whatever is rolled goes into the `dice` of the next event, so log each roll before asking a question.
    """

    def __init__(self, rules: RuleSet, state: State, events: list[Event], seed: str, record: bool = True) -> None:
        super().__init__(rules)
        self.state = state
        self._events = events
        self._record = record
        self._guard_secrets = bool(rules.dealers)
        self._unlogged: tuple[int, ...] = ()
        self._disclosures = 0  # rolls, draws and revealed secrets: what strict undo cannot pass
        self._typed_die: Callable[[Dice, int, str, str | None], int] | None = None
        self._seed = seed
        self._begin_step(0)

    # Chance

    def _begin_step(self, repeat: int, closing: bool = False) -> None:
        self._repeat = repeat
        self._closing = closing
        self._dice_stream: Callable[[], float] | None = None
        self._draw_stream: Callable[[], float] | None = None

    def _stream(self, name: str) -> Callable[[], float]:
        # Seeded per step, so that two rule sets on one seed share their luck as far as they can.
        # The closing phases have the same dice whichever turn play ends on.
        turn = "end" if self._closing else self.state.turn
        return random.Random(f"{self._seed}/{turn}/{self.state.phase}/{self._repeat}/{name}").random

    def _face(self, sides: int) -> int:
        if self._dice_stream is None:
            self._dice_stream = self._stream("dice")
        self._disclosures += 1
        return int(self._dice_stream() * sides) + 1

    def dice(self, purpose: str, dice: Dice = ONE_DIE, side: str | None = None) -> tuple[int, ...]:
        """Rolls, and returns the faces. With real dice, `side` is asked to roll for `purpose`."""
        faces: tuple[int, ...] = ()
        for index in range(dice.count):
            typed = self._typed_die
            faces += (self._face(dice.sides) if typed is None else typed(dice, index, purpose, side),)
        self._unlogged += faces
        return faces

    def roll(
        self,
        table: Table[R],
        *modifiers: Modifier,
        about: object = None,
        side: str | None = None,
        faces: tuple[int, ...] | None = None,
    ) -> Roll[R]:
        """Rolls on a table, or reads `faces` already rolled.

        `about` goes to the modifiers that plugins add. `side` is whose luck it is.
        """
        chart = self._chart(table)
        if chart.added or chart.standing:
            modifiers = self._modifiers(chart, modifiers, about)
        if faces is None:
            faces = self.dice(f"the {table.id} table", chart.dice, side)
        total = sum(faces)
        for modifier in modifiers:
            total += modifier.value
        reading = Reading(faces, modifiers, total, chart.read(total), side if table.good else None)
        reading._chart, reading._good = chart, table.good
        return reading

    def check(
        self,
        purpose: str,
        *modifiers: Modifier,
        dice: Dice = ONE_DIE,
        at_most: int | None = None,
        at_least: int | None = None,
        side: str | None = None,
        faces: tuple[int, ...] | None = None,
    ) -> Roll[bool]:
        """Rolls against a number, or reads `faces` already rolled. The result says whether the roll passed."""
        if faces is None:
            faces = self.dice(purpose, dice, side)
        total = sum(faces)
        for modifier in modifiers:
            total += modifier.value
        passed = (at_most is None or total <= at_most) and (at_least is None or total >= at_least)
        check = Check(faces, modifiers, total, passed, side)
        check._dice, check._at_most, check._at_least = dice, at_most, at_least
        return check

    def pool(self, purpose: str, dice: Dice, hits: Collection[int], side: str | None = None) -> Roll[int]:
        """Rolls dice that count singly. The result is how many show one of the faces in `hits`."""
        faces = self.dice(purpose, dice, side)
        got = len([face for face in faces if face in hits])
        pool = Pool(faces, (), got, got, side)
        pool._dice, pool._ways = dice, len(hits)
        return pool

    def pick(self, purpose: str, items: Sequence[T]) -> T:
        """Picks fairly with six-sided dice, rolling again on a surplus face. One item needs no roll."""
        if not items:
            raise PluginError(f"There is nothing to pick from for {purpose}.")
        count, ways = 0, 1
        while ways < len(items):
            count, ways = count + 1, ways * 6
        share = ways // len(items)
        while True:
            number = 0
            for face in self.dice(purpose, Dice(count)) if count else ():
                number = 6 * number + face - 1
            if number // share < len(items):
                return items[number // share]

    def draw(self, pile: list[T]) -> T:
        """Takes an item out of a deck or cup by chance. It is no die: the log and a player's own dice have no part."""
        if not pile:
            raise PluginError("A rule draws from an empty pile.")
        self._disclosures += 1
        return pile.pop(self._draw_index(pile))

    def _draw_index(self, pile: Sequence[object]) -> int:
        if self._draw_stream is None:
            self._draw_stream = self._stream("draw")
        return int(self._draw_stream() * len(pile))

    def decide(self, doctrine: Doctrine[A, T], actor: A, candidates: Sequence[T] = ()) -> Verdict[T] | None:
        """What a doctrine picks for an actor, with a die for a tie if it says so. Pass the verdict to `log`."""
        doctrine = self._doctrine(doctrine)
        verdict = doctrine._narrow(self, actor, candidates)
        if verdict is not None and len(verdict._tied) > 1 and doctrine.tie == "die":
            verdict.choice = self.pick(f"a tie under {verdict.rule}", verdict._tied)
            verdict._rolled = True
        return verdict

    # Changes

    def add(self, unit: U) -> U:
        """Brings a unit into play."""
        self.state._add(unit)
        return unit

    def remove(self, unit: Unit) -> None:
        """Takes a unit out of play for good."""
        self.state._remove(unit)

    def each(self, units: Iterable[U]) -> Iterator[U]:
        """Goes through units, skipping any that has left play meanwhile, by a rule or by a player's correction."""
        for unit in tuple(units):
            if self.state.units.get(unit.id) is unit:
                yield unit

    def reveal(self, *units: Unit) -> None:
        """Marks the moment at which a secret comes out, which strict undo cannot pass, and unhides any units given."""
        self._disclosures += 1
        for unit in units:
            unit.hidden = False

    def end(self, reason: str) -> NoReturn:
        """Ends play at once. The closing phases still run."""
        raise PlayEnds(reason)

    # The log

    def log(
        self,
        rule: str,
        text: str,
        *args: object,
        kind: str = "event",
        effect: bool = False,
        minor: bool = False,
        place: str | None = None,
        secret: str | None = None,
        blank: str = "",
    ) -> None:
        """Records an event. Each `{}` in the text takes one of `args`: units, rolls, verdicts or unchanging values.

        An `effect` nests under the event before it, and a digest leaves out a `minor` one. `place` is by default
        where the first argument stands. Only the side named by `secret`, or the owner of a hidden unit among the
        arguments, reads the event; the others read `blank`, or nothing.
        """
        dice, self._unlogged = self._unlogged, ()
        if not self._record:
            return
        if args:
            if place is None and isinstance(args[0], Unit):
                place = args[0].place
            if self._guard_secrets and secret is None:
                secret = next((unit.side for unit in named_units(args) if unit.hidden), None)
        state, hidden = self.state, None if secret is None else (secret, blank)
        self._events.append(
            Event(state.turn, state.phase, kind, rule, text, args, dice, 1 if effect else 0, minor, place, hidden)
        )

    def _log_stray_dice(self, rule: str) -> None:
        self.log(rule, "Rolled {}.", self._unlogged, kind="roll", minor=True)

    # The players

    @overload
    async def ask(
        self,
        side: str,
        options: Callable[[], Iterable[Option[T]]],
        prompt: str,
        *args: object,
        kind: str,
        rule: str,
        explain: Callable[[T], Outlook | str | None] | None = None,
        anywhere: Callable[[str], Option[T]] | None = None,
        petty: bool = False,
        tell: bool = False,
        secret: bool = False,
    ) -> T: ...
    @overload
    async def ask(
        self,
        side: str,
        options: Callable[[], Iterable[Option[T]]],
        prompt: str,
        *args: object,
        kind: str,
        rule: str,
        or_pass: str | None,
        explain: Callable[[T], Outlook | str | None] | None = None,
        anywhere: Callable[[str], Option[T]] | None = None,
        petty: bool = False,
        tell: bool = False,
        secret: bool = False,
    ) -> T | None: ...
    async def ask(
        self,
        side: str,
        options: Callable[[], Iterable[Option[T]]],
        prompt: str,
        *args: object,
        kind: str,
        rule: str,
        or_pass: str | None = None,
        explain: Callable[[T], Outlook | str | None] | None = None,
        anywhere: Callable[[str], Option[T]] | None = None,
        petty: bool = False,
        tell: bool = False,
        secret: bool = False,
    ) -> T | None:
        """Asks a side, and returns the value of the option that it takes.

        `options` lists them from the position as it is, and is called again if that changes under the question.
        `or_pass` labels a last option, whose value is None. `explain` gives an option's chance and notes from its
        value, and runs only if someone reads them. `anywhere` turns a typed point into an option, or raises
        `IllegalChoice`. A single option is taken without asking; with `tell`, that side's log says so. With
        `secret`, a bot's reason for its answer is in that side's log alone.
        """
        listed = tuple(options())
        if or_pass and not listed and not tell:
            return None
        decision = Decision(side, kind, rule, prompt, args, options, or_pass, explain, anywhere, petty, listed)
        if len(decision.options) > 1:
            decision.secret = secret
            if self._unlogged:
                self._log_stray_dice(rule)
            taken: Option[T] = await _pause(decision)
            return taken.value
        if not decision.options:
            raise PluginError(f'"{decision.prompt}" ({rule}) has no options, which is a dead end.')
        taken = decision.options[0]
        if tell:
            owner = side if self._guard_secrets else None
            self.log(rule, "{} The only choice: {}.", decision.prompt, taken._title, kind="forced", secret=owner)
        return taken.value
