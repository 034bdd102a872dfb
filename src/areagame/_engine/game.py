"""A game in play and its views: the front door of the engine."""

import json
import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, TypeAlias

from attrs import evolve

from areagame._content.files import SAVES, read_text
from areagame._content.outputs import write_file
from areagame._engine import loading, orders, recruits, revisions, saving
from areagame._engine.failures import failure, failures_blamed
from areagame._engine.history import AMENDMENTS, Entry, History, Setup
from areagame._engine.machine import SILENT, Machine
from areagame._engine.misuse import diagnosis
from areagame._engine.own_dice import Hands
from areagame._engine.view import SideView
from areagame._model.decisions import DICE, Decision
from areagame._model.errors import AreagameError, IllegalChoice, PluginError, resolve
from areagame._model.events import Event
from areagame._model.options import Option
from areagame._model.results import Result
from areagame._model.state import State, snapshot
from areagame._plugins.assembly import build
from areagame._plugins.recipe import HouseRules, recipe_for
from areagame._rules.opponents import BY, Opponent
from areagame._rules.orders import Order
from areagame._rules.ruleset import RuleSet
from areagame._rules.viewpoint import Viewpoint
from areagame._saves.format import EntryKind
from areagame.boards._board import Board

_MOST_TRIAL_DECISIONS = 200
_LONGEST_NOTE = 10_000


def new_game(
    scenario: object,
    seed: int | None = None,
    *,
    variants: Iterable[object] = (),
    rules: Iterable[HouseRules] = (),
    dice: str | Iterable[str] = "auto",
    draws: Literal["auto", "manual"] = "auto",
    undo: Literal["free", "strict"] = "free",
) -> "Game":
    """Sets a game up and plays it to its first decision.

    The scenario and each variant is an id, a plugin object or a `.py` file. Each item of `rules` is a file or a
    mapping that changes components. With `dice="manual"` each die is asked for, and with the id of a side, or several,
    only theirs. With `draws="manual"` so is each card or counter that is drawn. With `undo="strict"` an undo stops at
    the last roll, draw or revealed secret.

    >>> game = areagame.new_game("st-nazaire", seed=1, variants=["u-593"])
    >>> game.scenario, game.variants, game.sides
    ('st-nazaire', ('u-593',), ('british',))
    """
    recipe = recipe_for(scenario, variants, rules)
    seed = secrets.randbelow(1_000_000) if seed is None else checked_seed(seed)
    hands = Hands.checked(dice, draws, build(recipe))
    strict = resolve(undo, ["free", "strict"], "Undo is free or strict, not") == "strict"
    return start(Setup(recipe, build(recipe), seed, hands, strict))


def checked_seed(seed: object) -> int:
    if not isinstance(seed, int) or isinstance(seed, bool) or abs(seed) >= 2**63:
        raise AreagameError(f"A seed is a whole number of at most 18 digits, not {seed!r:.40}.")
    return seed


def start(setup: Setup) -> "Game":
    machine = Machine(setup, setup.beginning())
    with failures_blamed(machine, None):
        machine.replay(())
        _list_options(machine)
    return Game(machine)


def _list_options(machine: Machine) -> Sequence[Option[Any]]:
    """Now, so that a plugin which cannot list them fails while the game can still be left as it was."""
    return machine.decision.options if machine.decision else ()


class View(SideView):
    """What a side knows at one moment. It stays as it is while the game goes on.

    It guards against accidents, not against hostile code in the same process.

    A bot only reads its view. A unit in an option's `value` is the one that `state` holds. A study gives a plugin's own
    bots the state without copying it, and there a unit with a `Secret` field is not, so compare those by id.
    `str(view)` is the status screen.

    >>> game = areagame.new_game("st-nazaire", seed=1)
    >>> future = game.view("british").imagine(seed=7)
    >>> result = areagame.play(future, {"british": "random"})
    >>> future.over, game.over
    (True, False)
    """

    def imagine(self, seed: int, record: bool = True) -> "Game":
        """A playable game that fits this view, with new dice and the hidden things dealt anew.

        It starts with this view's events. It cannot be saved, or undone past its start.
        """
        if self.result is not None:
            raise AreagameError("The game is over, so there is no future to imagine.")
        entry = Entry("imagine", self.side or "", str(checked_seed(seed)), note="" if record else SILENT)
        self._machine.spacing = 0
        with failures_blamed(self._machine, entry):
            return Game(Machine.at(self.setup, self.history, entry))


