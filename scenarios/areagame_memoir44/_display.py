"""How any battle is shown."""

from collections.abc import Iterator

from areagame import Counter, Display, Marker, Position, Shape, Sheet, Unit
from areagame_memoir44._components import DRAW, Edge, Objective
from areagame_memoir44._pieces import SECTIONS
from areagame_memoir44._rules.battle import battle_options
from areagame_memoir44._rules.deck import UNKNOWN, card_in_effect, cards_left, read_card, reshuffles
from areagame_memoir44._rules.dice import ground_at
from areagame_memoir44._rules.orders import on_the_map, orders_of
from areagame_memoir44._rules.victory import counts, extent
from areagame_memoir44._state import Cards, Command, Troop, Works, battlefield, box_of, type_of

LINE_HEIGHT = 0.19


def clock(position: Position) -> str:
    return box_of(position).battle.name


def art(position: Position) -> Iterator[Shape]:
    board = battlefield(position)
    for label in box_of(position).battle.labels:
        x, y = board.point(label.at)
        style = "label" if board.ground[label.at].costs else "water-label"
        for number, line in enumerate(label.lines):
            rise = ((len(label.lines) - 1) / 2 - number) * LINE_HEIGHT
            yield Shape(style, ((x, y + rise),), line, size=0.8)


def markers(position: Position) -> Iterator[Marker]:
    box, works = box_of(position), position.part(Works)
    armies = box.battle.armies
    for place, side in box.board.bunkers.items():
        yield Marker(place, "bunker", title=f"{armies[side].adjective} bunker")
    for place, side in box.board.sea_walls.items():
        yield Marker(place, "sandbags", title=f"{armies[side].adjective} sea wall")
    for icon, places in (("hedgehog", box.board.hedgehogs), ("wire", works.wire), ("sandbags", works.sandbags)):
        yield from (Marker(place, icon, title=icon.capitalize()) for place in places)
    for objective in box.battle.objectives.values():
        told = f"{armies[objective.side].adjective} objective, " + (
            "for a sudden win" if objective.sudden_death else f"worth {objective.medals}"
        )
        yield from (Marker(place, "medal", title=told) for place in objective.hexes)


def status(unit: Troop) -> tuple[str, ...]:
    return ("moved",) if unit.moved else ("ordered",) if unit.ordered else ()


def counter(position: Position, unit: Unit) -> Counter | None:
    if not isinstance(unit, Troop):
        return None
    troops = type_of(position, unit)
    details = f"{unit.figures} of {unit.full} figures; dice by range {'-'.join(map(str, troops.dice))}."
    done = unit.ordered and not unit.may_move and not unit.battles and not position.state.phase.endswith("-command")
    return Counter(unit.id.capitalize(), troops.icon, str(unit.figures), status(unit), done, details)


def section_of(position: Position, side: str, place: str) -> str:
    """As that side's cards call it."""
    seen = [on_the_map(position, side, each) for each in battlefield(position).sections_of(place)]
    return "/".join(each for each in SECTIONS if each in seen)


def hands(position: Position) -> Iterator[Sheet]:
    armies, cards = box_of(position).battle.armies, position.part(Cards)
    for side, hand in cards.hands.items():
        turned = " (your left is the map's right)" if armies[side].edge is Edge.TOP else ""
        for heading, pile in ((f"{armies[side].adjective} hand{turned}", hand), ("Drawn", cards.drawn[side])):
            if pile and UNKNOWN not in pile:
                rows = tuple((key, read_card(position, key).name, read_card(position, key).text) for key in pile)
                yield Sheet(heading, ("Id", "Card", "Effect"), rows, cards=True)


def players(position: Position) -> Sheet:
    box, cards, last = box_of(position), position.part(Cards), position.part(Command).last
    deck = f"{cards_left(position)} cards in the deck"
    if not reshuffles(position):
        side = box.battle.empty_deck
        deck += ", then a draw" if side == DRAW else f", then an outright {box.battle.armies[side].adjective} win"
    totals = position.scores()
    rows = tuple(
        (
            army.adjective,
            str(len(cards.hands.get(side, ()))),
            read_card(position, last[side].card).name if side in last else "",
            *([f"{totals[side]:g} of {army.medals}"] if army.medals else []),
        )
        for side, army in box.battle.armies.items()
    )
    columns = ("Side", "Cards", "Last card", "Medals")[: max(map(len, rows))]
    return Sheet(f"Players ({deck})", columns, rows)


def prize(objective: Objective) -> str:
    if objective.sudden_death:
        return "the battle, if held as its side's turn ends"
    return f"{objective.medals}, {'for good' if objective.permanent else 'while held'}"


def sheets(position: Position) -> Iterator[Sheet]:
    battle = box_of(position).battle
    yield from hands(position)
    yield players(position)
    for side, army in battle.armies.items():
        rows = tuple(
            (
                unit.id,
                str(unit.figures),
                unit.place,
                section_of(position, side, unit.place),
                ground_at(position, side, unit.place),
                " ".join(status(unit)),
            )
            for unit in position.units(Troop)
            if unit.side == side and unit.place
        )
        yield Sheet(f"{army.adjective} units", ("Unit", "Figures", "Hex", "Its section", "Ground", "State"), rows)
    if battle.objectives:
        aims = tuple(
            (
                battle.armies[each.side].adjective,
                extent(each),
                prize(each),
                ("held" if each.sudden_death else "won") if counts(position, key, each) else "",
            )
            for key, each in battle.objectives.items()
        )
        yield Sheet("Objectives", ("Side", "Hexes", "Medals", "State"), aims)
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


def why_not(position: Position, unit: Unit) -> str | None:
    if not isinstance(unit, Troop):
        return None
    side, _, step = position.state.phase.rpartition("-")
    play, card = position.part(Command).play, card_in_effect(position)
    if side != unit.side:
        return "It is not its side's turn (2.1)."
    if play is None:
        return "A card must order it first (2.1)."
    if unit.ordered:
        return why_not_now(position, unit, step)
    if step != "command":
        return "It has no order this turn (2.1)."
    if unit not in orders_of(position, side, card, play).takers:
        return f"{card.name} cannot order it ({card.rule})."
    return None


def why_not_now(position: Position, unit: Troop, step: str) -> str | None:
    card = card_in_effect(position)
    if step == "command":
        return "It has its order, and acts once all are given (2.1)."
    if unit.may_move:
        return None
    if step == "movement":
        return "Its move is over, and battles come after all moves (2.2)."
    if not unit.battles:
        return "It has battled, or its move or an Ambush has ruled a battle out (4.1, 9.2)."
    if unit.place is None or not battle_options(position, unit, card):
        return "It has no enemy in range and sight that it could roll a die against (5.1)."
    return None


DISPLAY = Display(clock, art, None, markers, counter, sheets, why_not)
