"""The files that a study writes."""

import os
from collections.abc import Callable
from pathlib import Path

from areagame._content.outputs import Kind, Output, spare_name
from areagame._lab.findings import Findings
from areagame._lab.report import require_plots
from areagame._lab.spreadsheet import csv_text
from areagame._model.errors import AreagameError
from areagame._model.text import play_command
from areagame._plugins.finding import Plugin


class StudyFiles:
    """They are checked now, and not once the games have been played. `inputs` are the arguments that may name files."""

    def __init__(
        self,
        csv: str | None,
        html: str | None,
        crashes: str,
        force: bool,
        plugins: list[Plugin],
        inputs: list[str],
    ) -> None:
        self._crashes, self._plugins = crashes, [plugin.file for plugin in plugins if plugin.file]
        folders = filter(os.path.isdir, inputs)  # unlike Path's, these take a name that is too long
        read = [
            *map(str, self._plugins),
            *inputs,
            *(str(file) for name in folders for file in Path(name).glob("*.toml")),
        ]
        files: dict[Kind, str] = {"CSV": csv or "", "HTML report": html or ""}
        for file in filter(os.path.isfile, files.values()):
            if any(map(Path(file).samefile, filter(os.path.isfile, read))):
                raise AreagameError(f"{file}: cannot write it: the study reads that file.")
        self._outputs = {kind: Output(file, kind, force) for kind, file in files.items() if file}
        if csv and html and Path(csv).resolve() == Path(html).resolve():
            raise AreagameError(f"{csv} cannot be both the --csv and the --html file.")
        if html:
            require_plots()

    def write(self, findings: Findings) -> tuple[list[str], list[str]]:
        """Returns what to tell the user, and what failed. A file that fails does not cost the others."""
        jobs: list[Callable[[], str | None]] = []
        if "CSV" in self._outputs and (rows := findings.rows()):
            jobs.append(lambda: self._write("CSV", csv_text(rows), findings.interrupted))
        if "HTML report" in self._outputs:
            jobs.append(lambda: self._write("HTML report", findings.to_html(), findings.interrupted))
        jobs.append(lambda: self._save_crashes(findings))
        notes, failures = [], []
        for job in jobs:
            try:
                notes.append(job())
            except AreagameError as error:
                failures.append(str(error))
        return list(filter(None, notes)), failures

    def _write(self, kind: Kind, text: str, partial: bool) -> str | None:
        """Beside the file that was asked for, if that is more complete or has become the user's meanwhile."""
        path = Path(self._outputs[kind].path)
        if partial and path.exists():
            path, why = path.with_stem(f"{path.stem}.partial"), f"{path} is left as it is."
        else:
            try:
                self._outputs[kind].write(text)
                return None
            except AreagameError as error:
                why = str(error)
        Output(spare := spare_name(path), kind).write(text)
        return f"{why} These games are in {spare}."

    def _save_crashes(self, findings: Findings) -> str | None:
        if not self._crashes or not (saved := findings.save_crashes(self._crashes)):
            return None
        command = play_command(saved[0], self._plugins)
        return f"Crashed games are saved in {self._crashes}. To go on from just before one: {command}"
