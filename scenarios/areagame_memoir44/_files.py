"""The package's own TOML files that are not components."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

FILES = files("areagame_memoir44")


@cache
def document(path: str) -> dict[str, Any]:
    """It is shared, so a caller must not change it."""
    return tomllib.loads((FILES / path).read_text(encoding="utf-8"))


def merged(*layers: dict[str, Any]) -> dict[str, Any]:
    """A copy of some tables as one. A later value takes the place of an earlier."""
    whole: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            whole[key] = merged(whole.get(key, {}), value) if isinstance(value, dict) else value
    return whole


def named_rule(id: str) -> dict[str, Any]:
    """The components that switch it on."""
    return {key: value for key, value in document("named-rules.toml")[id].items() if isinstance(value, dict)}
