"""What a rule function receives: the position, the dice, the log and the players."""

import types
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Generic, NoReturn, Required, TypedDict, TypeVar, Unpack, overload

from areagame._model.decisions import Decision, Question
from areagame._model.errors import PluginError
from areagame._model.events import Event, hidden_side
from areagame._model.options import Modifier, Option, Outlook
from areagame._model.state import Unit
from areagame._rules.chance import Chance, Stakes
from areagame._rules.dice import ONE_DIE, Check, Dice, Pool, Roll
from areagame._rules.position import Chooser, Position, Rules
from areagame._rules.record import Record
from areagame._rules.tables import Reading, Table
from areagame._rules.verdicts import Verdict

A = TypeVar("A")
R = TypeVar("R")
T = TypeVar("T")
U = TypeVar("U", bound=Unit)

_blank = object.__new__


_Listing = Callable[[], Iterable[Option[T]]]


class _How(TypedDict, Generic[T], total=False):
    """The keywords that both overloads of `ask` take."""

    kind: Required[str]
    rule: Required[str]
    unit: Unit | None
    explain: Callable[[T], Outlook | str | None] | None
    anywhere: Callable[[str], Option[T]] | None
    petty: bool
    tell: bool
    secret: bool


class PlayEnds(BaseException):
    """Unwinds the phase in which a rule ended the game."""


@types.coroutine
def _pause(decision: Decision) -> Generator[Decision, Option[Any], Option[Any]]:
    return (yield decision)


