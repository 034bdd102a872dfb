"""A report's plots, as SVG."""

import io
import math
import threading
import warnings
from collections.abc import Callable, Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from areagame._lab.estimates import Estimate
from areagame._model.text import printable

_COLOURS = ("#2f6690", "#c4572d")
_MOST_BINS = 40
_MOST_LABELS = 12
_DRAWING = threading.Lock()
"""Matplotlib's settings and the warning filters belong to the whole process, so one thread draws at a time."""


def histogram(name: str, series: Sequence[tuple[str, Sequence[float]]]) -> str:
    """The share of games with each value, for one or two labelled series."""

    def draw(axes: Axes) -> None:
        edges = _edges([value for _, values in series for value in values])
        for (label, values), colour in zip(series, _COLOURS, strict=False):
            weights = [1 / len(values) for _ in values]
            axes.hist(values, edges, weights=weights, color=colour, alpha=0.85 / len(series), label=label, rwidth=0.92)
            axes.axvline(math.fsum(values) / len(values), color=colour, linestyle="--", linewidth=1.2)
        if len(series) > 1:
            axes.legend(frameon=False)
        axes.set(xlabel=f"{printable(name)} (dashed: the mean)", ylabel="share of games")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))

    return _svg(draw)


def _edges(values: Sequence[float]) -> list[float]:
    """Whole numbers get bins of a whole width, so that none holds more of them than its neighbour."""
    low, high = min(values), max(values)
    if low == high or all(value == int(value) for value in values):
        width = math.ceil((high - low + 1) / _MOST_BINS)
        return [low - 0.5 + width * index for index in range(int((high - low) // width) + 2)]
    return [low + (high - low) * index / _MOST_BINS for index in range(_MOST_BINS)] + [high]


def trend(key: str, name: str, points: Sequence[tuple[str, Estimate]], is_rate: bool) -> str:
    """A figure with its interval, for each value of a sweep."""

    def draw(axes: Axes) -> None:
        places = range(len(points))
        axes.plot(places, [estimate.value for _, estimate in points], "o-", color=_COLOURS[0], markersize=4)
        for place, (_, estimate) in enumerate(points):
            if math.isfinite(estimate.low):
                axes.vlines(place, estimate.low, estimate.high, color=_COLOURS[0], linewidth=5, alpha=0.3)
        step = math.ceil(len(points) / _MOST_LABELS)
        axes.set_xticks(places[::step], [printable(label)[:14] for label, _ in points[::step]])
        axes.set(xlabel=printable(key), ylabel=f"{printable(name)}, 95% interval")
        if is_rate:
            axes.yaxis.set_major_formatter(PercentFormatter(1))

    return _svg(draw)


def _svg(draw: Callable[[Axes], None]) -> str:
    settings = {"svg.fonttype": "none", "svg.hashsalt": "areagame", "text.parse_math": False, "text.usetex": False}
    with _DRAWING, matplotlib.rc_context(settings), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")  # the browser sets the text, in its own fonts
        figure = Figure(figsize=(5.2, 3.2))
        figure.subplots_adjust(left=0.16, bottom=0.16, right=0.97, top=0.96)
        axes = figure.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        draw(axes)
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    whole = text.getvalue()
    return whole[whole.index("<svg") :]
