"""A study's plots. Matplotlib is imported only when one is drawn."""

import io
import math
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from areagame._lab.estimates import Estimate
from areagame._model.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

_COLOURS = ("#2f6690", "#c4572d")
_MOST_BINS = 40
_MOST_LABELS = 12
_MOST_NUMBERED = 144
_DRAWING = threading.Lock()
"""Matplotlib's settings and the warning filters belong to the whole process, so one thread draws at a time."""


class Plot(NamedTuple):
    words: str
    """What it shows, for those who cannot see it."""
    draw: Callable[["Axes"], None]
    size: tuple[float, float] = (5.2, 3.2)
    """In inches."""

    def picture(self, form: Literal["svg", "png"]) -> bytes:
        import matplotlib
        from matplotlib.figure import Figure

        settings = {"svg.fonttype": "none", "svg.hashsalt": "areagame", "text.parse_math": False, "text.usetex": False}
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type") if form == "svg" else ())
        with _DRAWING, matplotlib.rc_context(settings), warnings.catch_warnings():  # type: ignore[arg-type]
            warnings.filterwarnings("ignore", "Glyph")  # in an SVG the browser sets the text, in its own fonts
            figure = Figure(figsize=self.size, layout="constrained")
            axes = figure.subplots()
            axes.spines[["top", "right"]].set_visible(False)
            self.draw(axes)
            figure.savefig(file := io.BytesIO(), format=form, dpi=150, metadata=unsigned)
        return file.getvalue()

    def svg(self) -> str:
        """As an element of a page."""
        whole = self.picture("svg").decode()
        return whole[whole.index("<svg") :]


def _in_percent(axis: "Axis") -> None:
    from matplotlib.ticker import PercentFormatter

    axis.set_major_formatter(PercentFormatter(1))


def histogram(name: str, series: Sequence[tuple[str, Sequence[float]]]) -> Plot:
    """The share of games with each value, for one or two labelled series."""

    def draw(axes: "Axes") -> None:
        edges = _edges([value for _, values in series for value in values])
        for (label, values), colour in zip(series, _COLOURS, strict=False):
            weights = [1 / len(values) for _ in values]
            axes.hist(values, edges, weights=weights, color=colour, alpha=0.85 / len(series), label=label, rwidth=0.92)
            axes.axvline(math.fsum(values) / len(values), color=colour, linestyle="--", linewidth=1.2)
        if len(series) > 1:
            axes.legend(frameon=False)
        axes.set(xlabel=f"{printable(name)} (dashed: the mean)", ylabel="share of games")
        axes.locator_params("x", integer=True)
        _in_percent(axes.yaxis)

    return Plot(f"The share of games with each {name}", draw)


