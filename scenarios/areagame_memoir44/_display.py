"""How any battle is shown."""

import math
from collections.abc import Iterator
from typing import get_args

from areagame import Counter, Display, Marker, Position, Shape, Sheet, Unit, kit
from areagame_memoir44 import _descriptions as describe
from areagame_memoir44._board import Battlefield
from areagame_memoir44._components import DRAW, Hold, Memoir, Objective
from areagame_memoir44._files import document, merged
from areagame_memoir44._pieces import SECTIONS
from areagame_memoir44._refusals import refusal, why_not
from areagame_memoir44._rules.deck import UNKNOWN, cards_left, read_card, reshuffles
from areagame_memoir44._rules.dice import ground_at
from areagame_memoir44._rules.orders import on_the_map
from areagame_memoir44._rules.victory import counts, extent
from areagame_memoir44._special.actions import darkness
from areagame_memoir44._special.in_force import summaries
from areagame_memoir44._special.medals import exits, exits_owed
from areagame_memoir44._special.rule import Specials, own_rules
from areagame_memoir44._special.terrain import minefields
from areagame_memoir44._state import Cards, Command, Troop, Works, battlefield, box_of, hex_of, type_of
from areagame_memoir44._terrain import Direction

LINE_HEIGHT = 0.19
FEATURE_ICONS = {"field-bunker": "bunker", "aid-post": "medic"}
HELD = {
    Hold.ENOUGH: "while held",
    Hold.MAJORITY: "while it holds more of them than the enemy",
    Hold.SOLE: "while held with no enemy on any",
    Hold.DENIED: "while the enemy does not hold it",
}


def clock(position: Position) -> str:
    """The battle's name, and how its special rules stand."""
    battle, visibility = box_of(position).battle, darkness(position)
    told = [battle.name, f"visibility {visibility}"] if visibility else [battle.name]
    for side, army in battle.armies.items():
        if owed := exits_owed(position, side):
            told.append(f"{owed} {army.adjective} to exit")
    return ", ".join(told)


def art(position: Position, sink: float = 0.4, size: float = 0.65) -> Iterator[Shape]:
    """The ways, and the labels. These sink to the foot of their hex, since a file puts pieces on top of them."""
    board = position.board_of(Battlefield)
    for place, sides in board.map.links.items():
        ground, (x, y) = board.ground[place], board.point(place)
        way = "road" if ground.road else "rail" if ground.track else "wadi" if ground.sunken else "bridge"
        turns = [math.radians(60 * get_args(Direction).index(side)) for side in sides]
        yield Shape(way, tuple((x + math.cos(turn) / 2, y + math.sin(turn) / 2) for turn in turns), place=place)
    for label in box_of(position).battle.labels:
        x, y = board.point(label.at)
        style = "label" if board.ground[label.at].is_land else "water-label"
        for number, line in enumerate(label.lines):
            rise = ((len(label.lines) - 1) / 2 - number) * LINE_HEIGHT - sink
            yield Shape(style, ((x, y + rise),), line, size=size)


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
    box, works = box_of(position), position.part(Works)
    armies = box.battle.armies
    for place, side in box.board.bunkers.items():
        yield Marker(place, "bunker", title=f"{armies[side].adjective} bunker")
    for place, side in box.board.sea_walls.items():
        yield Marker(place, "sandbags", title=f"{armies[side].adjective} sea wall")
    for icon, places in (("hedgehog", box.board.hedgehogs), ("wire", works.wire), ("sandbags", works.sandbags)):
        yield from (Marker(place, icon, title=icon.capitalize()) for place in places)
    claims: dict[str, list[Objective]] = {}
    for objective in box.battle.objectives.values():
        for place in () if objective.name else objective.hexes:
            claims.setdefault(place, []).append(objective)
    for place, own in claims.items():
        told = "\n".join(f"{armies[each.side].adjective} objective, worth {prize(each)}" for each in own)
        yield Marker(place, "medal", title=told, side=own[0].side if len({each.side for each in own}) == 1 else None)
    yield from special_markers(position)


