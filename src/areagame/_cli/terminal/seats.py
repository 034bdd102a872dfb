"""Who plays which side."""

import re
from collections.abc import Mapping, Sequence

from attrs import frozen

from areagame._content.files import read_text
from areagame._engine.game import Game
from areagame._model.errors import AreagameError, fold, resolve
from areagame._players.playing import STANDARD, named, names

HUMAN = "human"
_NOTE = "# Played by: "


@frozen
class Seats:
    """Each deciding side's player: a bot's name, or `HUMAN`."""

    players: Mapping[str, str]

    @property
    def people(self) -> list[str]:
        return [side for side, name in self.players.items() if name == HUMAN]

    @property
    def note(self) -> str:
        """A comment for the head of a save, so that resuming it shows nobody the other side's secrets."""
        return _NOTE + ", ".join(f"{side}={name}" for side, name in self.players.items()) + "\n"

    @classmethod
    def arranged(
        cls, game: Game, sides: Sequence[str], players: Mapping[str, str], auto: bool, save: str | None
    ) -> "Seats":
        """By the options, then as a save was played. Failing both, a person takes the first side that has no bot."""
        given: dict[str, str] = {}
        for typed, name in (*players.items(), *((side, HUMAN) for side in sides)):
            side, name = _deciding_side(game, typed), _player(game, name)
            if given.setdefault(side, name) != name:
                raise AreagameError(f"The {side} side is given both to a person and to the bot {given[side]}.")
        if auto and HUMAN in given.values():
            raise AreagameError("--auto lets bots play every side, so no side can be given to a person.")
        noted = {side: name for side, name in _noted(save).items() if side in game.sides and _is_player(game, name)}
        if auto or HUMAN in given.values():
            noted = {side: name for side, name in noted.items() if name != HUMAN}
        seats = noted | given
        if not auto and HUMAN not in seats.values():
            pending = [game.decision.side] if save and game.decision and game.decision.side in game.sides else []
            free = [side for side in (*pending, *game.sides) if side not in given]
            seats |= dict.fromkeys(free[:1], HUMAN)
        return cls({side: seats.get(side, STANDARD) for side in game.sides})


def _player(game: Game, typed: str) -> str:
    if ":" in typed:  # a bot with its budget
        named(typed, game._machine.rules)
        return "".join(typed.split())
    return resolve(typed, [*names(game._machine.rules), HUMAN], f"{game.scenario} has no player")


def _is_player(game: Game, name: str) -> bool:
    try:
        return _player(game, name) == name
    except AreagameError:
        return False


def _deciding_side(game: Game, typed: str) -> str:
    if any(side.automated and fold(side.id) == fold(typed) for side in game._machine.rules.sides):
        raise AreagameError(f"The rules of {game.scenario} play the {typed} side, so it takes no player.")
    return resolve(typed, game.sides, f"{game.scenario} has no side")


def _noted(save: str | None) -> dict[str, str]:
    first_line = read_text(save).partition("\n")[0] if save else ""
    return dict(re.findall(r"([^\s,=]+)=([^\s,=]+)", first_line)) if first_line.startswith(_NOTE) else {}
