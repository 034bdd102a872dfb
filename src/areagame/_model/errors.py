"""The errors of use, and the wording that they share."""

import difflib
import os
import re
import traceback
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")
_MOST_LISTED = 12


class AreagameError(Exception):
    """Anything that a user or a plugin got wrong. The message names the cause."""


class IllegalChoice(AreagameError):
    """An answer that the pending decision does not allow. The game is as it was."""


class PluginError(AreagameError):
    """A plugin is wrongly written, or failed in play. The game is as it was at the last decision."""

    choices: tuple[str, ...] = ()
    """After a failure in play: the answers, from set-up, that repeat it on the same seed."""


class Notice(UserWarning):
    """Something that a user should know, though the work goes on."""


def fold(name: str) -> str:
    """A name without what typing varies: letter case, spaces, the kind of dash, how an accent is composed."""
    return _SEPARATORS.sub("-", unicodedata.normalize("NFKC", name).strip().casefold())


def match(name: str, known: Iterable[str]) -> str | None:
    """The known name that a typed one stands for, if there is exactly one."""
    known = list(known)
    if name in known:
        return name
    wanted = fold(name)
    alike = [each for each in known if fold(each) == wanted]
    return alike[0] if len(alike) == 1 else None


def hint(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name, or failing that some valid ones."""
    by_fold = {fold(each): each for each in known}
    if nearest := difflib.get_close_matches(fold(name), by_fold, n=1, cutoff=0.5):
        return f'Did you mean "{by_fold[nearest[0]]}"?'
    if not by_fold:
        return "There are none."
    listed = ", ".join(list(by_fold.values())[:_MOST_LISTED])
    return f"Choose from: {listed}{', ...' if len(by_fold) > _MOST_LISTED else '.'}"


def resolve(name: object, known: Iterable[str], complaint: str, error: type[Exception] = AreagameError) -> str:
    """The known name that was meant, or an error that starts with the complaint and ends with a hint."""
    known = list(known)
    found = match(name, known) if isinstance(name, str) else None
    if found is None:
        raise error(f'{complaint} "{name}". {hint(str(name), known)}')
    return found


@contextmanager
def refusing(what: str, *more: type[Exception]) -> Iterator[None]:
    """Turns an `OSError`, or one of `more`, into an error that says what could not be done, and why."""
    kinds: tuple[type[Exception], ...] = (OSError, *more)
    try:
        yield
    except kinds as error:
        raise AreagameError(f"{what}: {getattr(error, 'strerror', None) or error}.") from None


@contextmanager
def blamed_on(name: object, doing: str) -> Iterator[None]:
    """Turns whatever a plugin's code raises into an error that names the plugin."""
    try:
        yield
    except AreagameError as error:
        if isinstance(error, PluginError) and not str(error).startswith("The plugin "):
            raise PluginError(f"The plugin {name}: {error}") from error
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(f"The plugin {name} failed {doing}: {describe(error)}") from error


def describe(error: BaseException) -> str:
    """An exception, with the last place outside areagame that it came through."""
    ours = str(Path(__file__).parent.parent) + os.sep
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [
        frame for frame in frames if not frame.filename.startswith((ours, "<")) and "contextlib" not in frame.filename
    ]
    where = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{'' if isinstance(error, AreagameError) else f'{type(error).__name__}: '}{error}{where}"
