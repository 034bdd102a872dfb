"""A game's log as rows, with each roll's table and result as fields."""

import json
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from areagame._model.events import Event, among
from areagame._rules.dice import Roll
from areagame._rules.tables import Reading, spelt

MOST_LOGGED_GAMES = 2000
"""The CSV of so many raids on St. Nazaire is 400 MB."""
_OF_EVENT = ("event", "turn", "phase", "kind", "rule", "place", "units", "text")
_OF_ROLL = ("dice", "table", "column", "modifier", "total", "result")
FIELDS = ("seed", *_OF_EVENT, *_OF_ROLL)


def packed_log(events: Iterable[Event]) -> bytes:
    """Small enough to keep for thousands of games."""
    rows = [
        (number, event.turn, event.phase, event.kind, event.rule, event.place, " ".join(event.units), event.text, *roll)
        for number, event in enumerate(events, 1)
        for roll in [*map(_fields, among(event.args, Roll))] or [(_spaced(event.dice), None, None, None, None, None)]
    ]
    return zlib.compress(json.dumps(rows, default=str).encode())


def rows_in(seed: int, log: bytes) -> Iterator[dict[str, Any]]:
    for row in json.loads(zlib.decompress(log)) if log else ():
        yield dict(zip(FIELDS, (seed, *row), strict=True))


def _fields(roll: Roll[Any]) -> tuple[Any, ...]:
    table, _, column = roll.chart.id.partition(" at ") if isinstance(roll, Reading) else ("", "", "")
    result = roll.result if type(roll.result) in (int, bool) else spelt(roll.result)
    modifier = sum(each.value for each in roll.modifiers)
    return _spaced(roll.faces), table or None, column or None, modifier, roll.total, result


def _spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))
