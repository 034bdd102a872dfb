"""All that training has seen, which it keeps beside the player so that it can go on later."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from areagame._bots.knowledge import Knowledge
from areagame._bots.rollouts import Stop
from areagame._content.outputs import write_file
from areagame._model.errors import AreagameError
from areagame._training.rows import Rows

_PARTS = ("names", "columns", "values", "sizes")


class Experience:
    def __init__(self) -> None:
        self.lessons = Rows()
        self.games = Rows()
        """Each whole game's length and result."""
        self.pairs = Rows()
        """How the dials were nudged in two games, and how the results differed."""
        self.kinds = Rows()
        """A side's decisions in a game."""
        self.positions = Rows()
        """Runs of positions, each leading to the next."""
        self.courses = Rows()
        """The usual course at a decision and then its rivals. Each has one run that is not of a whole game."""

    def note(self, stops: Sequence[Stop], game: int, whole: bool) -> None:
        for stop in stops:
            leads = {f"lead.{side}": lead for side, lead in stop.leads.items()}
            wins = {f"win.{side}": win for side, win in (stop.wins or {}).items()}
            is_last, is_over = stop is stops[-1], stop.wins is not None
            self.positions.add(
                stop.features, game=game, turn=stop.turn, whole=whole, last=is_last, over=is_over, **leads, **wins
            )

    def extend(self, more: "Experience") -> None:
        for name, rows in vars(more).items():
            getattr(self, name).extend(**rows.arrays())

    def has_taught(self, knowledge: Knowledge) -> bool:
        """Whether a player can have been fitted to this, or to its earlier part."""
        features = knowledge.value.features if knowledge.value else ()
        is_enough = len(self.games) >= knowledge.games and len(self.courses) >= knowledge.trials
        return is_enough and all(name in self.positions.names for name in features)

    def save(self, path: Path) -> None:
        arrays = {f"{name}.{key}": part for name, rows in vars(self).items() for key, part in rows.arrays().items()}
        np.savez_compressed(file := io.BytesIO(), **arrays)
        write_file(path, file.getvalue())

    @classmethod
    def load(cls, path: Path) -> "Experience":
        found = cls()
        try:
            with np.load(path, allow_pickle=False) as arrays:
                for name, rows in vars(found).items():
                    rows.extend(*(arrays[f"{name}.{key}"] for key in _PARTS))
                    rows.table()
        except Exception:  # numpy, zipfile, zlib and tokenize each have their own for a damaged archive
            raise AreagameError(
                f"{path}: it is not what training left, or is damaged. --force starts afresh."
            ) from None
        return found
