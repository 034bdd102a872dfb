"""The files that a study writes."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

from areagame._content.outputs import Kind, Output, spare_name
from areagame._lab import events
from areagame._lab.findings import Findings
from areagame._lab.report import require_lab
from areagame._lab.spreadsheet import csv_text
from areagame._model.errors import AreagameError
from areagame._model.text import command
from areagame._plugins.finding import Plugin

_FILES: dict[str, tuple[Kind, Callable[[Any, str], str | bytes]]] = {
    "out": ("house-rule file", lambda tuning, form: tuning.to_toml()),
    "csv": ("CSV", lambda findings, form: csv_text(rows) if (rows := findings.rows()) else ""),
    "events": ("CSV", lambda study, form: csv_text(study.events(), events.FIELDS) if study.sample.counted else ""),
    "html": ("HTML report", lambda findings, form: findings.to_html()),
    "chart": ("picture", lambda findings, form: findings.chart(form)),
}
"""By option: the kind of file, and its content from the findings and the end of its name."""


class StudyFiles:
    """They are checked now, and not once the games have been played.

    `wanted` gives the files by option, and `inputs` are the arguments that may name files that the study reads.
    """

    def __init__(
        self, wanted: Mapping[str, str | None], crashes: str, force: bool, plugins: list[Plugin], inputs: list[str]
    ) -> None:
        self._crashes, self._plugins = crashes, [plugin.file for plugin in plugins if plugin.file]
        folders = filter(os.path.isdir, inputs)  # unlike Path's, these take a name that is too long
        read = [
            *map(str, self._plugins),
            *inputs,
            *(str(file) for name in folders for file in Path(name).glob("*.toml")),
        ]
        files = {option: file for option in _FILES if (file := wanted.get(option))}
        for file in filter(os.path.isfile, files.values()):
            if any(map(Path(file).samefile, filter(os.path.isfile, read))):
                raise AreagameError(f"{file}: cannot write it: the study reads that file.")
        if "chart" in files and _form(files["chart"]) not in ("svg", "png"):
            raise AreagameError(f"{files['chart']}: a chart's name ends in .svg or .png.")
        self._outputs = {option: Output(file, _FILES[option][0], force) for option, file in files.items()}
        for one, other in combinations(files, 2):
            if Path(files[one]).resolve() == Path(files[other]).resolve():
                raise AreagameError(f"{files[one]} cannot be both the --{one} and the --{other} file.")
        if files.keys() & {"html", "chart"}:
            require_lab()

    def write(self, findings: Findings) -> tuple[list[str], list[str]]:
        """Returns what to tell the user, and what failed. A file that fails does not cost the others."""
        jobs = [partial(self._write, option, findings) for option in self._outputs]
        jobs.append(partial(self._save_crashes, findings))
        notes, failures = [], []
        for job in jobs:
            try:
                notes.append(job())
            except AreagameError as error:
                failures.append(str(error))
        return list(filter(None, notes)), failures

    def _write(self, option: str, findings: Findings) -> str | None:
        """Beside the file that was asked for, if that is more complete or has become the user's meanwhile."""
        path, (kind, content_of) = Path(self._outputs[option].path), _FILES[option]
        if not (content := content_of(findings, _form(path))):
            return None
        if findings.interrupted and path.exists():
            path, why = path.with_stem(f"{path.stem}.partial"), f"{path} is left as it is."
        else:
            try:
                self._outputs[option].write(content)
                return None
            except AreagameError as error:
                why = str(error)
        Output(spare := spare_name(path), kind).write(content)
        return f"{why} These games are in {spare}."

    def _save_crashes(self, findings: Findings) -> str | None:
        if not self._crashes or not (saved := findings.save_crashes(self._crashes)):
            return None
        resume = command(["play", saved[0]], self._plugins)
        return f"Crashed games are saved in {self._crashes}. To go on from just before one: {resume}"


def _form(file: str | os.PathLike[str]) -> str:
    return Path(file).suffix.casefold().removeprefix(".")
