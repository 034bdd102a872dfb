"""The sessions that the server has in memory, each under the name of its save."""

import hashlib
import json
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from areagame._content.layers import without_sources
from areagame._model.errors import AreagameError
from areagame._plugins.finding import Plugin
from areagame._session.session import Session
from areagame._web.folder import Folder, Missing, name_of

MOST_OPEN = 16


class Gone(AreagameError):
    """The game that a tab shows is no longer under its name."""


class OpenGame:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._unsaved_name = f"unsaved-{secrets.token_hex(4)}"

    @property
    def file(self) -> Path | None:
        return self.session.autosave.file if self.session.autosave else None

    @property
    def name(self) -> str:
        """It changes when play goes on in a new autosave."""
        return name_of(self.file) if self.file else self._unsaved_name

    @cached_property
    def identity(self) -> str:
        """Tells this game from another in any process, however far it has been played."""
        game, rules = self.session.game, self.session.game.setup.rules
        made_of = json.dumps([game.scenario, game.variants, game.seed, without_sources(rules.data)])
        return hashlib.sha256(made_of.encode()).hexdigest()[:16]

    @property
    def is_outdated(self) -> bool:
        """Another program has written its file, and nothing would be lost by reading that."""
        return self.session.autosave is not None and self.session.autosave.is_overtaken and self.session.is_kept


class OpenGames:
    """Any thread may call it, but only one at a time about one name."""

    def __init__(self, folder: Path, plugins: Sequence[Plugin] = ()) -> None:
        self.folder, self.plugins = Folder(folder), plugins
        self._open: dict[str, OpenGame] = {}
        self._lock = threading.Lock()

    @contextmanager
    def opened(self, name: str, identity: str | None = None) -> Iterator[OpenGame]:
        """The game of that name. With `identity`, it must still be that game."""
        game = self._open.get(name)
        try:
            if game is None or game.is_outdated:
                game = self._loaded(self.folder.file(name))
        except Missing as error:
            raise Gone(str(error)) if identity else error from None
        try:
            if identity not in (None, game.identity):
                raise Gone(f'"{name}" is now the name of another game, so nothing more can be played in this tab.')
            yield game
        finally:
            self._hold(game, instead_of=name)

    def add(self, session: Session) -> str:
        """Takes a new game, and gives its name."""
        game = OpenGame(session)
        self._hold(game)
        return game.name

    def close(self, name: str) -> None:
        """Lets go of a game whose file has left that name, unless it holds more than the file did."""
        with self._lock:
            if name in self._open and self._open[name].session.is_kept:
                del self._open[name]

    def _loaded(self, file: Path) -> OpenGame:
        try:
            return OpenGame(Session.resumed(file, self.plugins))
        except AreagameError as error:
            raise AreagameError(str(error).replace(str(file), file.name)) from None

    def _hold(self, game: OpenGame, instead_of: str = "") -> None:
        with self._lock:
            self._open.pop(instead_of, None)
            self._open[game.name] = game
            for old in [name for name, each in self._open.items() if each.session.is_kept][:-MOST_OPEN]:
                del self._open[old]
