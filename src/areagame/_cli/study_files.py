"""The files that a study writes."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from areagame._cli.output import warn
from areagame._cli.shared import Several
from areagame._model.errors import AreagameError
from areagame._model.text import play_command

if TYPE_CHECKING:
    from areagame._lab.findings import Findings


class Outputs:
    """They are checked now, and not once the games have been played. `inputs` are the arguments that may name files."""

    def __init__(self, csv: str | None, html: str | None, crashes: str, inputs: Iterable[Several]) -> None:
        from areagame._lab.findings import require_plots

        self._csv, self._html, self._crashes = csv, html, crashes
        named = [name for each in inputs for name in ([each] if isinstance(each, str) else each or ())]
        read = {Path(name).resolve() for name in named if os.path.isfile(name)}  # noqa: PTH113 (a name may be too long)
        for file in filter(None, (csv, html)):
            path = Path(file).resolve()
            if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112
                raise AreagameError(f"{file}: cannot write it: it must be a file in a folder that exists.")
            if not os.access(path.parent, os.W_OK):
                raise AreagameError(f"{file}: cannot write it: its folder is read-only.")
            if path in read:
                raise AreagameError(f"{file}: cannot write it: the study reads that file.")
        if csv and html and Path(csv).resolve() == Path(html).resolve():
            raise AreagameError(f"{csv} cannot be both the --csv and the --html file.")
        if html:
            require_plots()

    def write(self, findings: "Findings") -> None:
        """One that fails does not cost the others."""

        def save_crashes(folder: str) -> None:
            if saved := findings.save_crashes(folder):
                arms = (study._arm for _, study in findings._parts if study.crashes)
                files = {plugin.file: None for arm in arms for plugin in arm.recipe.plugins if plugin.file}
                command = play_command(saved[0], files)
                warn(f"Crashed games are saved in {folder}. To go on from just before one: {command}")

        failures = []
        for file, write in (
            (self._csv, findings.write_csv),
            (self._html, findings.write_html),
            (self._crashes, save_crashes),
        ):
            try:
                if file:
                    write(file)
            except AreagameError as error:
                failures.append(str(error))
        if failures:
            raise AreagameError("\n".join(failures))
