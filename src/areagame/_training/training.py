"""A player's training: rounds of self-play, each with what the earlier ones taught."""

import os
import time
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from attrs import evolve

from areagame._bots import knowledge as known
from areagame._bots.guide import Dials, instinct
from areagame._bots.knowledge import Origin, Pace
from areagame._content.outputs import Output
from areagame._engine.history import Setup
from areagame._lab.plan import Lineup
from areagame._lab.pools import Pool, cores
from areagame._lab.running import Run
from areagame._lab.stops import stops_handled_by
from areagame._model.errors import AreagameError, Notice
from areagame._training import choices, dials
from areagame._training.experience import Experience
from areagame._training.lessons import Lesson, Lessons
from areagame._training.values import Positions

_ROUND_SECONDS = 4
_SAVE_SECONDS = 300
_HORIZON = 0.2
"""Of a trial, as a share of a usual game."""
_DIALS_SHARE, _WARM_UP = 0.7, 0.1
"""The share of the time that goes to whole games before any trial: if the guide has dials, and if it has none."""
_GROWTH = 1.6
"""It fits again when it has so many times the trials."""
_RECENT = 0.6
"""The share of its positions that still tell of its play, where that changes as it learns."""


class Training:
    """It goes on from what an earlier one left at the path, unless forced to start afresh."""

    def __init__(
        self,
        lineup: Lineup,
        path: str | os.PathLike[str],
        sides: Sequence[str],
        from_nothing: bool = False,
        thinking: float | None = None,
        force: bool = False,
    ) -> None:
        self._lineup, self._sides, self._rules = lineup, tuple(sides), lineup.rules
        self._output, self._notes = Output(path, "trained player", force), Path(f"{os.fspath(path)}.npz")
        fresh = known.untrained(Setup(lineup.recipe, lineup.rules, 0))
        self.knowledge = evolve(fresh, from_nothing=from_nothing or fresh.guide(self._rules) is instinct)
        self._experience = Experience()
        self.interrupted = False
        self._fitted = 0
        if not force and (Path(path).exists() or self._notes.exists()):
            self._resume(Path(path))
        if thinking is not None:
            self.knowledge = evolve(self.knowledge, thinking=thinking)

    def _resume(self, path: Path) -> None:
        afresh = "Choose another name, or give --force to start afresh."
        if not (path.exists() and self._notes.exists()):
            there, lacking = (path, self._notes) if path.exists() else (self._notes, path)
            raise AreagameError(f"{there} exists, but training cannot go on without {lacking}. {afresh}")
        earlier = known.read(path)
        if other := earlier.rules.differences(Origin.of(self._rules)):
            raise AreagameError(f"{path} was trained on {other}. {afresh}")
        if earlier.from_nothing != self.knowledge.from_nothing:
            raise AreagameError(f"{path} was trained with{'out' * earlier.from_nothing} the scenario's bot. {afresh}")
        self.knowledge, self._experience = earlier, Experience.load(self._notes)
        if not self._experience.has_taught(earlier):
            raise AreagameError(f"{self._notes} is not what the training of {path} left. {afresh}")
        self._fitted = len(self._experience.courses)

    def run(
        self,
        seconds: float,
        workers: int | None = None,
        pool: Pool | None = None,
        progress: Callable[[float], object] = lambda share: None,
        clock: Callable[[], float] = time.monotonic,
        dials_share: float = _DIALS_SHARE,
    ) -> None:
        """Trains for so long by the clock, or until Ctrl-C, and saves. `progress` hears the share done."""
        began = saved = clock()
        rates = dict.fromkeys((False, True), 0.0)  # lessons a second, with dials and without
        try:
            while seconds and not self.interrupted and (gone := (clock() - began) / seconds) < 1:
                progress(gone)
                has_dials = len(self._experience.pairs) > 0
                on_dials = gone < (dials_share if has_dials else _WARM_UP) or not len(self._experience.games)
                wanted = rates[on_dials] * min(_ROUND_SECONDS, seconds / 10, seconds * (1 - gone))
                count, start = max(workers or cores(), round(wanted)), clock()
                if not on_dials and (not rates[False] or len(self._experience.courses) > _GROWTH * self._fitted + 500):
                    self._fit()
                    start = clock()
                self._round(count, on_dials, workers, pool)
                rates[on_dials] = count / max(clock() - start, 1e-3)
                if clock() - saved > _SAVE_SECONDS:
                    self.save()
                    saved = clock()
        except KeyboardInterrupt:
            self.interrupted = True
        self.save()

    def _round(self, count: int, on_dials: bool, workers: int | None, pool: Pool | None) -> None:
        experience = self._experience
        first = int(experience.lessons.table()["seed"].min(initial=0)) - 1
        centre = self._dials()[0] if on_dials else None
        run = Run(
            Lessons([self._lineup], range(first, first - count, -1), self.knowledge, self._sides, centre, self._kinds())
        )
        run.play(workers, pool)
        self.interrupted = run.interrupted
        for played in filter(None, run.played):
            if isinstance(played, Lesson):
                experience.extend(played.experience)
            elif not len(experience.games) and len(experience.lessons) >= 10:
                raise AreagameError(f"Every game of the training crashes: {played.error}")
            else:
                experience.lessons.add({}, seed=played.seed)
                warnings.warn("A game of the training crashed. Look for it with: areagame check", Notice, stacklevel=2)
        self._take_stock()

    def _dials(self) -> tuple[Dials, dict[str, dict[str, float]]]:
        pairs, win = self._experience.pairs.table(), self.knowledge.pace.win
        found = {side: dials.tuned(pairs, number, win) for number, side in enumerate(self._rules.deciders)}
        return {side: now for side, (now, _) in found.items()}, {
            side: best for side, (_, best) in found.items() if best
        }

    def _kinds(self) -> dict[str, dict[str, float]]:
        table, found = self._experience.kinds.table(), {}
        for number, side in enumerate(self._rules.deciders):
            names = table.common(rows := np.flatnonzero(table["side"] == number), 1, 1000)
            found[side] = dict(zip(names, table.dense(names, rows).mean(axis=0).tolist(), strict=True)) if names else {}
        return found

    def _take_stock(self) -> None:
        games, sides = self._experience.games.table(), self._rules.deciders
        if not len(games):
            return
        late = np.arange(len(games) // 2, len(games))
        work, turns, seconds = (float(games[name][late].mean()) for name in ("work", "turns", "seconds"))
        asked = dict(
            zip(sides, (games.dense(sides, late).mean(axis=0) + 0.1).astype(float).round(1).tolist(), strict=True)
        )
        self.knowledge = evolve(
            self.knowledge,
            games=len(games),
            trials=len(self._experience.courses),
            seconds=round(float(self._experience.lessons.table()["seconds"].sum())),
            horizon=max(1, round(_HORIZON * turns)),
            pace=Pace(round(work), round(float(games["lead"][late].std()), 2) or 1, asked, round(seconds, 4) or 1e-4),
            dials=self._dials()[1],
        )

    def _fit(self) -> None:
        experience, knowledge, sides = self._experience, self.knowledge, self._rules.deciders
        positions, turns = Positions(experience.positions.table(), sides), experience.games.table()["turns"].mean()
        value = positions.fit(round(float(turns), 2) or 1, _RECENT if knowledge.from_nothing else 1)
        courses, ends = experience.courses.table(), np.flatnonzero(positions.is_last & ~positions.is_whole)
        policies, lessons = {}, experience.lessons.table()
        for number, side in enumerate(sides if len(ends) else ()):
            leads, chances = positions.outcomes(value, side, ends)
            policy = choices.policy(courses, leads + knowledge.pace.win * chances, number, not knowledge.from_nothing)
            policies[side] = evolve(policy, margin=None) if policy and choices.is_misled(lessons, side) else policy
        self.knowledge = evolve(
            knowledge, value=value, policies={side: each for side, each in policies.items() if each}
        )
        self._fitted = len(courses)

    def save(self) -> None:
        """A Ctrl-C waits for it, since all that was learnt after the last save would be lost."""
        with stops_handled_by(lambda *_: setattr(self, "interrupted", True)):
            self._save()

    def _save(self) -> None:
        if not len(self._experience.positions):
            raise AreagameError("Not one game of the training has ended, so there is nothing to keep.")
        self._take_stock()
        self._fit()
        self._experience.save(self._notes)
        self._output.write(self.knowledge.dumps())
