"""TOML as people type it, and as saves write it."""

import functools
import re
from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

_LONGEST_LINE = 200
_DASH = "\u2010-\u2015\u2212"
_LETTER = rf"[\w\u0300-\u036f{_DASH}-]"
_TOKEN = re.compile(
    r'''(?P<kept>\#.*|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?)"""
    r'|[\u201c\u201e](?P<curly>[^"\n\u201c\u201d\u201e]*+)[\u201c\u201d"]'
    rf"|(?P<words>{_LETTER}++(?:[^\S\r\n]++{_LETTER}++)*+)"
    r"|(?P<space>[^\S\r\n]|[\u200b\ufeff])"
)


def tidied(text: str) -> str:
    """Mends the slips that have one meaning: curly quotes, hard spaces, True, and keys that lack their quotes."""
    return _TOKEN.sub(_mended, re.sub(r"\r\n?", "\n", text))


def _mended(token: re.Match[str]) -> str:
    if token.lastgroup == "curly":
        return f'"{token["curly"]}"'
    if token.lastgroup != "words":
        return " " if token.lastgroup == "space" else token[0]
    words = " ".join(token[0].split())
    after = token.string[token.end() : token.end() + 80].lstrip()[:1]
    if after != "=" and re.fullmatch(rf"[{_DASH}-] ?\d+", words):
        return f"-{words[1:].lstrip()}"
    if after not in ("=", ".") and words.casefold() in ("true", "false"):
        return words.casefold()
    is_bare = words.isascii() and " " not in words
    is_header = after == "]" and not re.fullmatch(r"[\d ]+", words)
    return f'"{words}"' if not is_bare and (after in ("=", ".") or is_header) else words


@functools.lru_cache(maxsize=8192, typed=True)
def _scalar(value: str | float) -> str:
    return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")


@functools.lru_cache(maxsize=8192)
def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def inline(value: Any) -> str:
    """A value as one line of TOML."""
    if isinstance(value, dict):
        return f"{{ {', '.join([f'{_key(key)} = {inline(item)}' for key, item in value.items()])} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join([inline(item) for item in value])}]"
    return _scalar(value) if value != 0 else _scalar.__wrapped__(value)  # the cache takes -0.0 for 0.0


def lines_of(table: Mapping[str, Any], within: str = "") -> Iterator[str]:
    """A table as lines with dotted keys. tomli-w's own layout would reorder entries, and order settles ties in play."""
    for key, value in table.items():
        is_table = isinstance(value, dict)
        is_nested = is_table and any(isinstance(item, dict) for item in value.values())
        if is_nested or (len(text := inline(value)) > _LONGEST_LINE and is_table):
            yield from lines_of(value, f"{within}{_key(key)}.")
        else:
            yield f"{within}{_key(key)} = {text}\n"
