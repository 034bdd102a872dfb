"""TOML as people type it."""

import re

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


def comments_by_line(text: str) -> dict[int, str]:
    """Lines count from 0."""
    comments, line, seen = {}, 0, 0
    for token in _TOKEN.finditer(text):
        if token[0].startswith("#"):
            line, seen = line + text.count("\n", seen, token.start()), token.start()
            comments[line] = token[0].rstrip()
    return comments
