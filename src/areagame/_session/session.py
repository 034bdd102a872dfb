"""A game with people at it: whose view is on the screen, what they enter, and taking that back."""

import hashlib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from areagame._bots import judging
from areagame._bots.expert import Expert
from areagame._bots.knowledge import EXPERT, expertise
from areagame._bots.playing import STANDARD, named
from areagame._engine import replay
from areagame._engine.failures import failure
from areagame._engine.game import Game, View, load
from areagame._model.decisions import DICE, Decision
from areagame._model.errors import AreagameError
from areagame._model.events import Event, seen_by
from areagame._model.options import Option
from areagame._rules.orders import Order
from areagame._rules.ruleset import RuleSet
from areagame._rules.viewpoint import Viewpoint
from areagame._session import teaching
from areagame._session.assisting import hands_for
from areagame._session.autosave import Autosave, Found
from areagame._session.chronicle import Aside, Chronicle, Detail
from areagame._session.heading import Heading
from areagame._session.seats import HUMAN, Seats, arranged, unseated

RANDOM = "random"
SEARCH = "search"
_TAKEN_BACK = {"die": "the roll", "choice": "the last answer", "dice": "the change of dice", "rules": "the new rules"}


class Hint(NamedTuple):
    """What a bot would answer, and why."""

    player: str
    option: Option[Any]
    reason: str
    overrules: bool = False
    """Its thinking has found something better than the usual answer."""


