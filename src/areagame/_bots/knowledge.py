"""What training has found out about a game, and the file that holds it."""

import copy
import functools
import json
import statistics
import zlib
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import numpy as np
import tomli_w
from attrs import asdict, field, frozen

from areagame._bots.features import lead
from areagame._bots.guide import Dials, guide_of, instinct, played_out
from areagame._bots.models import Array, Trees, Value, matrix
from areagame._bots.rollouts import Stop, left_out, work
from areagame._content.files import parse_toml, read_text
from areagame._content.typed import REACHED_IN_PLAY, Misfit, structure
from areagame._engine.game import Player, View, start
from areagame._engine.history import Setup
from areagame._model.errors import AreagameError
from areagame._model.marks import Within
from areagame._rules.ruleset import RuleSet

EXPERT = "expert"
FORMAT = 1
MOST_THINKING = 10_000
MOST_TURNED = 8
_HEADING = "# A trained player of areagame. Play it with --player SIDE=FILE.\n"
_LAST_LINE = "# areagame trained player"
"""How its seal begins. Without that, a file that has lost its last tables would still play, but worse."""
_TRIAL_GAMES = 4
_LOOKS = ("art", "source", "name", "short", "icon")

Positive = Annotated[float, Within(1e-9, 1e12)]


def _in_play(data: object) -> object:
    """Components less their looks, so that a new picture or name calls for no new training."""
    if isinstance(data, dict):
        return {key: _in_play(item) for key, item in data.items() if key not in _LOOKS}
    return [*map(_in_play, data)] if isinstance(data, list) else data


@frozen
class Origin:
    """The rules that it was trained on."""

    scenario: str
    variants: tuple[str, ...]
    components: str
    """A checksum, house rules included."""

    @classmethod
    @functools.lru_cache(maxsize=16)
    def of(cls, rules: RuleSet) -> "Origin":
        checksum = zlib.crc32(json.dumps(_in_play(rules.data), default=str, sort_keys=True).encode())
        return cls(rules.id, tuple(about.id for about in rules.plugins[1:]), f"{checksum:08x}")

    def differences(self, other: "Origin") -> str:
        """What it was trained on, in words, as far as that is not the other."""
        if (self.scenario, self.variants) != (other.scenario, other.variants):
            return " + ".join((self.scenario, *self.variants)) + " with no variant" * (not self.variants)
        return "other components or house rules" * (self.components != other.components)


@frozen
class Pace:
    """Of a usual game."""

    work: Positive
    spread: Positive
    """The standard deviation of the final lead."""
    decisions: dict[str, Positive]
    seconds: Positive = 0.1
    """Of CPU, on the machine that trained it. A hint goes by this and by no clock, so it is the same anywhere."""

    @property
    def win(self) -> float:
        """What a win is worth beside the lead, in points."""
        return max(self.spread / 2, 2)


@frozen
class Policy:
    """One side's, in points of lead over its guide's choice."""

    gain: Trees
    noise: Trees
    """How far one imagined game falls from that."""
    margin: float | None = None
    """The gain that it must expect, to overrule its guide without a search. None if that has not been seen to pay."""


