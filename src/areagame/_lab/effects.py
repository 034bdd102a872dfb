"""`sensitivity`: which number decides the game."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any, NamedTuple

from areagame._bots.playing import Players
from areagame._lab import plots, report
from areagame._lab.bench import SEED, Bench, checked_count
from areagame._lab.estimates import Estimate
from areagame._lab.findings import Findings
from areagame._lab.keys import Key, Keys, check_distinct, house_rules, is_number, listed_values, shown, typed_values
from areagame._lab.layout import Block, as_text, counted, interval, number, text_chart
from areagame._lab.measures import Measures
from areagame._lab.paired import NOISE, Comparison
from areagame._lab.plan import Lineup
from areagame._lab.running import Progress
from areagame._lab.sample import Figure, Sample
from areagame._lab.study import Study
from areagame._model.errors import AreagameError, resolve
from areagame._model.picture import Sheet
from areagame._model.text import listed
from areagame._plugins.recipe import HouseRules, several

GAMES = 200
MOST_KEYS = 500
STEP = 0.2
"""How far a number is moved each way, as a share of itself. A whole number moves by at least 1."""
_MOST_IN_RANGE = 10_000
_MOST_CHARTED = 12


def sensitivity(
    scenario: object,
    vary: Iterable[str] | Mapping[str, Iterable[Any] | None] = (),
    games: int = GAMES,
    seed: int | None = SEED,
    *,
    side: str | None = None,
    by: str = "wins",
    variants: Iterable[object] = (),
    rules: Iterable[HouseRules] = (),
    players: Players | None = None,
    measures: Measures | None = None,
    workers: int | None = None,
    executor: Executor | str | None = None,
    progress: Progress | bool | None = None,
) -> "Sensitivity":
    """Ranks a game's numbers and tables by their effect. Each in turn plays the same seeds at a low and a high value.

    A number moves a fifth each way, a table gets a modifier of -1 and +1, and a switch is off and on. `vary` names the
    keys or whole sections to try, or maps each to its low and high values. By default they are the tables, and every
    number that stands directly in a section other than the board. They are ranked `by` "wins" or "score", of `side` or
    else of the first that decides, or by the name of a measure. The rest is as for `simulate`.
    """
    usual = Lineup.of(scenario, variants, rules, players, measures=measures)
    bench, side = Bench(seed, workers, executor, progress), usual.side(side)
    ends = _ends(usual, vary)
    pairs: list[tuple[_Ends, list[Sample]]] = []
    with bench.at_work(checked_count("games", games) * (1 + 2 * len(ends))):
        (base,) = bench.play([usual], games)
        figure = _figure(base, side, by)
        for each in ends:
            with bench.unless_stopped():
                pairs.append((each, bench.play([_with(usual, each.key, end) for end in (each.low, each.high)], games)))
            if bench.interrupted:
                break
    return Sensitivity(base, side, figure, [pair for pair in pairs if pair[1][0].results], bench.interrupted)


class _Ends(NamedTuple):
    key: Key
    low: Any
    high: Any


def _with(usual: Lineup, key: Key, value: Any) -> Lineup:
    return usual.under(house_rules([(key, value)]))


def _ends(usual: Lineup, vary: Any) -> list[_Ends]:
    known, given, numbers = Keys(usual.rules), [], [] if vary else sorted(Keys(usual.rules).numbers())
    for typed, values in vary.items() if isinstance(vary, Mapping) else ((each, None) for each in several(vary)):
        if values is not None:
            values = typed_values(values, _MOST_IN_RANGE, fine=True) if isinstance(values, str) else values
            values = listed_values(values, _MOST_IN_RANGE)
            key = known.find(typed, values)
            given.append(_Ends(key, values[0] if len(values) > 1 else key.own, values[-1]))
        elif found := [*known.numbers(key := known.find(typed))]:
            numbers += found
        else:
            _with(usual, key, key.own or 0)  # the components say best what is wrong with a key
            raise AreagameError(f"{typed} holds no number, so give it two values to try.")
    keys = [*(each.key for each in given), *numbers]
    if len(keys) > MOST_KEYS:
        raise AreagameError(
            f"That is {len(keys):,} numbers, and at most {MOST_KEYS} can be ranked. Name fewer to vary."
        )
    check_distinct(keys)
    for key, low, high in given:
        _with(usual, key, low), _with(usual, key, high)
    ends = given + [each for key in numbers if (each := _either_side(usual, key))]
    if not ends:
        raise AreagameError("There is no number or table that can be varied.")
    for key in keys:
        key.mention_doubt()
    return ends


def _either_side(usual: Lineup, key: Key) -> _Ends | None:
    """An end that the components refuse gives way to the game's own value."""
    own = key.own
    step = (round(STEP * abs(own)) if isinstance(own, int) else STEP * abs(own)) or 1
    ends, refusals = [], []
    for end in (round(own - step, 9), round(own + step, 9)) if is_number(own) else (False, True):
        try:
            _with(usual, key, end)
        except AreagameError as refusal:
            end = own
            refusals.append(refusal)
        ends.append(end)
    if len(refusals) == 2 and key.path[0] == "tables":  # any table takes a modifier, so this one is not there
        raise refusals[0]
    return _Ends(key, *ends) if ends[0] != ends[1] else None


