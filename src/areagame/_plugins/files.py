"""Plugins that are plain Python files. Each runs once, however it is reached, so that a variant can import its game."""

import builtins
import hashlib
import importlib.util
import os
import sys
import threading
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from areagame._model.errors import AreagameError, blamed_on


class _Loaded(NamedTuple):
    module: ModuleType
    changed: dict[Path, int]
    """When the file was last changed, and each file beside it that it imports."""


_loaded: dict[Path, _Loaded] = {}
_running = threading.RLock()


def module_at(path: Path) -> tuple[ModuleType, Path | None]:
    """A file's module, and its full path unless the program had imported it already."""
    if path.suffix != ".py" or not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a long name)
        raise AreagameError(f"{path}: there is no such Python file.")
    if (module := imported(path)) is not None:
        return module, None
    with _running, blamed_on(path.name, "on import"):
        return module_in(path.resolve()), path.resolve()


def imported(path: Path) -> ModuleType | None:
    """The module, if the program has already imported this file in the ordinary way."""
    module = sys.modules.get(path.stem)
    return module if _is_same(getattr(module, "__file__", None), path) else None


def module_in(path: Path) -> ModuleType:
    """The module in a file. It runs again only if it, or a file that it imports from beside it, has changed."""
    if path in _loaded and all(_changed(file) == when for file, when in _loaded[path].changed.items()):
        return _loaded[path].module
    module = ModuleType(f"areagame_file_{hashlib.sha256(os.fsencode(path)).hexdigest()[:12]}")
    changed = {path: _changed(path)}

    def import_beside(name: str, *args: Any, **options: Any) -> ModuleType:
        sibling = path.with_name(f"{name}.py") if name.isidentifier() else None
        if sibling is None or not sibling.is_file() or imported(sibling) or _is_installed(name, sibling):
            return builtins.__import__(name, *args, **options)
        found = module_in(sibling.resolve())
        changed.update(_loaded[sibling.resolve()].changed)
        return found

    vars(module).update(__file__=str(path), __builtins__=vars(builtins) | {"__import__": import_beside})
    sys.modules[module.__name__], _loaded[path] = module, _Loaded(module, changed)
    try:
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    except BaseException:
        del _loaded[path]
        raise
    return module


def _changed(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0


def _is_same(file: str | None, path: Path) -> bool:
    return file is not None and Path(file).resolve() == path.resolve()


def _is_installed(name: str, sibling: Path) -> bool:
    spec = importlib.util.find_spec(name)
    return spec is not None and spec.origin is not None and not _is_same(spec.origin, sibling)
