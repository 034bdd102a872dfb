"""What a user has a study count in each game, beside what the scenario counts."""

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import cloudpickle  # type: ignore[import-untyped]

from areagame._bots.files import function_in, is_file
from areagame._engine.game import Game
from areagame._model.errors import AreagameError, PluginError, describe

Measures: TypeAlias = Mapping[str, Callable[[Game], float | None] | str]


class OwnMeasures:
    """They reach a worker by value, since a measure is most often a lambda."""

    def __init__(self, given: Measures | None = None) -> None:
        if not isinstance(given, Mapping | None):
            raise AreagameError(f"measures maps names to functions of a finished game, not {given!r:.60}.")
        self.functions: dict[str, Callable[[Game], Any]] = {}
        self._given = dict(given or {})
        for name, measure in self._given.items():
            if not isinstance(name, str) or not name.strip():
                raise AreagameError(f"A measure's name is text, not {name!r:.40}.")
            if isinstance(measure, str) and is_file(measure):
                self._given[name], measure = function_in(measure, "measure")
            if not callable(measure):
                raise AreagameError(f"A measure is a function of a finished game or FILE.py:NAME, not {measure!r:.60}.")
            self.functions[name] = measure

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (cloudpickle.dumps(self._given),)

    def of(self, game: Game) -> dict[str, float]:
        """The scenario's and the user's. One of the user's that gives None does not count this game."""
        assert game.result is not None
        found = dict(game.result.measures)
        for name, measure in self.functions.items():
            try:
                value = measure(game)
            except Exception as error:
                raise AreagameError(f'The measure "{name}" failed: {describe(error)}') from error
            found.pop(name, None)
            if value is not None:
                value = value.item() if getattr(value, "shape", None) == () else value  # as numpy's are
                found[name] = int(value) if isinstance(value, bool) else value
        for name, value in found.items():
            if not isinstance(value, int | float) or not math.isfinite(value):
                raise PluginError(f'The measure "{name}" is {value!r:.40}, which is not a finite number.')
        return found


def _unpickled(pickled: bytes) -> OwnMeasures:
    return OwnMeasures(cloudpickle.loads(pickled))
