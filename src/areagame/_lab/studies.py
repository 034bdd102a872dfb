"""`simulate`, `compare` and `sweep`."""

import difflib
import warnings
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from typing import Any

from areagame._bots.playing import Players
from areagame._content.files import plain_data
from areagame._engine.game import checked_seed
from areagame._lab.layout import counted
from areagame._lab.paired import Comparison, Sweep
from areagame._lab.plan import Lineup, Plan
from areagame._lab.pools import Pool, cluster_at
from areagame._lab.running import Progress, Run
from areagame._lab.sample import Sample
from areagame._lab.study import Study
from areagame._model.errors import AreagameError, Notice, fold, match, resolve
from areagame._plugins.recipe import HouseRules, several

GAMES = 1000
SEED = 1
MOST_GAMES = 1_000_000
"""Each study seed has this many game seeds of its own."""
MOST_VALUES = 200
MOST_WORKERS = 1024
_SEEDS = 10**15  # a spreadsheet keeps 15 digits


def simulate(
    scenario: object,
    games: int = GAMES,
    seed: int | None = SEED,
    *,
    variants: Iterable[object] = (),
    rules: Iterable[HouseRules] = (),
    players: Players | None = None,
    workers: int | None = None,
    executor: Executor | str | None = None,
    progress: Progress | None = None,
) -> Study:
    """Lets bots play many games. The results depend on the seed, and not on who plays which game.

    The games are shared among `workers` processes, by default one a core, or given to `executor`: any
    `concurrent.futures` executor, or the address of a Dask scheduler. `progress(done, total)` hears how far they are.
    Ctrl-C returns the games that have finished.

    >>> study = areagame.simulate("st-nazaire", games=4, seed=1, players={"british": "random"}, workers=1)
    >>> score = study.score("british")
    >>> study.games, score.low <= score.value <= score.high
    (4, True)
    """
    return _played([Lineup.of(scenario, variants, rules, players)], games, seed, workers, executor, progress)[0]


def compare(
    scenario: object,
    a: Mapping[str, Any] | None = None,
    b: Mapping[str, Any] | None = None,
    games: int = GAMES,
    seed: int | None = SEED,
    *,
    variants: Iterable[object] = (),
    rules: Iterable[HouseRules] = (),
    players: Players | None = None,
    workers: int | None = None,
    executor: Executor | str | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Plays each seed two ways. `a` and `b` may each add "variants", "rules" and "players" to those that both have.

    The rest is as for `simulate`.

    >>> raid = areagame.compare("st-nazaire", b={"variants": ["u-593"]}, games=2, seed=1, workers=1)
    >>> [game.seed for game in raid.a.results] == [game.seed for game in raid.b.results]
    True
    """
    variants, rules = several(variants), several(rules)
    lineups = [
        Lineup.of(
            scenario,
            variants + several(own.get("variants")),
            rules + several(own.get("rules")),
            players,
            own.get("players"),
        )
        for own in (_terms("a", a), _terms("b", b))
    ]
    return Comparison(*_played(lineups, games, seed, workers, executor, progress))


def sweep(
    scenario: object,
    key: str,
    values: Iterable[Any],
    games: int = GAMES,
    seed: int | None = SEED,
    *,
    variants: Iterable[object] = (),
    rules: Iterable[HouseRules] = (),
    players: Players | None = None,
    workers: int | None = None,
    executor: Executor | str | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """Plays each seed with each value of a component. `key` is its dotted path in a house-rule file.

    The key `tables.<id>.modifiers.<any name>` adds to every roll on a table. The rest is as for `simulate`.
    """
    if not isinstance(key, str) or not all(part.strip() for part in key.split(".")):
        raise AreagameError(f'A key is a dotted path such as "parameters.last-turn", not {key!r:.60}.')
    values = [each.item() if hasattr(each, "item") else each for each in several(values)]  # as numpy's are
    if not 1 <= len(values) <= MOST_VALUES:
        raise AreagameError(f"A sweep takes from 1 to {MOST_VALUES} values, not {len(values):,}.")
    values = plain_data({"values": values}, "sweep")["values"]
    variants, rules = several(variants), several(rules)
    lineups = [Lineup.of(scenario, variants, [*rules, _setting(key, value)], players) for value in values]
    own = _own_value(key, Lineup.of(scenario, variants, rules, players).rules.data)
    base = values.index(own) if own in values else 0
    return Sweep(key, values, _played(lineups, games, seed, workers, executor, progress), base)


def _own_value(key: str, data: Any) -> Any:
    """What the unchanged game has there. A new name that is like an old one may be a slip, and gets a notice."""
    parts = key.split(".")
    for part in parts:
        known = data if isinstance(data, Mapping) else {}
        if (name := match(part, known)) is None:
            if alike := difflib.get_close_matches(fold(part), known, n=1, cutoff=0.75):
                warnings.warn(f'{key}: the sweep adds "{part}". Did you mean "{alike[0]}"?', Notice, stacklevel=3)
            return 0 if "modifiers" in parts[-2:-1] else None
        data = known[name]
    return data


def _terms(name: str, given: Mapping[str, Any] | None) -> dict[str, Any]:
    if not isinstance(given, Mapping | None):
        raise AreagameError(f'{name} is a mapping such as {{"variants": [...]}}, not {given!r:.60}.')
    known = ("variants", "rules", "players")
    return {resolve(key, known, f"{name} takes no key"): value for key, value in (given or {}).items()}


def _setting(key: str, value: Any) -> Any:
    for part in reversed(key.split(".")):
        value = {part: value}
    return value


def _count(name: str, given: object, most: int) -> int:
    if not isinstance(given, int) or isinstance(given, bool) or not 1 <= given <= most:
        raise AreagameError(f"The number of {name} is a whole number from 1 to {most:,}, not {given!r:.40}.")
    return given


def _played(
    lineups: Sequence[Lineup],
    games: int,
    seed: int | None,
    workers: int | None,
    executor: Executor | str | None,
    progress: Progress | None,
) -> list[Study]:
    seed = SEED if seed is None else checked_seed(seed)
    first = seed * MOST_GAMES % _SEEDS
    run = Run(Plan(lineups, range(first, first + _count("games", games, MOST_GAMES))), progress)
    workers = None if workers is None else _count("workers", workers, MOST_WORKERS)
    with ExitStack() as stack:
        if isinstance(executor, str):
            run.play(workers, stack.enter_context(cluster_at(executor)))
        elif executor is None or isinstance(executor, Executor):
            run.play(workers, None if executor is None else Pool(executor, workers))
        else:
            raise AreagameError(f"executor is a concurrent.futures executor or a Dask address, not {executor!r:.60}.")
    by_seed = (run.played[number : number + len(lineups)] for number in range(0, len(run.played), len(lineups)))
    whole = [done for each in by_seed if len(done := [game for game in each if game]) == len(lineups)]
    studies = [
        Study(Sample(lineup, seed, games, [each[index] for each in whole], run.losses[index]))
        for index, lineup in enumerate(lineups)
    ]
    if run.interrupted:
        warnings.warn(f"Interrupted after {len(whole):,} of {counted(games, 'game')}.", Notice, stacklevel=3)
    if crashes := [crash for study in studies for crash in study.crashes]:
        warnings.warn(f"{counted(len(crashes), 'game')} crashed, first seed {crashes[0].seed}.", Notice, stacklevel=3)
    return studies
