"""Changes to nested tables. No table is changed in place, so that versions share what they have in common."""

from typing import Any, NamedTuple

Table = dict[str, Any]


class Renaming(NamedTuple):
    """A new key for an entry of one of the board's tables."""

    group: str
    old: str
    new: str

    def of(self, board: Table) -> Table:
        if not isinstance(entries := board.get(self.group), dict) or self.new in entries:
            return board
        return board | {self.group: {self.new if key == self.old else key: each for key, each in entries.items()}}


def patched(table: Any, patch: Table) -> Table:
    """A table with some keys set, and without those that the patch gives as None."""
    result = dict(table) if isinstance(table, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        elif not isinstance(value, dict):
            result[key] = value
        elif (inner := patched(result.get(key), value)) or key in result or not value:
            result[key] = inner
    return result


def merged(base: Any, ours: Any, theirs: Any, clashes: list[str], path: tuple[str, ...] = ()) -> Any:
    """What two lines of changes make of a value. Where both changed it, ours holds, and its key joins `clashes`."""
    if ours in (base, theirs):
        return theirs
    if theirs == base:
        return ours
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        clashes.append(".".join(path))
        return ours
    base = base if isinstance(base, dict) else {}
    both = {key: merged(base.get(key), ours.get(key), theirs.get(key), clashes, (*path, key)) for key in theirs | ours}
    return {key: value for key, value in both.items() if value is not None}
