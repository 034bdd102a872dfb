"""Actions with a fixed meaning: each is a word of an option's id.

No list could hold every option of a game, since a table has endless points. So an agent spells its option: "shoot-g3"
is "shoot" and then "-g3". It is asked only where the options differ, so most take one step.
"""

import re
from collections.abc import Iterable

from areagame._model.decisions import Decision

END = "<end>"
"""Takes the option that has been spelt, where a longer one starts the same way."""
_LETTERS = [chr(code) for code in range(0x20, 0x7F)]
_WORD = re.compile(r".[^-:,/ ]*")


def _ascii(id: str) -> str:
    return id.encode("unicode_escape").decode("ascii")


class Vocabulary:
    """The names of places and units, the words that the game's options are known to use, and letters for the rest."""

    def __init__(self, names: Iterable[str], ids: Iterable[str]) -> None:
        whole = set(map(_ascii, names))
        words = {word for id in set(map(_ascii, ids)) - whole for word in _WORD.findall(id) if "." not in word}
        known = [*_LETTERS, *sorted((whole | words) - set(_LETTERS))]
        self.words = (END, *known)
        self._numbers = {word: number for number, word in enumerate(known, 1)}

    def spell(self, id: str) -> tuple[int, ...]:
        """The actions of an id, up to `END`. No two ids have the same."""
        id, numbers = _ascii(id), self._numbers
        words = [id] if id in numbers else _WORD.findall(id)
        return (*(numbers[part] for word in words for part in ([word] if word in numbers else word)), 0)


class Spelling:
    """An answer to one decision, as far as it has been given."""

    def __init__(self, vocabulary: Vocabulary, decision: Decision) -> None:
        self._left = {vocabulary.spell(option.id): option.id for option in decision.options}
        self._length = 0
        self._skip_what_is_forced()

    @property
    def so_far(self) -> tuple[int, ...]:
        return next(iter(self._left))[: self._length]

    @property
    def allowed(self) -> set[int]:
        """The actions that lead on to an option."""
        return {actions[self._length] for actions in self._left}

    def add(self, action: int) -> str | None:
        """Takes an allowed action. Returns an option's id once no other is left."""
        self._left = {actions: id for actions, id in self._left.items() if actions[self._length] == action}
        self._skip_what_is_forced()
        return next(iter(self._left.values())) if len(self._left) == 1 else None

    def _skip_what_is_forced(self) -> None:
        while len(self._left) > 1 and len(self.allowed) == 1:
            self._length += 1