@frozen(eq=False, kw_only=True, slots=False)
class Knowledge:
    format: int = FORMAT
    rules: Origin
    games: int = 0
    """How many whole games it was trained on."""
    trials: int = 0
    """And how many short ones, each to try one course."""
    seconds: float = 0
    """The CPU time that those took."""
    horizon: Annotated[int, Within(0, 1_000_000)] = 0
    """The turns of an imagined game, before the value takes over. With 0 it runs to the end."""
    thinking: Annotated[float, Within(0, MOST_THINKING)] = 0
    """What a side may spend on search in a game, counted in whole games."""
    from_nothing: bool = False
    """Its guide is not the scenario's own bot, even if there is one."""
    pace: Pace
    dials: dict[str, dict[str, Annotated[float, Within(-MOST_TURNED, MOST_TURNED)]]] = field(factory=dict)
    """By side: how many steps each of its guide's dials is turned."""
    value: Value | None = None
    policies: dict[str, Policy] = field(factory=dict)

    def guide(self, rules: RuleSet) -> Player:
        return instinct if self.from_nothing else guide_of(rules)

    @functools.cached_property
    def turned(self) -> Dials:
        """A dial that is new since it was trained stays as it is."""
        return {side: defaultdict(float, dials) for side, dials in self.dials.items() if dials}

    def tuned(self, view: View) -> View:
        """The same view, in which bots read this player's dials."""
        view = copy.copy(view)
        view.dials = self.turned.get(view.side or "")
        return view

    def reach(self, turn: int) -> float:
        """The share of a usual game that one imagined game takes, from the middle of a turn."""
        turns = self.value.turns if self.value else 1
        return min(self.horizon or turns, max(turns - turn + 1, 1)) / turns if self.value else 1

    def outcomes(self, side: str, stops: list[Stop]) -> tuple[Array, Array]:
        """The lead and the chance of winning that each stop stands for. With no value, an open one has its lead now."""
        leads = np.array([stop.leads[side] for stop in stops], float)
        wins = np.array([stop.wins[side] if stop.wins else 0.5 for stop in stops], float)
        if self.value is None or side not in self.value.sides:
            return leads, wins
        turns, is_open = np.array([stop.turn for stop in stops]), [stop.wins is None for stop in stops]
        final, chance = self.value.of(side, matrix([stop.features for stop in stops], self.value.columns), turns, leads)
        return np.where(is_open, final, leads), np.where(is_open, chance, wins)

    def dumps(self) -> str:
        return _HEADING + tomli_w.dumps(asdict(self, filter=lambda _, value: value is not None))


def read(path: Path) -> Knowledge:
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise AreagameError(f"{path}: cannot read it: {getattr(error, 'strerror', None) or error}.") from None
    return _read(path, status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=16)
def _read(path: Path, *_version: int) -> Knowledge:
    text = read_text(path)
    if "[pace]" not in text:
        raise AreagameError(f"{path}: it is not a trained player. `areagame train` makes one.")
    data = parse_toml(text, str(path))
    if data.get("format") != FORMAT:
        raise AreagameError(f"{path}: another version of areagame trained it. Train it again.")
    if _LAST_LINE not in text:
        raise AreagameError(f"{path}: the trained player is damaged: it is cut off before its last line.")
    try:
        knowledge: Knowledge = structure(data, Knowledge, {}, numbers=REACHED_IN_PLAY)
    except Misfit as misfit:
        raise AreagameError(f"{path}: the trained player is damaged: {misfit}") from None
    return knowledge


def knowledge_of(setup: Setup, rules: RuleSet) -> Knowledge:
    """The scenario's own expert's, or else only the pace of a few games on fixed seeds."""
    return expertise(rules) or untrained(Setup(setup.recipe, setup.rules, 0))


def expertise(rules: RuleSet) -> Knowledge | None:
    """The scenario's own expert's, unless these rules have sides that it has never played."""
    knowledge = read(rules.trained[EXPERT]) if EXPERT in rules.trained else None
    return knowledge if knowledge and set(rules.deciders) <= set(knowledge.pace.decisions) else None


@functools.lru_cache(maxsize=16)
def untrained(setup: Setup) -> Knowledge:
    rules, works, leads = setup.rules, [], []
    decisions = dict.fromkeys(rules.deciders, 1e-3)
    for seed in range(_TRIAL_GAMES):
        with left_out():
            game = start(setup._replace(seed=seed))
            for _, decision, _ in played_out(game, guide_of(rules)):
                decisions[decision.side] += 1 / _TRIAL_GAMES
            works.append(work(len(game.events), sum(game.machine.asked.values())))
            leads.append(lead(game.machine.ctx.scores(), rules.deciders[0]))
    spread = statistics.stdev(leads) if len(leads) > 1 else 0
    return Knowledge(rules=Origin.of(rules), pace=Pace(statistics.fmean(works or [1]), spread or 1, decisions))
