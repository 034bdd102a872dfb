"""What every kind of study can do with its findings."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from areagame._content.outputs import Output, made_folder, spare_name, write_file
from areagame._lab import report
from areagame._lab.layout import Block, as_text
from areagame._lab.plan import Played
from areagame._lab.plots import Plot
from areagame._lab.sample import Sample
from areagame._lab.spreadsheet import csv_text
from areagame._model.errors import AreagameError

MOST_SAVED_CRASHES = 10


class Findings(ABC):
    """`str()` gives the tables that the command line prints."""

    _parts: Sequence[tuple[str, Sample]]
    """Its samples, each with a short label."""
    _mapped: int | None = None
    """The report shows the losses of so many of them, or of all."""
    _label_prefix = ""

    @abstractmethod
    def _plots(self) -> Iterator[Plot]:
        """The chief one first."""

    @abstractmethod
    def _blocks(self) -> list[Block]:
        """The heading, and then the paragraphs and tables."""

    @abstractmethod
    def rows(self) -> list[dict[str, Any]]:
        """A flat row for each game, as `pandas.DataFrame` takes them."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The figures as JSON-ready data."""

    @property
    def interrupted(self) -> bool:
        """Ctrl-C cut it short, so it holds only the games that had finished."""
        return any(len(sample.results) < sample.wanted for _, sample in self._parts)

    @property
    def crashes(self) -> list[Played]:
        """The games that ended in an error."""
        return [game for _, sample in self._parts for game in sample.crashes]

    def write_csv(self, path: str | os.PathLike[str]) -> None:
        """Writes `rows`. Text that a spreadsheet would take for a formula, number or date gets an apostrophe."""
        write_file(path, csv_text(self.rows()))

    def to_html(self) -> str:
        """A report that needs no other file, with plots and a map of losses. It needs the extra `lab`."""
        report.require_lab()
        return report.page(self._blocks(), self._plots(), self._parts[: self._mapped], self._label_prefix)

    def chart(self, form: Literal["svg", "png"] = "svg") -> bytes:
        """The chief plot, as the content of a picture file. It needs the extra `lab`."""
        report.require_lab()
        if (plot := next(self._plots(), None)) is None:
            raise AreagameError("Too few games were finished for a chart.")
        return plot.picture(form)

    def write_html(self, path: str | os.PathLike[str]) -> None:
        """Writes `to_html`."""
        write_file(path, self.to_html())

    def save_crashes(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Saves each study's first ten crashed games at their last good position, and returns the files.

        A game that failed in set-up, or killed its worker, has no such position: its seed repeats it. An earlier
        save that has been played on is kept, and the new one gets another name.
        """
        files = []
        for number, (_, sample) in enumerate(self._parts, 1):
            for crash in [each for each in sample.crashes if each.choices is not None][:MOST_SAVED_CRASHES]:
                game = sample.lineup.start(crash.seed)
                for choice in crash.choices or ():
                    game.choose(choice)
                name = f"crash-{crash.seed}{f'-{number}' if len(self._parts) > 1 else ''}.toml"
                files.append(spare_name(made_folder(folder) / name, "crash save"))
                Output(files[-1], "crash save").write(game.dumps())
        return files

    def __str__(self) -> str:
        return as_text(self._blocks())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._blocks()[0]}>"

    def _repr_html_(self) -> str:
        return report.cell(self._blocks(), self._plots())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))
