"""`tune`: what the numbers should be."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from numbers import Real
from typing import Any

from areagame._bots.playing import Players
from areagame._lab.bench import MOST_GAMES, SEED, Bench, checked_count
from areagame._lab.keys import Key, Keys, check_distinct, house_rules, is_number, listed_values, typed_values
from areagame._lab.measures import Measures
from areagame._lab.paired import Comparison
from areagame._lab.plan import Lineup
from areagame._lab.report import require_lab
from areagame._lab.running import Progress
from areagame._lab.sample import Figure, Sample, on_common_seeds
from areagame._lab.study import Study
from areagame._lab.tuned import Goal, Search, Tuning
from areagame._model.errors import AreagameError
from areagame._plugins.recipe import HouseRules

GAMES = 2000
CONFIRM = 1000
MOST_KEYS = 50
MOST_NUMBERS = 10_000
MOST_NAMES = 100
_KEPT = MOST_GAMES // 2
"""The search leaves a study's first seeds to the confirmation, which `compare` can therefore repeat."""
_LEAST_ROUND = 20
_MOST_PROBED = 20
_MOST_PLOTTED = 25

Setting = tuple[int, ...]


def tune(
    scenario: object,
    vary: Mapping[str, Iterable[Any]],
    games: int = GAMES,
    seed: int | None = SEED,
    *,
    target: Mapping[str, float] | None = None,
    maximise: str | None = None,
    confirm: int = CONFIRM,
    variants: Iterable[object] = (),
    rules: Iterable[HouseRules] = (),
    players: Players | None = None,
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Executor | str | None = None,
    progress: Progress | bool | None = None,
) -> Tuning:
    """Finds values that give a side a `target` win rate with the least change, or that `maximise` a side's score.

    `vary` maps each key to all the values that it may take, such as `range(10, 21)` or `"10..20"`, and `target` is such
    as `{"british": 0.5}`. A side that has no score maximises its wins. The search plays at most `games` in all. Then
    the answer and the unchanged game each play `confirm` fresh seeds. It needs the extra `lab`. The rest is as for
    `simulate`.
    """
    require_lab("tune", "sklearn")
    usual = Lineup.of(scenario, variants, rules, players, measures=measures)
    goal, space = _goal(usual, target, maximise), _Space(usual, vary)
    bench = Bench(seed, workers, executor, progress)
    checked_count("games", games, _KEPT, _LEAST_ROUND)
    checked_count("games to confirm on", confirm, _KEPT, 2)
    from areagame._lab.optimiser import ROUNDS, Axis, Optimiser

    axes = [Axis(values, key.own) for key, values in space.values.items()]
    optimiser = Optimiser(axes, goal.target, space.allows, bench.seed)
    rounds, trials = min(ROUNDS, games // _LEAST_ROUND), list[tuple[dict[str, Any], Sample]]()
    share = games // rounds
    with bench.at_work(share * rounds + 2 * confirm):
        with bench.unless_stopped():
            for number in range(rounds):
                if not (settings := optimiser.propose(number, rounds, share)):
                    raise AreagameError(f"No setting can be played. {space.fault}")
                bench.forgo(share % len(settings))
                played = bench.play([*map(space.lineup, settings)], share // len(settings), _KEPT + number * share)
                trials += zip(map(space.named, settings), played, strict=True)
                if bench.interrupted:
                    break
                optimiser.learn(*space.figures(settings, played, goal.figure))
        confirmed = Comparison(*map(Study, bench.play([usual, space.lineup(optimiser.best)], confirm)))
    expected = {
        str(key): [*zip((values[at] for at in shown), optimiser.along(index, shown), strict=False)]
        for index, (key, values) in enumerate(space.values.items())
        for shown in [range(0, len(values), -(-len(values) // _MOST_PLOTTED))]
    }
    search = Search(trials, expected, space.refused, space.fault)
    return Tuning(goal, space.chosen(optimiser.best), search, confirmed)


def _goal(usual: Lineup, target: Any, maximise: str | None) -> Goal:
    if (target is None) == (maximise is None):
        raise AreagameError("tune needs either a target win rate or a side whose score to maximise, and not both.")
    if maximise is not None:
        side = usual.side(maximise)
        return Goal(Figure("score" if any(each.id == side and each.scored for each in usual.sides) else "wins", side))
    if not isinstance(target, Mapping) or len(target) != 1:
        raise AreagameError(f'target is one side and its win rate, such as {{"{usual.side(None)}": 0.5}}.')
    ((side, rate),) = target.items()
    if not isinstance(rate, Real) or isinstance(rate, bool) or not 0 <= float(rate) <= 1:
        raise AreagameError(f"A target is a win rate from 0 to 1, such as 0.5, not {rate!r:.40}.")
    return Goal(Figure("wins", usual.side(side)), float(rate))


class _Space:
    """The settings that may be tried: an index into the values of each key."""

    def __init__(self, usual: Lineup, vary: object) -> None:
        if not isinstance(vary, Mapping) or not 1 <= len(vary) <= MOST_KEYS:
            raise AreagameError(f"tune varies from 1 to {MOST_KEYS} keys, each with the values that it may take.")
        self._usual, known = usual, Keys(usual.rules)
        found = [_values_of(typed, given, known) for typed, given in vary.items()]
        check_distinct([key for key, _ in found])
        self.values = dict(found)
        self.refused, self.fault = 0, ""
        """How many settings could not be played, and why the first could not."""
        self._allowed: dict[Setting, bool] = {}
        for key, values in found:
            self._probe(key, [each for each in values if each != key.own])
            key.mention_doubt()

    def _probe(self, key: Key, values: list[Any]) -> None:
        """Refuses a key that takes none of its values, before any game is played."""
        refusal = None
        for value in values[:: len(values) // _MOST_PROBED + 1]:
            try:
                self._usual.under(house_rules([(key, value)]))
            except AreagameError as error:
                refusal = refusal or error
            else:
                return
        if refusal is not None:
            raise refusal

    def chosen(self, setting: Setting) -> list[tuple[Key, Any]]:
        return [(key, values[at]) for (key, values), at in zip(self.values.items(), setting, strict=True)]

    def named(self, setting: Setting) -> dict[str, Any]:
        return {str(key): value for key, value in self.chosen(setting)}

    def lineup(self, setting: Setting) -> Lineup:
        return self._usual.under(house_rules((key, value) for key, value in self.chosen(setting) if value != key.own))

    def allows(self, setting: Setting) -> bool:
        if setting not in self._allowed:
            try:
                self._allowed[setting] = bool(self.lineup(setting))
            except AreagameError as error:
                self._bar(setting, str(error).removeprefix("rules: "))
        return self._allowed[setting]

    def _bar(self, setting: Setting, why: str) -> None:
        self._allowed[setting], self.refused, self.fault = False, self.refused + 1, self.fault or why

    def figures(
        self, settings: list[Setting], played: list[Sample], figure: Figure
    ) -> tuple[list[Setting], list[list[float]]]:
        """Of the seeds that crashed with none. A setting with which most games crash is never tried again."""
        sound = {}
        for setting, sample in zip(settings, played, strict=True):
            if len(sample.crashes) > len(sample.counted):
                self._bar(setting, f"Its games crash: {sample.crashes[0].error}")
            else:
                sound[setting] = sample
        figures = [sample.values(figure) for sample in on_common_seeds([*sound.values()])]
        return ([*sound], figures) if any(figures) else ([], [])


def _values_of(typed: object, given: Any, known: Keys) -> tuple[Key, list[Any]]:
    given = typed_values(given, MOST_NUMBERS, fine=True) if isinstance(given, str) else given
    values = listed_values(given, MOST_NUMBERS)
    key = known.find(typed, values)
    if isinstance(key.own, dict | list) or any(isinstance(each, dict | list) for each in values):
        raise AreagameError(f"{typed}: tune varies a single number, name or switch, and not a table or list.")
    if isinstance(key.own, str):  # an id such as 315 is a name
        values = [str(each) if is_number(each) else each for each in values]
    if all(map(is_number, values)):
        return key, sorted(set(values))
    if len(values) > MOST_NAMES:
        raise AreagameError(f"{typed}: tune chooses among at most {MOST_NAMES} names, not {len(values):,}.")
    return key, list(dict.fromkeys(values))
