"""What the dice gave: after each choice, the prospect that came of it, against those that might have."""

from contextlib import suppress

from areagame._bots.guide import as_option
from areagame._bots.judging import Prospect
from areagame._bots.rollouts import left_out, work
from areagame._coach.forecast import Judge
from areagame._engine.game import View
from areagame._model.errors import IllegalChoice

_JUDGING = 40
"""The work of imagining a game and judging one position of it."""


class Throw:
    """All that lies between a side's choice and its next: dice, draws and the other sides' answers.

    However wrong the learnt value is, luck that is measured with it averages nothing over many games.
    """

    def __init__(self, number: int, view: View, id: str, came: Prospect, judge: Judge) -> None:
        self._number, self._view, self._id, self._came, self._judge = number, view, id, came, judge
        self.gains: list[Prospect] = []
        """Of what came, over each imagined outcome."""
        self.is_sure = False
        """Nothing is left to chance."""
        self.work = 0

    def imagine(self, round: int) -> None:
        view, knowledge = self._view, self._judge.knowledge
        with left_out(), suppress(IllegalChoice):  # the secrets, dealt anew, may not allow the choice
            game = view.imagine(self._number * 1000 + round)
            ctx, guide, answers = game.machine.ctx, knowledge.guide(view.rules), 0
            logged, rolled = len(ctx.record.events), ctx.chance.disclosures
            game.answer(self._id)
            while (decision := game.decision) is not None and decision.side != view.side:
                game.answer(as_option(guide(knowledge.tuned(game.view(decision.side))), decision))
                answers += 1
            lead, chance = self._judge.prospect(game.view(view.side))
            self.gains.append(Prospect(self._came.lead - lead, self._came.chance - chance))
            self.is_sure = not (round or answers) and ctx.chance.disclosures == rolled
            self.work += work(len(ctx.record.events) - logged, answers) + _JUDGING * (
                4 if view.rules.has_secrets else 1
            )
