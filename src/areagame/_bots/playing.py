"""Letting bots take a game's decisions."""

import os
import re
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from areagame._bots.expert import LEAST_ROLLOUTS, MOST_ROLLOUTS, ROLLOUTS, Expert
from areagame._bots.files import FilePlayer, is_file
from areagame._bots.guide import STANDARD as STANDARD
from areagame._bots.knowledge import Origin, read
from areagame._engine.failures import failure
from areagame._engine.game import Game, Player, View
from areagame._engine.orders import at_random
from areagame._model.decisions import DICE
from areagame._model.errors import AreagameError, IllegalChoice, Notice, PluginError, match, resolve
from areagame._model.events import Event
from areagame._model.options import Option
from areagame._model.results import Result
from areagame._rules.ruleset import RuleSet

GENERAL: dict[str, Player] = {"random": at_random, "search": Expert(rollouts=ROLLOUTS)}
"""The players that can play any game."""

Players = Mapping[str, "str | Player"]


def names(rules: RuleSet) -> list[str]:
    """The players that a rule set has."""
    return [*dict.fromkeys([STANDARD, *rules.players, *rules.trained, *GENERAL])]


def _rollouts(name: str) -> int | None:
    """The budget in a name such as "search:200"."""
    bot, colon, budget = (part.strip() for part in str(name).partition(":"))
    if not colon or bot.casefold() != "search":
        return None
    if not re.fullmatch(r"[0-9]{1,9}", budget) or not LEAST_ROLLOUTS <= int(budget) <= MOST_ROLLOUTS:
        raise AreagameError(f'search:N takes from {LEAST_ROLLOUTS} to {MOST_ROLLOUTS:,} rollouts, not "{budget:.40}".')
    return int(budget)


def is_trained(name: str, rules: RuleSet) -> bool:
    """Whether it names the file of a trained player. A player's name wins over a file's."""
    if is_file(name) or match(name, names(rules)) or name.partition(":")[0].strip().casefold() == "search":
        return False
    return bool(Path(name).suffix) or Path(name).name != name or os.path.isfile(name)  # noqa: PTH113


def _trained(file: Path, name: str, rules: RuleSet) -> Expert:
    knowledge = read(file)
    if other := knowledge.rules.differences(Origin.of(rules)):
        warnings.warn(f"{name} was trained on {other}, so it may play worse here.", Notice, stacklevel=1)
    return Expert(knowledge)


def true_name(name: str, rules: RuleSet) -> str:
    if is_file(name):
        return FilePlayer(name).name
    if is_trained(name, rules):
        read(Path(name))
        return str(Path(name).resolve())
    if rollouts := _rollouts(name):
        return f"search:{rollouts}"
    name = resolve(name, names(rules), f"{rules.id} has no player")
    if name == STANDARD and name not in rules.players:
        warnings.warn(f"{rules.id} has no standard player, so random plays.", Notice, stacklevel=5)
        return "random"
    return name


def _for_side(name: str, side: str | None) -> str:
    """A game's bot takes the first option of a question that it does not know, which for a die is always a 1."""
    return "random" if side == DICE and not is_file(name) else name


def named(name: str, rules: RuleSet) -> Player:
    if is_file(name):
        return FilePlayer(name)
    name = true_name(name, rules)
    if rollouts := _rollouts(name):
        return Expert(rollouts=rollouts)
    if name in rules.trained or is_trained(name, rules):
        return _trained(rules.trained.get(name, Path(name)), Path(name).name, rules)
    return rules.players.get(name) or GENERAL[name]


def player(name: str) -> Player:
    """The player of that name, in whichever game it is given a view of.

    `bot.py:name` is a function in a file, and any other file is a player that `areagame train` has made.
    """
    return _Named(name)


class _Named:
    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, view: View) -> Option[Any] | str:
        if view.decision is None:
            raise AreagameError(f"The player {self.name} was given a view with no decision to take.")
        return named(_for_side(self.name, view.side), view.rules)(view)

    def __repr__(self) -> str:
        return f"player({self.name!r})"


def settled(players: Players, rules: RuleSet) -> dict[str, "str | Player"]:
    """The players checked, by their sides' true ids, and with the name of the bot that will really play."""
    if not isinstance(players, Mapping):
        example = next(iter(rules.deciders), "side")
        raise AreagameError(f'players maps sides to players, such as {{"{example}": "random"}}.')
    seats: dict[str, str | Player] = {}
    for side, given in players.items():
        if any(each.id == side and each.automated for each in rules.sides):
            raise AreagameError(f"The rules of {rules.id} play the {side} side, so it takes no player.")
        side = side if side == DICE else resolve(side, rules.deciders, f"{rules.id} has no side")
        given = given.name if isinstance(given, _Named) else given
        if not isinstance(given, str) and not callable(given):
            raise AreagameError(f"A player is a name or a function of a view, not {given!r:.60}.")
        seats[side] = true_name(_for_side(given, side), rules) if isinstance(given, str) else given
    return seats


def seated(players: Players, rules: RuleSet) -> dict[str, tuple[Player, bool]]:
    """Each side's player, and whether it is a plugin's or the core's own, whose view need not be a copy."""
    return {
        side: (named(given, rules), not is_file(given)) if isinstance(given, str) else (given, False)
        for side, given in settled(players, rules).items()
    }


def advance(game: Game, players: Players) -> Sequence[Event]:
    """Lets players take their sides' decisions until another side must decide or the game ends.

    Returns the new events, secrets included.
    """
    seen = len(game.machine.ctx.record.events)
    run(game, seated(players, game.rules))
    return tuple(game.machine.ctx.record.events[seen:])


def play(game: Game, players: Players | None = None) -> Result:
    """Plays to the end. A player is a name or a function from a view to an option; the default is `standard`.

    >>> def bold(view):
    ...     return max(view.decision.options, key=lambda option: option.chance or 0)
    >>> result = areagame.play(areagame.new_game("st-nazaire", seed=1), {"british": bold})
    >>> list(result.scores)
    ['british']
    """
    rules = game.rules
    seats = seated(players or {}, rules)
    seats |= seated({side: STANDARD for side in rules.deciders if side not in seats}, rules)
    run(game, seats)
    if game.result is None:
        raise AreagameError('This game asks for its dice. Use advance, or give the side "dice" a player.')
    return game.result


def run(game: Game, seats: Mapping[str, tuple[Player, bool]]) -> None:
    while (decision := (machine := game.machine).decision) is not None and decision.side in seats:
        decide, is_ours = seats[decision.side]
        try:
            answer = decide(View(machine, decision.side, is_ours))
        except Exception as error:
            if is_ours and (isinstance(error, PluginError) or not isinstance(error, AreagameError)):
                raise failure(machine, None, error) from error
            raise
        try:
            game.answer(answer)
        except IllegalChoice as error:
            raise IllegalChoice(f"The bot of the {decision.side} side gave a wrong answer. {error}") from None
