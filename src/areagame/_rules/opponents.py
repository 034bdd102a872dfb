"""What the engine, the commands and the check need of a printed opponent."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple, Protocol

from attrs import define, field

from areagame._model.decisions import Decision
from areagame._model.events import Cited, hidden_side
from areagame._model.options import Option
from areagame._rules.context import Context
from areagame._rules.doctrines import Doctrine
from areagame._rules.position import Position, Rules

BY = "@"
"""Before an opponent's id, the answer that leaves a decision to it. The game then rolls its dice."""
IMPOSSIBLE = ": not possible"
"""Ends a step that an opponent fell through. The log's sentence counts a run of them, and the event's path has each."""


class Box(NamedTuple):
    """One step of a doctrine or an opponent, as it is printed."""

    shape: Literal["question", "chance", "action", "filter"]
    text: str
    notes: Sequence[str] = ()
    branches: Sequence[tuple[str, Sequence["Box"]]] = ()
    """A branch that does not end in an action goes on to the next box. An action's is for the decisions that follow."""


class Outline(NamedTuple):
    """A doctrine or an opponent, as it is printed."""

    id: str
    form: str
    rule: str
    boxes: Sequence[Box]
    otherwise: str


@define
class Path(Cited):
    """The way that an opponent took to an answer. As an argument of an event it reads as the reason."""

    opponent: str
    rule: str
    steps: list[str] = field(factory=list)
    taken: list[str] = field(factory=list)
    """The names of the branches, as `Opponent.branches` has them."""
    candidates: Sequence[str] = ()
    is_routine: bool = False
    brief: str = ""
    """Said in the place of the steps, where they would only repeat the option's label."""

    def add_facts(self, facts: dict[str, Any]) -> None:
        facts |= {"reason": str(self), "candidates": list(self.candidates), "path": list(self.steps)}

    def __str__(self) -> str:
        told = []
        for is_impossible, run in groupby(self.steps, lambda step: step.endswith(IMPOSSIBLE)):
            steps = list(run)
            told += [f"{len(steps)} actions not possible"] if is_impossible and len(steps) > 1 else steps
        return self.brief or " > ".join(told)


class Opponent(Protocol):
    @property
    def id(self) -> str: ...
    def answer(self, ctx: Context, known: Position, decision: Decision) -> tuple[Option[Any], Path]:
        """It reads `known`, which is without the secrets of others, and rolls and remembers in `ctx`."""

    def outline(self, rules: Rules) -> Outline: ...
    def branches(self) -> Iterator[str]: ...
    def cites(self) -> Iterator[str]: ...


def hides(position: Position, option: Option[Any]) -> bool:
    """Whether an option would give a hidden unit away."""
    return hidden_side((*option.args, position.state.units.get(option.unit or ""))) is not None


def outline_of(doctrine: Doctrine[Any, Any]) -> Outline:
    boxes = [
        Box(
            "filter",
            f"{'First case that applies' if each.outright else 'Prefer'}: {each.name}",
            [f"rule {each.rule}"] if each.rule else [],
        )
        for each in doctrine.priorities
    ]
    tie = "Of those left, a die picks one." if doctrine.tie == "die" else "Of those left, take the first."
    return Outline(doctrine.id, "doctrine", doctrine.rule, boxes, tie)
