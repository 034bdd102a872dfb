"""The log and the score, as a person reads them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from areagame._cli.output import say, tell, width
from areagame._engine.status import sheet_text
from areagame._model.events import Event, among
from areagame._model.picture import Sheet
from areagame._model.results import Score
from areagame._model.state import Unit
from areagame._model.text import listed, sentence
from areagame._rules.dice import Pool, Roll
from areagame._rules.ruleset import RuleSet

_MARGIN = 6
_MOST_SPELT_OUT = 2
_NOT_WORTH_COUNTING = ("event", "roll", "reason", "forced")
_BY_THE_PLAYER = ("correction", "revision", "note")
"""These can come between an event and its effects."""


def _with_effects(events: Iterable[Event]) -> Iterator[list[Event]]:
    line: list[Event] = []
    for event in events:
        if line and (event.depth == 0 or line[0].kind in _BY_THE_PLAYER):
            yield line
            line = []
        line.append(event)
    if line:
        yield line


def digest(phase: Iterable[Event]) -> tuple[list[list[Event]], str]:
    """A line for each event that is not minor, with its effects, and a count by kind of the minor ones.

    One or two minor events take no more room than their count, so they are told.
    """
    lines = list(_with_effects(phase))
    routine = [
        first for first, *_ in lines if first.minor and not first.depth and first.kind not in _NOT_WORTH_COUNTING
    ]
    spared, counted = (routine, []) if len(routine) <= _MOST_SPELT_OUT else ([], routine)
    told = ([event for event in line if not event.minor or event in spared] for line in lines)
    counts = Counter(event.kind.replace("-", " ") for event in counted)
    tally = listed(f"{count} {_plural(kind) if count > 1 else kind}" for kind, count in counts.items())
    return [line for line in told if line], tally if counts else ""


def _plural(kind: str) -> str:
    if re.search(r"[^aeiou]y$", kind):
        return f"{kind[:-1]}ies"
    return f"{kind}es" if kind.endswith(("s", "x", "ch", "sh")) else f"{kind}s"


def _in_brief(event: Event) -> str:
    """Its text with each roll as bare sums, such as "3+4-2=5". The full log names the modifiers."""

    def bare(roll: Roll[object]) -> str:
        shift = roll.total - sum(roll.faces)
        terms = "+".join(map(str, roll.faces)) + (f"{shift:+d}" if shift else "")
        return f"{terms}={roll.total}" if shift or len(roll.faces) > 1 else terms

    args = (bare(arg) if isinstance(arg, Roll) and not isinstance(arg, Pool) else arg for arg in event.args)
    return sentence(event.template, tuple(args))


class Story:
    """Prints events under the turn and phase that they belong to."""

    def __init__(self, rules: RuleSet, full: bool) -> None:
        self._rules, self._full = rules, full
        self._under: tuple[int, str] | None = None
        self._held: list[Event] = []

    def now_under(self, heading: tuple[int, str] | None) -> None:
        """Something else has been printed, which names this turn and phase, or none."""
        self._under = heading

    def tell(self, events: Iterable[Event], more_to_come: bool = False) -> None:
        """With `more_to_come` the last phase is held back, so that its digest is of the whole."""
        phases = [list(run) for _, run in groupby((*self._held, *events), lambda event: (event.turn, event.phase))]
        self._held = phases.pop() if more_to_come and phases else []
        for phase in phases:
            lines, tally = ([[event] for event in phase], "") if self._full else digest(phase)
            if lines or tally:
                self._head(phase[0])
            for line in lines:
                self._tell_line(line)
            if tally:
                tell(f"{'And ' * bool(lines)}{tally}, in the full log.", "dim", lead=" " * (_MARGIN + 3))

    def _tell_line(self, line: list[Event]) -> None:
        first = line[0]
        indent = "  " * first.depth if self._full else ""
        lead = f"  {first.rule:<{_MARGIN}} {indent}"
        texts = [event.text for event in line]
        if not self._full and len(lead + " ".join(texts)) > width():
            texts = [_in_brief(event) for event in line]
        losses = [(text, "red") for event, text in zip(line, texts, strict=True) if event.kind == "loss"]
        names = [(unit.name, "bold") for unit in among(first.args, Unit) if not first.minor]
        style = "dim" if all(event.minor for event in line) else ""
        tell(" ".join(texts), style, lead, [*losses, *names])

    def _head(self, event: Event) -> None:
        if self._under == (event.turn, event.phase):
            return
        if self._under is None or self._under[0] != event.turn:
            say()
        phase = self._rules.phase(event.phase)
        name = phase.name if phase else event.phase
        tell(f"{self._rules.guide.turn_title} {event.turn}: {name}" if event.turn else name, "bold")
        self._under = event.turn, event.phase


def show_score(lines: Iterable[Score], totals: dict[str, float]) -> None:
    """Each side's score, line by line."""
    lines = list(lines)
    for side, total in totals.items():
        rows = [*((line.points, line.label) for line in lines if line.side == side), (total, "in all")]
        margin = max(len(f"{points:g}") for points, _ in rows)
        sheet = Sheet(f"Score of the {side} side", (), tuple((f"{points:>{margin}g}", text) for points, text in rows))
        say()
        show_sheet(sheet)


def show_sheet(sheet: Sheet) -> None:
    title, _, rest = sheet_text(sheet, width()).partition("\n")
    say(title, "bold")
    say(rest or "  Nothing.")
