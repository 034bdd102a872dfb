"""Components as TOML for a person to edit: a file for each section, and a line for each entry where that fits."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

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
        file, lines = f"{section}.toml", _table({section: content}, ())
        files[file] = "\n".join([_PREFACE.format(name=" ".join(name.split()), file=file).rstrip(), *lines, ""])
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


def _table(table: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[str]:
    """The order of entries is kept, since it can settle ties in play."""
    reserved = {key: table[key] for key in (REPLACE, SOURCE) if key in table}
    entries = {key: value for key, value in table.items() if key not in reserved}
    below = {key: value for key, value in entries.items() if isinstance(value, dict) and value}
    if len(below) == len(entries) and len(below) > 1 and all(map(_fits_a_line, below.values())):
        below = {}
    here = reserved | {key: value for key, value in entries.items() if key not in below}
    if path and (here or not below):
        yield f"\n[{'.'.join(map(_key, path))}]"
    for key, value in here.items():
        text = _inline(value)
        if isinstance(value, list) and len(text) > _LONGEST_LIST:
            text = "\n".join(["[", *(f"    {_inline(item)}," for item in value), "]"])
        yield f"{_key(key)} = {text}"
    for key, value in below.items():
        yield from _table(value, (*path, key))


def _fits_a_line(entry: Mapping[str, Any]) -> bool:
    values = {key: value for key, value in entry.items() if key != SOURCE}
    return not any(isinstance(value, dict) for value in values.values()) and len(_inline(values)) <= _LONGEST_ENTRY


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = sorted(value.items(), key=lambda pair: pair[0] == SOURCE)
        return f"{{ {', '.join(f'{_key(key)} = {_inline(item)}' for key, item in pairs)} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"key": value}).removeprefix("key = ").strip()


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
