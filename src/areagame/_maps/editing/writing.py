"""Putting an edited board into the text of its file. Only the keys that have changed are touched."""

import re
import textwrap
import tomllib
from collections import Counter
from collections.abc import MutableMapping
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit import items
from tomlkit.container import Container

from areagame._content.layers import REMOVE, REPLACE
from areagame._content.spelling import comments_by_line, tidied
from areagame._content.typed import Names
from areagame._maps.editing.merging import Table
from areagame._maps.toml_text import spelt
from areagame._model.errors import fold

_WIDTH = 116
_HEADERS = 2
"""Levels, as in [board.areas]. Under that, an entry takes one line."""


def rewritten(text: str, before: Table, after: Table, bundled: Table, anew: bool = False) -> str:
    """The text in which the board that read as `before` reads as `after`, when it is laid over `bundled`.

    With `anew` the whole board is laid out afresh, since tomlkit cannot change every layout of dotted keys in place.
    """
    plain = re.sub(r"\r\n?", "\n", text)
    plain += "\n" if plain and not plain.endswith("\n") else ""
    try:
        document = tomlkit.parse(plain)
    except ValueError:
        document = tomlkit.parse(plain := tidied(plain))
    versions = {"board": before}, {"board": after}, {"board": bundled or None}
    if anew:
        key = Names(document).find("board") or "board"
        _change(data := tomllib.loads(plain), *versions, 0)
        document.pop(key, None)
        document[key] = _headed(data.get(key, {}), _HEADERS - 1)
    else:
        is_dotted = re.search(r"(?im)^[ \t]*board[ \t]*\.", plain)  # a header there would take in the keys below it
        _uncomment_parents(document)
        _change(document, *versions, 0 if is_dotted else _HEADERS)
    written = _with_comments_of(plain, tomlkit.dumps(document))
    return written.replace("\n", "\r\n") if "\r\n" in text else written


def _uncomment_parents(container: Container) -> None:
    """tomlkit gives the comment of [a.b] to the unwritten [a] too, which would show it on getting a key."""
    for _, item in container.body:
        if isinstance(item, items.Table):
            if item.is_super_table():
                item.trivia.comment = item.trivia.comment_ws = ""
            _uncomment_parents(item.value)


def house_rules(bundled: Table, board: Table) -> Table:
    """What a house-rule file must say to turn one into the other."""
    layer: Table = {key: REMOVE for key in bundled if key not in board}
    for key, value in board.items():
        if (was := bundled.get(key)) != value:
            layer[key] = house_rules(was, value) if isinstance(was, dict) and isinstance(value, dict) else value
    return layer


def _change(table: MutableMapping[str, Any], before: Table, after: Table, bundled: Table, headers: int) -> None:
    """New tables get headers for so many levels more."""
    names = Names(table)
    if (replace := names.find(REPLACE)) and table[replace]:
        bundled = {}
    for key in before | after:
        old, new, under = before.get(key), after.get(key), bundled.get(key)
        if old == new:
            continue
        typed = names.find(key) or (_backward(key, names) if isinstance(old, str) else None)
        held = table[typed] if typed else None
        if typed and isinstance(held, dict) and isinstance(new, dict):
            inner = held.unwrap() if isinstance(held, items.InlineTable) else held
            _change(inner, old or {}, new, under or {}, headers - 1)
            if not inner and under:
                del table[typed]
            elif inner is not held:
                table[typed] = _item(inner, is_alone=False)
        elif new != under:
            _put(table, typed or key, house_rules({key: under}, {} if new is None else {key: new})[key], headers)
        elif typed:
            del table[typed]


def _backward(line: str, names: Names) -> str | None:
    """The key of a line that the file names from its other end."""
    turned = (names.find(f"{line[at + 1 :]}-{line[:at]}") for at, sign in enumerate(fold(line)) if sign == "-")
    return next(filter(None, turned), None)


def _put(table: MutableMapping[str, Any], key: str, value: Any, headers: int) -> None:
    """A new key goes above the comments that end its table, since they speak of what follows."""
    if isinstance(value, dict) and headers <= 0:  # a place's name before its long list of corners
        value = dict(sorted(value.items(), key=lambda item: (item[0] != "name", isinstance(item[1], list))))
    if type(table) is dict:
        table[key] = value
        return
    is_among_headers = isinstance(table, items.Table) and table.is_super_table() and len(table) > 0
    if isinstance(value, dict) and (headers > 0 or (headers == 0 and is_among_headers)):
        item: items.Item = _headed(value, headers - 1)
    else:
        item = _item(value, is_alone=True)
    if key in table or not isinstance(table, items.Table):
        table[key] = item
        return
    body, closing = _last_body(table, isinstance(item, items.Table)), []
    while body and body[-1][0] is None:
        closing.append(body.pop())
    table[key] = item
    (_last_body(item, True) if isinstance(item, items.Table) else body).extend(reversed(closing))


def _last_body(table: items.Table, is_deep: bool) -> list[Any]:
    body = table.value.body
    return _last_body(last, True) if is_deep and body and isinstance(last := body[-1][1], items.Table) else body


def _headed(values: Table, headers: int) -> items.Table:
    table = tomlkit.table()
    for key, value in values.items():
        is_headed = isinstance(value, dict) and headers > 0
        table[key] = _headed(value, headers - 1) if is_headed else _item(value, is_alone=True)
    return table


def _item(value: Any, is_alone: bool) -> items.Item:
    """A long list of corners that has a line to itself is folded."""
    text = spelt(value)
    if is_alone and len(text) > _WIDTH and isinstance(value, list) and re.fullmatch(r"[-\d\[\]., ]+", text):
        pairs = re.sub(r"(?<=\d), ", ",_", text[1:-1])
        rows = textwrap.fill(f"{pairs},", _WIDTH, initial_indent="    ", subsequent_indent="    ")
        text = f"[\n{rows.replace('_', ' ')}\n]"
    return tomlkit.value(text)


def _with_comments_of(old: str, new: str) -> str:
    """A comment whose entry has gone stays behind, on a line of its own."""
    comments = comments_by_line(old)
    lost = Counter(comments.values()) - Counter(comments_by_line(new).values())
    if not lost:
        return new
    lines, kept = new.split("\n"), []
    for change, start, end, new_start, new_end in SequenceMatcher(None, old.split("\n"), lines).get_opcodes():
        for comment in (comments.get(number, "") for number in range(start, end) if change != "equal"):
            if lost[comment] > 0:
                lost[comment] -= 1
                kept.append(comment)
        kept += lines[new_start:new_end]
    return "\n".join(kept)
