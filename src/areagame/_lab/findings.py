"""What every kind of study can do with its findings."""

import csv
import io
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from areagame._content.files import write_text
from areagame._lab.layout import Block, as_text
from areagame._model.errors import AreagameError

if TYPE_CHECKING:
    from areagame._lab.study import Study

MOST_SAVED_CRASHES = 10
_NOT_READ_AS_TEXT = re.compile(r"\s*[=+\-@].*|[\d\s.,:/eE%-]+", re.DOTALL)


class Findings(ABC):
    """`str()` gives the tables that the command line prints."""

    @property
    @abstractmethod
    def _parts(self) -> "Sequence[tuple[str, Study]]":
        """Its studies, each with a short label."""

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
        return any(study.games < study._wanted for _, study in self._parts)

    def write_csv(self, path: str | os.PathLike[str]) -> None:
        """Writes `rows`. Text that a spreadsheet would take for a formula, number or date gets an apostrophe."""
        rows, text = self.rows(), io.StringIO()
        columns = list({column: None for row in rows for column in row})
        writer = csv.writer(text)
        writer.writerow(map(_cell, columns))
        writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
        write_text(path, text.getvalue())

    def write_html(self, path: str | os.PathLike[str]) -> None:
        """Writes a report that needs no other file, with plots and a map of losses. It needs the extra `lab`."""
        require_plots()
        from areagame._lab.report import page

        write_text(path, page(self))

    def save_crashes(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Saves each study's first ten crashed games at their last good position, and returns the files.

        A game that failed in set-up, or killed its worker, has no such position: its seed repeats it.
        """
        files = []
        for number, (_, study) in enumerate(self._parts, 1):
            for crash in [each for each in study.crashes if each.choices is not None][:MOST_SAVED_CRASHES]:
                game = study._arm.start(crash.seed)
                for choice in crash.choices or ():
                    game.choose(choice)
                try:
                    Path(folder).mkdir(parents=True, exist_ok=True)
                except OSError as error:
                    raise AreagameError(f"{folder}: cannot make that folder: {error.strerror}.") from None
                files.append(Path(folder, f"crash-{crash.seed}{f'-{number}' if len(self._parts) > 1 else ''}.toml"))
                game.save(files[-1])
        return files

    def __str__(self) -> str:
        return as_text(self._blocks())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._blocks()[0]}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def require_plots() -> None:
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise AreagameError('An HTML report needs the extra "lab": pip install ".[lab]" in the checkout.') from None


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    return f"'{value}" if _NOT_READ_AS_TEXT.fullmatch(str(value)) else str(value)
