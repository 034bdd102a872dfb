"""Where the losses fell, on the scenario's own map."""

import math
from collections.abc import Mapping

from areagame._draw import palette
from areagame._draw.images import embedded
from areagame._draw.markup import SANS, rect, tag, text, title
from areagame._draw.scene import ground_of
from areagame._rules.viewpoint import Viewpoint

_LARGEST = 0.03
"""The radius of the worst place's disc, as a share of the map's longer side."""
_NUMBERED = 8


def backdrop(position: Viewpoint) -> str:
    """The empty map. A page holds it once, however many heat maps use it."""
    return tag("g", embedded(ground_of(position).backdrop(), 2000), font_family=SANS)


def heat_map(position: Viewpoint, backdrop_id: str, losses: Mapping[str, float], worst: float) -> str:
    """Losses a game, as the depth of an outlined area's colour or the area of a disc. `worst` sets the scale."""
    ground = ground_of(position)
    largest = _LARGEST * max(ground.bounds.width, ground.bounds.height)
    fills, discs, numbers = [], [], []
    for rank, (place, lost) in enumerate(sorted(losses.items(), key=lambda each: (-each[1], each[0]))):
        (x, y), radius = ground.centre(place), largest * math.sqrt(lost / worst)
        words = title(f"{position.board.name(place)}: {lost:.3g} a game")
        if ground.is_outlined(place):
            depth = 0.1 + 0.7 * lost / worst
            fills.append(tag("path", words, d=ground.outline(place), fill=palette.RED, fill_opacity=depth))
            if rank < _NUMBERED:
                numbers.append(text(f"{lost:.2f}", x, y + 12, 34, halo=palette.INK, fill="white", font_weight="bold"))
            continue
        opacity = 0.45 + 0.4 * lost / worst
        discs.append(tag("circle", words, cx=x, cy=y, r=radius, fill=palette.RED, opacity=opacity, stroke="white"))
        if rank < _NUMBERED and radius > largest / 2:
            numbers.append(text(f"{lost:.2f}", x, y, radius * 0.6, fill="white", font_weight="bold"))
    return tag(
        "svg",
        rect(ground.bounds, fill=palette.FRAME),
        tag("use", href=f"#{backdrop_id}"),
        rect(ground.bounds, fill="white", opacity=0.4),
        *fills,
        *discs,
        tag("g", *numbers, pointer_events="none"),
        viewBox=ground.bounds.view_box,
        font_family=SANS,
        role="img",
        aria_label="Losses on the map",
    )