def special_markers(position: Position) -> Iterator[Marker]:
    box, state, board = box_of(position), position.part(Specials), battlefield(position)
    armies = box.battle.armies
    for place, ids in board.map.features.items():
        yield from (Marker(place, FEATURE_ICONS.get(id, id), title=id.replace("-", " ").capitalize()) for id in ids)
    for place, side in minefields(position).items():
        strength = str(state.mines.get(place, "?"))
        told = f"{armies[side].adjective} minefield, of strength {strength} (16.5)"
        yield Marker(place, "mine", strength, told, side)
    for place, side in box.special.headquarters.items():
        told = f"{armies[side].adjective} headquarters{', overrun' * (place in state.overrun)} (16.4)"
        yield Marker(place, "flag", title=told, side=side)
    for place in board.map.stars:
        yield Marker(place, "battle-star", title="A battle star, which only the file's prose explains")
    unclaimed = set(board.map.arrows)
    for side, army in armies.items():
        own, who, ways_out = own_rules(position, side), army.adjective, dict.fromkeys(exits(position, side))
        unclaimed -= ways_out.keys()
        yield from (Marker(at, "exit", title=f"{who} exit (20.1)", side=side) for at in ways_out)
        yield from (Marker(at, "eye", title=f"{who} air strikes while held (19.3)", side=side) for at in own.spotters)
        for at, arms in own.barred.items():
            yield Marker(at, "no-entry", title=f"Closed to {who} {', '.join(arms)} (16.6)", side=side)
        for at, medals in own.blows.items():
            if at not in position.part(Works).razed:
                reward = ", for a medal" if medals else ""
                yield Marker(at, "charge", title=f"The {who} side may blow it up{reward} (19.4)")
    for place in sorted(unclaimed):
        yield Marker(place, "exit", title="An exit arrow, which no rule in force gives to a side")


def status(unit: Troop) -> tuple[str, ...]:
    return ("moved",) if unit.moved else ("ordered",) if unit.ordered else ()


def counter(position: Position, unit: Unit) -> Counter | None:
    if not isinstance(unit, Troop):
        return None
    troops = type_of(position, unit)
    details = f"{unit.figures} of {unit.full} figures. {describe.unit(troops)}"
    done = unit.ordered and not unit.may_move and not unit.battles and not position.state.phase.endswith("-command")
    state, traits = position.part(Specials), box_of(position).traits
    now = ["ranged"] * (unit.id in state.marks) + ["landing"] * (unit.id in state.waiting)
    tags = (*status(unit), *now, *(traits[key].tag for key in unit.traits if traits[key].tag))
    return Counter(unit.id.capitalize(), troops.icon, str(unit.figures), tags, done, details)


def section_of(position: Position, side: str, place: str) -> str:
    """As that side's cards call it."""
    seen = [on_the_map(position, side, each) for each in battlefield(position).sections_of(place)]
    return "/".join(each for each in SECTIONS if each in seen)


def hands(position: Position) -> Iterator[Sheet]:
    armies, cards = box_of(position).battle.armies, position.part(Cards)
    for side, hand in cards.hands.items():
        turned = " (your left is the map's right)" if armies[side].edge == "top" else ""
        piles = {f"{armies[side].adjective} hand{turned}": hand, "Drawn": cards.drawn[side]}
        for heading, pile in (piles | {"Under the commissar's chip": cards.chips.get(side, [])}).items():
            if pile and UNKNOWN not in pile:
                rows = tuple((key, read_card(position, key).name, read_card(position, key).text) for key in pile)
                yield Sheet(heading, ("Id", "Card", "Effect"), rows, cards=heading in piles)


