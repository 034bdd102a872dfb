"""What is true of every position of any battle."""

from collections import Counter
from collections.abc import Collection, Iterator

from areagame import Position
from areagame_memoir44._pieces import SECTIONS
from areagame_memoir44._rules.deck import UNKNOWN, secret_piles
from areagame_memoir44._state import Cards, Command, Troop, Works, battlefield, box_of, type_of


def units_are_sound(position: Position, moorings: Collection[str | None] = ()) -> Iterator[str]:
    """`moorings` are where special rules may put a unit though it could not move there."""
    if any(place not in position.board for place in position.part(Works).razed):
        return
    board, set_up = battlefield(position), box_of(position).battle.units
    seen: dict[str | None, Troop] = {}
    for unit in position.units(Troop):
        if unit.figures > unit.full:
            yield f"{unit} has more than its {unit.full} figures"
        if (unit.may_move or unit.battles) and not unit.ordered:
            yield f"{unit} may act without an order"
        if unit.ordered and not position.state.phase.startswith(f"{unit.side}-"):
            yield f"{unit} has an order outside its side's turn"
        if unit.place is not None and seen.setdefault(unit.place, unit) is not unit:
            yield f"{unit} and {seen[unit.place]} share {unit.place}"
        if unit.place in moorings or unit.place in set_up:
            continue
        if unit.place is None:
            yield f"{unit} is nowhere"
        elif board.ground[unit.place].costs.keys().isdisjoint({(troops := type_of(position, unit)).arm, troops.mover}):
            yield f"{unit} cannot be in the {board.terrain(unit.place)} at {unit.place}"


def cards_add_up(position: Position) -> Iterator[str]:
    box, cards = box_of(position), position.part(Cards)
    out = Counter(card for pile in (cards.discards, *secret_piles(position)) for card in pile if card != UNKNOWN)
    for card, count in out.items():
        if card not in box.cards:
            yield f'there is no card "{card}"'
        elif count > box.cards[card].copies:
            yield f"the deck has only {box.cards[card].copies} of {box.cards[card].name}"
    if not cards.hands.keys() == cards.drawn.keys() == cards.buried.keys() == box.battle.armies.keys():
        yield "each side has a hand, and no one else"
        return
    for side, army in box.battle.armies.items():
        in_play = position.part(Command).ambushes.count(side)
        in_play += position.part(Command).play is not None and position.state.phase.startswith(f"{side}-")
        held = len(cards.hands[side]) + len(cards.chips.get(side, ())) - cards.gained.get(side, 0)
        if not army.cards <= held + in_play <= army.cards + 1:
            yield f"the {side} hand is not of its proper size"
    command = position.part(Command)
    if any(play and play.section not in (None, *SECTIONS) for play in (command.play, *command.last.values())):
        yield "a card's section is left, centre or right"
    if not set(command.ambushes) <= set(box.battle.armies):
        yield "only a side can have played an Ambush"


def works_are_on_the_board(position: Position) -> Iterator[str]:
    works = position.part(Works)
    for name, places in (("sandbags", works.sandbags), ("wire", works.wire), ("razed works", works.razed)):
        if len(set(places)) < len(places) or any(place not in position.board for place in places):
            yield f"the {name} must be on hexes of the board, once each"
