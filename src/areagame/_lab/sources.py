"""Which version of its code and data a process plays by, so that a worker with another can be told.

A process cannot read back the code that it has loaded. So it notes a package's files when a study first needs them,
and keeps that note for life, as it does the code.
"""

import hashlib
import inspect
import os
import re
import sys
import time
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import psutil  # type: ignore[import-untyped]

from areagame._plugins.files import imported

Versions = Mapping[str, Mapping[str, bytes]]
"""The checksum of each file, by its source: a top-level module's name, or the path of a plugin given as a file."""

_SUFFIXES = {".py", ".toml", ".json", ".csv", ".txt", ".yaml", ".yml"}
_IMPORTED = re.compile(rb"^[ \t]*(?:from|import) +(\w+)", re.M)


class _Note(NamedTuple):
    checksums: dict[str, bytes]
    neighbours: set[str]
    """The sources beside it that it imports."""
    doubtful: list[str]
    """The files that may have changed after they were loaded, but before this note was made."""


_notes: dict[str, _Note] = {}


def versions_of(things: Iterable[object]) -> Versions:
    """Of areagame, and of wherever these modules, functions or objects are defined."""
    modules = {inspect.getmodule(thing) for thing in things}
    waiting = {"areagame"} | {
        each.__name__.partition(".")[0] if each.__spec__ else str(each.__file__)
        for each in modules
        if each and each.__name__ not in ("__main__", "__mp_main__") and vars(each).get("__file__")
    }
    versions: dict[str, dict[str, bytes]] = {}
    while waiting := waiting - sys.stdlib_module_names - versions.keys():
        note = _note(source := waiting.pop())
        note.doubtful.clear()  # whatever the caller has loaded is what its study is of
        versions[source] = note.checksums
        waiting |= note.neighbours
    return versions


def differing(versions: Versions) -> list[str]:
    """The files of which this process has another version. An added file shows in the one that uses it."""
    return [
        file
        for source, theirs in versions.items()
        for ours in [_note(source)]
        for file, checksum in ours.checksums.items()
        if file in theirs and (theirs[file] != checksum or file in ours.doubtful)
    ]


def _note(source: str) -> _Note:
    if Path(source).suffix:
        if not imported(Path(source)):
            return _read(source, [Path(source)])  # such a file is run again whenever it changes
        source = Path(source).stem
    if source not in _notes:
        spec = getattr(sys.modules[source], "__spec__", None) if source in sys.modules else find_spec(source)
        if spec is None:
            return _Note({}, set(), [])
        _notes[source] = _read(
            source, [Path(root) for root in spec.submodule_search_locations or [spec.origin] if root]
        )
    return _notes[source]


def _bears_on_play(file: Path) -> bool:
    return file.suffix in _SUFFIXES and file.is_file() and os.access(file, os.R_OK)


def _read(source: str, roots: list[Path]) -> _Note:
    note, began = _Note({}, set(), []), psutil.Process().create_time() + 1  # Linux tells it up to a second early
    for root in roots:
        imports: set[bytes] = set()
        for file in filter(_bears_on_play, [root, *root.rglob("*")]):
            name, content = file.relative_to(root.parent).as_posix(), file.read_bytes().replace(b"\r\n", b"\n")
            note.checksums[name] = hashlib.sha256(content).digest()[:8]
            imports.update(_IMPORTED.findall(content) if file.suffix == ".py" else ())
            if source in sys.modules and began < file.stat().st_mtime < time.time():
                note.doubtful.append(name)
        for beside in (root.with_name(name.decode()) for name in imports if not root.parent.name.endswith("-packages")):
            if beside.with_suffix(".py").is_file():
                note.neighbours.add(f"{beside}.py" if source.endswith(".py") else beside.name)
            elif (beside / "__init__.py").is_file():
                note.neighbours.add(beside.name)
    return note
