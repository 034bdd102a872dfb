"""The start page's side of things: what can be played, and making a game of what was picked."""

import base64
import binascii
import warnings
from contextlib import ExitStack
from typing import Any, Literal

from attrs import field, frozen

from areagame._draw.page import thumbnail
from areagame._engine import plugins
from areagame._engine.game import Game, new_game
from areagame._engine.plugins import Hooks, Plugin, blamed_on
from areagame._model.errors import AreagameError, Notice, resolve
from areagame._players.playing import STANDARD, names
from areagame._players.seating import HUMAN, seat_name
from areagame._rules.contributions import Reader
from areagame._web.shelf import Shelf
from areagame._web.table import Table


@frozen
class Upload:
    name: str
    base64: str

    @property
    def content(self) -> bytes:
        try:
            return base64.b64decode(self.base64, validate=True)
        except (binascii.Error, ValueError):
            raise AreagameError(f"{self.name}: it did not arrive whole.") from None


@frozen
class Setup:
    """What the start page's form says."""

    scenario: str
    variants: tuple[str, ...] = ()
    files: tuple[Upload, ...] = ()
    seed: str = ""
    players: dict[str, str] = field(factory=dict)
    dice: Literal["auto", "manual"] = "auto"
    undo: Literal["free", "strict"] = "free"


def _scenario_ids(shelf: Shelf) -> list[str]:
    given = (each.about.id for each in shelf.plugins if each.about.variant_of is None)
    return [*dict.fromkeys([*given, *plugins.scenario_ids()])]


def _variant_ids(shelf: Shelf, scenario: str) -> list[str]:
    given = (each.about.id for each in shelf.plugins if each.about.variant_of == scenario)
    return [*dict.fromkeys([*given, *plugins.variant_ids(scenario, shelf.plugins)])]


def _found(shelf: Shelf, setup: Setup) -> tuple[Plugin, list[Plugin]]:
    """Only ids are taken: a request never names a file of code."""
    id = resolve(setup.scenario, _scenario_ids(shelf), "There is no scenario")
    variants = [resolve(each, _variant_ids(shelf, id), f"{id} has no variant") for each in setup.variants]
    return plugins.scenario(id, shelf.plugins), [plugins.variant(each, id, shelf.plugins) for each in variants]


def catalogue(shelf: Shelf) -> dict[str, Any]:
    """The scenarios with their variants, and why any of them does not load."""
    scenarios, faults = [], []
    for id in _scenario_ids(shelf):
        try:
            about = plugins.scenario(id, shelf.plugins).about
        except AreagameError as error:
            faults.append(str(error))
            continue
        variants = {}
        for variant in _variant_ids(shelf, id):
            try:
                variants[variant] = plugins.variant(variant, id, shelf.plugins).about.description
            except AreagameError as error:
                faults.append(str(error))
        scenarios.append({"id": id, "title": about.title or id, "description": about.description, "variants": variants})
    return {"scenarios": scenarios, "faults": faults, "saves": shelf.listing(), "folder": str(shelf.folder)}


def _game(shelf: Shelf, setup: Setup) -> Game:
    scenario, variants = _found(shelf, setup)
    try:
        seed = int(setup.seed) if setup.seed.strip() else None
    except ValueError:
        raise AreagameError(f'A seed is a whole number, not "{setup.seed[:40]}".') from None
    with ExitStack() as stack:
        files = [stack.enter_context(shelf.lent(each.name, each.content)) for each in setup.files]
        return new_game(scenario, seed, variants=variants, rules=files, dice=setup.dice, undo=setup.undo)


def preview(shelf: Shelf, setup: Setup) -> dict[str, Any]:
    """The sides, players and map of a set-up, all of which a variant or a file can change."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", Notice)
        game = _game(shelf, Setup(setup.scenario, setup.variants, setup.files, seed="0"))
    rules = game._machine.rules
    readers = Hooks(game._machine.setup.recipe.plugins).items("areagame_readers", Reader)
    with blamed_on(rules.id, "to show the position"):
        picture = thumbnail(game.view(None))
    return {
        "sides": list(rules.deciders),
        "automated": [side.id for side in rules.sides if side.automated],
        "players": names(rules),
        "suffixes": [".toml", *(reader.suffix for _, reader in readers)],
        "picture": picture,
        "notices": [str(each.message) for each in caught if each.category is Notice],
    }


def started(shelf: Shelf, setup: Setup) -> Table:
    game = _game(shelf, setup)
    rules = game._machine.rules
    seats = {side: STANDARD if number else HUMAN for number, side in enumerate(game.sides)}
    for side, name in setup.players.items():
        seats[resolve(side, game.sides, f"{rules.id} has no side")] = seat_name(name, rules)
    return Table(game, seats)


def uploaded(shelf: Shelf, save: Upload) -> Table:
    with shelf.lent(save.name, save.content) as file:
        return shelf.resumed(file)
