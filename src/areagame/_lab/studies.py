"""`simulate`, `compare` and `sweep`."""

import math
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from itertools import product
from typing import Any, TypedDict, Unpack, overload

from areagame._bots.playing import Players
from areagame._lab.bench import SEED, Bench, checked_count
from areagame._lab.events import MOST_LOGGED_GAMES
from areagame._lab.grid import Grid
from areagame._lab.keys import Keys, check_distinct, house_rules, listed_values
from areagame._lab.measures import Measures
from areagame._lab.paired import Comparison, Sweep
from areagame._lab.plan import Lineup
from areagame._lab.running import Progress
from areagame._lab.study import Study
from areagame._model.errors import AreagameError, resolve
from areagame._plugins.recipe import HouseRules, several

GAMES = 1000
MOST_VALUES = 200
MOST_CELLS = 400


def simulate(
    scenario: object,
    games: int = GAMES,
    seed: int | None = SEED,
    *,
    variants: Iterable[object] = (),
    rules: Iterable[HouseRules] = (),
    players: Players | None = None,
    measures: Measures | None = None,
    events: bool = False,
    workers: int | None = None,
    executor: Executor | str | None = None,
    progress: Progress | bool | None = None,
) -> Study:
    """Lets bots play many games. The results depend on the seed, and not on who plays which game.

    In place of a scenario it takes a `Game` or the path of a save, and plays on from there with new dice. `measures`
    maps names to functions of a finished game, each of which gives a number, or None to leave that game out. With
    `events`, the study keeps every game's log.

    The games are shared among `workers` processes, by default one a core, or given to `executor`: any
    `concurrent.futures` executor, or the address of a Dask scheduler. `progress` is True for a bar, or a function of
    the games done and the total. Ctrl-C returns the games that have finished.

    >>> study = areagame.simulate("st-nazaire", games=4, seed=1, players={"british": "random"}, workers=1)
    >>> score = study.score("british")
    >>> study.games, score.low <= score.value <= score.high
    (4, True)
    """
    if events:
        checked_count("games whose events are kept", games, MOST_LOGGED_GAMES)
    lineup = Lineup.of(scenario, variants, rules, players, measures=measures, logged=bool(events))
    return _played([lineup], games, Bench(seed, workers, executor, progress))[0]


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
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Executor | str | None = None,
    progress: Progress | bool | None = None,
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
            measures=measures,
        )
        for own in (_terms("a", a), _terms("b", b))
    ]
    return Comparison(*_played(lineups, games, Bench(seed, workers, executor, progress)))


class _Terms(TypedDict, total=False):
    """The keywords that both overloads of `sweep` take."""

    variants: Iterable[object]
    rules: Iterable[HouseRules]
    players: Players | None
    measures: Measures | None
    workers: int | None
    executor: Executor | str | None
    progress: Progress | bool | None


@overload
def sweep(
    scenario: object, key: str, values: Iterable[Any], games: int = ..., seed: int | None = ..., **terms: Unpack[_Terms]
) -> Sweep: ...


@overload
def sweep(
    scenario: object,
    key: tuple[str, str] | list[str],
    values: Iterable[Iterable[Any]],
    games: int = ...,
    seed: int | None = ...,
    **terms: Unpack[_Terms],
) -> Grid: ...
def sweep(
    scenario: object,
    key: str | tuple[str, str] | list[str],
    values: Iterable[Any],
    games: int = GAMES,
    seed: int | None = SEED,
    *,
    variants: Iterable[object] = (),
    rules: Iterable[HouseRules] = (),
    players: Players | None = None,
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Executor | str | None = None,
    progress: Progress | bool | None = None,
) -> Sweep | Grid:
    """Plays each seed with each value of a component. `key` is its dotted path in a house-rule file.

    The key `tables.<id>` adds to every roll on a table. With two keys, and a list of values for each, it plays every
    pair of values and returns a `Grid`. The rest is as for `simulate`.
    """
    typed, given = (key, several(values)) if isinstance(key, tuple | list) else ([key], [values])
    if isinstance(key, tuple | list) and not len(typed) == len(given) == 2:
        raise AreagameError("A sweep takes one key and its values, or two keys and a list of values for each.")
    tried = [listed_values(each, MOST_VALUES) for each in given]
    if (cells := math.prod(map(len, tried))) > MOST_CELLS:
        raise AreagameError(f"A grid has at most {MOST_CELLS} pairs of values, not {cells:,}.")
    usual = Lineup.of(scenario, variants, rules, players, measures=measures)
    keys = [*map(Keys(usual.rules).find, typed, tried)]
    check_distinct(keys)
    lineups = [usual.under(house_rules(zip(keys, each, strict=True))) for each in product(*tried)]
    for each in keys:
        each.mention_doubt()
    studies = _played(lineups, games, Bench(seed, workers, executor, progress))
    if isinstance(key, str):
        return Sweep(key, tried[0], studies, tried[0].index(keys[0].own) if keys[0].own in tried[0] else 0)
    return Grid(keys, tried, studies)


def _terms(name: str, given: Mapping[str, Any] | None) -> dict[str, Any]:
    if not isinstance(given, Mapping | None):
        raise AreagameError(f'{name} is a mapping such as {{"variants": [...]}}, not {given!r:.60}.')
    known = ("variants", "rules", "players")
    return {resolve(key, known, f"{name} takes no key"): value for key, value in (given or {}).items()}


def _played(lineups: Sequence[Lineup], games: int, bench: Bench) -> list[Study]:
    with bench.at_work(checked_count("games", games) * len(lineups)):
        samples = bench.play(lineups, games)
    return [*map(Study, samples)]
