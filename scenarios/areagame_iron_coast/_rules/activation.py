"""3: how many actions a unit has, and in what order it may take them."""

from collections.abc import Sequence

from areagame import Context, Modifier, Position, Table, procedure
from areagame_iron_coast._components import GERMAN
from areagame_iron_coast._state import Action, Piece, parameters

ACTIVATION = Table("activation", int)


def activation_modifiers(position: Position, unit: Piece) -> list[Modifier]:
    numbers = parameters(position)
    modifiers = [Modifier("confusion", numbers.confusion)] if unit.side == GERMAN else []
    if unit.hits:
        modifiers.append(Modifier("hit", numbers.wounded))
    return modifiers


@procedure
def roll_actions(ctx: Context, unit: Piece) -> int:
    """3.1: a die, less one for a German and less one for a hit."""
    roll = ctx.roll(ACTIVATION, *activation_modifiers(ctx, unit), about=unit, side=unit.side)
    actions = max(roll.result, 0)
    text = "{} activates: {}. One action." if actions == 1 else "{} activates: {}. {} actions."
    ctx.log("3.1", text, unit, roll, actions or "No", kind="activation", minor=unit.side == GERMAN)
    return actions


def may_take(action: Action, taken: Sequence[Action]) -> bool:
    """3.2: moves go together, and so do shots. Once a unit has turned to something else it cannot go back."""
    return action not in taken or taken[-1] is action
