"""What the special rules add to the picture, the sheets and the briefing."""

from collections.abc import Iterator

from areagame import Marker, Position, Shape
from areagame_memoir44._special.medals import exits, exits_owed
from areagame_memoir44._special.mines import minefields
from areagame_memoir44._special.rule import Specials, own_rules
from areagame_memoir44._special.sight import darkness
from areagame_memoir44._state import Troop, Works, battlefield, box_of

FEATURE_ICONS = {"field-bunker": "bunker", "aid-post": "medic"}


def shapes(position: Position) -> Iterator[Shape]:
    board = battlefield(position)
    for place in position.part(Works).razed:
        if board.terrain(place) != box_of(position).board.hexes.get(place, board.map.ground):
            yield Shape(board.terrain(place), (), place=place)
    if darkness(position):
        yield Shape("night", ())
    for screen in position.part(Specials).smoke.values():
        yield from (Shape("smoke", (), place=place) for place in screen)


def markers(position: Position) -> Iterator[Marker]:
    box, state, board = box_of(position), position.part(Specials), battlefield(position)
    armies = box.battle.armies
    for place, ids in board.map.features.items():
        yield from (Marker(place, FEATURE_ICONS.get(id, id), title=id.replace("-", " ").capitalize()) for id in ids)
    for place, side in minefields(position).items():
        strength = str(state.mines.get(place, "?"))
        yield Marker(
            place, "mine", strength, f"{armies[side].adjective} minefield, of strength {strength} (16.5)", side
        )
    for place, side in box.special.headquarters.items():
        told = f"{armies[side].adjective} headquarters{', overrun' * (place in state.overrun)} (16.4)"
        yield Marker(place, "flag", title=told, side=side)
    for place in board.map.stars:
        yield Marker(place, "battle-star", title="A battle star, which only the file's prose explains")
    unclaimed = set(board.map.arrows)
    for side, army in armies.items():
        own, who = own_rules(position, side), army.adjective
        unclaimed -= set(exits(position, side))
        yield from (
            Marker(at, "exit", title=f"{who} exit (20.1)", side=side) for at in dict.fromkeys(exits(position, side))
        )
        yield from (Marker(at, "eye", title=f"{who} air strikes while held (19.3)", side=side) for at in own.spotters)
        for at, arms in own.barred.items():
            yield Marker(at, "no-entry", title=f"Closed to {who} {', '.join(arms)} (16.6)", side=side)
        for at, medals in own.blows.items():
            if at not in position.part(Works).razed:
                yield Marker(
                    at, "charge", title=f"The {who} side may blow it up{', for a medal' * bool(medals)} (19.4)"
                )
    for place in sorted(unclaimed):
        yield Marker(place, "exit", title="An exit arrow, which no rule in force gives to a side")


def tags(position: Position, unit: Troop) -> list[str]:
    state, traits = position.part(Specials), box_of(position).traits
    now = ["ranged"] * (unit.id in state.marks) + ["landing"] * (unit.id in state.waiting)
    return now + [traits[key].tag for key in unit.traits if traits[key].tag]


def standing(position: Position) -> Iterator[str]:
    """How the special rules stand, in a few words each."""
    if visibility := darkness(position):
        yield f"visibility {visibility}"
    for side, army in box_of(position).battle.armies.items():
        if owed := exits_owed(position, side):
            yield f"{owed} {army.adjective} to exit"
