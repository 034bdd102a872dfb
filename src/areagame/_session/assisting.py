"""What the owner of a printed board says, in the terms of a game: whose dice, which value, which counter."""

import json
from collections.abc import Mapping
from itertools import count
from typing import Any

from areagame._engine import recruits
from areagame._engine.game import Game, start
from areagame._engine.own_dice import AUTO, MANUAL, Hands
from areagame._model.errors import AreagameError, fold, resolve
from areagame._model.fields import plain
from areagame._model.state import Unit
from areagame._rules.ruleset import RuleSet
from areagame._session.seats import HUMAN, Seats

MINE = "mine"
_WORDS = {"none": None, "true": True, "yes": True, "false": False, "no": False}


def hands_for(dice: str | None, draws: str | None, now: Hands, seats: Seats, rules: RuleSet) -> Hands:
    """`MINE` stands for the sides that people play. What is not given stays as it is now."""
    if dice is not None and "," not in dice:
        known = [AUTO, MANUAL, MINE, *(side.id for side in rules.sides)]
        dice = resolve(dice, known, "The dice are auto or manual, mine or a side's, not")
    if dice == MINE and not (dice := ",".join(side for side, name in seats.items() if name == HUMAN)):
        raise AreagameError('No person plays a side, so no dice are "mine".')
    return Hands.checked(dice or now.dice, draws or now.draws, rules)


def begun_with(game: Game, dice: str | None, draws: str | None, seats: Seats) -> Game:
    """A new game, set up again if anything is to be done by hand: only now is it known who plays."""
    hands = hands_for(dice, draws, Hands(), seats, game.rules)
    return start(game.setup._replace(hands=hands)) if hands.are_used else game


def value_at(data: Any, key: str) -> object:
    for step in key.split("."):
        data = data.get(step) if isinstance(data, dict) else None
    return data


def typed_value(typed: str, now: object) -> object:
    """Text stays text where the value is text now, since an id may look like a number."""
    if fold(typed) in _WORDS and (fold(typed) == "none" or not isinstance(now, str)):
        return _WORDS[fold(typed)]
    if isinstance(now, str):
        return typed.strip('"')
    try:
        return json.loads(typed)
    except (ValueError, RecursionError):
        return typed


def departed(game: Game, reader: str | None) -> dict[str, Unit]:
    """The units that could be brought back. Without a reader, none that was hidden."""
    gone = recruits.departed(game.machine, reader)
    return {id: unit for id, unit in gone.items() if reader or not unit.hidden}


def recruit(game: Game, model: Unit, typed: Mapping[str, str], is_copy: bool) -> tuple[str, dict[str, object]]:
    """The correction that brings a unit back, or adds a copy of it, with some values as a person typed them."""
    now, values = plain(model), dict[str, object]()
    for name, value in typed.items():
        field = resolve(name, [each for each in now if each != "id"], f"{model} has no value")
        values[field] = typed_value(value, now[field])
    if not is_copy:
        return f"units.{model.id}", values
    taken = {entry.id for entry in game.history.entries() if entry.kind == "correction"}
    number = next(number for number in count(1) if f"units.added-{number}" not in taken)
    return f"units.added-{number}", {recruits.LIKE: model.id, "name": f"{model} (copy {number})", **values}
