"""A rule set's words for people: the guide, and the components that it and the rule index quote."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from areagame._content.typed import Misfit, structure
from areagame._model.errors import PluginError, fold
from areagame._plugins.components import documents
from areagame._plugins.finding import Plugin
from areagame._rules.display import Display
from areagame._rules.guide import Guide

_QUOTATION = re.compile(r"\{([\w-]+(?:\.[\w-]+)+)\}")


def guide_of(displays: Iterable[tuple[Plugin, Display]], data: Mapping[str, Any]) -> Guide:
    """A later guide adds to the tables of an earlier one, and replaces its other values."""
    merged: dict[str, Any] = {}
    for plugin, display in displays:
        for origin, document in documents(display.guide or {}, plugin, "Display.guide"):
            try:
                given = attrs.asdict(structure(dict(document), Guide, {}))
            except Misfit as misfit:
                raise PluginError(f"The guide of {origin}: {misfit}") from None
            for name in (fold(key).replace("-", "_") for key in document):
                value = given[name]
                if isinstance(value, dict):
                    value = merged.get(name, {}) | {key: quoting(text, data).strip() for key, text in value.items()}
                merged[name] = value
    return Guide(**merged)


def quoting(text: str, data: Mapping[str, Any]) -> str:
    """The text with each `{parameters.last-turn}` replaced by the component in use."""
    return _QUOTATION.sub(lambda found: _quoted(found, data), text)


def _quoted(placeholder: re.Match[str], data: Any) -> str:
    for key in placeholder[1].split("."):
        if not isinstance(data, dict) or key not in data:
            return placeholder[0]
        data = data[key]
    if isinstance(data, dict):
        return ", ".join(f"{key}: {value}" for key, value in data.items())
    return ", ".join(map(str, data)) if isinstance(data, list) else str(data)