def _edges(values: Sequence[float]) -> list[float]:
    """Whole numbers get bins of a whole width, so that none holds more of them than its neighbour."""
    low, high = min(values), max(values)
    if low == high or all(value == int(value) for value in values):
        width = math.ceil((high - low + 1) / _MOST_BINS)
        return [low - 0.5 + width * index for index in range(int((high - low) // width) + 2)]
    return [low + (high - low) * index / _MOST_BINS for index in range(_MOST_BINS)] + [high]


def trend(key: str, name: str, points: Sequence[tuple[str, Estimate]], is_rate: bool) -> Plot:
    """A figure with its interval, for each value of a sweep."""

    def draw(axes: "Axes") -> None:
        places = range(len(points))
        axes.plot(places, [estimate.value for _, estimate in points], "o-", color=_COLOURS[0], markersize=4)
        for place, (_, estimate) in enumerate(points):
            if math.isfinite(estimate.low):
                axes.vlines(place, estimate.low, estimate.high, color=_COLOURS[0], linewidth=5, alpha=0.3)
        step = math.ceil(len(points) / _MOST_LABELS)
        axes.set_xticks(places[::step], [printable(label)[:14] for label, _ in points[::step]])
        axes.set(xlabel=printable(key), ylabel=f"{printable(name)}, 95% interval")
        if is_rate:
            _in_percent(axes.yaxis)

    return Plot(f"{name}, for each value of {key}", draw)


def intervals(name: str, rows: Sequence[tuple[str, Estimate]], is_rate: bool, mark: float | None = 0) -> Plot:
    """Figures one below the other, each with its interval, which is faint if it includes the `mark`."""

    def draw(axes: "Axes") -> None:
        for place, (_, (value, low, high)) in enumerate(rows):
            is_faint = mark == 0 and low <= mark <= high
            colour = "#8b9096" if is_faint else _COLOURS[mark == 0 and value < 0]
            if math.isfinite(low):
                axes.hlines(place, low, high, color=colour, linewidth=6, alpha=0.35)
            axes.plot(value, place, "o", color=colour, markersize=5)
        if mark is not None:
            axes.axvline(mark, color="black", linewidth=0.8, linestyle="--" if mark else "-")
        axes.set_yticks(range(len(rows)), [printable(label)[:60] for label, _ in rows], fontsize=9)
        axes.set(xlabel=f"{printable(name)}, 95% interval", ylim=(len(rows) - 0.4, -0.6))
        axes.grid(axis="y", color="#eeeeee")
        axes.set_axisbelow(True)
        axes.locator_params("x", nbins=6)
        if is_rate:
            _in_percent(axes.xaxis)

    longest = min(60, max((len(label) for label, _ in rows), default=0))
    return Plot(f"{name}, with intervals", draw, (4.5 + 0.07 * longest, 1 + 0.21 * len(rows)))


def grid(
    name: str,
    rows: tuple[str, Sequence[str]],
    columns: tuple[str, Sequence[str]],
    cells: Sequence[Sequence[float]],
    is_rate: bool,
    own: tuple[int, int] | None,
) -> Plot:
    """A figure for each pair of values of two keys. A rate is white at a half. The game's `own` pair has a frame."""

    def draw(axes: "Axes") -> None:
        from matplotlib.patches import Rectangle

        low, high = (0, 1) if is_rate else (None, None)
        mesh = axes.pcolormesh(cells, cmap="RdBu" if is_rate else "Blues", vmin=low, vmax=high, edgecolors="white")
        bar = axes.figure.colorbar(mesh, ax=axes, label=printable(name))
        if is_rate:
            _in_percent(bar.ax.yaxis)
        least, most = mesh.get_clim()
        numbered = cells if len(cells) * len(cells[0]) <= _MOST_NUMBERED else ()
        for y, x, value in ((y, x, each) for y, row in enumerate(numbered) for x, each in enumerate(row)):
            if math.isfinite(value):
                depth = abs(2 * value - 1) if is_rate else (value - least) / (most - least or 1)
                words, colour = f"{value:.0%}" if is_rate else f"{value:.3g}", "white" if depth > 0.6 else "black"
                axes.text(x + 0.5, y + 0.5, words, ha="center", va="center", color=colour, fontsize=9)
        if own is not None:
            axes.add_patch(Rectangle(own[::-1], 1, 1, fill=False, linewidth=2, clip_on=False, zorder=3))
        for axis, (key, labels) in ((axes.yaxis, rows), (axes.xaxis, columns)):
            places = range(0, len(labels), math.ceil(len(labels) / _MOST_LABELS))
            axis.set_ticks([each + 0.5 for each in places], [printable(labels[each])[:14] for each in places])
            axis.set_label_text(printable(key))
        axes.spines[:].set_visible(False)
        axes.invert_yaxis()

    width, height = (min(len(labels), _MOST_LABELS) for _, labels in (columns, rows))
    size = max(5.2, 2 + 0.5 * width), max(3.2, 1 + 0.35 * height)
    return Plot(f"{name}, for each {rows[0]} and {columns[0]}", draw, size)
