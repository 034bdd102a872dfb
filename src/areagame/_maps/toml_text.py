"""TOML for a person to read: one area, counter or the like to a line."""

from collections.abc import Mapping
from typing import Any

import tomlkit


def toml_text(tables: Mapping[str, Mapping[str, Any]]) -> str:
    """Tables by their dotted names, each followed by an empty line."""
    return "".join("\n".join([f"[{name}]", *toml_lines(table), "\n"]) for name, table in tables.items())


def toml_lines(table: Mapping[str, Any]) -> list[str]:
    return [f"{tomlkit.key(key).as_string()} = {spelt(value)}" for key, value in table.items()]


def spelt(value: Any) -> str:
    if not isinstance(value, Mapping):
        return str(tomlkit.item(value).as_string())
    return f"{{ {', '.join(toml_lines(value))} }}" if value else "{}"
