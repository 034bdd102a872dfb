"""A sparse table that grows by rows of named numbers."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from areagame._bots.models import Array

NOTE = "@"
"""Before the name of a column that is about its row, and no feature."""


class Rows:
    def __init__(self) -> None:
        self.names: dict[str, int] = {}
        self._columns, self._values, self._sizes = array("i"), array("f"), array("i")

    def __len__(self) -> int:
        return len(self._sizes)

    def add(self, row: Mapping[str, float], **notes: float) -> None:
        names = self.names
        cells = {name: value for name, value in row.items() if value} | {NOTE + key: notes[key] for key in notes}
        self._columns.extend([names.setdefault(name, len(names)) for name in cells])
        self._values.extend(cells.values())
        self._sizes.append(len(cells))

    def arrays(self) -> dict[str, Any]:
        return {"names": list(self.names), "columns": self._columns, "values": self._values, "sizes": self._sizes}

    def extend(self, names: Sequence[str], columns: Any, values: Any, sizes: Any) -> None:
        """By the `arrays` of another."""
        own = np.array([self.names.setdefault(str(name), len(self.names)) for name in names], np.intc)
        self._columns.frombytes(own[np.asarray(columns, int)].tobytes())
        self._values.frombytes(np.asarray(values, np.float32).tobytes())
        self._sizes.frombytes(np.asarray(sizes, np.intc).tobytes())

    def table(self) -> "Table":
        return Table(list(self.names), np.array(self._columns), np.array(self._values), np.array(self._sizes))


class Table:
    """The rows so far, to be read by column."""

    def __init__(self, names: list[str], columns: Array, values: Array, sizes: Array) -> None:
        from scipy.sparse import csr_array

        self._names = {name: column for column, name in enumerate(names)}
        starts = np.concatenate([[0], np.cumsum(sizes)])
        self._cells = csr_array((values, columns, starts), shape=(len(sizes), len(names) + 1)).tocsc()

    def __len__(self) -> int:
        return int(self._cells.shape[0])

    def dense(self, names: Sequence[str], rows: Array | None = None) -> Array:
        cells = self._cells[:, [self._names.get(name, len(self._names)) for name in names]]
        table: Array = (cells if rows is None else cells.tocsr()[rows]).toarray()
        return table

    def __getitem__(self, note: str) -> Array:
        return self.dense([NOTE + note])[:, 0].astype(float)

    def common(self, rows: Array, least: int, most: int) -> list[str]:
        """The features that at least so many of some rows have, commonest first."""
        counts = np.diff(self._cells.tocsr()[rows].tocsc().indptr)
        names = [name for name, at in self._names.items() if counts[at] >= least and not name.startswith(NOTE)]
        return sorted(names, key=lambda name: (-counts[self._names[name]], name))[:most]
