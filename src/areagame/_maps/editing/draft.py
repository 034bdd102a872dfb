"""A map that is being edited: its file, and the changes that are not in the file yet.

Those are written to the data folder after every step, so they outlive the page and the server. Whatever someone else
writes to the file meanwhile is merged in, key by key.
"""

import hashlib
import json
import os
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from tomlkit.exceptions import TOMLKitError

from areagame._content import images
from areagame._content.files import SAVES, parse_toml, read_text
from areagame._content.outputs import is_read_only, made_folder, spare_name, write_file
from areagame._maps.editing.following import first_placing, trimmed, with_terrain_in_place, without_loose_lines
from areagame._maps.editing.merging import Renaming, Table, merged, patched
from areagame._maps.editing.reading import Reader, Version
from areagame._maps.editing.writing import rewritten
from areagame._maps.mending import guesses, main_mover
from areagame._model.errors import AreagameError, fold
from areagame._plugins.recipe import Recipe
from areagame.boards import AreaBoard

_MOST_UNDONE = 500


class Draft:
    def __init__(self, file: Path, game: Recipe | None = None) -> None:
        self.file = file
        self.reader = Reader(file.name, game)
        self.id = hashlib.sha256(os.fsencode(f"{file.resolve()}\n{self.reader.scenario}")).hexdigest()[:32]
        self.news: list[str] = []
        """What the user has yet to be told."""
        self.trouble = ""
        """Why the file, as it is now, cannot be taken in."""
        self.undone: list[tuple[Table, Table]] = []
        self.done: list[tuple[Table, Table]] = []
        """The board before and after each step."""
        self.text = ""
        """The file as it was last taken in."""
        self._pictures: dict[str, str] = {}
        """The stored name of each picture that was brought in, by the name that it gets beside the file."""
        self._overruled: list[str] = []
        """Texts of the file with a change that clashed with one of ours."""
        self._kept = images.folder().with_name("drafts") / f"{self.id}.json"
        if not file.parent.is_dir():
            raise AreagameError(f"{file}: cannot write it: it must be a file in a folder that exists.")
        if not self._resumed():
            self.text = read_text(file) if file.exists() else ""
            self.saved = self.now = self.reader.read(self.text)
        self.follow_file()

    @property
    def is_saved(self) -> bool:
        return self.now.table == self.saved.table and (self.file.exists() or not self.now.table)

    def change(self, patch: Table, trim: str = "", renaming: Renaming | None = None) -> None:
        """Takes a step, or refuses one that leaves no sound board. `trim` names an area to cut back to the others."""
        table = patched(renaming.of(self.now.table) if renaming else self.now.table, patch)
        version = self.reader.version(with_terrain_in_place(self.now, table, self.reader))
        if trim:
            version = self.reader.version(trimmed(version, trim))
        if version.table != self.now.table:
            self.done, self.undone = [*self.done[-_MOST_UNDONE:], (self.now.table, version.table)], []
            self.now = version
        self._keep()

    def guess_lines(self) -> None:
        """Joins the areas that are cut off to their nearest."""
        if isinstance(board := self.now.board, AreaBoard):
            self.change(guesses(board, main_mover(board)))

    def undo(self) -> None:
        self._step_back(self.done, self.undone)

    def redo(self) -> None:
        self._step_back(self.undone, self.done)

    def _step_back(self, steps: list[tuple[Table, Table]], others: list[tuple[Table, Table]]) -> None:
        if steps:
            before, after = steps[-1]
            self.now = self._merged(after, before, self.now.table, [])
            others.append(steps.pop()[::-1])
            self._keep()

    def _merged(self, base: Table, ours: Table, theirs: Table, clashes: list[str]) -> Version:
        return self.reader.version(without_loose_lines(merged(base, ours, theirs, clashes), ours, theirs))

    # The picture

    def use_picture(self, content: bytes, name: str) -> None:
        """Lays a picture under the board. It is copied beside the file on saving, unless it is there by that name."""
        stored, wanted = images.store(content, name), Path(name)
        for each in chain([wanted], (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))):
            there = self.file.parent / each
            is_free = not os.path.lexists(there) and self._pictures.get(each.as_posix(), stored) == stored
            if is_free or (there.is_file() and not there.is_symlink() and there.read_bytes() == content):
                self._pictures[each.as_posix()] = stored
                placing = first_placing(self.now, *(images.size_of(stored) or (1, 1)))
                self.change({"image": {"file": each.as_posix(), **placing}})
                return

    def picture(self) -> str:
        """The stored name of the board's picture, if it has one that can be found."""
        if not (typed := self.now.table.get("image", {}).get("file")):
            return ""
        if typed not in self._pictures and (name := images.named(typed, self.file.parent, self.file.name)):
            self._pictures[typed] = name
        return self._pictures.get(typed, "")

    # The file

    def follow_file(self) -> None:
        """Takes in what has been written to the file. If it has been deleted, saving will write it anew."""
        self.trouble, clashes = "", list[str]()
        try:
            if not self.file.exists() or (text := read_text(self.file)) == self.text:
                return
            saved = self.reader.read(text)
            if self.saved.board and type(saved.board) is not type(self.saved.board) and not self.is_saved:
                raise AreagameError("It no longer holds this kind of board. Put it back, or move it away.")
            self.now = self._merged(self.saved.table, self.now.table, saved.table, clashes)
        except AreagameError as error:
            self.trouble = f"{self.file.name} has changed on disk, and cannot be saved to as it is. {error}"
            return
        self.text, self.saved = text, saved
        self.news.append(f"{self.file.name} has changed on disk. Those changes are now shown here, with yours.")
        if clashes:
            self._overruled.append(text)
            self.news.append(
                f"Both changed {', '.join(clashes[:5])}. Yours holds, and saving keeps a copy of the other."
            )
        self._keep()

    def save(self) -> None:
        self.follow_file()
        if self.trouble:
            raise AreagameError(f"{self.trouble} Your work is kept meanwhile.")
        if self.file.exists() and is_read_only(self.file):
            raise AreagameError(f"{self.file.name} is read-only, and is left as it is. Your work is kept meanwhile.")
        text = self._rewritten()
        typed = self.now.table.get("image", {}).get("file", "")
        picture = images.stored(self._pictures.get(typed, ""))
        if picture and picture.name != typed and not images.found(typed, self.file.parent, typed):
            write_file(self.file.parent / typed, picture.read_bytes())
        while self._overruled:
            write_file(copy := spare_name(self.file.with_name(f"{self.file.name}.bak")), self._overruled[0])
            self.news.append(f"The other version of the file is kept as {copy.name}.")
            del self._overruled[0]
        if text != self.text or not self.file.exists():
            write_file(self.file, text)
        self.text, self.saved = text, self.now
        self._keep()

    def _rewritten(self) -> str:
        """The new text, once it has been seen to say what it should."""

        def rest(text: str) -> Table:
            return {key: item for key, item in parse_toml(text, self.file.name).items() if fold(key) != "board"}

        for anew in (False, True):
            with suppress(AreagameError, TOMLKitError, ValueError, LookupError):
                text = rewritten(self.text, self.saved.table, self.now.table, self.reader.bundled, anew)
                if self.reader.read(text).table == self.now.table and rest(text) == rest(self.text):
                    return text
        raise AreagameError(
            f"{self.file.name} is laid out in a way that the editor cannot change safely, and is left as it is. "
            "Give each table of the board one [header] of its own, and save again. Your work is kept meanwhile."
        )

    # Between runs

    def _keep(self) -> None:
        if self.now.table == self.saved.table:
            self._overruled = []
            self._kept.unlink(missing_ok=True)
            return
        kept = {"text": self.text, "board": self.now.table, "pictures": self._pictures, "overruled": self._overruled}
        write_file(made_folder(self._kept.parent) / self._kept.name, json.dumps(kept))

    def _resumed(self) -> bool:
        if not self._kept.exists():
            return False
        try:
            kept = json.loads(read_text(self._kept, SAVES))
            self.text, self._pictures, self._overruled = kept["text"], kept["pictures"], kept["overruled"]
            self.saved, self.now = self.reader.read(self.text), self.reader.version(kept["board"])
        except (AreagameError, ValueError, LookupError, TypeError) as error:
            raise AreagameError(
                f"{self._kept}: these unsaved changes to {self.file.name} cannot be read ({error}). Move them away."
            ) from None
        self.done = [(self.saved.table, self.now.table)]
        self.news.append("Your unsaved changes from last time are back. Undo takes them away.")
        return True