def _figure(base: Sample, side: str, by: str) -> Figure:
    figures = {each.name: each for each in base.figures if each.kind == "measure"}
    figures |= {each.kind: each for each in base.figures if each.name in (side, "") and each.kind != "measure"}
    if not base.counted:  # no game has shown what the measures are
        return figures.get(by, figures["wins"])
    return figures[resolve(by, figures, f"The {side} side has no figure to rank by called")]


class Effect(NamedTuple):
    """What one number or table does."""

    key: str
    """Its dotted path, as `sweep` and `tune` take it."""
    low: Any
    """The first value that was tried."""
    high: Any
    """The second."""
    change: Estimate
    """In the figure that is ranked, from the low value to the high."""
    comparison: Comparison
    """Of the low value, as `a`, with the high, for any other figure."""


class Sensitivity(Findings):
    """What `sensitivity` found."""

    _mapped = 1

    def __init__(
        self, base: Sample, side: str, figure: Figure, played: Sequence[tuple[_Ends, Sequence[Sample]]], cut: bool
    ) -> None:
        self.study = Study(base)
        """Of the unchanged game."""
        self._figure, self._cut = figure, cut
        others = [each for each in (Figure("wins", side), Figure("score", side)) if each != figure]
        self._others = [each for each in others if each in base.figures][:1]
        found = [(str(key), low, high, Comparison(*map(Study, samples))) for (key, low, high), samples in played]
        effects = [Effect(key, low, high, each.pair.estimate(figure), each) for key, low, high, each in found]
        self.effects = tuple(sorted(effects, key=self._rank))
        """The greatest first. Those that changed no game come last."""
        self._parts = [("", base)] + [
            (f"{each.key} = {shown(value)}", sample)
            for each in self.effects
            for value, sample in zip((each.low, each.high), each.comparison.pair, strict=True)
        ]

    @property
    def interrupted(self) -> bool:
        return self._cut

    def _rank(self, effect: Effect) -> list[float]:
        sizes = [abs(effect.comparison.pair.estimate(each).value) for each in (self._figure, *self._others)]
        return [self._is_idle(effect), *(-size if math.isfinite(size) else 0 for size in sizes)]

    def _is_idle(self, effect: Effect) -> bool:
        pair = effect.comparison.pair
        figures = [self._figure, *(each for each in pair.figures() if each.kind in ("wins", "score"))]
        return bool(pair.changes(self._figure)) and not any(any(pair.changes(each)) for each in figures)

    def rows(self) -> list[dict[str, Any]]:
        studies = [(None, None, self.study)] + [
            (each.key, value, study)
            for each in self.effects
            for value, study in ((each.low, each.comparison.a), (each.high, each.comparison.b))
        ]
        return [{"key": key, "value": value} | row for key, value, study in studies for row in study.rows()]

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": self.study.games,
            "interrupted": self.interrupted,
            "by": str(self._figure),
            "effects": [
                {
                    "key": each.key,
                    "low": each.low,
                    "high": each.high,
                    "change": each.change.to_dict(),
                    "changed_a_game": not self._is_idle(each),
                    "difference": each.comparison.to_dict()["difference"],
                    "crashes": len(each.comparison.crashes),
                }
                for each in self.effects
            ],
            "unchanged": self.study.to_dict(),
        }

    def _plots(self) -> Iterator[plots.Plot]:
        for figure in (self._figure, *self._others) if self.effects else ():
            rows = [
                (f"{each.key}, {shown(each.low)} to {shown(each.high)}", each.comparison.pair.estimate(figure))
                for each in self.effects[: report.MOST_ROWS]
            ]
            yield plots.intervals(f"change in {figure}", rows, figure.is_rate)

    def _blocks(self) -> list[Block]:
        base, figure = self.study.sample, self._figure
        idle = [each.key for each in self.effects if self._is_idle(each)]
        rows = tuple(self._row(each) for each in self.effects if each.key not in idle)
        own = base.estimate(figure)
        unchanged = f"{number(own.value, figure.is_rate)} ({interval(own, figure.is_rate)})"
        columns = (
            "",
            "tried",
            figure.kind.replace("measure", "change"),
            "95% interval",
            *(f.kind for f in self._others),
        )
        return [
            f"{base.heading()}, at a low and a high value of {counted(len(self.effects), 'key')}"
            + " (interrupted)" * (self._cut and len(base.results) == base.wanted),
            f"{base.terms()}\nUnchanged, {figure}: {unchanged}",
            *([Sheet("", columns, rows)] if rows else []),
            f"Each change is from the low value to the high. {NOISE} marks one that is within the noise.",
            *([f"No game's winner or score was changed by {listed(idle)}."] if idle else []),
            *(block for label, sample in self._parts for block in sample.crash_report(label and f"With {label}")),
        ]

    def _row(self, effect: Effect) -> tuple[str, ...]:
        pair, judged = effect.comparison.pair, not effect.comparison.crashes
        tried = f"{shown(effect.low)}{'..' if is_number(effect.low) else ','}{shown(effect.high)}"
        return effect.key, tried, *pair.cells(self._figure, judged), *(pair.cells(f, judged)[0] for f in self._others)

    def __str__(self) -> str:
        blocks = self._blocks()
        rows = [(each.key, each.change) for each in self.effects[:_MOST_CHARTED] if not self._is_idle(each)]
        chart = text_chart(f"change in {self._figure}", rows, self._figure.is_rate)
        return "\n\n".join(filter(None, (as_text(blocks[:2]), chart, as_text(blocks[2:]))))
