"""A player's own dice and draws: each is an entry, and a roll that finds none left unwinds its step to ask for one."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from areagame._model.errors import AreagameError, resolve
from areagame._model.fields import field_types
from areagame._model.state import State
from areagame._model.text import listed
from areagame._plugins.recipe import several
from areagame._rules.chance import Chance, Stakes
from areagame._rules.dice import Dice
from areagame._rules.ruleset import RuleSet

AUTO, MANUAL = "auto", "manual"
BY_SEED = "*"
"""In place of a face or an item: the program rolls or draws it."""
LOWEST, HIGHEST = "<lowest>", "<highest>"


class Hands(NamedTuple):
    """What people roll and draw for themselves."""

    dice: str = AUTO
    """Or MANUAL, or the sides whose rolls they make, with commas between."""
    draws: str = AUTO

    @classmethod
    def checked(cls, dice: str | Iterable[str], draws: str, rules: RuleSet) -> "Hands":
        known = [AUTO, MANUAL, *(side.id for side in rules.sides)]
        typed = (word for each in several(dice) or [""] for word in str(each).split(","))
        named = {resolve(word, known, "The dice are auto or manual, or a side's, not") for word in typed}
        if len(named) > 1 and named & {AUTO, MANUAL}:
            raise AreagameError("The dice are auto, or manual, or those of some sides, but only one of these.")
        return cls(",".join(sorted(named)), resolve(draws, [AUTO, MANUAL], "The draws are auto or manual, not"))

    @property
    def are_used(self) -> bool:
        return self != (AUTO, AUTO)

    def roll_for(self, side: str | None) -> bool:
        return self.dice == MANUAL or side in self.dice.split(",")

    def __str__(self) -> str:
        sides = f"The {listed(self.dice.split(','))} dice are rolled by hand, and the program rolls the rest"
        dice = {AUTO: "The program rolls every die", MANUAL: "Every die is rolled by hand"}.get(self.dice, sides)
        return f"{dice}. Cards and counters are drawn {'by hand' if self.draws == MANUAL else 'by the program'}."


class WantedRoll(NamedTuple):
    dice: Dice
    entered: int
    purpose: str
    side: str | None
    about: object
    stakes: Stakes | None


class WantedDraw(NamedTuple):
    pile: str
    items: list[str]
    side: str | None


class NeedsDie(BaseException):
    """Unwinds a step, with the roll or the draw that is wanted."""


Typed = Callable[[Callable[[Hands], bool]], str | None]
"""Given whether some hands would make it: the next face or item, `BY_SEED`, or None if it must be asked for."""


class OwnDice(Chance):
    asks = True
    successor: Chance | None = None
    """What an imagined game goes on with, from the middle of a roll."""

    def __init__(self, usual: Chance, typed: Typed) -> None:
        vars(self).update(vars(usual))  # its streams go on
        self._typed = typed

    def faces(self, dice: Dice, purpose: str, side: str | None, about: object) -> tuple[int, ...]:
        faces: list[int] = []
        stakes, self.stakes = self.stakes, None
        for index in range(dice.count):
            if (typed := self._typed(lambda hands: hands.roll_for(side))) is None:
                raise NeedsDie(WantedRoll(dice, index, purpose, side, about, stakes))
            if typed == BY_SEED:
                faces += Chance.faces(self.successor or self, Dice(1, dice.sides), purpose, side, about)
                continue
            typed = {LOWEST: "1", HIGHEST: str(dice.sides)}.get(typed, typed)
            if typed not in map(str, range(1, dice.sides + 1)):
                raise AreagameError(f'The game asks for a d{dice.sides} where "{typed}" is recorded.')
            self.disclosures += 1
            faces.append(int(typed))
        return tuple(faces)

    def index(self, pile: Sequence[object], name: str = "", side: str | None = None) -> int:
        """A pile that is named, or that the state keeps, is on the table. Any other is a way to pick by chance."""
        name = name or _name_of(pile, self.state)
        typed = self._typed(lambda hands: hands.draws == MANUAL and len(set(pile)) > 1) if name else BY_SEED
        if typed in (BY_SEED, LOWEST, HIGHEST):
            return Chance.index(self.successor or self, pile)
        items = [*map(str, pile)]
        if typed is None:
            raise NeedsDie(WantedDraw(name, items, side))
        if typed not in items:
            raise AreagameError(f'The {name} does not hold the recorded "{typed}".')
        return items.index(typed)


def _name_of(pile: Sequence[object], state: State) -> str:
    """What the state calls a list of ids or numbers, if one of its parts holds that."""
    if not all(isinstance(item, str | int) for item in pile):
        return ""
    for kind, part in state.parts.items():
        for name in field_types(kind):
            value = getattr(part, name)
            for key, held in value.items() if isinstance(value, dict) else [("", value)]:
                if held is pile:
                    return f"{key} {name}".replace("_", " ").strip()
    return ""
