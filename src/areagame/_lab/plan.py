"""The games of a study, and the playing of them. This much runs in a worker."""

import functools
import json
import pickle
import secrets
import threading
import time
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from typing import Any, NamedTuple

from attrs import field, frozen

from areagame._bots import playing
from areagame._engine.game import Game, Player, start
from areagame._engine.machine import Setup
from areagame._lab import sources
from areagame._model.errors import AreagameError, PluginError, describe
from areagame._model.state import Unit
from areagame._plugins.assembly import build
from areagame._plugins.recipe import HouseRules, Recipe, recipe_for

Losses = Counter[tuple[str, str]]
"""By side and place."""
_SQUARE = 3


@frozen
class Played:
    """How one game of a study came out."""

    seed: int
    """Give it to `new_game`, or to `areagame play --seed`, to have this game again."""
    winner: str | None = None
    reason: str = ""
    scores: dict[str, float] = field(factory=dict)
    measures: dict[str, float] = field(factory=dict, repr=False)
    turns: int = 0
    decisions: int = 0
    error: str | None = None
    """Why it crashed, if it did. It then counts towards no figure."""
    choices: tuple[str, ...] | None = field(default=None, repr=False)
    """Of a crashed game: the answers up to its last good position, if it had one."""

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data."""
        names = ("seed", "winner", "reason", "scores", "measures", "turns", "decisions", "error")
        return {name: getattr(self, name) for name in names}


class Lineup:
    """A rule set with a player for every side. It pickles as its recipe."""

    def __init__(self, recipe: Recipe, players: Mapping[str, "str | Player"]) -> None:
        self.recipe = recipe
        self.rules = build(recipe)
        self.players = players
        self._seats = playing.seated(players, self.rules)
        self._named_places = frozenset(self.rules.board.places)

    @classmethod
    def of(cls, scenario: object, variants: Iterable[object], rules: Iterable[HouseRules], *players: Any) -> "Lineup":
        """Checks what a user gave. Later players take the seats of earlier ones, and `standard` takes the rest."""
        recipe = recipe_for(scenario, variants, rules)
        built = build(recipe)
        seats: dict[str, str | Player] = {}
        for given in players:
            seats |= playing.settled({} if given is None else given, built)
        seats |= playing.settled({side: playing.STANDARD for side in built.deciders if side not in seats}, built)
        return cls(recipe, {side: seats[side] for side in built.deciders})

    def __reduce__(self) -> tuple[Any, ...]:
        return Lineup, (self.recipe, self.players)

    @property
    def player_names(self) -> dict[str, str]:
        return {
            side: each if isinstance(each, str) else getattr(each, "__name__", type(each).__name__)
            for side, each in self.players.items()
        }

    def start(self, seed: int) -> Game:
        # Events are always recorded: a bot may read them, and must play here as it does in a game of its own.
        return start(Setup(self.recipe, self.rules, seed))

    def finish(self, game: Game) -> Game:
        playing.run(game, self._seats)
        return game

    def play(self, seed: int, losses: Losses) -> Played:
        """Plays one game, and adds its losses to those so far. A crash is a result too."""
        game = None
        try:
            game = self.start(seed)
            played = _outcome(self.finish(game))
            losses.update(list(self._losses(game)))
        except (Exception, SystemExit) as error:
            choices = tuple(entry.id for entry in game.history.entries()) if game else None
            return Played(
                seed, error=str(error) if isinstance(error, AreagameError) else describe(error), choices=choices
            )
        return played

    def _losses(self, game: Game) -> Iterator[tuple[str, str]]:
        board = self.rules.board
        for event in game.machine.ctx.record.events:
            if event.kind == "loss" and (place := event.place) is not None:
                if place not in self._named_places:  # a table has endless points, so they count by the square
                    try:
                        point = board.point(place)
                    except (KeyError, ValueError, AreagameError):
                        continue  # it is not on the map
                    place = ",".join(str(_SQUARE * round(each / _SQUARE)) for each in point)
                yield next((arg.side for arg in event.args if isinstance(arg, Unit)), ""), place


def _outcome(game: Game) -> Played:
    result = game.result
    assert result is not None
    for name, value in result.measures.items():
        if not isinstance(value, int | float) or value - value != 0:
            raise PluginError(f'The measure "{name}" is {value!r:.40}, which is not a finite number.')
    decisions = sum(game.machine.asked.values())
    return Played(game.seed, result.winner, result.reason, result.scores, result.measures, game.state.turn, decisions)


class Batch(NamedTuple):
    """Some games, played."""

    played: list[Played]
    losses: list[Losses]
    """For each lineup."""
    seconds: float


@frozen
class Plan:
    """All the games of a study, numbered so that each seed is played under every lineup before the next."""

    lineups: Sequence[Lineup]
    seeds: range

    def __len__(self) -> int:
        return len(self.lineups) * len(self.seeds)

    def seed(self, number: int) -> int:
        return self.seeds[number // len(self.lineups)]

    def versions(self) -> sources.Versions:
        """Of the code that is played: the plugins, whatever gives them phases, and the players."""
        things: list[object] = []
        for each in self.lineups:
            things += [
                *(plugin.module or plugin.implementation for plugin in each.recipe.plugins),
                *each.players.values(),
            ]
            things += [phase.run for stage in each.rules.stages for phase in stage]
        return sources.versions_of(things)

    def components(self) -> list[int]:
        return [zlib.crc32(json.dumps(each.rules.data, default=str).encode()) for each in self.lineups]

    def packed(self) -> bytes:
        """For `play_packed`. No two are alike, so that a lasting worker reads a plugin's file afresh for each study."""
        return pickle.dumps((secrets.token_hex(), self.versions(), self.components(), pickle.dumps(self)))

    def play(self, numbers: range) -> Batch:
        began = time.perf_counter()
        losses = [Losses() for _ in self.lineups]
        lineups = [number % len(self.lineups) for number in numbers]
        played = [
            self.lineups[lineup].play(self.seed(n), losses[lineup]) for n, lineup in zip(numbers, lineups, strict=True)
        ]
        return Batch(played, losses, time.perf_counter() - began)


class Unfit(BrokenExecutor):
    """A worker cannot load the study."""


class Stale(Unfit):
    """A worker would play by other rules than the caller's."""


def _unpacked(packed: bytes) -> Plan:
    _, versions, components, pickled = pickle.loads(packed)
    if files := sources.differing(versions):
        raise Stale(f"a worker has loaded another version of {files[0]}")
    try:
        plan: Plan = pickle.loads(pickled)
    except Exception as error:
        raise Unfit(describe(error)) from None
    if plan.components() != components:
        raise Stale("a worker has loaded other components")
    return plan


class _Worker(threading.local):
    """Each thread unpacks a plan for itself, since a user's bot may keep state."""

    def __init__(self) -> None:
        self.plan = functools.lru_cache(maxsize=2)(_unpacked)


_worker = _Worker()


def play_packed(packed: bytes, numbers: range) -> Batch:
    """A worker's task."""
    return _worker.plan(packed).play(numbers)
