"""Why a unit cannot act, go to a hex or attack what stands there."""

from areagame import Position, Unit
from areagame_memoir44._descriptions import ground
from areagame_memoir44._rules.battle import battle_options
from areagame_memoir44._rules.deck import card_in_effect
from areagame_memoir44._rules.dice import as_firer, firepower, screens, shots, targets
from areagame_memoir44._rules.movement import closed_hexes, gait, is_fixed
from areagame_memoir44._rules.orders import orders_of
from areagame_memoir44._special.actions import darkness
from areagame_memoir44._state import Command, Troop, battlefield, enemies, hex_of, is_engaged, type_of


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


def refusal(position: Position, unit: Unit, place: str) -> str | None:
    if not isinstance(unit, Troop) or unit.place in (None, place) or not position.state.phase.startswith(unit.side):
        return None
    if unit.may_move and place not in enemies(position, unit.side):
        return no_way(position, unit, place)
    return no_shot(position, unit, place) or (
        f"{unit} can attack it from here, once all moves are over (2.3)." if unit.may_move else None
    )


def no_way(position: Position, unit: Troop, place: str) -> str:
    board, pace = battlefield(position), gait(position, unit, card_in_effect(position))
    if is_fixed(position, unit):
        return f"{unit} is fixed where it stands (7.5)."
    if held := position.at(place):
        return f"{held[0]} is in {place}, and a hex holds one unit (4.2)."
    if place in closed_hexes(position):
        return f"Nobody can enter {place} any more (4.2)."
    if (apart := board.distance(hex_of(unit), place)) > pace.distance:
        return f"{place} is {apart} hexes away, and {unit} moves {pace.distance}, or further by road (4.1)."
    if place in dict(board.moves(hex_of(unit), pace)):
        return f"Every way to {place} leads through another unit, wire or mines (4.2)."
    return f"The terrain there or on the way rules it out (4.1). {ground(position, place)}"


def no_shot(position: Position, unit: Troop, place: str) -> str | None:
    """For an empty hex, whether the unit could see into it."""
    board, here, foes = battlefield(position), hex_of(unit), enemies(position, unit.side)
    apart, reach = board.distance(here, place), len(firepower(position, unit, here))
    troops, target = as_firer(position, unit, here), foes.get(place)
    if any(foe is target for foe, _ in shots(position, unit, here, card_in_effect(position))):
        return None
    if any(foe is target for foe, _ in targets(position, unit, here)):
        return f"Cover leaves {unit} no die to roll (5.4). {ground(position, place)}"
    if apart > reach:
        return f"{place} is {apart} hexes away, and {unit} has a range of {reach} from {here} (5.2)."
    if apart > (darkness(position) or apart):
        return f"{place} is {apart} hexes away, and visibility is {darkness(position)} (19.1)."
    if blockers := board.in_the_way(here, place, troops, screens(position)):
        named = " and ".join(f"{obstruction(position, each)} at {each}" for each in blockers)
        return f"The line of sight from {here} to {place} is blocked by {named} (5.3)."
    if apart > 1 and board.is_out_of_reach(here, place, troops):
        return "Into or out of a wadi, infantry and armour attack only at range 1 (7.10)."
    if target is None:
        return f"{place} is in range and in sight, but holds no enemy (5.1)."
    if apart > 1 and is_engaged(position, unit.side, here):
        return f"With an enemy next to it, {unit} may attack only an adjacent one (5.1)."
    if type_of(position, target).camouflaged and apart > 1:
        return f"{target} is camouflaged, and can be attacked only from next to it (17.5)."
    return f"{unit} cannot attack {target} now: see what its counter says of it (5.1)."


def obstruction(position: Position, place: str) -> str:
    board = battlefield(position)
    if held := position.at(place):
        return str(held[0])
    if place in board.map.bunkers:
        return "the bunker"
    layers = [id for id in board.layers[place] if board.map.terrains[id].blocks_sight] or board.layers[place]
    return "smoke" if place in screens(position) else f"the {layers[-1].replace('-', ' ')}"
