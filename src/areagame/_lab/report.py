"""Findings as HTML: a page that needs no other file, or a notebook's cell."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from importlib.util import find_spec

from areagame._draw import documents
from areagame._draw.documents import element, in_html
from areagame._draw.markup import tag
from areagame._draw.scene import definitions
from areagame._lab import heat
from areagame._lab.layout import Block
from areagame._lab.lines import ScoreLine
from areagame._lab.plots import Plot, histogram, intervals
from areagame._lab.sample import Figure, Sample
from areagame._model.errors import AreagameError
from areagame._model.text import printable

Parts = Sequence[tuple[str, Sample]]

MOST_ROWS = 60
"""In a plot of intervals."""
_WORST_PLACES = 5
_WIDE = ' style="grid-column: 1 / -1; max-width: 48rem"'
_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; color: #26292c; background: white; max-width: 68rem; margin: 2rem auto;
       padding: 0 1rem }
h1 { font-size: 1.5rem } h2 { font-size: 1.2rem; margin-top: 2rem; border-bottom: 1px solid #ccc }
caption { text-align: left; white-space: nowrap; font-weight: bold }
p { white-space: pre-line; overflow-wrap: anywhere }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: 1rem 0; display: block; overflow: auto }
th, td { padding: .2rem .8rem; text-align: right; white-space: nowrap }
th { border-bottom: 2px solid } tr:nth-child(even) { background: #f4f2ea } tr > :first-child { text-align: left }
.row { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)); gap: 1.5rem }
figure { margin: 0 } figure svg { width: 100%; height: auto } figcaption { font-size: .9rem }
"""


def require_lab(what: str = "A report or chart", package: str = "matplotlib") -> None:
    if find_spec(package) is None:
        raise AreagameError(f'{what} needs the extra "lab": pip install ".[lab]" in the checkout.')


def cell(blocks: Sequence[Block], plots: Iterable[Plot]) -> str:
    """It has no style sheet, and its plots are images, so that neither can change the rest of a notebook."""
    heading, *blocks = blocks
    try:
        require_lab("A plot")
        drawn = "".join(map(_image, plots))
    except AreagameError as lack:
        drawn = element("p", str(lack))
    words = "".join(map(in_html, blocks)).replace("<p>", '<p style="white-space: pre-line">')
    return f'<div class="tex2jax_ignore mathjax_ignore">{element("h4", str(heading))}{words}{drawn}</div>'


def _image(plot: Plot) -> str:
    source = b64encode(plot.picture("svg")).decode()
    return f'<img alt="{escape(printable(plot.words))}" src="data:image/svg+xml;base64,{source}">'


def page(blocks: Sequence[Block], plots: Iterable[Plot], parts: Parts, prefix: str) -> str:
    heading, *blocks = blocks
    drawn = "".join(f"<figure{_WIDE * (plot.size[0] > 6)}>{plot.svg()}</figure>" for plot in plots)
    words = [element("h1", str(heading)), *map(in_html, blocks)]
    plotted = f'<h2>Plots</h2>\n<div class="row">{drawn}</div>' if drawn else ""
    return documents.page(str(heading), _STYLE, [*words, plotted, *_losses(parts, prefix)])


def histograms(parts: Parts, changes: Callable[[Figure], list[float]] = lambda figure: []) -> Iterator[Plot]:
    for figure in [each for each in parts[0][1].figures if each.kind == "score"] or [Figure("turns")]:
        if series := [(label, values) for label, sample in parts if (values := sample.values(figure))]:
            yield histogram(str(figure), series)
        if values := changes(figure):
            yield histogram(f"{figure}, B - A on one seed", [("", values)])


def lines(found: Sequence[ScoreLine]) -> Iterator[Plot]:
    for side in dict.fromkeys(line.side for line in found):
        if len(rows := [(line.label, line.points) for line in found if line.side == side][:MOST_ROWS]) > 1:
            yield intervals(f"{side} points a game", rows, is_rate=False, mark=None)


def _losses(parts: Parts, prefix: str) -> Iterator[str]:
    """A map for each side of each sample. Of a sweep, only the first value's and the last's."""
    shown = [parts[0], parts[-1]] if len(parts) > 2 else parts
    maps = [(side, f"{prefix}{label}", each, lost) for label, each in shown for side, lost in _by_side(each).items()]
    if not maps:
        return
    worst = max(count for *_, lost in maps for count in lost.values())
    yield "<h2>Losses</h2>"
    yield element("p", "A disc's size or an area's shade is the losses that a game has there, on one scale for all.")
    backdrops: dict[str, str] = {}
    yield '<div class="row">'
    for side, label, sample, lost in sorted(maps, key=lambda each: each[0]):
        yield _map(sample, ": ".join(filter(None, (label, f"{side} losses".strip()))), lost, worst, backdrops)
    yield "</div>"
    defined = [tag("g", ground, id=id) for ground, id in backdrops.items()]
    yield tag("svg", definitions(), tag("defs", *defined), width=0, height=0, aria_hidden="true")


def _by_side(sample: Sample) -> dict[str, dict[str, float]]:
    """The losses a game, by side and place."""
    losses: dict[str, dict[str, float]] = defaultdict(dict)
    if games := len(sample.results) - len(sample.crashes):
        for (side, place), count in sorted(sample.losses.items()):
            losses[side][place] = count / games
    return losses


def _map(sample: Sample, name: str, lost: dict[str, float], worst: float, backdrops: dict[str, str]) -> str:
    seed = next(game.seed for game in sample.results if game.error is None)
    view = sample.lineup.start(seed).view(None)
    id = backdrops.setdefault(heat.backdrop(view), f"backdrop-{len(backdrops)}")
    places = sorted(lost, key=lambda place: -lost[place])[:_WORST_PLACES]
    most = "; ".join(f"{lost[place]:.2f} at {view.board.name(place)}" for place in places)
    caption = element("figcaption", f"{name}, {sum(lost.values()):.2f} a game. Most: {most}.")
    return f"<figure>{heat.heat_map(view, id, lost, worst)}{caption}</figure>"
