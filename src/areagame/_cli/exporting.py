"""Components as TOML for a person to edit: a file for each section, and a line for each entry where that fits."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Array, Item, Table

from areagame._content.layers import REPLACE, SOURCE

_LONGEST_ENTRY = 200
_LONGEST_LIST = 120
_PREFACE = """\
# Components of {name}. Edit them, and play with: --rules {file}
# Under `replace = true` this file is the whole: an entry that you delete is gone.
# `source` says where a value is from: text, base-game, history, reconstructed or house.
"""


def files_of(data: Mapping[str, Any], name: str) -> dict[str, str]:
    """The name and text of each file."""
    files = {}
    for section, content in data.items():
        if section == SOURCE:
            continue
        if section == "tables":  # each by itself, which leaves a variant's own tables alone
            content = {id: table if id == SOURCE else _whole(table) for id, table in content.items()}
        else:
            content = _whole(content)
        file = f"{section}.toml"
        text = tomlkit.dumps({section: _table(content) if isinstance(content, dict) else _inline(content)})
        files[file] = f"{_PREFACE.format(name=' '.join(name.split()), file=file)}\n{text}"
    return files


def _whole(content: Any) -> Any:
    return {REPLACE: True, **content} if isinstance(content, dict) else content


def with_house_marked(data: Mapping[str, Any], printed: Mapping[str, Any]) -> dict[str, Any]:
    """Data in which each value that differs from the plugins' own has the source "house"."""
    marked, changed = dict(data), {}
    for key, value in data.items():
        if key == SOURCE or value == printed.get(key):
            continue
        if isinstance(value, dict) and isinstance(printed.get(key), dict):
            marked[key] = with_house_marked(value, printed[key])
        else:
            changed[key] = "house"
    if changed:
        source = data.get(SOURCE, {})
        marked[SOURCE] = ({"default": source} if isinstance(source, str) else source) | changed
    return marked


def _table(data: Mapping[str, Any]) -> Table:
    """The order of entries is kept, since it can settle ties in play."""
    entries = {key: value for key, value in data.items() if key not in (REPLACE, SOURCE)}
    below = [key for key, value in entries.items() if isinstance(value, dict) and value]
    if len(below) == len(entries) > 1 and all(map(_fits_a_line, entries.values())):
        below = []
    table = tomlkit.table()
    for key in (*(key for key in (REPLACE, SOURCE) if key in data), *entries):
        table[key] = item = _table(data[key]) if key in below else _inline(data[key])
        if isinstance(item, Array):
            item.multiline(len(item.as_string()) > _LONGEST_LIST)
    return table


def _fits_a_line(entry: Mapping[str, Any]) -> bool:
    values = {key: value for key, value in entry.items() if key != SOURCE}
    is_flat = not any(isinstance(value, dict) for value in values.values())
    return is_flat and len(_inline(values).as_string()) <= _LONGEST_ENTRY


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(value[key]) for key in sorted(value, key=lambda key: key == SOURCE)})
        return table
    item: Item = tomlkit.item([*map(_inline, value)] if isinstance(value, list) else value)
    return item
