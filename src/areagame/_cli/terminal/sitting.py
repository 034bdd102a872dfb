"""A game with people at the keyboard: what each has read, their answers, and taking those back."""

from collections.abc import Callable, Sequence
from typing import Any

from areagame._cli.terminal.autosave import Autosave
from areagame._cli.terminal.menu import Menu
from areagame._cli.terminal.seats import Seats
from areagame._engine.game import Game
from areagame._engine.view import View
from areagame._model.decisions import DICE, Option
from areagame._model.errors import AreagameError
from areagame._model.events import Event, seen_by
from areagame._players.playing import STANDARD, named
from areagame._players.search import Search
from areagame._players.seating import HUMAN
from areagame._rules.contributions import Order


class Sitting:
    def __init__(self, game: Game, seats: Seats, autosave: Autosave | None, full_log: bool, resumed: bool) -> None:
        self.game, self.autosave, self.full_log = game, autosave, full_log
        self.rules = game._machine.rules
        self.people = seats.people
        self.bots = {side: name for side, name in seats.players.items() if name != HUMAN}
        self.reader: str | None = self.people[0] if len(self.people) == 1 else None
        """The side whose view is on the screen."""
        self.menu: Menu | None = None
        self.picture: str | None = None
        """A file that is to show the position."""
        self.latest: Sequence[Event] = ()
        """The events that the reader was last told of."""
        this_turn = (number for number, event in enumerate(game.events) if event.turn >= game.state.turn)
        self._start = next(this_turn, len(game.events)) if resumed and not game.over else 0
        self._read: dict[str | None, int] = {}
        self._notices: dict[str | None, list[str]] = {}
        self._undone: list[Game] = []

    @property
    def view(self) -> View:
        return self.game.view(self.reader)

    @property
    def has_secrets(self) -> bool:
        """Whether two people must keep something from each other."""
        return len(self.people) > 1 and bool(self.rules.dealers)

    def keep(self) -> None:
        if self.autosave is not None:
            self.autosave.keep(self.game)

    # What is new

    def events(self, start: int = 0) -> Sequence[Event]:
        """The log as the reader may see it. Where only bots play, nothing is hidden."""
        events = self.game._machine.ctx._events[start:]
        return seen_by(events, self.reader) if self.people else events

    def news(self) -> Sequence[Event]:
        """The events that the reader has not been told of, who from now on has."""
        reader = self.reader if self.has_secrets else None
        news = self.events(self._read.get(reader, self._start))
        self._read[reader] = len(self.game._machine.ctx._events)
        self.latest = news or self.latest
        return news

    def notices(self) -> list[str]:
        return self._notices.pop(self.reader, [])

    # Answers

    def choose(self, option: Option[Any] | str) -> None:
        self._enter(lambda: self.game.choose(option))

    def give(self, order: Order | str) -> None:
        self._enter(lambda: self.game.give(str(self.reader), order))

    def correct(self, key: str, value: object) -> None:
        self._enter(lambda: self.game.correct(key, value))

    def _enter(self, action: Callable[[], None]) -> None:
        sides = {side for side, _ in self.game._machine.head.orders if side != self.reader}
        owners = {order.label: side for side in sides for order in self.game.orders(side, in_force=True)}
        action()
        self._undone = []
        for notice in self.game.notices:
            owner = next((side for label, side in owners.items() if f'"{label}"' in notice), self.reader)
            self._notices.setdefault(owner, []).append(notice)

    def advice(self, player: str = STANDARD) -> Option[Any]:
        """What a bot would answer, knowing what the deciding side knows."""
        decision = self.game.decision
        assert decision is not None
        answer = named("random" if decision.side == DICE else player, self.rules)(self.game.view(decision.side))
        return answer if isinstance(answer, Option) else decision.option(answer)

    def hint(self, player: str) -> tuple[Option[Any], str]:
        """A bot's answer and its reason. A search looks into even a decision that it would pass over in play."""
        bot = named(player, self.rules)
        if isinstance(bot, Search):
            advice = bot.advise(self.view)
            return advice.option, advice.reason
        option = self.advice(player)
        return option, option._reason

    def let_bot_answer(self) -> None:
        assert self.game.decision is not None
        self.choose(self.advice(self.bots[self.game.decision.side]))

    # Going back

    def undo(self) -> str:
        """Takes back the last thing that a person entered, with all that bots did since. Returns what that was."""
        entries = self.game._machine.head.entries()[::-1]
        typed = (each for each in entries if not each.by_order and each.side in (*self.people, DICE, ""))
        if (last := next(typed, None)) is None:
            raise AreagameError("There is nothing to undo.")
        game = self.game.clone()
        game.undo(last.side or DICE)  # an undo for any side stops at a correction
        if last.kind == "die":
            game = _start_of_roll(game)
        self._undone.append(self.game)
        self._move_to(game)
        return {"die": "the roll", "choice": "the last answer"}.get(last.kind, f"the {last.kind}")

    def redo(self) -> None:
        if not self._undone:
            raise AreagameError("There is nothing to redo.")
        self._move_to(self._undone.pop())

    def _move_to(self, game: Game) -> None:
        logged = len(game.events)
        self.game, self.latest, self._notices = game, (), {}
        self._start = min(self._start, logged)
        self._read = {reader: min(read, logged) for reader, read in self._read.items()}


def _start_of_roll(game: Game) -> Game:
    while (entries := game._machine.head.entries()) and entries[-1].kind == "die":
        earlier = game.clone()
        earlier.undo()
        if not (earlier.decision and game.decision) or len(earlier.decision.dice) <= len(game.decision.dice):
            break
        game = earlier
    return game
