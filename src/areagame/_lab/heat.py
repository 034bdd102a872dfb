"""Where the losses fell, on the scenario's own map."""

import math
from collections.abc import Mapping

from areagame._draw import palette
from areagame._draw.markup import SANS, rect, tag, text, title
from areagame._draw.scene import ground_of
from areagame._rules.viewpoint import Viewpoint

_LARGEST = 0.03
"""The radius of the worst place's disc, as a share of the map's longer side."""
_NUMBERED = 8


def backdrop(position: Viewpoint) -> str:
    """The empty map. A page holds it once, however many heat maps use it."""
    return tag("g", ground_of(position).backdrop(), font_family=SANS)


def heat_map(position: Viewpoint, backdrop_id: str, losses: Mapping[str, float], worst: float) -> str:
    """A disc on each place, whose area is its losses a game. `worst` sets the scale, so that maps can be compared."""
    ground = ground_of(position)
    largest = _LARGEST * max(ground.bounds.width, ground.bounds.height)
    discs, numbers = [], []
    for rank, (place, lost) in enumerate(sorted(losses.items(), key=lambda each: (-each[1], each[0]))):
        (x, y), radius = ground.centre(place), largest * math.sqrt(lost / worst)
        words = title(f"{position.board.name(place)}: {lost:.3g} a game")
        opacity = 0.45 + 0.4 * lost / worst
        discs.append(tag("circle", words, cx=x, cy=y, r=radius, fill=palette.RED, opacity=opacity, stroke="white"))
        if rank < _NUMBERED and radius > largest / 2:
            numbers.append(text(f"{lost:.2f}", x, y, radius * 0.6, fill="white", font_weight="bold"))
    return tag(
        "svg",
        rect(ground.bounds, fill=palette.FRAME),
        tag("use", href=f"#{backdrop_id}"),
        rect(ground.bounds, fill="white", opacity=0.4),
        *discs,
        tag("g", *numbers, pointer_events="none"),
        viewBox=ground.bounds.view_box,
        font_family=SANS,
        role="img",
        aria_label="Losses on the map",
    )
