"""A roll of real dice, typed on one line."""

import re

from areagame._cli.terminal.menu import mentions
from areagame._model.decisions import Decision
from areagame._model.errors import IllegalChoice

_WIDEST_SINGLE_DIGIT = 9


def faces_in(line: str, decision: Decision) -> list[str]:
    """The faces in "3 4", "3,4", "3+4" or "34", or in the starts of their symbols' names. All are checked first."""
    typed = re.split(r"[\s,+]+", line.strip(" ,+"))
    left = len(decision.dice)
    if len(typed) == 1 and typed[0].isdecimal() and left > 1 and decision.dice[0] <= _WIDEST_SINGLE_DIGIT:
        typed = list(typed[0])
    if len(typed) > left:
        raise IllegalChoice(f"That is {len(typed)} dice, and the roll is of {left}.")
    return [_face(each, decision) for each in typed]


def symbols(decision: Decision) -> dict[str, str]:
    """What each face stands for, where the dice bear symbols."""
    labels = ((option.id, option.label.removeprefix(option.id).strip(" ()")) for option in decision.options)
    return {face: symbol for face, symbol in labels if symbol}


def _face(typed: str, decision: Decision) -> str:
    if any(option.id == typed for option in decision.options):
        return typed
    meant = {symbol: face for face, symbol in reversed(symbols(decision).items()) if mentions(symbol, typed)}
    if len(meant) != 1:
        raise IllegalChoice(f'A d{decision.dice[0]} has no face "{typed}". Type each die, and not their sum.')
    return next(iter(meant.values()))
