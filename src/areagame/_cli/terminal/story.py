"""The log and the score, as a person reads them."""

from collections.abc import Iterable, Iterator

from areagame._cli.output import say, tell, width
from areagame._engine.status import sheet_text
from areagame._model.events import Event
from areagame._model.picture import Sheet
from areagame._model.results import Score
from areagame._rules.ruleset import RuleSet

_MARGIN = 6


def digest(events: Iterable[Event]) -> Iterator[list[Event]]:
    """Each event that is not minor, with its effects. An effect stands alone where its cause is left out."""
    line: list[Event] = []
    for event in events:
        if line and (event.depth == 0 or (event.turn, event.phase) != (line[0].turn, line[0].phase)):
            yield line
            line = []
        if not event.minor:
            line.append(event)
    if line:
        yield line


class Story:
    """Prints events under the turn and phase that they belong to."""

    def __init__(self, rules: RuleSet, full: bool) -> None:
        self._rules, self._full = rules, full
        self._under: tuple[int, str] | None = None

    def now_under(self, heading: tuple[int, str] | None) -> None:
        """Something else has been printed, which names this turn and phase, or none."""
        self._under = heading

    def tell(self, events: Iterable[Event]) -> None:
        for line in ([event] for event in events) if self._full else digest(events):
            first = line[0]
            self._head(first)
            indent = "  " * first.depth if self._full else ""
            style = "red" if any(event.kind == "loss" for event in line) else "dim" if first.minor else ""
            tell(" ".join(event.text for event in line), style, lead=f"  {first.rule:<{_MARGIN}} {indent}")

    def _head(self, event: Event) -> None:
        if self._under == (event.turn, event.phase):
            return
        if self._under is None or self._under[0] != event.turn:
            say()
        phase = self._rules.phase(event.phase)
        name = phase.name if phase else event.phase
        tell(f"Turn {event.turn}: {name}" if event.turn else name, "bold")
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
