"""A game's printed matter: where it comes from, and the typed whole that rules read."""

from collections.abc import Callable, Mapping
from importlib.resources.abc import Traversable
from typing import Any, TypeAlias, TypeVar

from attrs import frozen

from areagame._model.errors import PluginError

C = TypeVar("C")

Source: TypeAlias = Traversable | Mapping[str, Any]
"""A TOML file, a folder of them, or the same as data."""


@frozen(init=False)
class Box:
    """A plugin's components: TOML, and the frozen attrs class whose fields are its own top-level sections.

    The class is None if it has no sections but `tables`, or only changes another plugin's.
    """

    kind: type | None
    """The class that the data is read into. A field `last_turn` is the key `last-turn`."""
    sources: tuple[Source, ...]
    """TOML files, folders of them, or mappings."""

    def __init__(self, kind: type | None, *sources: Source) -> None:
        self.__attrs_init__(kind, sources)


@frozen
class Components:
    """The components in use, house rules applied. Call it with a plugin's class to get that plugin's."""

    by_type: Mapping[type, Any]

    def __call__(self, kind: type[C]) -> C:
        try:
            found: C = self.by_type[kind]
        except KeyError:
            raise PluginError(f"{kind.__name__} is not a class that areagame_components gave.") from None
        return found


@frozen
class Reader:
    """Claims a kind of file given as `rules`."""

    suffix: str
    """How the file's name ends, such as ".m44"."""
    read: Callable[[str], Mapping[str, Any]]
    """Turns the file's text into house-rule data. It refuses with `AreagameError`; the core adds the file's name."""
