"""What a check found."""

import os
import tempfile
import textwrap
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from areagame._content.outputs import write_file
from areagame._engine.machine import Machine
from areagame._engine.saving import SaveWriter
from areagame._model.errors import refusing
from areagame._model.text import command, printable
from areagame._plugins.recipe import Recipe

_MOST_OF_A_KIND = 8
_WIDTH = 80


class Fault(NamedTuple):
    kind: str
    text: str
    save: str | None = None
    """A saved game at the decision where it shows, or just before."""
    answer: str | None = None
    """The id of the option that then repeats it."""


class Report:
    """The faults, each told once, and the remarks, which fail nothing."""

    def __init__(self, recipe: Recipe, folder: str | os.PathLike[str] | None) -> None:
        self.name = " + ".join(map(str, recipe.plugins))
        self.games = 0
        self.decisions = 0
        self.faults: list[Fault] = []
        self.remarks: list[str] = []
        self.unfired: list[str] = []
        self.untaken: list[str] = []
        self.taken: set[tuple[str, str]] = set()
        self.cited: set[str] = set()
        self._files = [str(plugin.file) for plugin in recipe.plugins if plugin.file]
        self._folder = folder
        self._told: set[tuple[str, object]] = set()

    def add(
        self, kind: str, text: str, at: Machine | None = None, answer: str | None = None, key: object = None
    ) -> None:
        """Records a fault, unless one of that kind and key is known."""
        identity = kind, text if key is None else key
        if identity not in self._told and sum(fault.kind == kind for fault in self.faults) < _MOST_OF_A_KIND:
            self._told.add(identity)
            self.faults.append(Fault(kind, text, self._saved(at, kind) if at else None, answer))

    def _saved(self, machine: Machine, kind: str) -> str | None:
        try:
            text = SaveWriter().text(machine)
        except Exception:  # the fault itself, such as a text that fails to format, may be what cannot be saved
            return None
        self._folder = folder = Path(self._folder or tempfile.mkdtemp(prefix="areagame-check-"))
        with refusing(f"{folder}: cannot make that folder"):
            folder.mkdir(parents=True, exist_ok=True)
        file = next(path for number in count(1) if not (path := folder / f"{kind}-{number}.toml").exists())
        write_file(file, text)
        return str(file)

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data."""
        counts = {"scenario": self.name, "games": self.games, "decisions": self.decisions}
        faults = [fault._asdict() for fault in self.faults]
        untaken = {"untaken": self.untaken} if self.untaken else {}
        return {**counts, "faults": faults, "remarks": self.remarks, "unfired": self.unfired} | untaken

    def __str__(self) -> str:
        blocks = [self._told_in_full(fault) for fault in self.faults]
        unfired = [f"These rules never fired: {', '.join(self.unfired)}."] if self.unfired else []
        unfired += [f"These branches were never taken: {'; '.join(self.untaken)}."] if self.untaken else []
        blocks += [_paragraph(f"Remark: {remark}") for remark in (*self.remarks, *unfired)]
        found = f"{len(self.faults) or 'no'} fault{'s' * (len(self.faults) != 1)}"
        played = f"{self.games} game{'s' * (self.games != 1)} and {self.decisions:,} decisions"
        return printable("\n\n".join([*blocks, f"{self.name}: {found} in {played}."]))

    def _told_in_full(self, fault: Fault) -> str:
        lines = [_paragraph(f"{fault.kind}: {fault.text}")]
        if fault.save:
            lines.append(f"  {command(['play', fault.save], self._files)}")
        if fault.save and fault.answer:
            lines.append(f'  and take the option "{fault.answer}"')
        return "\n".join(lines)


def unknown_rule(who: str, rule: object) -> str:
    if not isinstance(rule, str):
        return f"{who} cites {rule!r:.40}, but a rule's id is text: put it in quotes."
    return f'{who} cites "{rule}", which is not in the rule index.'


def _paragraph(text: str) -> str:
    return textwrap.fill(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)
