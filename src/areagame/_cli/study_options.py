"""The options that every study takes, and the running of one until it is done or stopped."""

import re
import signal
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer
from attrs import frozen

from areagame._cli.output import say, say_json, warn
from areagame._cli.shared import Changes, Force, Json, Players, Several, option
from areagame._lab.stops import stops_handled_by
from areagame._model.errors import AreagameError

if TYPE_CHECKING:
    from areagame._cli.study_files import StudyFiles
    from areagame._lab.findings import Findings
    from areagame._plugins.finding import Plugin

CRASHES = "areagame-crashes"
CRASHED, SIGNALLED = 1, 128

Seed = Annotated[int, option("--seed N", "Another seed gives other games.")]
Workers = Annotated[int | None, option("--workers N", "Processes to use. One a core by default.")]
Dask = Annotated[str | None, option("--dask ADDRESS", "Play on this Dask scheduler's workers.")]
Csv = Annotated[str | None, option("--csv FILE", "Write a row for each game.")]
Html = Annotated[str | None, option("--html FILE", "Write a report with plots and a map.")]
Chart = Annotated[str | None, option("--chart FILE", "Write the chief plot, as .svg or .png.")]
Crashes = Annotated[str, option("--crashes DIR", "Where games that crash are saved.")]
Measures = Annotated[
    list[str] | None, option("--measure FILE.py:NAME", "A function of a finished game to count. Repeatable.")
]


@frozen(kw_only=True)
class Options(Changes):
    seed: Seed = 1
    players: Players = None
    measures: Measures = None
    workers: Workers = None
    dask: Dask = None
    as_json: Json = False
    csv: Csv = None
    html: Html = None
    chart: Chart = None
    crashes: Crashes = CRASHES
    force: Force = False

    def run(
        self, study: "Callable[..., Findings]", plugins: "list[Plugin]", *also_read: Several, **more: str | None
    ) -> None:
        """Gives a study the rest of its arguments, and reports what it finds. `more` are the command's own files."""
        from areagame._cli.study_files import StudyFiles

        rest = {"seed": self.seed, "workers": self.workers, "executor": self.dask, "measures": self._measures()}
        inputs = _inputs(self.rules, self.players, self.measures, *also_read)
        wanted = {"csv": self.csv, "html": self.html, "chart": self.chart, **more}
        _report(partial(study, **rest), self.as_json, StudyFiles(wanted, self.crashes, self.force, plugins, inputs))

    def _measures(self) -> dict[str, str]:
        named = {each.rpartition(":")[2].strip(): each for each in self.measures or ()}
        if len(named) < len(self.measures or ()):
            raise AreagameError("--measure: two measures have the same name.")
        return named


USUAL = Options()


def _inputs(*options: Several) -> list[str]:
    """The files that these options may name, as FILE, FILE.py:NAME or SIDE=FILE.py:NAME."""
    given = [each for option in options for each in option or ()]
    return given + [name for each in given for lead in ("^", "=") for name in re.findall(rf"{lead}(.+\.py):", each)]


def _report(study: "Callable[..., Findings]", as_json: bool, files: "StudyFiles") -> None:
    """The files come first, and nothing but the playing can be stopped: by then there may be no one to print to."""
    from areagame._lab.progress import bar_if_watched

    signals: list[int] = []
    playing, show_notice = True, warnings.showwarning

    def stop(number: int, frame: object) -> None:
        signals.append(number)
        if playing and len(signals) == 1:
            raise KeyboardInterrupt

    def progress(done: int, total: int) -> None:
        nonlocal playing
        playing = done < total
        bar(done, total)

    with warnings.catch_warnings(), stops_handled_by(stop):
        warnings.showwarning = lambda *notice: _if_heard(show_notice, *notice)
        with bar_if_watched() as bar:
            findings = study(progress=progress)
        notes, failures = files.write(findings)
    try:
        if as_json:
            say_json(findings.to_dict())
        else:
            say(str(findings))
        sys.stdout.flush()
    finally:
        for note in notes + failures * findings.interrupted:
            _if_heard(warn, note)
    if findings.interrupted:
        raise typer.Exit(SIGNALLED + next(iter(signals), signal.SIGINT))
    if failures:
        raise AreagameError("\n".join(failures))
    if findings.crashes:
        raise typer.Exit(CRASHED)


def _if_heard(show: Callable[..., object], *what: object) -> None:
    """A closed pipe or terminal is no reason to lose a study."""
    with suppress(OSError):
        show(*what)