class Context(Position):
    """A position that a rule may change. Rules change units and parts directly, and tell of it with `log`.

    Whatever is rolled goes into the `dice` of the next event, so log each roll before asking a question.
    """

    def __init__(self, rules: Rules, chance: Chance, record: Record) -> None:
        super().__init__(rules)
        self.state = chance.state
        self.chance = chance
        self.record = record

    def go_on_under(self, rules: Rules) -> None:
        super().__init__(rules)

    # Chance

    def dice(self, purpose: str, dice: Dice = ONE_DIE, side: str | None = None) -> tuple[int, ...]:
        """Rolls, and returns the faces. With real dice, `side` is asked to roll for `purpose`.

        Pass them to `roll` or `check` as `faces`, for a reroll or an opposed roll.
        """
        faces = self.chance.faces(dice, purpose, side, None)
        self.record.dice += faces
        return faces

    def roll(
        self,
        table: Table[R],
        *modifiers: Modifier,
        about: object = None,
        side: str | None = None,
        faces: tuple[int, ...] | None = None,
        purpose: str = "",
    ) -> Roll[R]:
        """Rolls on a table, or reads `faces` already rolled.

        `about` goes to the modifiers that plugins add. `side` is whose luck it is. A player with real dice is
        asked to roll for `purpose`, or else for the table by its id.
        """
        chart = self._chart(table)
        if chart.added or chart.standing:
            modifiers = self._modifiers(chart, modifiers, about)
        if faces is None:
            if self.chance.asks:
                self.chance.stakes = Stakes(modifiers, chart=chart)
            faces = self.chance.faces(chart.dice, purpose or f"the {table.id} table", side, about)
            self.record.dice += faces
        total = sum(faces)
        for modifier in modifiers:
            total += modifier.value
        return Reading(faces, modifiers, total, chart.read(total), side if table.good else None, chart, table.good)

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
            if self.chance.asks:
                self.chance.stakes = Stakes(modifiers, at_most, at_least)
            faces = self.chance.faces(dice, purpose, side, None)
            self.record.dice += faces
        total = sum(faces)
        for modifier in modifiers:
            total += modifier.value
        passed = (at_most is None or total <= at_most) and (at_least is None or total >= at_least)
        return Check(faces, modifiers, total, passed, side, dice, at_most, at_least)

    def pool(self, purpose: str, dice: Dice, hits: Collection[int], side: str | None = None) -> Roll[int]:
        """Rolls dice that count singly. The result is how many show one of the faces in `hits`."""
        if self.chance.asks:
            self.chance.stakes = Stakes(hits=hits)
        faces = self.dice(purpose, dice, side)
        got = len([face for face in faces if face in hits])
        return Pool(faces, (), got, got, side, dice, len(hits))

    def pick(self, purpose: str, items: Sequence[T], side: str | None = None) -> T:
        """Picks fairly with six-sided dice, rolling again on a surplus face. One item needs no roll."""
        if not items:
            raise PluginError(f"There is nothing to pick from for {purpose}.")
        count, ways = 0, 1
        while ways < len(items):
            count, ways = count + 1, ways * 6
        share = ways // len(items)
        while True:
            number = 0
            for face in self.dice(purpose, Dice(count), side) if count else ():
                number = 6 * number + face - 1
            if number // share < len(items):
                return items[number // share]

    def draw(self, pile: list[T], name: str = "", side: str | None = None) -> T:
        """Takes an item out of a deck or cup by chance. It is no die, so the log has no part in it.

        A player who makes their own draws is asked for it, if the pile is a list that a part of the state holds.
        For a pile that is worked out, give the `name` that it has on the table, and any `side` that it is drawn for.
        """
        if not pile:
            raise PluginError("A rule draws from an empty pile.")
        self.chance.disclosures += 1
        return pile.pop(self.chance.index(pile, name, side))

    def decide(self, doctrine: Chooser[A, T], actor: A, candidates: Sequence[T] = ()) -> Verdict[T] | None:
        """What a doctrine picks for an actor, with a die for a tie if it says so. Pass the verdict to `log`."""
        doctrine = self._doctrine(doctrine)
        self.chance.concerns(actor)
        if (verdict := doctrine.narrow(self, actor, candidates)) is None:
            return None
        if len(verdict.tied) > 1:
            self.break_tie(doctrine, verdict, getattr(actor, "side", None))
        if isinstance(verdict.choice, Unit):
            self.chance.concerns(verdict.choice)
        return verdict

    def break_tie(self, doctrine: Chooser[A, T], verdict: Verdict[T], side: str | None = None) -> None:
        if len(verdict.tied) > 1 and self._doctrine(doctrine).tie == "die":
            verdict.choice = self.pick(f"a tie under {verdict.rule}", verdict.tied, side)
            verdict.reasons.append("by a die")

    # Changes

    def add(self, unit: U) -> U:
        """Brings a unit into play."""
        self.state.add(unit)
        return unit

    def remove(self, unit: Unit) -> None:
        """Takes a unit out of play for good."""
        self.state.remove(unit)

    def each(self, units: Iterable[U]) -> Iterator[U]:
        """Goes through units, skipping any that has left play meanwhile, by a rule or by a player's correction."""
        for unit in tuple(units):
            if self.state.units.get(unit.id) is unit:
                yield unit

    def reveal(self, *units: Unit) -> None:
        """Marks the moment at which a secret comes out, which strict undo cannot pass, and unhides any units given."""
        self.chance.disclosures += 1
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
        path: Sequence[str] = (),
    ) -> None:
        """Records an event. Each `{}` in the text takes one of `args`: units, rolls, verdicts or unchanging values.

        An `effect` nests under the event before it, and a digest leaves out a `minor` one. `place` is by default
        where the first argument stands. Only the side named by `secret`, or the owner of a hidden unit among the
        arguments, reads the event; the others read `blank`, or nothing.

        The text is filled only when it is read. A tuple or list reads as "A, B and C", and an enum as its value. The
        terminal counts minor events by their `kind`, which is therefore a noun. The map draws a "move" as an arrow:
        through `path`, which lists its places from start to end, or else straight from where the unit stood.
        """
        record = self.record
        dice, record.dice = record.dice, ()
        if not record.is_kept:
            record.dropped += 1
            return
        if args:
            if place is None and isinstance(args[0], Unit):
                place = args[0].place
            if secret is None and self.rules.has_secrets:
                secret = hidden_side(args)
        state, hidden = self.state, None if secret is None else (secret, blank)
        event = _blank(Event)  # calling the class would cost as much again as all the rest of this
        event.turn, event.phase, event.kind = state.turn, state.phase, kind
        event.rule, event.template, event.args = rule, text, args
        event.dice, event.depth, event.minor = dice, 1 if effect else 0, minor
        event.place, event.secret, event.path = place, hidden, path
        record.events.append(event)
        if record.listener is not None:
            record.listener(event)

    def log_stray_dice(self, rule: str) -> None:
        self.log(rule, "Rolled {}.", self.record.dice, kind="roll", minor=True)

    # The players

    @overload
    async def ask(self, side: str, options: _Listing[T], prompt: str, *args: object, **how: Unpack[_How[T]]) -> T: ...

    @overload
    async def ask(
        self, side: str, options: _Listing[T], prompt: str, *args: object, or_pass: str | None, **how: Unpack[_How[T]]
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
        unit: Unit | None = None,
        explain: Callable[[T], Outlook | str | None] | None = None,
        anywhere: Callable[[str], Option[T]] | None = None,
        petty: bool = False,
        tell: bool = False,
        secret: bool = False,
    ) -> T | None:
        """Asks a side, and returns the value of the option that it takes.

        `options` lists them from the position as it is, and is called again if that changes under the question. If it
        is a generator, a replay or a bot that knows its answer runs it only as far as that. `unit` is the one that the
        question is about.

        `or_pass` labels a last option, whose id is "pass" and whose value is None. `explain` gives an option's chance
        and notes from its value, and runs only if someone reads them. `anywhere` turns a typed point into an option, or
        raises `IllegalChoice`. A `petty` decision can be left to the bot. A single option is taken without asking; with
        `tell`, that side's log says so. With `secret`, a bot's reason for its answer is in that side's log alone.
        """
        found, needed = options(), 1 if or_pass else 2
        rest = found if isinstance(found, types.GeneratorType) else None
        listed = list(found if rest is None else islice(rest, needed))
        if or_pass and not listed and not tell:
            return None
        question = Question(kind, prompt, args, options, or_pass, explain, anywhere)
        decision = Decision(side, rule, question, listed, rest, None if unit is None else unit.id, petty, secret)
        if len(listed) >= needed:
            if self.record.dice:
                self.log_stray_dice(rule)
            taken: Option[T] = await _pause(decision)
            return taken.value
        if not decision.options:
            raise PluginError(f'"{decision.prompt}" ({rule}) has no options, which is a dead end.')
        taken = decision.options[0]
        if tell:
            owner = side if self.rules.has_secrets else None
            self.log(rule, "{} The only choice: {}.", decision.prompt, taken.title, kind="forced", secret=owner)
        elif self.record.on_forced is not None:
            self.record.on_forced(decision)
        return taken.value
