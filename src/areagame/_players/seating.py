"""Who plays each side, as the first line of a save notes it, so that resuming shows nobody another side's secrets."""

import re
from collections.abc import Mapping

from areagame._model.errors import AreagameError, resolve
from areagame._players.playing import named, names
from areagame._rules.ruleset import RuleSet

HUMAN = "human"
_LEAD = "# Played by: "


def seat_name(typed: str, rules: RuleSet) -> str:
    """`HUMAN` or a bot's name, as a save has it."""
    if ":" in typed:  # a bot with its budget
        named(typed, rules)
        return "".join(typed.split())
    return resolve(typed, [*names(rules), HUMAN], f"{rules.id} has no player")


def note(seats: Mapping[str, str]) -> str:
    pairs = ", ".join(f"{side}={name}" for side, name in seats.items())
    return _LEAD + " ".join(pairs.split()) + "\n"


def noted(save: str, rules: RuleSet) -> dict[str, str]:
    """The seats in a save's text, without any side or player that these rules lack."""
    first_line = save.partition("\n")[0]
    pairs = re.findall(r"([^\s,=]+)=([^\s,=]+)", first_line[:1000]) if first_line.startswith(_LEAD) else []
    return {side: name for side, name in pairs if side in rules.deciders and _is_known(name, rules)}


def _is_known(name: str, rules: RuleSet) -> bool:
    try:
        return seat_name(name, rules) == name
    except AreagameError:
        return False
