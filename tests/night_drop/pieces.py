"""Small positions for the tests, on a plain map of their own so that no change to the real one can upset them."""

from areagame.testing import position
from areagame_night_drop import Figure, Squad, Town, Vehicle, activate

FIGURES = {"O": "officer", "G": "machine-gun", "M": "mortar", "E": "elite", "R": "regular"}
HEXES = {"I9": "church", "G8": "building", "G9": "building", "J9": "building", "C3": "woods", "C13": "pond"}
FIELD = {
    "board": {"rows": 19, "hexes": {"replace": True, **HEXES, "K12": "rough"}},
    "zones": {"replace": True, "town": ["I9", "G8", "G9"], "farm": ["J9"]},
    "objectives": {"replace": True, "I9": 3, "G8": 1, "G9": 1, "J9": 1},
    "germans": {
        "replace": True,
        "ger1": {"name": "German 1", "figures": ["regular"], "zone": "town", "usual": "G9"},
        "ger2": {"name": "German 2", "figures": ["regular"], "zone": "farm", "usual": "J9"},
    },
}


def field(*units, turn=5, burning=(), rules=()):
    """By default in daylight."""
    sandbox = position("night-drop", *units, turn=turn, rules=[FIELD, *rules])
    sandbox.part(Town).burning += burning
    return sandbox


def us(place, figures="RRRR", id="us", side="american", **fields):
    return Squad(id=id, name=id, side=side, place=place, figures=[Figure(FIGURES[each]) for each in figures], **fields)


def ger(place, figures="RRRR", id="ger", **fields):
    return us(place, figures, id, "german", **fields)


def vehicle(model, place, id=None, **fields):
    return Vehicle(id=id or model, name=model, side="german", place=place, model=model, **fields)


def men(squad):
    return "".join(letter * squad.figures.count(figure) for letter, figure in FIGURES.items())


def ids(decision):
    return [option.id for option in decision.options]


def offered(sandbox, unit):
    """The ids of what a unit could do with its action."""
    return ids(sandbox.run_to_decision(activate, unit))


def gone(sandbox, unit):
    return unit.id not in sandbox.state.units
