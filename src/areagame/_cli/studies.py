"""`areagame simulate`, `compare` and `sweep`."""

import inspect
import re
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from functools import partial, wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer
from attrs import frozen

from areagame._cli.authoring import Force
from areagame._cli.output import say, say_json, warn
from areagame._cli.shared import Json, Players, Plugins, Rules, Scenario, Variants, find_plugins, players_by_side
from areagame._lab.stops import stops_handled_by
from areagame._model.errors import AreagameError

if TYPE_CHECKING:
    from areagame._cli.study_files import StudyFiles
    from areagame._lab.findings import Findings
    from areagame._lab.running import Progress
    from areagame._plugins.finding import Plugin

GAMES = 1000
CRASHES = "areagame-crashes"
CRASHED, SIGNALLED = 1, 128
_REDRAW_SECONDS = 0.1
_NUMBER = r"\s*([+-]?\d{1,18}(?:\.\d{1,9})?)\s*"

Games = Annotated[int, typer.Option("--games", metavar="N", help="How many seeds to play.")]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="Another seed gives other games.")]
Workers = Annotated[int | None, typer.Option("--workers", metavar="N", help="Processes to use. One a core by default.")]
Dask = Annotated[str | None, typer.Option("--dask", metavar="ADDRESS", help="Play on this Dask scheduler's workers.")]
Csv = Annotated[str | None, typer.Option("--csv", metavar="FILE", help="Write a row for each game.")]
Html = Annotated[str | None, typer.Option("--html", metavar="FILE", help="Write a report with plots and a map.")]
Crashes = Annotated[str, typer.Option("--crashes", metavar="DIR", help="Where games that crash are saved.")]
Versus = Annotated[list[str] | None, typer.Option("--versus", metavar="SIDE=NAME", help="A bot that plays in B alone.")]
BaseVariants = Annotated[list[str] | None, typer.Option("--base-variant", metavar="V", help="A variant for A and B.")]
BaseRules = Annotated[list[str] | None, typer.Option("--base-rules", metavar="FILE", help="House rules for A and B.")]
Key = Annotated[
    str, typer.Argument(metavar="KEY", help="A dotted path: parameters.last-turn, or tables.ID.modifiers.ANY-NAME.")
]
Values = Annotated[str, typer.Option("--values", metavar="LIST", help="Such as 4,6,8 or -2..2 or 10..30..5.")]


@frozen(kw_only=True)
class _Options:
    """Those that every study takes."""

    games: Games = GAMES
    seed: Seed = 1
    variants: Variants = None
    rules: Rules = None
    plugins: Plugins = None
    players: Players = None
    workers: Workers = None
    dask: Dask = None
    as_json: Json = False
    csv: Csv = None
    html: Html = None
    crashes: Crashes = CRASHES
    force: Force = False

    def run(self, study: "Callable[..., Findings]", plugins: "list[Plugin]", *also_read: list[str] | None) -> None:
        """Gives a study the rest of its arguments, and reports what it finds."""
        from areagame._cli.study_files import StudyFiles

        rest = {"games": self.games, "seed": self.seed, "workers": self.workers, "executor": self.dask}
        inputs = _inputs(self.rules, self.players, *also_read)
        files = StudyFiles(self.csv, self.html, self.crashes, self.force, plugins, inputs)
        _report(partial(study, **rest), self.as_json, files)


def _with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer each of the `_Options` in place of a command's first parameter, which then gets them as one."""
    _, *own = inspect.signature(command).parameters.values()
    shared = inspect.signature(_Options).parameters

    @wraps(command)
    def gathering(**given: Any) -> None:
        command(_Options(**{name: given.pop(name) for name in shared}), **given)

    gathering.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    return gathering


@_with_options
def simulate(options: _Options, scenario: Scenario) -> None:
    """Let bots play many games, and show who wins and by how much."""
    from areagame._lab import studies

    found, changes = find_plugins(scenario, options.variants, options.plugins)
    terms = _terms(changes, options.rules, options.players)
    options.run(partial(studies.simulate, found, **terms), [found, *changes])


