"""The start page's side of things: what can be played, and making a game of what was picked."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Literal

from attrs import field, frozen

from areagame._bots.playing import STANDARD, names
from areagame._draw.page import thumbnail
from areagame._engine.game import Game, new_game
from areagame._model.errors import AreagameError, Notice, resolve
from areagame._plugins import finding as plugins
from areagame._plugins.finding import Plugin
from areagame._plugins.hooks import Hooks
from areagame._rules.components import Reader
from areagame._session.assisting import begun_with
from areagame._session.autosave import Autosave
from areagame._session.seats import arranged
from areagame._session.session import Session
from areagame._web.open_games import OpenGames
from areagame._web.uploads import Upload, house_rules, lent

MOST_FILE_BYTES = 80_000_000
"""For all of a set-up's files together."""
_HEARING = threading.Lock()


@frozen
class Setup:
    """What the start page's form says."""

    scenario: str
    variants: tuple[str, ...] = ()
    files: tuple[Upload, ...] = ()
    seed: str = ""
    players: dict[str, str] = field(factory=dict)
    dice: Literal["auto", "mine", "manual"] = "auto"
    draws: Literal["auto", "manual"] = "auto"
    undo: Literal["free", "strict"] = "free"


def _scenario_ids(games: OpenGames) -> list[str]:
    given = (each.about.id for each in games.plugins if each.about.variant_of is None)
    return [*dict.fromkeys([*given, *plugins.scenario_ids()])]


def _found(games: OpenGames, setup: Setup) -> tuple[Plugin, list[Plugin]]:
    """Only ids are taken: a request never names a file of code."""
    id = resolve(setup.scenario, _scenario_ids(games), "There is no scenario")
    variants = [
        resolve(each, plugins.variant_ids(id, games.plugins), f"{id} has no variant") for each in setup.variants
    ]
    scenario = plugins.scenario(id, games.plugins)
    return scenario, [plugins.variant(each, scenario, games.plugins) for each in variants]


def catalogue(games: OpenGames) -> dict[str, Any]:
    """The scenarios with their variants, and why any of them does not load."""
    faults: list[str] = []

    def entry(id: str) -> dict[str, Any]:
        scenario = plugins.scenario(id, games.plugins)
        about, variants = scenario.about, plugins.variants(scenario, games.plugins, faults.append)
        return {"id": id, "title": about.title or id, "description": about.description, "variants": variants}

    scenarios = plugins.those_that_load(_scenario_ids(games), entry, faults.append)
    return {"scenarios": [*scenarios.values()], "faults": faults, "most_bytes": MOST_FILE_BYTES}


def _game(games: OpenGames, setup: Setup) -> Game:
    scenario, variants = _found(games, setup)
    try:
        seed = int(setup.seed) if setup.seed.strip() else None
    except ValueError:
        raise AreagameError(f'A seed is a whole number, not "{setup.seed[:40]}".') from None
    with house_rules(games.folder, setup.files) as files:
        return new_game(scenario, seed, variants=variants, rules=files, undo=setup.undo)


@contextmanager
def _notices() -> Iterator[list[str]]:
    """Those that this thread gives. Warnings have one handler for all threads, so listeners take turns."""
    heard: list[str] = []
    with _HEARING, warnings.catch_warnings(action="always", category=Notice):
        listener, usual = threading.current_thread(), warnings.showwarning

        def hear(message: Warning | str, category: type[Warning], *more: Any, **named: Any) -> None:
            if category is Notice and threading.current_thread() is listener:
                heard.append(str(message))
            else:
                usual(message, category, *more, **named)

        warnings.showwarning = hear
        yield heard


def preview(games: OpenGames, setup: Setup) -> dict[str, Any]:
    """The sides, players and map of a set-up, all of which a variant or a file can change."""
    with _notices() if setup.files else nullcontext(list[str]()) as notices:
        game = _game(games, Setup(setup.scenario, setup.variants, setup.files, seed="0"))
    session, (scenario, variants) = Session(game, arranged(game)), _found(games, setup)
    rules, readers = session.rules, Hooks([scenario, *variants]).items("areagame_readers", Reader)
    with session.blamed():
        picture = thumbnail(game.view(None))
    return {
        "sides": list(rules.deciders),
        "automated": [side.id for side in rules.sides if side.automated],
        "players": [name for name in names(rules) if name != STANDARD or name == session.standard],
        "suffixes": [".toml", *(reader.suffix for _, reader in readers)],
        "picture": picture,
        "notices": notices,
    }


def started(games: OpenGames, setup: Setup) -> Session:
    game = _game(games, setup)
    seats = arranged(game, setup.players.items())
    session = Session(begun_with(game, setup.dice, setup.draws, seats), seats, Autosave([games.folder.path]))
    if session.people:
        session.go_on()
    session.keep()
    return session


def uploaded(games: OpenGames, name: str, save: bytes) -> Session:
    """It goes on in a new file, named after the player's own."""
    with lent(games.folder, name, save) as file:
        session = Session.resumed(file, games.plugins, games.folder.path)
    with games.folder.claimed(name) as file:
        session.keep_in(file)
    return session
