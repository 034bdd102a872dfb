"""Who plays which side."""

from collections.abc import Iterable, Mapping

from areagame._bots.files import is_file
from areagame._bots.playing import STANDARD, is_trained, names, true_name
from areagame._engine.game import Game
from areagame._model.errors import AreagameError, fold, resolve
from areagame._rules.ruleset import RuleSet

HUMAN = "human"

Seats = Mapping[str, str]
"""Each deciding side's player: a bot's name, or `HUMAN`."""


def arranged(
    game: Game,
    asked: Iterable[tuple[str, str]] = (),
    noted: Seats | None = None,
    auto: bool = False,
    files: bool = False,
) -> Seats:
    """The seats as asked for, in pairs of a side and a player as they were typed; then as a save noted them.

    Failing both, a person takes the first side that is free, or in a saved game the side that is to decide, and the
    standard bot the rest. With `auto` no person plays.

    Only with `files` may a player be a file.
    """
    rules = game.rules
    given: dict[str, str] = {}
    for typed, player in asked:
        side = _deciding_side(typed, rules)
        name = true_name(player, rules) if files and _is_in_a_file(player, rules) else _player(player, rules)
        if given.setdefault(side, name) != name:
            raise AreagameError(f"The {side} side is given both to a person and to the bot {given[side]}.")
    if auto and HUMAN in given.values():
        raise AreagameError("--auto lets bots play every side, so no side can be given to a person.")
    kept = {side: name for side, name in (noted or {}).items() if side in game.sides and _is_known(name, rules)}
    if auto or HUMAN in given.values():
        kept = {side: name for side, name in kept.items() if name != HUMAN}
    seats = kept | given
    if not auto and HUMAN not in seats.values():
        pending = [game.decision.side] if noted is not None and game.decision else []
        free = [side for side in (*pending, *game.sides) if side in game.sides and side not in given]
        seats |= dict.fromkeys(free[:1], HUMAN)
    return {side: seats.get(side, STANDARD) for side in game.sides}


def unseated(noted: Seats, seats: Seats, rules: RuleSet) -> list[str]:
    """A sentence for each player that a save names and cannot seat."""
    return [
        f"The {side} side was played by {name}, which a save cannot seat, so {STANDARD} plays. "
        f"In the terminal, --player {side}=PLAYER brings it back."
        for side, name in noted.items()
        if seats.get(side) == STANDARD and not _is_known(name, rules)
    ]


def in_files(seats: Seats, rules: RuleSet) -> Seats:
    """The seats that a save cannot fill again."""
    return {side: name for side, name in seats.items() if name != HUMAN and _is_in_a_file(name, rules)}


def _is_in_a_file(name: str, rules: RuleSet) -> bool:
    return is_file(name) or is_trained(name, rules)


def _deciding_side(typed: str, rules: RuleSet) -> str:
    if any(side.automated and fold(side.id) == fold(typed) for side in rules.sides):
        raise AreagameError(f"The rules of {rules.id} play the {typed} side, so it takes no player.")
    return resolve(typed, rules.deciders, f"{rules.id} has no side")


def _player(typed: str, rules: RuleSet) -> str:
    if ":" in typed and not _is_in_a_file(typed, rules):  # a bot with its budget
        return true_name(typed, rules)
    return resolve(typed, [*names(rules), HUMAN], f"{rules.id} has no player")


def _is_known(name: str, rules: RuleSet) -> bool:
    """Whether a save may seat this player. It never names a file of code."""
    try:
        return _player(name, rules) == name
    except AreagameError:
        return False
