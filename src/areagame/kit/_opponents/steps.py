"""The boxes of a flowchart: questions, actions, dice and cards."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeAlias, get_args

from attrs import define, field, frozen

from areagame._model.errors import PluginError, hint
from areagame._model.options import PASS, Option
from areagame._model.text import listed
from areagame._rules.context import Context
from areagame._rules.doctrines import Doctrine
from areagame._rules.opponents import IMPOSSIBLE, Box, Path, hides
from areagame._rules.position import Position, Rules
from areagame._rules.tables import Table, spelt
from areagame.kit._cards import Deck

Span: TypeAlias = Literal["decision", "phase", "turn"]


@define
class Outcome:
    """A roll or a card that holds for a phase or a turn."""

    during: str
    label: str
    name: str


@define
class Walk:
    """One way through a chart, for one decision."""

    ctx: Context
    known: Position
    side: str
    options: Sequence[Option[Any]]
    path: Path
    is_real: bool
    """False for a forecast, which must leave the state as it is."""
    outcomes: dict[str, Outcome]
    every_step: Sequence["Step"]
    taken: list[tuple["Step", str]] = field(factory=list)
    following: Sequence["Step"] = ()

    def through(self, steps: Sequence["Step"]) -> Option[Any] | None:
        """A step with no verb on offer is passed over, so that no die is rolled in vain."""
        verbs = {option.verb for option in self.options}
        return next((found for step in steps if step.verbs & verbs and (found := step.follow(self))), None)

    def down(self, step: "Step", label: str, told: str) -> Option[Any] | None:
        self.path.steps.append(told)
        self.taken.append((step, label))
        return self.through(step.branches.get(label, ()))


@frozen(eq=False, slots=False)
class Step:
    text: str
    branches: Mapping[str, Sequence["Step"]]

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(verb for steps in self.branches.values() for step in steps for verb in step.verbs)

    def follow(self, walk: Walk) -> Option[Any] | None:
        raise NotImplementedError

    def box(self, rules: Rules) -> Box:
        raise NotImplementedError

    def uses(self) -> object:
        return None

    def check(self, position: Position) -> None:
        pass

    def boxes(self, rules: Rules, name: Callable[[str], str] = str) -> list[tuple[str, list[Box]]]:
        return [(name(label), [step.box(rules) for step in steps]) for label, steps in self.branches.items()]


Steps: TypeAlias = Step | Sequence[Step]


def in_order(steps: Steps) -> tuple[Step, ...]:
    found = tuple(steps) if isinstance(steps, list | tuple) else (steps,)
    for step in found:
        if not isinstance(step, Step):
            raise PluginError(f"A step of an opponent is made by ask, do, roll or draw, and is not {step!r:.40}.")
    return tuple(step for step in found if isinstance(step, Step))


def all_under(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        for branch in step.branches.values():
            yield from all_under(branch)


@frozen(eq=False, slots=False)
class Question(Step):
    test: Callable[[Position, str], object]

    def follow(self, walk: Walk) -> Option[Any] | None:
        answer = "yes" if self.test(walk.known, walk.side) else "no"
        return walk.down(self, answer, f"{self.text} {answer.capitalize()}")

    def box(self, rules: Rules) -> Box:
        return Box("question", self.text, (), self.boxes(rules))


def ask(question: str, test: Callable[[Position, str], object], *, then: Steps, otherwise: Steps = ()) -> Step:
    """A question in a flowchart, which `test(position, side)` answers. Each branch is a step or a list of them."""
    return Question(question, {"yes": in_order(then), "no": in_order(otherwise)}, test)


@frozen(eq=False, slots=False)
class Action(Step):
    verb: str
    doctrine: Doctrine[str, Option[Any]] | None
    only: Callable[[Position, str, Option[Any]], object] | None
    rule: str

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset([self.verb])

    def follow(self, walk: Walk) -> Option[Any] | None:
        known, side, path, only = walk.known, walk.side, walk.path, self.only
        able = [each for each in walk.options if each.verb == self.verb and (not only or only(known, side, each))]
        verdict = known.decide(self.doctrine, side, able) if self.doctrine and able else None
        if not able or (self.doctrine and not verdict):
            path.steps.append(self.text + IMPOSSIBLE)
            return None
        if verdict and self.doctrine:
            walk.ctx.break_tie(self.doctrine, verdict)
        if not path.steps and self.text == _words_for(self.verb):  # the option's own label says as much
            path.brief, path.is_routine = str(verdict or ""), not verdict
        path.steps.append(f"{self.text}: {verdict}" if verdict else self.text)
        path.rule = self.rule or (verdict.rule if verdict else path.rule)
        path.candidates = [each.title for each in able if not hides(known, each)] if walk.ctx.record.is_kept else ()
        walk.taken.append((self, ""))
        walk.following = self.branches.get("then", ())
        return verdict.choice if verdict else able[0]

    def uses(self) -> object:
        return self.doctrine

    def box(self, rules: Rules) -> Box:
        doctrine: Any = self.doctrine and rules.doctrines[self.doctrine.id]
        notes = [f"{number}. {each.name}" for number, each in enumerate(doctrine.priorities if doctrine else (), 1)]
        notes += ["a die for a tie"] if doctrine and doctrine.tie == "die" else []
        return Box("action", f"{self.text} ({self.rule})" if self.rule else self.text, notes, self.boxes(rules))


def do(
    verb: str,
    doctrine: Doctrine[str, Option[Any]] | None = None,
    *,
    only: Callable[[Position, str, Option[Any]], object] | None = None,
    text: str = "",
    then: Steps = (),
    rule: str = "",
) -> Step:
    """An action: takes an option with this verb. If there is none, the opponent falls through to its next step.

    `only(position, side, option)` rules options out, and `text` words the action, such as "Attack at 2 to 1". The
    doctrine picks among the rest: its actor is the side and its candidates are the options. With none, the first is
    taken. For an action of several decisions, the steps of `then` answer those that follow, each once and in order.
    """
    if not isinstance(verb, str) or not isinstance(doctrine, Doctrine | None):
        raise PluginError(f'do takes a verb such as "move" or "{PASS}", and then perhaps a Doctrine.')
    later = in_order(then)
    return Action(text or _words_for(verb), {"then": later} if later else {}, verb, doctrine, only, rule)


def _words_for(verb: str) -> str:
    return verb.replace("-", " ").capitalize()


@frozen(eq=False, slots=False)
class Gamble(Step):
    """A roll or a draw."""

    per: Span = field()
    tenses: ClassVar[tuple[str, str]]

    @per.validator
    def _is_a_span(self, _: object, per: object) -> None:
        if per not in get_args(Span):
            raise PluginError(f'`per` is "decision", "phase" or "turn", and not {per!r:.40}.')

    def chance(self, walk: Walk) -> tuple[str, str]:
        """The label of the branch, and what the log calls the result."""
        raise NotImplementedError

    def follow(self, walk: Walk) -> Option[Any] | None:
        source: Any = self.uses()
        key = f"{walk.side}/{walk.path.opponent}/{self.per}/{source.id if source else walk.every_step.index(self)}"
        during = str(walk.ctx.turn) if self.per == "turn" else f"{walk.ctx.turn}/{walk.ctx.state.phase}"
        if (held := walk.outcomes.get(key)) and held.during == during:
            return walk.down(self, held.label, f"{self.tenses[1]} {held.name}")
        label, name = self.chance(walk)
        if self.per != "decision":
            walk.outcomes[key] = Outcome(during, label, name)
        return walk.down(self, label, f"{self.tenses[0]} {name}")

    def fork(self, rules: Rules, text: str, names: Mapping[str, str], notes: Sequence[str] = ()) -> Box:
        """`names` has every result, so that those which fall through are printed too."""
        branches = self.boxes(rules, lambda label: names.get(label, "never"))
        branches += [(name, []) for label, name in names.items() if label not in self.branches]
        return Box("chance", text if self.per == "decision" else f"{text}, once a {self.per}", notes, branches)


@frozen(eq=False, slots=False)
class Throw(Gamble):
    table: Table[Any] | None
    by_face: Mapping[int, str]
    tenses = "Rolls", "Rolled"

    def chance(self, walk: Walk) -> tuple[str, str]:
        if self.table is None:
            (face,) = walk.ctx.dice(f"the {walk.path.opponent} chart", side=walk.side)
            return self.by_face.get(face, ""), str(face)
        rolled = walk.ctx.roll(self.table, side=walk.side)
        return spelt(rolled.result), f"{rolled.total} ({spelt(rolled.result)})"

    def uses(self) -> object:
        return self.table

    def check(self, position: Position) -> None:
        if self.table is not None and self.table.results is not int and self.table.results is not str:
            kind = self.table.results
            _require(self, [spelt(each) for each in getattr(kind, "__args__", None) or kind], "result")

    def box(self, rules: Rules) -> Box:
        if self.table is None:
            return self.fork(rules, self.text, _totals({face: self.by_face.get(face, "") for face in range(1, 7)}))
        chart = rules.charts[self.table.id]
        names = _totals({total: spelt(result) for total, result in chart.rows.items()})
        return self.fork(rules, f"Roll {chart.dice}", names, [*map(str, chart.standing)])


def _totals(rows: Mapping[int, str]) -> dict[str, str]:
    """For each result, the rolls that give it."""
    names = {}
    for label in dict.fromkeys(rows.values()):
        found = [total for total, result in rows.items() if result == label]
        is_run = len(found) > 1 and found[-1] - found[0] == len(found) - 1
        names[label] = f"{found[0]}-{found[-1]}" if is_run else ", ".join(map(str, found))
    return names


def roll(branches: Mapping[Any, Steps], table: Table[Any] | None = None, *, per: Span = "decision") -> Step:
    """A die-roll branch, by the faces of one die: `{"1-4": ..., "5-6": ...}`. Any other face falls through.

    With a `table` the keys are its results, so that the dice and the numbers are components. With `per` as "phase" or
    "turn", the first roll holds for the rest of that.
    """
    steps = {spelt(label): in_order(each) for label, each in branches.items()}
    by_face: dict[int, str] = {}
    for label in () if table else steps:
        found = re.fullmatch(r"([1-6])(?:-([1-6]))?", label)
        faces = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
        if not faces or by_face.keys() & faces:
            raise PluginError(
                f'roll takes faces from 1 to 6, each once, such as "1-4" and "5". "{label}" does not fit.'
            )
        by_face |= dict.fromkeys(faces, label)
    return Throw(f"Roll on {table.id}" if table else "Roll a die", steps, per, table, by_face)


@frozen(eq=False, slots=False)
class Drawing(Gamble):
    deck: Deck[Any]
    tenses = "Draws", "Drew"

    def chance(self, walk: Walk) -> tuple[str, str]:
        if not walk.is_real:
            walk.ctx.state = walk.ctx.state.copy()
        card = self.deck.draw(walk.ctx)
        return (card.id, card.name) if card else ("", "no card")

    def uses(self) -> object:
        return self.deck

    def check(self, position: Position) -> None:
        _require(self, list(self.deck.printed(position).cards), "card")

    def box(self, rules: Rules) -> Box:
        cards = self.deck.among(rules.components).cards
        return self.fork(rules, self.text, {id: f"{card.name} x{card.count}" for id, card in cards.items()})


def draw(deck: Deck[Any], cards: Mapping[str, Steps], *, per: Span = "decision") -> Step:
    """An AI card deck: turns up a card and follows the steps given for its id. Any other card falls through.

    With `per` as "phase" or "turn", the first card holds for the rest of that, in each such step that has this deck.
    """
    return Drawing(f"Draw from {deck.title}", {id: in_order(steps) for id, steps in cards.items()}, per, deck)


def _require(step: Step, known: Sequence[str], what: str) -> None:
    if strange := [label for label in step.branches if label not in known]:
        raise PluginError(f'"{step.text}" has no {what} {listed(strange)}. {hint(strange[0], known)}')
