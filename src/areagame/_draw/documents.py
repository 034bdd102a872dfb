"""Titles, paragraphs, lists, tables and pictures, as Markdown or as one HTML page. All words stay text."""

import base64
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from areagame._model.picture import Sheet
from areagame._model.text import printable


class Title(NamedTuple):
    text: str
    level: int = 2


class Items(NamedTuple):
    lines: tuple[str, ...]


class Picture(NamedTuple):
    caption: str
    svg: str


Block = Title | Items | Picture | Sheet | str

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$]|^[-+=]|(?:(?<=^\d)|(?<=^\d\d))[.)](?!\d)")
_STYLE = """
body { font: 17px/1.5 Georgia, serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem; color: #22201b;
  background: #faf6ec; overflow-wrap: break-word }
h1, h2, h3, caption { line-height: 1.2; text-align: left; font-weight: bold }
h2 { margin-top: 2.5rem; border-bottom: 2px solid #b9a77c }
table { border-collapse: collapse; width: 100%; margin: 1.5rem 0; font: 15px/1.35 system-ui, sans-serif }
caption { font: bold 18px Georgia, serif; padding-bottom: .4rem }
th, td { text-align: left; vertical-align: top; padding: .25rem .75rem .25rem 0; border-bottom: 1px solid #ddd3ba }
li { white-space: pre-line }
figure { margin: 1.5rem 0; text-align: center; font-style: italic }
img { max-width: 100%; max-height: 95vh }
"""


def as_markdown(blocks: Sequence[Block], pictures: Sequence[str]) -> str:
    """`pictures` names the file of each picture, in order."""
    files = iter(pictures)
    return "".join(f"{_markdown(block, files)}\n\n" for block in blocks)


def _words(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))


def _markdown(block: Block, files: Iterator[str]) -> str:
    if isinstance(block, Title):
        return f"{'#' * block.level} {_words(block.text)}"
    if isinstance(block, Items):
        return "\n".join(f"- {_words(line)}" for line in block.lines)
    if isinstance(block, Picture):
        return f"![{_words(block.caption)}]({quote(next(files))})\n\n*{_words(block.caption)}*"
    if isinstance(block, Sheet):
        head, *rows = (f"| {' | '.join(map(_words, row))} |" for row in (block.columns, *block.rows))
        return "\n".join([f"**{_words(block.title)}**\n", head, "|---" * len(block.columns) + "|", *rows])
    return _words(block)


def as_html(blocks: Sequence[Block]) -> str:
    """It needs no other file, and runs nothing. The first block is its title."""
    assert isinstance(blocks[0], Title)
    return page(blocks[0].text, _STYLE, map(in_html, blocks))


def page(title: str, style: str, markup: Iterable[str]) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{element('title', title)}\n<style>{style}</style>\n<main>\n"
        + "".join(f"{each}\n" for each in markup)
        + "</main>\n</html>\n"
    )


def element(name: str, *texts: str) -> str:
    return "".join(f"<{name}>{escape(printable(text))}</{name}>" for text in texts)


def in_html(block: Block) -> str:
    if isinstance(block, Title):
        return element(f"h{block.level}", block.text)
    if isinstance(block, Items):
        return f"<ul>{element('li', *block.lines)}</ul>"
    if isinstance(block, Picture):
        source = f"data:image/svg+xml;base64,{base64.b64encode(block.svg.encode()).decode()}"
        return (
            f'<figure><img alt="{escape(block.caption)}" src="{source}">{element("figcaption", block.caption)}</figure>'
        )
    if isinstance(block, Sheet):
        rows = "".join(f"<tr>{element('td', *row)}</tr>\n" for row in block.rows)
        caption = element("caption", block.title) if block.title else ""
        return f"<table>{caption}<tr>{element('th', *block.columns)}</tr>\n{rows}</table>"
    return element("p", block)
