"""The games that training plays. This much runs in a worker."""

import math
import random
import time
from collections.abc import Mapping
from itertools import chain, islice

from attrs import evolve, field, frozen

from areagame._bots.expert import Expert
from areagame._bots.guide import Dials
from areagame._bots.knowledge import Knowledge
from areagame._bots.memory import recalled
from areagame._bots.plans import followed, in_force
from areagame._bots.rollouts import Stop, stop_at, whole_game
from areagame._bots.weighing import Weighing, cast_of
from areagame._engine.game import Game, View
from areagame._lab.plan import Batch, Plan, Played
from areagame._model.errors import AreagameError, describe
from areagame._training.experience import Experience

_TRIALS = 16
"""The decisions that are tried both ways, in one game."""
_RIVALS = 3
_EVENNESS = 0.75
"""With 1 a kind of decision would be tried as often as it comes up, and with 0 as often as any other."""
_LASTING = 5
"""In wins: the worth of lasting for a whole game longer, between two games that end alike."""
_WELL_NOTED = 200
"""After so many games it notes the positions of fewer, which is dearer than playing them."""


@frozen
class Lesson(Played):
    experience: Experience = field(factory=Experience, repr=False)


class _Nudged(dict[str, float]):
    """Dials, each set a step up or down at random when it is first read. Two with opposite signs are mirror images."""

    def __init__(self, centre: Mapping[str, float], salt: str, sign: int) -> None:
        self._centre, self._salt, self._sign = centre, salt, sign

    def nudge(self, name: str) -> int:
        return 1 if random.Random(f"{self._salt}/{name}").random() < 0.5 else -1

    def __missing__(self, name: str) -> float:
        self[name] = self._centre.get(name, 0) + self._sign * self.nudge(name)
        return self[name]


@frozen
class Lessons(Plan):
    """Seeds are below zero, where no study's are."""

    knowledge: Knowledge
    sides: tuple[str, ...]
    centre: Dials | None
    """Where the dials stand, if they are what these lessons are for."""
    kinds: Mapping[str, Mapping[str, float]]
    """By side: how often each kind of decision comes up in a game."""

    def play(self, numbers: range) -> Batch:
        began = time.perf_counter()
        return Batch([self._lesson(self.seed(number)) for number in numbers], [], time.perf_counter() - began)

    def _lesson(self, seed: int) -> Played:
        found, began, proof = Experience(), time.thread_time(), dict[str, float]()
        try:
            game = self.lineups[0].start(seed)
            if game.decision is None:
                raise AreagameError("The game ends before anyone decides anything.")
            if self.centre is None:
                proof = self._try_choices(game, found)
            else:
                self._try_dials(game.view(game.decision.side), seed, self.centre, found)
        except Exception as error:
            return Played(seed, error=str(error) if isinstance(error, AreagameError) else describe(error))
        found.lessons.add(proof, seed=seed, seconds=time.thread_time() - began, dials=self.centre is not None)
        return Lesson(seed, experience=found)

    def _try_dials(self, view: View, seed: int, centre: Dials, found: Experience) -> None:
        """Two games with the same luck, and with every dial turned opposite ways.

        In half the pairs one side learns against the other as it began, lest it forget how to meet that.
        """
        sides, cast = self.sides, cast_of(self.knowledge, view.rules)
        if seed % 2:
            sides, cast = (sides[seed // 2 % len(sides)],), cast._replace(dials={})
        up, down = ({each: _Nudged(centre.get(each, {}), f"{seed}/{each}", by) for each in sides} for by in (1, -1))
        one = self._note_game(view, seed, {**cast.dials, **up}, found, -seed <= _WELL_NOTED or not seed % 4)
        if any(up.values()):
            other = self._note_game(view, seed, {**cast.dials, **down}, found, False)
            assert one.wins is not None
            assert other.wins is not None
            for side in sides:
                nudges = {name: up[side].nudge(name) for name in up[side] | down[side]}
                lead, win = one.leads[side] - other.leads[side], one.wins[side] - other.wins[side]
                if not (lead or win):  # a side that always loses can learn to last longer
                    win = _LASTING * (one.turn - other.turn) / max(one.turn, other.turn, 1) * (1 - 2 * one.wins[side])
                found.pairs.add(nudges, side=view.rules.deciders.index(side), lead=lead, win=win)

    def _note_game(self, view: View, seed: int, dials: Dials, found: Experience, is_noted: bool) -> Stop:
        cast, began = cast_of(self.knowledge, view.rules)._replace(dials=dials), time.thread_time()
        every = max(2, round(sum(self.knowledge.pace.decisions.values()) / 9))
        game, asked = whole_game(view, cast, seed, every * is_noted)
        end = game.stops[-1]
        if is_noted:
            found.note(game.stops, seed, whole=True)
        lead = end.leads[view.rules.deciders[0]]
        found.games.add(asked, work=game.work, turns=end.turn, lead=lead, seconds=time.thread_time() - began)
        return end

    def _try_choices(self, game: Game, found: Experience) -> dict[str, float]:
        """One side plays as well as it knows, and now and then imagines what else it might have done.

        If its trees overrule the guide, this returns how much more than the guide it made of the game.
        """
        seed, knowledge, luck = game.seed, evolve(self.knowledge, thinking=0), random.Random(game.seed)
        side, expert, cast = self.sides[seed % len(self.sides)], Expert(knowledge), cast_of(knowledge, game.rules)
        assert game.decision is not None
        start = game.view(game.decision.side)
        usual = [self._note_game(start, seed * 2 - number, cast.dials, found, True) for number in range(2)]
        counts, kinds = self.kinds.get(side, {}), dict[str, float]()
        share = _TRIALS / (sum(count**_EVENNESS for count in counts.values()) or math.inf)
        while (decision := game.decision) is not None:
            view = knowledge.tuned(View(game.machine, decision.side, shared=True))
            if decision.side == side and not decision.petty:
                kinds[decision.kind] = kinds.get(decision.kind, 0) + 1
                chance = min(1, share * counts.get(decision.kind, 1) ** (_EVENNESS - 1))
                if luck.random() < chance:
                    self._try_decision(view, seed, 1 / chance, found)
            game.answer(expert(view) if decision.side == side else cast.bot(view))
        found.kinds.add(kinds, side=game.sides.index(side))
        if side not in knowledge.policies or knowledge.policies[side].margin is None:
            return {}
        leads, wins = knowledge.outcomes(side, [stop_at(game.machine), *usual])
        worth = leads + knowledge.pace.win * wins
        return {f"tried.{side}": 1, f"gain.{side}": float(worth[0] - worth[1:].mean())}

    def _try_decision(self, view: View, seed: int, weight: float, found: Experience) -> None:
        plans = in_force(view, recalled(view).plans)
        if followed(plans, view):
            return
        weighing, side = Weighing(view, self.knowledge, plans), view.rules.deciders.index(view.side or "")
        drawn = islice(chain(weighing.rivals(2), weighing.varied()), 2 * _RIVALS)
        rivals = list({rival.number: rival for rival in drawn}.values())[:_RIVALS]
        games = weighing.imagine(rivals) if rivals else []
        for number, game in zip([0, *(rival.number for rival in rivals)], games, strict=False):
            if game.stops:
                found.note(game.stops, seed, whole=False)
                traits = {**weighing.courses.setting, **weighing.courses.traits(number)}
                found.courses.add(traits, game=seed, side=side, usual=not number, met=game.met, weight=weight)
