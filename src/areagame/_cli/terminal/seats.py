"""Who plays which side."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from areagame._content.files import read_text
from areagame._engine.game import Game
from areagame._model.errors import AreagameError, fold, resolve
from areagame._players import seating
from areagame._players.playing import STANDARD
from areagame._players.seating import HUMAN


@frozen
class Seats:
    """Each deciding side's player: a bot's name, or `HUMAN`."""

    players: Mapping[str, str]

    @property
    def people(self) -> list[str]:
        return [side for side, name in self.players.items() if name == HUMAN]

    @property
    def note(self) -> str:
        """The first line of a save."""
        return seating.note(self.players)

    @classmethod
    def arranged(
        cls, game: Game, sides: Sequence[str], players: Mapping[str, str], auto: bool, save: str | None
    ) -> "Seats":
        """By the options, then as a save was played. Failing both, a person takes the first side that has no bot."""
        given: dict[str, str] = {}
        for typed, name in (*players.items(), *((side, HUMAN) for side in sides)):
            side, name = _deciding_side(game, typed), seating.seat_name(name, game._machine.rules)
            if given.setdefault(side, name) != name:
                raise AreagameError(f"The {side} side is given both to a person and to the bot {given[side]}.")
        if auto and HUMAN in given.values():
            raise AreagameError("--auto lets bots play every side, so no side can be given to a person.")
        noted = seating.noted(read_text(save), game._machine.rules) if save else {}
        if auto or HUMAN in given.values():
            noted = {side: name for side, name in noted.items() if name != HUMAN}
        seats = noted | given
        if not auto and HUMAN not in seats.values():
            pending = [game.decision.side] if save and game.decision and game.decision.side in game.sides else []
            free = [side for side in (*pending, *game.sides) if side not in given]
            seats |= dict.fromkeys(free[:1], HUMAN)
        return cls({side: seats.get(side, STANDARD) for side in game.sides})


def _deciding_side(game: Game, typed: str) -> str:
    if any(side.automated and fold(side.id) == fold(typed) for side in game._machine.rules.sides):
        raise AreagameError(f"The rules of {game.scenario} play the {typed} side, so it takes no player.")
    return resolve(typed, game.sides, f"{game.scenario} has no side")
