"""A roll of real dice or a draw from a real cup: asking for it, and reading it from one line."""

import re

from areagame._cli.output import tell
from areagame._cli.terminal.menu import mentions
from areagame._engine.own_dice import BY_SEED
from areagame._model.decisions import Decision
from areagame._model.errors import IllegalChoice, hint, match

_WIDEST_SINGLE_DIGIT = 9


def show_request(decision: Decision) -> None:
    request, *terms = decision.prompt.splitlines()
    tell(f"{request} [{decision.rule}]", "bold cyan")
    for line in terms:
        tell(line, lead="  ")
    if not decision.dice:  # no numbered list, since a counter's name may be a number
        items = ", ".join(option.label for option in decision.options if option.id != BY_SEED)
        tell(f'Type its name, or "b" to have it drawn: {items}', lead="  ")
    elif faces := symbols(decision):
        tell(", ".join(f"{face} {symbol}" for face, symbol in faces.items()), "dim", lead="  ")


def _drawn(typed: str, decision: Decision) -> str:
    items = [option.id for option in decision.options if option.id != BY_SEED]
    found = [] if typed.isdecimal() else [item for item in items if mentions(item, typed)]
    if (item := match(typed, items) or (found[0] if len(found) == 1 else None)) is None:
        raise IllegalChoice(f'"{typed[:60]}" names no one thing that can be drawn. {hint(typed, found or items)}')
    return item


def faces_in(line: str, decision: Decision) -> list[str]:
    """The faces in "3 4", "3,4", "3+4" or "34", or in the starts of their symbols' names. All are checked first."""
    if not decision.dice:
        return [_drawn(line, decision)]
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