@_with_options
def compare(
    options: _Options,
    scenario: Scenario,
    versus: Versus = None,
    base_variants: BaseVariants = None,
    base_rules: BaseRules = None,
) -> None:
    """Set house rules, variants or a bot against the unchanged game, on the same seeds.

    A is the unchanged game, and B has --variant, --rules and --versus. --player plays in both, but if it is the only
    change, it is set against the standard bot.
    """
    from areagame._lab import studies

    found, changes = find_plugins(scenario, [*(base_variants or ()), *(options.variants or ())], options.plugins)
    shared, players = len(base_variants or ()), options.players
    if not (changes[shared:] or options.rules or versus):
        players, versus = None, players
    b = _terms(changes[shared:], options.rules, versus)
    if not any(b.values()):
        raise AreagameError("There is nothing to compare. Give --variant, --rules or --versus.")
    terms = _terms(changes[:shared], base_rules, players)
    options.run(partial(studies.compare, found, b=b, **terms), [found, *changes], base_rules, versus)


@_with_options
def sweep(options: _Options, scenario: Scenario, key: Key, values: Values) -> None:
    """Try several values of one component, on the same seeds."""
    from areagame._lab import studies

    found, changes = find_plugins(scenario, options.variants, options.plugins)
    tried = [value for item in values.split(",") for value in _values(item.strip(), studies.MOST_VALUES)]
    terms = _terms(changes, options.rules, options.players)
    options.run(partial(studies.sweep, found, key, tried, **terms), [found, *changes])


def _terms(variants: "list[Plugin]", rules: list[str] | None, players: list[str] | None) -> dict[str, Any]:
    return {"variants": variants, "rules": rules, "players": players_by_side(players)}


def _values(item: str, most: int) -> list[object]:
    """A number, true or false, text, or the numbers of FIRST..LAST or FIRST..LAST..STEP."""
    if re.fullmatch(_NUMBER, item):
        return [float(item) if "." in item else int(item)]
    if item and ".." not in item:
        return [{"true": True, "false": False}.get(item.casefold(), item)]
    if spelt := re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?:\.\.{_NUMBER})?", item):
        first, last, step = (Decimal(each) for each in spelt.groups("1"))
        if step > 0 and 0 <= last - first < step * most:
            kind = float if "." in "".join(spelt.groups("")) else int
            return [kind(first + step * count) for count in range(int((last - first) // step) + 1)]
    raise AreagameError(f'--values: "{item}" is neither a value nor a rising range of at most {most}, such as -2..2.')


def _inputs(*options: list[str] | None) -> list[str]:
    """The files that these options may name, as FILE or as SIDE=FILE.py:NAME."""
    return [name for given in options for each in given or () for name in (each, *re.findall(r"=(.+\.py):", each))]


def _report(study: "Callable[..., Findings]", as_json: bool, files: "StudyFiles") -> None:
    """The files come first, and nothing but the playing can be stopped: by then there may be no one to print to."""
    signals: list[int] = []
    playing, show_notice = True, warnings.showwarning

    def stop(number: int, frame: object) -> None:
        signals.append(number)
        if playing and len(signals) == 1:
            raise KeyboardInterrupt

    def progress(done: int, total: int) -> None:
        nonlocal playing
        playing = done < total
        _if_heard(bar, done, total)

    with warnings.catch_warnings(), stops_handled_by(stop):
        warnings.showwarning = lambda *notice: _if_heard(show_notice, *notice)
        with _progress_bar() as bar:
            findings = study(progress=progress)
        notes, failures = files.write(findings)
    try:
        if as_json:
            say_json(findings.to_dict())
        else:
            say(str(findings))
        sys.stdout.flush()
    finally:
        for note in notes:
            _if_heard(warn, note)
    if failures:
        raise AreagameError("\n".join(failures))
    if findings.interrupted:
        raise typer.Exit(SIGNALLED + next(iter(signals), signal.SIGINT))
    if findings.crashes:
        raise typer.Exit(CRASHED)


def _if_heard(show: Callable[..., object], *what: object) -> None:
    """A closed pipe or terminal is no reason to lose a study."""
    with suppress(OSError):
        show(*what)


@contextmanager
def _progress_bar() -> "Iterator[Progress]":
    """On standard error, where that is a terminal. It has no thread of its own, which a fork would not survive."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "games", progress.TimeRemainingColumn())
    bar = progress.Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True)
    task, drawn = bar.add_task(""), 0.0

    def show(done: int, total: int) -> None:
        nonlocal drawn
        if time.monotonic() - drawn > _REDRAW_SECONDS:
            bar.update(task, completed=done, total=total, refresh=True)
            drawn = time.monotonic()

    bar.start()
    try:
        yield show
    finally:
        _if_heard(bar.stop)
