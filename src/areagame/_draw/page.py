"""A whole picture: the map under its title, and the legend."""

from collections.abc import Sequence

from areagame._draw import palette
from areagame._draw.ground import Key
from areagame._draw.images import embedded
from areagame._draw.markup import SERIF, Bounds, document, moved, rect, tag, text, title, width_of
from areagame._draw.scene import Scene, definitions, ground_for
from areagame._rules.viewpoint import Viewpoint
from areagame.boards._board import Board

_MARGIN = 14
_TITLE = 40
_KEY_HEIGHT = 34
_NARROWEST = 560
_LONGEST_SIDE = 1100
"""In pixels, where nothing else says how large to show it."""


def _legend(keys: Sequence[Key], left: float, top: float, width: float) -> tuple[str, float]:
    """The legend, and where it ends."""
    entries, x, y = [], 0.0, top + _KEY_HEIGHT / 2 + 4
    for key in keys:
        needed = 52 + width_of(key.meaning, 13) * 0.9
        if x and x + needed > width:
            x, y = 0, y + _KEY_HEIGHT
        meaning = text(key.meaning, 20, 0, 13, fit=width - 60, fill=palette.INK, text_anchor="start")
        entries.append(tag("g", key.sample, meaning, transform=moved(left + x + 26, y)))
        x += needed
    bottom = y + _KEY_HEIGHT / 2 + 4
    return rect(Bounds(left, top, left + width, bottom), rx=4, fill=palette.PAPER) + "".join(entries), bottom


def _map(scene: Scene) -> str:
    under, tokens = scene.lay_out()
    placed = (tag("g", title(token.title), token.face, transform=moved(*token.spot)) for token in tokens)
    return scene.ground.backdrop() + under + "".join(placed)


def thumbnail(position: Viewpoint) -> str:
    """The map alone, as an SVG document."""
    scene = Scene(position)
    bounds = scene.ground.bounds
    return document(bounds, round(bounds.width), round(bounds.height), definitions(), embedded(_map(scene), 1200))


def svg(position: Viewpoint) -> str:
    """The picture of a position, as an SVG document that needs nothing else."""
    scene = Scene(position)
    drawn = _map(scene)
    return _page(drawn, scene.bounds, scene.keys(), position.rules.title, position.heading)


def board_svg(board: Board, name: str) -> str:
    """The picture of a board that has no game."""
    ground = ground_for(board, ())
    return _page(ground.backdrop(), ground.bounds, ground.keys(), name, f"{len(board.places):,} places")


def _page(drawn: str, bounds: Bounds, keys: Sequence[Key], name: str, heading: str) -> str:
    spare = max(0, _NARROWEST - bounds.width) / 2
    left, top, right, bottom = bounds
    left, right = left - spare, right + spare
    legend, bottom = _legend(keys, left, bottom + _MARGIN, right - left)
    page = Bounds(left, top - _TITLE, right, bottom).grown(_MARGIN)
    line, half, zoom = top - _TITLE / 2 - 4, (right - left) / 2, min(1, _LONGEST_SIDE / max(page.width, page.height))
    return document(
        page,
        round(page.width * zoom),
        round(page.height * zoom),
        title(f"{name}: {heading}"),
        definitions(),
        rect(page, fill=palette.FRAME),
        text(name, left, line, 24, half, fill=palette.PAPER, font_family=SERIF, text_anchor="start"),
        text(heading, right, line, 15, half, fill=palette.GOLD, text_anchor="end"),
        embedded(drawn),
        legend,
        role="img",
    )