def players(position: Position) -> Sheet:
    box, cards, last = box_of(position), position.part(Cards), position.part(Command).last
    deck = f"{cards_left(position)} cards in the deck"
    if not reshuffles(position):
        side = box.battle.empty_deck
        deck += ", then a draw" if side == DRAW else f", then an outright {box.battle.armies[side].adjective} win"
    totals, rows = position.scores(), []
    for side, army in box.battle.armies.items():
        played = read_card(position, last[side].card).name if side in last else ""
        medals = [f"{totals[side]:g} of {army.medals}"] if army.medals else []
        rows.append((army.adjective, str(len(cards.hands.get(side, ()))), played, *medals))
    columns = ("Side", "Cards", "Last card", "Medals")[: max(map(len, rows))]
    return Sheet(f"Players ({deck})", columns, tuple(rows))


def prize(objective: Objective) -> str:
    if objective.sudden_death:
        return "the battle, if held as its side's turn ends"
    when = "for good" if objective.permanent else "until the enemy takes it" if objective.kept else HELD[objective.hold]
    return f"{objective.medals}, {when}{', as its turn begins' * objective.turn_start}"


def unit_row(position: Position, unit: Troop) -> tuple[str, ...]:
    side, place = unit.side, hex_of(unit)
    where = place, section_of(position, side, place), ground_at(position, side, place)
    return unit.id, str(unit.figures), *where, " ".join(status(unit))


def objective_row(position: Position, key: str, objective: Objective) -> tuple[str, ...]:
    state = ("held" if objective.sudden_death else "won") if counts(position, key, objective) else ""
    return box_of(position).battle.armies[objective.side].adjective, extent(objective), prize(objective), state


def sheets(position: Position) -> Iterator[Sheet]:
    battle = box_of(position).battle
    yield from hands(position)
    yield players(position)
    for side, army in battle.armies.items():
        rows = tuple(unit_row(position, unit) for unit in kit.friends(position, side, Troop))
        yield Sheet(f"{army.adjective} units", ("Unit", "Figures", "Hex", "Its section", "Ground", "State"), rows)
    if aims := tuple(objective_row(position, key, each) for key, each in battle.objectives.items()):
        yield Sheet("Objectives", ("Side", "Hexes", "Medals", "State"), aims)
    if rules := special_rules(box_of(position)):
        yield Sheet("Special rules in force", ("Rule", "Summary"), tuple(rules.items()), on_request=True)
    if battle.notes:
        notes = tuple(
            ("" if number else note.heading, line)
            for note in battle.notes
            for number, line in enumerate(filter(str.strip, note.text.splitlines()))
        )
        yield Sheet("The file's written rules (not enforced)", ("Part", "Text"), notes, on_request=position.turn > 1)
    discards = position.part(Cards).discards
    seen = tuple((read_card(position, key).name, str(discards.count(key))) for key in dict.fromkeys(discards))
    yield Sheet("Discards", ("Card", "Copies"), seen, on_request=True)


def goal(position: Position, side: str) -> float | None:
    return box_of(position).battle.armies[side].medals


def special_rules(box: Memoir) -> dict[str, str]:
    """The summary of each, under its name, with the sides that have it."""
    found = {}
    for rule, summary in summaries(box):
        name, _, text = summary.partition(": ")
        sides = [army.adjective for side, army in box.battle.armies.items() if rule.is_for(box.own_rules(side))]
        found[f"{name} ({', '.join([*sides, rule.id])})"] = text[0].upper() + text[1:]
    return found


def display(box: Memoir) -> Display:
    rules = special_rules(box)
    told = f"{'; '.join(rules)}." if rules else "None."
    if box.battle.notes:
        told += " The file's written rules are among the sheets. They are not enforced, and may hold others."
    listed = {"Special rules in force": told, **rules} if rules or box.battle.notes else {}
    guide = merged(document("guide.toml"), {"briefing": listed})
    return Display(clock, art, shapes, markers, counter, sheets, why_not, refusal, goal, guide, describe.ground)
