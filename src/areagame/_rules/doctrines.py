"""Doctrines: how an automated side, or a bot, makes up its mind and says why."""

from collections.abc import Callable, Sequence
from typing import Generic, Literal, TypeVar

from attrs import field, frozen

from areagame._rules.position import Position
from areagame._rules.verdicts import Verdict

A = TypeVar("A")
C = TypeVar("C")


@frozen
class Priority(Generic[A, C]):
    """One line of a doctrine. Make it with `prefer`, `most`, `least` or `when`."""

    name: str
    """The reason that is given when it decides."""
    narrow: Callable[[Position, A, Sequence[C]], Sequence[C]] = field(repr=False)
    rule: str = ""
    """The rule that is then cited, if not the doctrine's."""
    outright: bool = field(default=False, repr=False)


def prefer(
    name: str, test: Callable[[Position, A, C], object], rule: str = "", outright: bool = False
) -> Priority[A, C]:
    """Keeps the candidates that pass a test, if any does. With `outright` it is a step, as `when` makes."""

    def narrow(position: Position, actor: A, candidates: Sequence[C]) -> Sequence[C]:
        return [each for each in candidates if test(position, actor, each)]

    return Priority(name, narrow, rule, outright)


def _extreme(
    pick: Callable[[list[float]], float], name: str, measure: Callable[[Position, A, C], float], rule: str
) -> Priority[A, C]:
    def narrow(position: Position, actor: A, candidates: Sequence[C]) -> Sequence[C]:
        values = [measure(position, actor, each) for each in candidates]
        best = pick(values)
        return [each for each, value in zip(candidates, values, strict=True) if value == best]

    return Priority(name, narrow, rule)


def most(name: str, measure: Callable[[Position, A, C], float], rule: str = "") -> Priority[A, C]:
    """Keeps the candidates that measure the most. The name is the reason given: "the strongest"."""
    return _extreme(max, name, measure, rule)


def least(name: str, measure: Callable[[Position, A, C], float], rule: str = "") -> Priority[A, C]:
    """Keeps the candidates that measure the least."""
    return _extreme(min, name, measure, rule)


def when(name: str, find: Callable[[Position, A], Sequence[C]], rule: str = "") -> Priority[A, C]:
    """An "if this, do that" step: the first that finds any candidates supplies them, and later ones are skipped."""

    return Priority(name, lambda position, actor, _: find(position, actor), rule, outright=True)


@frozen
class Doctrine(Generic[A, C]):
    """Ordered priorities by which an actor picks among candidates.

    A variant replaces it by returning one with the same id from `areagame_doctrines`.

    >>> weakest = areagame.least("the weakest", lambda pos, firer, foe: pos.strength(foe))
    >>> hidden = areagame.prefer("it lies in wait", lambda pos, firer, foe: foe.hidden, rule="4.2")
    >>> FIRE = areagame.Doctrine("fire", "4.1", [hidden, weakest], tie="die")
    >>> [priority.name for priority in FIRE.priorities]
    ['it lies in wait', 'the weakest']
    """

    id: str
    """What a variant replaces it by."""
    rule: str
    """The rule that a verdict cites, unless the priority that decided has its own."""
    priorities: Sequence[Priority[A, C]]
    """In order. Each narrows what those before it have left."""
    tie: Literal["first", "die"] = "first"
    """What settles a tie. A bot, which has no dice, takes the first."""

    def narrow(self, position: Position, actor: A, candidates: Sequence[C]) -> Verdict[C] | None:
        left, step, decisive = candidates, None, None
        for priority in self.priorities:
            if priority.outright:
                if step is None and (found := priority.narrow(position, actor, left)):
                    left, step, decisive = found, priority, None
                    candidates = candidates or found
            elif len(left) > 1 and 0 < len(kept := priority.narrow(position, actor, left)) < len(left):
                left, decisive = kept, priority
        if not left:
            return None
        rule = (decisive and decisive.rule) or (step and step.rule) or self.rule
        return Verdict(left, rule, [each.name for each in (step, decisive) if each], tuple(candidates))
