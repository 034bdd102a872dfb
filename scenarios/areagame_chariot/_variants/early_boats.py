"""The boats will not wait for ever: the sooner a squad leaves, the better its escape roll."""

from collections.abc import Callable

from areagame import Position, Variant, wrap
from areagame_chariot import Chariot, escape_number


def turns_to_spare(printed: Callable[[Position, int], int], position: Position, exit_turn: int) -> int:
    return printed(position, position.components(Chariot).parameters.last_turn + 1 - exit_turn)


EARLY_BOATS = Variant(
    "early-boats",
    "The escape roll favours the squads that leave early, not late.",
    of="chariot",
    rules={
        "9.2": "At the end, a squad that left reaches England if a d{parameters.escape-die} is under the number of "
        "turns from the one in which it left to the last, both counted: {parameters.escape-dependants} for dependants, "
        "1 for exit 3 or 5, {parameters.escape-unwounded} for no wounded."
    },
    procedures=[wrap(escape_number, turns_to_spare)],
)