class Session:
    """All that a front end needs of a game. It shows `view`, `decision`, `log` and `notices`, and calls the actions.

    After each action the bots reply and the game is saved. If one raises, the game is as it was. Making a session
    plays and writes nothing: begin with `go_on`. One thread at a time may use it.
    """

    def __init__(self, game: Game, seats: Seats, autosave: Autosave | None = None) -> None:
        self.game = game
        """With every side's secrets, so not for the screen. An undo replaces it."""
        self.seats, self.autosave = seats, autosave
        self.people = [side for side, name in seats.items() if name == HUMAN]
        self.has_secrets = len(self.people) > 1 and bool(self.rules.dealers)
        """Two people must keep something from each other."""
        self.reader: str | None = self.people[0] if self.people and not self.has_secrets else None
        """The side whose view is on the screen. None under the cover, and where only bots play."""
        self.standard = STANDARD if STANDARD in self.rules.players else RANDOM
        """The bot that really plays where the standard one is wanted."""
        self.trouble = ""
        """Why the game is not saved, if it is not."""
        self.changes = 0
        """Counts the actions that have been taken."""
        self._left_to_bot: set[str] = set()
        self._undone: list[Game] = []
        self._dumped: tuple[object, str] = None, ""
        self._chronicle = Chronicle(game, self.people)
        self._notices: list[tuple[str | None, str]] = [(None, notice) for notice in game.notices]
        if STANDARD in seats.values() and self.standard != STANDARD:
            self._notices.append((None, f"{self.rules.id} has no standard player, so random plays."))
        self._notices += [(None, notice) for notice in unseated(autosave.noted if autosave else {}, seats, self.rules)]
        is_resumed = autosave is not None and autosave.file is not None
        if autosave is not None and game.notices:
            autosave.disown()  # the file holds more than could be resumed
        self._kept = self.changes if is_resumed else None
        past = [event for event in game.events if event.turn < game.state.turn] if is_resumed and not game.over else []
        self._read: dict[str | None, int] = dict.fromkeys([None, *self.people], len(past))
        self._seat_reader()

    @classmethod
    def resumed(cls, file: Path, plugins: Iterable[object] = (), folder: Path | None = None) -> "Session":
        """A saved game, with the seats that it notes. Any new autosave goes into `folder`, or else beside it."""
        found = Found.at(file)
        game = load(file, plugins=plugins)
        noted = found.heading.seats
        seats = arranged(game, noted=noted, auto=bool(noted) and HUMAN not in noted.values())
        return cls(game, seats, Autosave([folder or file.parent], found))

    @property
    def rules(self) -> RuleSet:
        return self.game.rules

    # Who is to decide

    @property
    def bots(self) -> dict[str, str]:
        """The sides that bots play now, with the name of the bot that really does."""
        seats = {**self.seats, **dict.fromkeys(self._left_to_bot, STANDARD)}
        return {side: self.standard if name == STANDARD else name for side, name in seats.items() if name != HUMAN}

    @property
    def waits_for_bots(self) -> bool:
        """Whether `go_on` has something to play."""
        return self.game.decision is not None and self._bot_for(self.game.decision) is not None

    @property
    def awaited(self) -> str | None:
        """The person who must decide or roll next, and has yet to lift the cover."""
        decision = self.game.decision
        side = _owner(decision) if decision and not self.waits_for_bots else None
        return side if side in self.people and side not in (self.reader, *self._left_to_bot) else None

    @property
    def decision(self) -> Decision | None:
        """The pending decision, if it is for whoever is at the screen. That includes the open rolls of a bot."""
        return None if self.awaited or self.waits_for_bots else self.game.decision

    def _bot_for(self, decision: Decision) -> str | None:
        if decision.side != DICE:
            return self.bots.get(decision.side)
        is_unseen = decision.secret and (decision.roller not in self.people or decision.roller in self.bots)
        return RANDOM if is_unseen else None

    def cover(self) -> None:
        """If another person is awaited, leaves on the screen only what an onlooker knows. Call it after each action,
        at once or when the reader has read the news.
        """
        if self.awaited:
            self.reader = None

    def uncover(self) -> None:
        """Gives the screen to the person who is awaited."""
        self.reader = self.awaited or self.reader

    def _seat_reader(self) -> None:
        if not self.has_secrets:
            self.uncover()

    # What the reader may see

    @property
    def view(self) -> View:
        return self.game.view(self.reader)

    def log(self, start: int = 0) -> list[Event]:
        """The reader's log, from a line of it. Where only bots play, nothing is hidden."""
        return self._seen(self.game.events)[start:]

    def asides(self, start: int = 0) -> list[Aside]:
        """The reader's own choices and orders, each before a line of the reader's log, from a line of it."""
        numbers, asides = self._numbers(), self._caught_up().asides
        placed = (Aside(bisect_left(numbers, before), event) for before, event in asides if self._seen([event]))
        return [aside for aside in placed if aside.before >= start]

    def details(self, start: int = 0) -> list[Detail]:
        """For each line of the reader's log, from a line of it."""
        found, events = self._caught_up().details, self.game.events
        return [
            found.get(number, Detail()) if self._seen([events[number]])[0] is events[number] else Detail()
            for number in self._numbers()[start:]
        ]

    @property
    def first_undoable(self) -> int:
        """The first line of the reader's log that an undo can go back before."""
        return bisect_left(self._numbers(), self._caught_up().first_undoable(self.game))

    def _caught_up(self) -> Chronicle:
        self._chronicle.catch_up(self.game)
        return self._chronicle

    def news(self) -> list[Event]:
        """The end of that log which the reader has not been told, and from now on has."""
        reader, events = self.reader if self.has_secrets else None, self.game.events
        start, self._read[reader] = self._read[reader], len(events)
        return self._seen(events[start:])

    def notices(self) -> list[str]:
        """What else the reader has not been told, and from now on has: that an order stopped, or the autosave moved."""
        told = [notice for owner, notice in self._notices if owner in (None, self.reader)]
        self._notices = [each for each in self._notices if each[0] not in (None, self.reader)]
        return told

    def orders(self, in_force: bool = False) -> list[Order]:
        """The orders that the reader can give, or has in force."""
        return self.game.orders(self.reader, in_force) if self.reader else []

    def why_not(self, id: str) -> str:
        """Why a unit has no option, or "" if it has one. Where the scenario does not say, what the decision tells."""
        view, decision = self.view, self.decision
        unit = view.unit(id)
        if view.result is not None:
            return "The game is over."
        if decision and (decision.unit == id or any(option.unit == id for option in decision.options)):
            return ""
        if reason := view.why_not(id):
            return reason
        if unit.side != self.reader:
            return f"It belongs to the {unit.side} side."
        if decision is None or decision.side == DICE:
            return "The dice come first."
        if decision.unit in view.state.units:
            return f"This decision is about {view.state.units[decision.unit]} ({decision.rule})."
        return f"It has no part in this decision ({decision.rule}): {decision.prompt}"

    def refusal(self, place: str, unit: str | None = None) -> str:
        """Why the decision offers a unit, or the one that it is about, nothing at a place."""
        view = self.view
        if place not in view.board:
            raise AreagameError(f'There is no place "{place[:60]}".')
        return teaching.refusal(view, self._own_decision(), place, unit)

    def watch(self, lines: range, look: Callable[[int, Viewpoint], None]) -> None:
        """Plays some lines of the reader's log again, and shows `look` each one's number with the position then."""
        wanted = {number: line for line, number in enumerate(self._numbers()) if line in lines}
        replay.watch(self.game, wanted, self.reader, lambda number, position: look(wanted[number], position))

    def hint(self, player: str = "", is_wanted: Callable[[], bool] = lambda: True) -> Callable[[], Hint]:
        """Returns the thinking, which may take seconds, and can run in another thread while the game goes on.

        By default the expert advises, or else the standard bot, or else a search: never chance. The thinking is cut
        short once the game has moved on, or `is_wanted` says no.
        """
        decision = self._own_decision()
        if decision.side == DICE:
            raise AreagameError("Enter the roll or the draw first.")
        name = player or (EXPERT if expertise(self.rules) else STANDARD)
        if name.casefold() == STANDARD:
            name = STANDARD if self.standard == STANDARD else SEARCH
        bot = Expert() if name == EXPERT and name in self.rules.trained else named(name, self.rules)
        view, asked_at = self.game.clone().view(decision.side), self.changes

        def think() -> Hint:
            if isinstance(bot, Expert):  # it looks into even a decision that it would pass over in play
                rollouts = bot.rollouts and 2 * bot.rollouts
                advice = judging.advice(view, bot.knowledge, rollouts, lambda: self.changes == asked_at and is_wanted())
                return Hint(name, advice.option, advice.reason, advice.overrules)
            option = _as_option(bot(view), decision)
            assert view.decision is not None
            return Hint(name, option, option.reason or teaching.merit(view.decision.option(option.id), view.decision))

        return think

    def _seen(self, events: Sequence[Event]) -> list[Event]:
        return seen_by(events, self.reader) if self.people else list(events)

    def _numbers(self) -> list[int]:
        """Where in the whole log each line of the reader's is."""
        events = self.game.events
        return [number for number, event in enumerate(events) if event.secret is None or self._seen([event])]

    # Actions

    def choose(self, *answers: Option[Any] | str) -> None:
        """Answers the decision with an option or its id, or enters several dice of one roll."""
        with self._action():
            for answer in answers:
                self._own_decision()
                self._enter(self.game.choose, answer)

    def let_bot_choose(self) -> Option[Any]:
        """Has the standard bot take this one decision, or rolls the rest of this roll. Returns the last answer."""
        decision = self._own_decision()
        with self._action():
            for _ in decision.dice or [None]:
                option = self._let_answer(RANDOM if decision.side == DICE else self.standard)
        return option

    def leave_to_bot(self) -> None:
        """Has the standard bot play the reader's side to the end, or until an undo."""
        with self._action():
            self._left_to_bot.add(self._own_side())

    def give(self, order: Order | str) -> None:
        with self._action():
            self._enter(self.game.give, self._own_side(), order)

    def cancel(self, order: Order | str) -> None:
        with self._action():
            self._enter(self.game.cancel, self._own_side(), order)

    def correct(self, key: str, value: object) -> None:
        with self._action():
            self._enter(self.game.correct, key, value, self.reader)

    def change_dice(self, dice: str | None, draws: str | None) -> None:
        hands = hands_for(dice, draws, self.game.machine.hands, self.seats, self.rules)
        with self._action():
            self._enter(self.game.change_dice, *hands)

    def change_rules(self, files: Sequence[str | Path], into: Path | None = None, force: bool = False) -> None:
        """The game goes on in a new autosave, or `into` a file, and the earlier one keeps it under the old rules."""
        with self._action():
            self._enter(self.game.change_rules, files, self.reader or DICE)
            if self.autosave is not None:
                self.autosave.disown()
            if into is not None:
                self.keep_in(into, force)
                self._kept = None  # the bots have yet to reply

    def note(self, text: str) -> None:
        with self._action():
            self._enter(self.game.note, text, self.reader)

    def go_on(self) -> None:
        """Lets the bots play until a person must decide. Where no person plays, they stop after each turn."""
        if self.waits_for_bots:
            with self._action():
                pass
        self.keep()

    @property
    def can_undo(self) -> bool:
        """False too where strict undo forbids it."""
        return replay.can_rewind(self.game, self.people, self._is_typed)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self, line: int | None = None) -> str:
        """Takes back the last thing that a person entered, with all that followed: an answer, an order, a correction or
        a whole roll. With `line`, the last before that line of the reader's log. Returns what it was, in words.
        """
        numbers = [] if line is None else self._numbers()
        if line is not None and not 0 <= line < len(numbers):
            raise AreagameError(f"The log has no line {line}.")
        with self.blamed():
            game, kind = replay.rewound(self.game, self.people, self._is_typed, None if line is None else numbers[line])
        self._undone.append(self.game)
        self._left_to_bot = set()
        self._move_to(game)
        return _TAKEN_BACK.get(kind, f"the {kind}")

    def redo(self) -> None:
        if not self._undone:
            raise AreagameError("There is nothing to redo.")
        self._move_to(self._undone.pop())

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turns a failure of a plugin's bot or display into an error that names it, with what repeats it."""
        try:
            yield
        except (AreagameError, OSError):
            raise
        except Exception as error:
            raise failure(self.game.machine, None, error) from error

    @contextmanager
    def _action(self) -> Iterator[None]:
        back = replay.bookmark(self.game)
        before = self._undone, self._notices.copy(), self._left_to_bot.copy(), self.changes
        self.changes += 1
        try:
            with self.blamed():
                yield
                self._let_bots_play()
        except AreagameError:
            self.game = back()
            self._undone, self._notices, self._left_to_bot, self.changes = before
            raise
        self._seat_reader()
        self.keep()

    def _let_bots_play(self) -> None:
        turn, is_watched = self.game.state.turn, len(self.bots) == len(self.seats)
        while (decision := self.game.decision) and (bot := self._bot_for(decision)):
            if is_watched and self.game.state.turn != turn:
                return
            self._let_answer(bot)

    def _let_answer(self, bot: str) -> Option[Any]:
        decision = self.game.decision
        assert decision is not None
        option = _as_option(named(bot, self.rules)(self.game.view(decision.side)), decision)
        self._enter(self.game.choose, option)
        return option

    def _enter(self, action: Callable[..., None], *arguments: object) -> None:
        sides = {side for side, _ in self.game.history.orders} if self.has_secrets else ()
        owners = {order.label: side for side in sides for order in self.game.orders(side, in_force=True)}
        action(*arguments)
        self._undone = []
        for notice in self.game.notices:
            owner = next((side for label, side in owners.items() if f'"{label}"' in notice), self.reader)
            self._notices.append((owner if self.has_secrets else None, notice))

    def _move_to(self, game: Game) -> None:
        logged = len(game.events)
        self.game, self._notices = game, []
        self._read = {reader: min(read, logged) for reader, read in self._read.items()}
        self.changes += 1
        self._seat_reader()
        self.keep()

    def _is_typed(self, die: Decision) -> bool:
        return not die.secret or die.roller in self.people

    def _own_decision(self) -> Decision:
        if (decision := self.decision) is None:
            raise AreagameError("The game is over." if self.game.over else "It is not for you to decide now.")
        return decision

    def _own_side(self) -> str:
        if self.reader is None:
            raise AreagameError("Only the side at the screen can do that.")
        return self.reader

    # Saving

    def text(self) -> str:
        """The save as a copy to keep, which play never writes over."""
        with self.blamed():
            if self._dumped[0] is not self.game.history:  # a click asks three times: to check it, to save and to answer
                self._dumped = self.game.history, self.game.dumps()
            return f"{Heading(self.seats, f'{self.rules.title}: {self.game.view(None).heading}')}{self._dumped[1]}"

    @property
    def stamp(self) -> str:
        """Names this moment and reader, in any process, so that an input that was meant for another can be refused."""
        return hashlib.sha256(f"{self.reader}\n{self.text()}".encode(errors="replace")).hexdigest()[:16]

    @property
    def is_kept(self) -> bool:
        """Whether the autosave's file held the game as it stands, when last read or written."""
        return self._kept == self.changes

    def keep(self) -> None:
        """Brings the autosave up to date, as every action does. A new file is a notice, a failure `trouble`."""
        if self.autosave is None or (self.is_kept and self.autosave.is_intact):
            return
        try:
            moved = self.autosave.keep(self.text(), self.rules.id)
        except AreagameError as error:
            self._kept, self.trouble = None, f"Not saved. {error}"
            return
        self._kept, self.trouble = self.changes, ""
        self._notices += [(None, moved)] if moved else []

    def keep_in(self, file: Path, force: bool = False) -> None:
        """Has the autosave go on in a file of the player's choice, which must be new unless `force` is given."""
        self.autosave = self.autosave or Autosave([file.parent])
        self.autosave.keep_in(self.text(), file, force)
        self._kept, self.trouble = self.changes, ""


def _owner(decision: Decision) -> str | None:
    return decision.roller if decision.side == DICE else decision.side


def _as_option(answer: Option[Any] | str, decision: Decision) -> Option[Any]:
    return answer if isinstance(answer, Option) else decision.option(answer)
