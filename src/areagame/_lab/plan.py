"""The games of a study, and the playing of them. This much runs in a worker."""

import functools
import json
import os
import pickle
import secrets
import threading
import time
import warnings
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from typing import Any, NamedTuple

from attrs import astuple, define, evolve, field, frozen

from areagame._bots import playing
from areagame._engine.game import Game, Player, View, load, start
from areagame._engine.history import Setup
from areagame._lab import sources
from areagame._lab.events import packed_log
from areagame._lab.layout import without_count
from areagame._lab.measures import Measures, OwnMeasures
from areagame._model.errors import AreagameError, Notice, describe, resolve
from areagame._model.events import Event
from areagame._model.results import Score
from areagame._model.state import Unit
from areagame._plugins.assembly import build
from areagame._plugins.recipe import HouseRules, Recipe, recipe_for, several
from areagame._rules.ruleset import RuleSet

Losses = Counter[tuple[str, str]]
"""By side and place."""
_SQUARE = 3
_KEEPS_ITS_RULES = "A saved game keeps its own variants and house rules, so a study of it can change only the players."
_line = functools.lru_cache(maxsize=4096, typed=True)(Score)


def _shared(lines: Iterable[Score]) -> tuple[Score, ...]:
    """A million games hold one copy of each line."""
    return tuple(_line(*each) for each in lines)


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
    lines: tuple[Score, ...] = field(default=(), converter=_shared, repr=False)
    """The score, line by line. Each has an id."""
    log: bytes = field(default=b"", repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), astuple(self, recurse=False)

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data."""
        names = ("seed", "winner", "reason", "scores", "measures", "turns", "decisions", "error")
        return {name: getattr(self, name) for name in names} | {"lines": [line._asdict() for line in self.lines]}


@define(eq=False, repr=False, slots=False)
class Lineup:
    """A rule set with a player for every side, and what to note of its games. It pickles as its recipe."""

    recipe: Recipe
    players: Mapping[str, "str | Player"]
    measures: OwnMeasures
    logged: bool
    saved: Game | None = None
    """The game that each plays on from, if they do not begin with the set-up."""

    def __attrs_post_init__(self) -> None:
        self.sides, self.title = self.rules.sides, self.rules.title
        self.plugin_ids = [about.id for about in self.rules.plugins]
        _ = self._seats  # a bot that cannot be loaded is refused now, and is no crash of a game

    @classmethod
    def of(
        cls,
        scenario: object,
        variants: Iterable[object],
        rules: Iterable[HouseRules],
        *players: Any,
        measures: Measures | None = None,
        logged: bool = False,
    ) -> "Lineup":
        """Checks what a user gave. Later players take the seats of earlier ones, and `standard` takes the rest."""
        saved = _saved(scenario)
        if saved is not None and (several(variants) or several(rules)):
            raise AreagameError(_KEEPS_ITS_RULES)
        recipe = recipe_for(scenario, variants, rules) if saved is None else saved.machine.recipe
        built = build(recipe)
        seats: dict[str, str | Player] = {}
        for given in players:
            seats |= playing.settled({} if given is None else given, built)
        seats |= playing.settled({side: playing.STANDARD for side in built.deciders if side not in seats}, built)
        return cls(recipe, {side: seats[side] for side in built.deciders}, OwnMeasures(measures), logged, saved)

    def under(self, rules: Mapping[str, Any]) -> "Lineup":
        """The same with one more layer of house rules."""
        if self.saved is not None:
            raise AreagameError(_KEEPS_ITS_RULES)
        layer = recipe_for(self.recipe.plugins[0], self.recipe.plugins[1:], [rules]).house
        return evolve(self, recipe=evolve(self.recipe, house=self.recipe.house + layer))

    def __reduce__(self) -> tuple[Any, ...]:
        return Lineup, (self.recipe, self.players, self.measures, self.logged, self.saved)

    @functools.cached_property
    def rules(self) -> RuleSet:
        return build(self.recipe)

    @functools.cached_property
    def _seats(self) -> dict[str, tuple[Player, bool]]:
        return playing.seated(self.players, self.rules)

    @functools.cached_property
    def _named_places(self) -> frozenset[str]:
        return frozenset(self.rules.board.places)

    def shed(self) -> None:
        """Lets go of the rule set until it is next needed: its caches take megabytes, and a study may try hundreds."""
        for name in ("rules", "_seats", "_named_places"):
            vars(self).pop(name, None)

    def side(self, typed: str | None) -> str:
        """The side that is meant: by default the first that decides."""
        ids = [side.id for side in self.sides]
        return next(iter(self.players), ids[0]) if typed is None else resolve(typed, ids, "There is no side")

    @property
    def player_names(self) -> dict[str, str]:
        return {
            side: each if isinstance(each, str) else getattr(each, "__name__", type(each).__name__)
            for side, each in self.players.items()
        }

    def start(self, seed: int) -> Game:
        # Events are always recorded: a bot may read them, and must play here as it does in a game of its own.
        return start(Setup(self.recipe, self.rules, seed)) if self.saved is None else _known(self.saved).imagine(seed)

    def finish(self, game: Game) -> Game:
        playing.run(game, self._seats)
        return game

    def play(self, seed: int, losses: Losses) -> Played:
        """Plays one game, and adds its losses to those so far. A crash is a result too."""
        game = None
        try:
            game = self.start(seed)
            past = 0 if self.saved is None else len(_known(self.saved).events)
            events = self.finish(game).machine.ctx.record.events[past:]
            played = self._outcome(game, events)
            losses.update(list(self._losses(events)))
        except (Exception, SystemExit) as error:
            can_be_saved = game is not None and self.saved is None and not game.over
            choices = tuple(entry.id for entry in game.history.entries()) if game and can_be_saved else None
            return Played(
                seed, error=str(error) if isinstance(error, AreagameError) else describe(error), choices=choices
            )
        return played

    def _outcome(self, game: Game, events: Sequence[Event]) -> Played:
        result = game.result
        assert result is not None
        return Played(
            game.seed,
            result.winner,
            result.reason,
            result.scores,
            self.measures.of(game),
            game.state.turn,
            sum(game.machine.asked.values()),
            lines=[
                Score(side, str(label), points, str(id or without_count(str(label))))
                for side, label, points, id in result.lines
            ],
            log=packed_log(events) if self.logged else b"",
        )

    def _losses(self, events: Sequence[Event]) -> Iterator[tuple[str, str]]:
        board = self.rules.board
        for event in events:
            if event.kind == "loss" and (place := event.place) is not None:
                if place not in self._named_places:  # a table has endless points, so they count by the square
                    try:
                        point = board.point(place)
                    except (KeyError, ValueError, AreagameError):
                        continue  # it is not on the map
                    place = ",".join(str(_SQUARE * round(each / _SQUARE)) for each in point)
                yield next((arg.side for arg in event.args if isinstance(arg, Unit)), ""), place


def _saved(source: object) -> Game | None:
    """A copy of the game, if a study is to start from one."""
    if isinstance(source, str | os.PathLike) and os.fspath(source).casefold().endswith(".toml"):
        source = load(source)
        for notice in source.notices:
            warnings.warn(notice, Notice, stacklevel=4)
    if not isinstance(source, Game):
        return None
    if source.over:
        raise AreagameError("That game is over, so there is nothing to play on from.")
    return source.clone()


def _known(game: Game) -> View:
    """To the side that is to decide, so that a study gives away no secret to it."""
    decision, sides = game.decision, game.sides
    return game.view(decision.side if decision and decision.side in sides else sides[0] if len(sides) == 1 else None)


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
                *each.measures.functions.values(),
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
