"""What a file's figures, badges and equipment make of a unit."""

import re
from collections.abc import Collection
from typing import Any

from areagame_memoir44._m44.fields import WORDS
from areagame_memoir44._m44.terms import Terms
from areagame_memoir44._m44.values import as_key, as_number, as_word, is_blank, is_off

MOST_FIGURES = 12
UNIT = f"({'|'.join(WORDS['kinds'])})({'|'.join(WORDS['figure-sets'])})"
AIRCRAFT = "pln"
IMPLIED: dict[tuple[str, int | None, str], str] = {
    ("elite-armour", 1, "ger"): "tiger",
    ("special-forces", 3, "fr"): "resistance",
}
"""The kinds that the editor shows only by their figures, with the Axis figure set or the Allied country."""


def read_unit(piece: dict[str, Any], where: str, terms: Terms, known: Collection[str] = ()) -> dict[str, Any] | None:
    """Its side, kind, traits and figures. None if we lack it. The caller reads the `known` fields and marks."""
    name, badge = as_word(piece.get("name"), f"{where}: name"), as_key(piece.get("badge"), f"{where}: badge")
    if badge and badge not in WORDS["badges"]:
        terms.gaps.lack("badges", badge)
    if (found := re.fullmatch(UNIT, name.lower())) is None:
        terms.gaps.lack("units", f"aircraft ({name})" if name.lower().startswith(AIRCRAFT) else name)
        return None
    terms.gaps.only(piece, ("name", "orientation", "badge", "nbr_units", "behavior", "equipment", *known), name)
    family, figure_set = found[1], WORDS["figure-sets"][found[2]]
    kind = WORDS["badges"].get(badge, {}).get(family, WORDS["kinds"][family])
    side, traits = figure_set["side"], [*figure_set["traits"], *WORDS["traits"].get(badge, ())]
    unit: dict[str, Any] = {"side": side, "traits": traits}
    if not is_blank(piece.get("nbr_units")):
        unit["figures"] = as_number(piece["nbr_units"], f"{where}: nbr_units", 1, MOST_FIGURES)
    kind = IMPLIED.get((kind, unit.get("figures"), found[2] if side == "axis" else terms.country(side)), kind)
    for key in ("behavior", "equipment"):
        mark = "" if is_off(piece.get(key)) else as_key(piece.get(key), f"{where}: {key}")
        if mark == "french_resistance" and family.startswith("inf"):
            kind = "resistance"
        elif mark in WORDS["traits"]:
            traits += WORDS["traits"][mark]
        elif mark and mark not in known:
            terms.gaps.lack("settings", f"{mark.upper()} on {name}")
    if terms.is_early and kind in ("anti-tank-gun", "machine-gun"):
        traits.append("early-weapon")
    return unit | {"kind": "early-mortar" if terms.is_early and kind == "mortar" else kind}