Player: TypeAlias = Callable[[View], Option[Any] | str]
"""A bot: a function from a view to an option or its id."""


class Game:
    """One playing of a scenario. Make it with `new_game` or `load`.

    >>> game = areagame.new_game("st-nazaire", seed=1)
    >>> game.decision.side, game.decision.rule
    ('british', '5.1')
    >>> game.choose(game.decision.options[0])
    >>> game.state.turn
    1
    >>> game.undo()
    >>> game.state.turn
    0
    """

    def __init__(self, machine: Machine, notices: Iterable[str] = ()) -> None:
        self.machine = machine
        self.setup = machine.setup
        self._notices = list(notices)
        self._undone: list[History] = []
        self._writer: saving.SaveWriter | None = None
        self._units_ordered: orders.Units = {}

    @property
    def history(self) -> History:
        return self.machine.head

    @property
    def rules(self) -> RuleSet:
        return self.machine.rules

    # What it is

    @property
    def scenario(self) -> str:
        """The scenario's id."""
        return self.rules.id

    @property
    def variants(self) -> tuple[str, ...]:
        """The variants' ids, in order."""
        return tuple(about.id for about in self.rules.plugins[1:])

    @property
    def sides(self) -> tuple[str, ...]:
        """The sides that decide: those that the rules do not automate."""
        return self.rules.deciders

    @property
    def seed(self) -> int:
        """It foretells every roll, so no view has it."""
        return self.machine.seed

    @property
    def board(self) -> Board:
        """The fixed map."""
        return self.rules.board

    # Where it stands

    @property
    def decision(self) -> Decision | None:
        """What must be decided next. None once the game is over."""
        return self.machine.decision

    @property
    def over(self) -> bool:
        """It has a result, and no decision."""
        return self.machine.result is not None

    @property
    def result(self) -> Result | None:
        """None until the game is over."""
        return self.machine.result

    @property
    def events(self) -> Sequence[Event]:
        """The whole log, secrets included."""
        return tuple(self.machine.ctx.record.events)

    @property
    def state(self) -> State:
        """The typed state, secrets included. Only read it: `correct` is the way to change it."""
        return self.machine.ctx.state

    @property
    def notices(self) -> Sequence[str]:
        """What the player should know about the last action, such as that an order has stopped."""
        return tuple(self._notices)

    def snapshot(self) -> dict[str, Any]:
        """The state as JSON-ready data."""
        return snapshot(self.state, self.rules.tags)

    def view(self, side: str | None) -> View:
        """What a side knows, or with None what an onlooker does."""
        return View(self.machine, side and self._side(side))

    def _side(self, side: str) -> str:
        known = [each.id for each in self.rules.sides]
        return side if side in known or side == DICE else resolve(side, known, f"{self.scenario} has no side")

    # Playing

    def choose(self, option: Option[Any] | str, at: int | None = None) -> None:
        """Answers the pending decision with an option or its id, and plays on to the next.

        With `at`, the answer is refused unless that is the decision's number. On any error the game is as it was.
        """
        decision = self.machine.decision
        if at is not None and decision is not None and at != decision.number:
            raise IllegalChoice(f"That answers decision {at}, but the game is at decision {decision.number}.")
        self.answer(option, lazily=False)

    def answer(self, option: Option[Any] | str, lazily: bool = True) -> None:
        seen = len(self.machine.ctx.record.events)
        self._answer(option, lazily)
        if self._undone or self._notices:
            self._undone, self._notices = [], []
        if self.machine.head.orders:
            self._follow_orders(seen)

    def _answer(self, answer: Option[Any] | str, lazily: bool, by_order: bool = False) -> None:
        machine, reason, rule, memo = self.machine, "", "", ""
        decision, head = machine.decision, machine.head
        if decision is None:
            raise IllegalChoice("The game is over, so there is nothing to choose.")
        if isinstance(answer, Option) and answer.by and decision.side != DICE:
            answer = BY + answer.by
        option: Option[Any] | Opponent
        if isinstance(answer, Option):
            # By its id, since a view's option holds that view's copies of the units.
            option, reason, rule, memo = decision.option(answer.id), answer.reason, answer.rule, answer.memo
        elif isinstance(answer, str):
            option = machine.meant(answer)
        else:
            raise IllegalChoice(f"An answer is an option or its id, not {answer!r:.60}.")
        if decision.side == DICE:
            self._enter(self._entry("die", DICE, option.id, ""))
            return
        try:
            machine.choose(option, reason, rule, by_order, memo)
            if not lazily:
                _list_options(machine)
        except BaseException as error:
            self.machine = Machine.at(machine.setup, head)
            if isinstance(error, Exception):
                raise failure(machine, None, error) from error
            raise

    def correct(self, key: str, value: object, side: str | None = None) -> None:
        """Sets one value of the position by its dotted path in `snapshot()`, to match a real board.

        None removes a unit (`units.<id>`), or an item of a list or dict. A dict of values for `units.<id>` brings back
        the unit that had that id, or adds one that is `like` another or of a `type`. The correction is checked, logged,
        saved and undoable, and the pending decision is asked afresh. With `side`, only what that side sees can be
        changed, and whether it is refused does not depend on any secret.
        """
        side, (section, _, id) = side and self._side(side), str(key).partition(".")
        is_recruit = section == "units" and isinstance(value, Mapping) and "." not in id
        with self._amending(f"{key} cannot be corrected", str(key)):
            if isinstance(value, Mapping) and is_recruit:
                value = recruits.completed(self.machine, id, value, side)
                key = f"units.{value['id']}"
            self._amend(self._entry("correction", side, str(key), json.dumps(value)), thoroughly=is_recruit)

    def change_rules(self, rules: Iterable[HouseRules], side: str | None = None) -> None:
        """Lays house rules over those in use, from here on. It is logged, saved and undoable.

        They are refused if the position no longer fits. With `side`, the refusal names nothing that it cannot see.
        """
        side = side and self._side(side)
        files, layers = revisions.revision(self.machine.recipe, rules)
        with self._amending(f"The rules of {files} cannot be applied", ""):
            self._amend(self._entry("rules", side, files, layers), thoroughly=True)

    def change_dice(
        self, dice: str | Iterable[str] | None = None, draws: Literal["auto", "manual"] | None = None
    ) -> None:
        """Changes who rolls or draws from here on, with the values that `new_game` takes. It is logged and undoable."""
        machine, seen = self.machine, len(self.machine.ctx.record.events)
        hands = Hands.checked(dice or machine.hands.dice, draws or machine.hands.draws, self.rules)
        if machine.decision is None:
            raise AreagameError("The game is over, so there is nothing left to roll.")
        if hands != machine.hands:
            self._enter(self._entry("dice", None, *hands))
            if machine.decision.side == DICE:
                self._follow_orders(seen)

    def note(self, text: str, side: str | None = None) -> None:
        """Writes a player's own words in the log, for the report. In a game with secrets, only `side` reads them."""
        if not isinstance(text, str) or not 0 < len(text.strip()) <= _LONGEST_NOTE:
            raise AreagameError(f"A note is text of 1 to {_LONGEST_NOTE:,} characters.")
        self._enter(self._entry("note", side and self._side(side), "", text.strip().encode(errors="replace").decode()))

    def _entry(self, kind: EntryKind, side: str | None, id: str, note: str) -> Entry:
        return Entry(kind, side or "", id, self.machine.ctx.chance.disclosures, note)

    def _enter(self, entry: Entry) -> None:
        with failures_blamed(self.machine, entry):
            self.machine = Machine.at(self.setup, self.machine.head, entry)
        self._undone, self._notices = [], []

    def _amend(self, entry: Entry, thoroughly: bool) -> None:
        """Takes an entry only if a copy can play on from it: through its phase, and if `thoroughly` a turn more."""
        amended, side = Machine.at(self.setup, self.machine.head, entry), entry.side
        trial = Game(amended).clone()
        if not trial.over and (thoroughly or (side and amended.rules.dealers)):
            trial = trial.view(side if side not in ("", DICE) else None).imagine(0)
        _play_on(trial, turns=int(thoroughly))
        self.machine, self._undone, self._notices = amended, [], []

    @contextmanager
    def _amending(self, refusal: str, key: str) -> Iterator[None]:
        if self.machine.decision is None:
            raise AreagameError("The game is over. Undo its last choice to correct it.")
        try:
            yield
        except PluginError as error:
            raise AreagameError(f"{refusal} now: this phase could not go on. {error}") from error
        except Exception as error:
            cause = str(error) if isinstance(error, AreagameError) else diagnosis(error)
            joined = cause.removeprefix(key) if key and cause.startswith(f"{key}: ") else f". {cause}"
            raise AreagameError(f"{refusal}{' so' * bool(key)}{joined}") from error

    # Orders

    def orders(self, side: str, in_force: bool = False) -> list[Order]:
        """The orders that a side can give, or those that it has in force."""
        side, machine = self._side(side), self.machine
        offers = orders.offered(View(machine, side)) if machine.decision else {}
        return [order for id, order in offers.items() if ((side, id) in machine.head.orders) == in_force]

    def give(self, side: str, order: Order | str) -> None:
        """Gives an order, which answers decisions from now on. One undo takes it back with the answers it just gave."""
        side, machine = self._side(side), self.machine
        if machine.decision is None:
            raise IllegalChoice("The game is over, so there is nothing to order.")
        offers = orders.offered(View(machine, side))
        id = resolve(order.id if isinstance(order, Order) else order, offers, f"The {side} side has no order")
        earlier = [offers[old] for owner, old in machine.head.orders if owner == side and old in offers]
        in_force = (*(each for each in machine.head.orders if each != (side, id)), (side, id))
        machine.head = History(machine.head, self._entry("order", side, id, ""), in_force)
        self._undone, self._notices = [], []
        for old, is_ended, words in orders.conflicts(offers[id], earlier):
            if is_ended:
                self._end_order(side, old.id, words, old)
            else:
                self._notices.append(words)
        self._follow_orders(len(machine.ctx.record.events))

    def cancel(self, side: str, order: Order | str) -> None:
        """Withdraws an order in force. An undo puts it back."""
        side, head = self._side(side), self.machine.head
        given = [id for owner, id in head.orders if owner == side]
        id = resolve(order.id if isinstance(order, Order) else order, given, f"The {side} side has not given the order")
        self._end_order(side, id, orders.CANCELLED, None, by_order=False)
        self._undone, self._notices = [], []

    def _end_order(self, side: str, id: str, why: str, told_of: Order | None, by_order: bool = True) -> None:
        """Unless a player has withdrawn it, an undo takes this back with what led to it."""
        head, entry = self.history, self._entry("order", side, id, why)._replace(by_order=by_order)
        self.machine.head = History(head, entry, tuple(each for each in head.orders if each != (side, id)))
        if told_of is not None:
            self._notices.append(f'The order "{told_of.label}" has stopped: {why}')

    def _follow_orders(self, seen: int) -> None:
        """Lets the orders in force answer for as long as they will. `seen` is how much of the log they have heard."""
        while (machine := self.machine).decision is not None and (standing := machine.head.orders):
            log, deciding = machine.ctx.record.events, machine.decision.side
            views: dict[str, Viewpoint] = {side: View(machine, side, shared=True) for side, _ in standing}
            try:
                kept = orders.still_in_force(standing, self._units_ordered, views, log[seen:], self._end_order)
                if deciding not in views or (answer := orders.answer(kept, views[deciding])) is None:
                    return
                seen = len(log)
                self._answer(answer, lazily=False, by_order=True)
            except PluginError:
                raise
            except Exception as error:
                self.machine.head = evolve(self.machine.head, orders=())
                raise failure(self.machine, None, error) from error

    # Going back

    def undo(self, side: str | None = None) -> None:
        """Takes back the last choice, or all back to a side's last. The same dice will come again.

        What orders answered goes together with the choice or order that set them off.
        """
        side = side and self._side(side)
        link, entry = self._last_entry(side)
        machine = self.machine
        if machine.is_final(entry):
            raise AreagameError("Undo is strict in this game, and there has been a roll, a draw or a revealed secret.")
        before = link.before or History()
        if before.since_checkpoint()[0].checkpoint is None:
            self.machine = loading.replayed_from_setup(machine)
            self.undo(side)
            return
        self._undone.append(machine.head)
        self.machine, self._notices = Machine.at(machine.setup, before), []

    def _last_entry(self, side: str | None) -> tuple[History, Entry]:
        for link in self.machine.head.back():
            if (entry := link.entry) is None or entry.by_order:
                continue
            if entry.kind == "imagine":
                raise AreagameError("An imagined game cannot be undone past its start.")
            if side is None or entry.side == side or entry.kind in AMENDMENTS:
                return link, entry
        raise AreagameError("There is nothing to undo.")

    def redo(self) -> None:
        """Takes back the last undo, if nothing has been entered since."""
        if not self._undone:
            raise AreagameError("There is nothing to redo.")
        self.machine, self._notices = Machine.at(self.setup, self._undone.pop()), []

    # Copies

    def clone(self) -> "Game":
        """An independent game with the same past and the same dice to come."""
        self.machine.spacing = 0
        return Game(Machine.at(self.setup, self.machine.head))

    def __copy__(self) -> "Game":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.setup.recipe, saving.document(self.machine))

    def dumps(self) -> str:
        """The save as TOML text."""
        self._writer = self._writer or saving.SaveWriter()
        return self._writer.text(self.machine)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the save. An earlier file of that name stays whole until the new one is."""
        write_file(path, self.dumps())

    def __repr__(self) -> str:
        doing = self.result or self.decision
        return f"<Game of {' + '.join((self.scenario, *self.variants))}, turn {self.state.turn}: {doing!r}>"

    def _repr_svg_(self) -> str:
        return self.view(self.sides[0] if len(self.sides) == 1 else None)._repr_svg_()


def _play_on(trial: Game, turns: int) -> None:
    """Plays a copy to the end of its phase or of a later turn, which fails if that relies on what has been changed."""
    turn, phase = trial.state.turn, trial.state.phase
    if turns:
        str(trial.view(None))
    for _ in range(_MOST_TRIAL_DECISIONS):
        if trial.decision is None or trial.state.turn > turn + turns or (not turns and trial.state.phase != phase):
            return
        trial.choose(trial.decision.options[0])


def _unpickled(recipe: Any, document: dict[str, Any]) -> Game:
    return Game(loading.resumed(recipe, loading.checked(document))[0])


def loads(text: str, *, plugins: Iterable[object] = ()) -> Game:
    """Resumes a game from the text of a save. `plugins` gives those that it needs and that are not installed.

    >>> game = areagame.new_game("memoir44", seed=1)
    >>> areagame.loads(game.dumps()).snapshot() == game.snapshot()
    True
    """
    return Game(*loading.read(text, "the save", plugins))


def load(path: str | os.PathLike[str], *, plugins: Iterable[object] = ()) -> Game:
    """Resumes a game from a save file. `plugins` gives those that it needs and that are not installed."""
    return Game(*loading.read(read_text(path, SAVES), str(path), plugins))
