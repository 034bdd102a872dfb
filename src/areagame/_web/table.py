"""A game with people at the screen: whose view it shows, their actions, and taking those back."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from attrs import frozen

from areagame._engine import replay, saves
from areagame._engine.game import Game
from areagame._engine.machine import Machine
from areagame._engine.orders import at_random
from areagame._engine.plugins import blamed_on
from areagame._engine.view import View
from areagame._model.decisions import DICE, Decision, Option
from areagame._model.errors import AreagameError
from areagame._players.playing import STANDARD, named
from areagame._players.seating import HUMAN


@frozen
class Action:
    """What a click asks for."""

    stamp: str
    """Of the table as the page last saw it."""
    do: Literal["choose", "roll", "give", "cancel", "undo", "redo", "uncover", "go-on"]
    id: str = ""
    """The option or the order."""
    line: int | None = None
    """For an undo: the line of the reader's log to go back before."""


class Table:
    def __init__(self, game: Game, seats: Mapping[str, str]) -> None:
        self.game, self.seats = game, seats
        self.rules = game._machine.rules
        self.people = [side for side, name in seats.items() if name == HUMAN]
        self.has_secrets = len(self.people) > 1 and bool(self.rules.dealers)
        """Two people must keep something from each other."""
        self.reader: str | None = self.people[0] if self.people and not self.has_secrets else None
        """The side whose view is on the screen."""
        self.stamp = ""
        """Names this moment, so that a click made at another can be refused."""
        self.trouble = ""
        """Why the game is not saved, if it is not."""
        self._scribe = saves.Scribe()
        self._undone: list[Game] = []
        self._read: dict[str | None, int] = {}
        self._notices: list[tuple[str | None, str]] = [(None, notice) for notice in game.notices]
        self._seat_reader()

    @property
    def machine(self) -> Machine:
        return self.game._machine

    @property
    def view(self) -> View:
        return self.game.view(self.reader)

    @property
    def awaited(self) -> str | None:
        """The person who must decide next, and has yet to lift the cover."""
        decision = self.game.decision
        return decision.side if decision and decision.side in self.people and decision.side != self.reader else None

    @property
    def decision(self) -> Decision | None:
        """The pending decision, if it is for whoever is at the screen."""
        decision = self.game.decision
        return decision if decision and decision.side in (self.reader, DICE) else None

    @property
    def can_undo(self) -> bool:
        return any(replay.is_by(link.entry, (*self.people, DICE)) for link in self.machine.head.back())

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def save_text(self) -> str:
        return self._scribe.text(self.machine)

    def lines(self) -> list[int]:
        """Where in the whole log each line of the reader's is. The page knows only the reader's numbers."""
        reader = self.reader
        return [
            number
            for number, event in enumerate(self.machine.ctx._events)
            if (secret := event._secret) is None or secret[0] == reader or secret[1]
        ]

    def reach_back_to(self, line: int) -> None:
        self.game._machine = replay.reaching(self.machine, line)

    def notices(self) -> list[str]:
        """What the reader has not been told, and from now on has."""
        told = [notice for owner, notice in self._notices if owner in (None, self.reader)]
        self._notices = [each for each in self._notices if each[0] not in (None, self.reader)]
        return told

    def advice(self) -> Option[Any]:
        """What the scenario's bot would answer, knowing what the reader knows."""
        decision = self._own_decision()
        bot = at_random if decision.side == DICE else self.rules.players.get(STANDARD, at_random)
        answer = bot(self.game.view(decision.side))
        return answer if isinstance(answer, Option) else decision.option(answer)

    def view_apart(self) -> View:
        """The decider's view in a copy of the game, to think about while the game itself goes on."""
        return self.game.clone().view(self._own_decision().side)

    # Actions

    def act(self, action: Action) -> int:
        """Does it, and lets the bots reply. Returns where the reader's news starts in the whole log.

        On any error the game is as it was.
        """
        game, head, reader, undone = self.game, self.machine.head, self.reader, [*self._undone]
        news = len(self.machine.ctx._events)
        try:
            with blamed_on(self.rules.id, "in play"):
                self._do(action)
        except AreagameError:
            if game._machine.head is not head:
                game = Game(Machine.at(game._machine.setup, head))
            self.game, self.reader, self._undone = game, reader, undone
            raise
        logged = len(self.machine.ctx._events)
        self._read = {side: min(read, logged) for side, read in self._read.items()} | {reader: logged}
        self._seat_reader()
        if action.do == "uncover":
            return self._read.get(self.reader, logged)
        return logged if action.do in ("undo", "redo") else news

    def _do(self, action: Action) -> None:
        match action.do:
            case "choose":
                self._own_decision()
                self._enter(lambda: self.game.choose(action.id))
            case "roll":
                for _ in self._own_decision().dice:
                    self._enter(lambda: self.game.choose(self.advice()))
            case "give":
                self._enter(lambda: self.game.give(self._own_side(), action.id))
            case "cancel":
                self.game.cancel(self._own_side(), action.id)
            case "uncover":
                self.reader = self.awaited or self.reader
            case "undo":
                self._undo(action.line)
                return
            case "redo":
                if not self._undone:
                    raise AreagameError("There is nothing to redo.")
                self.game = self._undone.pop()
                return
        self._let_bots_play()

    def _own_decision(self) -> Decision:
        if self.decision is None:
            raise AreagameError("The game is over." if self.game.over else "It is not for you to decide now.")
        return self.decision

    def _own_side(self) -> str:
        if self.reader is None:
            raise AreagameError("Only the side at the screen can give or cancel an order.")
        return self.reader

    def _enter(self, action: Callable[[], None]) -> None:
        sides = {side for side, _ in self.machine.head.orders} if self.has_secrets else set()
        owners = {order.label: side for side in sides for order in self.game.orders(side, in_force=True)}
        action()
        self._undone = []
        for notice in self.game.notices:
            owner = next((side for label, side in owners.items() if f'"{label}"' in notice), self.reader)
            self._notices.append((owner if self.has_secrets else None, notice))

    def _let_bots_play(self) -> None:
        """Until a person must decide. Where nobody plays, they stop after each turn for those who watch."""
        turn = self.game.state.turn
        while (decision := self.game.decision) and self.seats.get(decision.side, HUMAN) != HUMAN:
            if not self.people and self.game.state.turn != turn:
                return
            bot = named(self.seats[decision.side], self.rules)
            self._enter(lambda: self.game.choose(bot(View(self.machine, decision.side, shared=True))))  # noqa: B023

    def _undo(self, line: int | None) -> None:
        lines = self.lines()
        if line is not None and not 0 <= line < len(lines):
            raise AreagameError(f"The log has no line {line}.")
        earlier = replay.rewound(self.machine, (*self.people, DICE), None if line is None else lines[line])
        self._undone.append(self.game)
        self.game, self._notices = Game(earlier), []

    def _seat_reader(self) -> None:
        if self.awaited:
            self.reader = None if self.has_secrets else self.awaited
