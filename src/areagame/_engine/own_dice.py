"""A player's own dice: each is an entry, and a roll that finds none left unwinds its step to ask for one."""

from collections.abc import Callable

from areagame._model.decisions import DICE, Decision, Question
from areagame._model.options import Option
from areagame._model.state import State
from areagame._rules.chance import Chance
from areagame._rules.dice import Dice


class NeedsDie(BaseException):
    """Unwinds a step, with the decision that asks for the die."""


class OwnDice(Chance):
    """`typed` gives the next face of a die with so many sides, if there is one. Draws still go by the seed."""

    def __init__(self, seed: int, state: State, disclosures: int, typed: Callable[[int], int | None]) -> None:
        super().__init__(seed, state, disclosures)
        self._typed = typed

    def faces(self, dice: Dice, purpose: str, side: str | None, about: object) -> tuple[int, ...]:
        faces = []
        for index in range(dice.count):
            if (face := self._typed(dice.sides)) is None:
                raise NeedsDie(_asking(dice, index, purpose, side))
            faces.append(face)
        return tuple(faces)


def _asking(dice: Dice, index: int, purpose: str, side: str | None) -> Decision:
    rest = dice.count - index
    which = f" ({', '.join(dice.names[index:])})" if dice.names else ""
    prompt = f"Roll {rest}d{dice.sides}{' more' if index else ''}{which} for {purpose}."
    faces = [f"{face} ({symbol})" for face, symbol in enumerate(dice.faces, 1)] or range(1, dice.sides + 1)
    options = [Option(str(face), str(label), value=face) for face, label in enumerate(faces, 1)]
    decision = Decision(DICE, "", Question("die", prompt, (), options.copy), options)
    decision.dice, decision.roller = (dice.sides,) * rest, side
    return decision
