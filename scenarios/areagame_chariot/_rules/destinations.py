"""The moves that a player is offered, and the check of a point of the player's own."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from areagame import Context, IllegalChoice, Option, Position
from areagame.kit import MoveMenu
from areagame_chariot._rules.ground import Ground, ground_at
from areagame_chariot._rules.harbour import is_under_the_boats
from areagame_chariot._rules.movement import pace, plan_move, route_length
from areagame_chariot._rules.quality import may_hesitate
from areagame_chariot._rules.queries import box, enemies, primary_of, standing_targets
from areagame_chariot._state import Activation, Commando, Piece, Squad

EXITS_OFFERED = 2


class Move(NamedTuple):
    """A move that ends on `place`."""

    place: str


def menu_of(position: Position, piece: Piece, inches: float) -> MoveMenu[Move]:
    return MoveMenu(piece, plan_move(position, piece, inches), Move)


def offered_moves(position: Position, piece: Piece, inches: float) -> Iterator[Option[Move]]:
    """A short list of sensible moves. Any other legal point will do as well."""
    components, menu, foes = box(position), menu_of(position, piece, inches), enemies(position, piece)
    if not piece.pinned:
        targets, standing = components.targets, standing_targets(position)
        if isinstance(piece, Commando):
            standing.sort(key=(primary_of(position, piece.id) or "").__ne__)
            exits = {f"exit-{key}": (f"exit {key}", spot.at) for key, spot in components.hot_spots.items()}
            others = menu.nearest(exits, EXITS_OFFERED)
        else:
            others = menu.nearest({enemy.id: (enemy, enemy.at) for enemy in foes})
        yield from menu.toward({key: (targets[key], targets[key].at) for key in standing} | others)
    if isinstance(piece, Squad) and (place := menu.move.into_cover()):
        yield menu.to("cover", place, "Move into the nearest cover")
    threats = menu.move.table.units_within(piece.at, components.rulings.spotting_range, foes)
    if threats and not piece.pinned and (place := menu.move.away_from([enemy.at for enemy in threats])):
        yield menu.to("away", place, "Move away from the enemy")


def typed_move(position: Position, piece: Piece, inches: float, text: str) -> Option[Move]:
    """The move to a point of the player's own."""
    menu = menu_of(position, piece, inches)
    option = menu.typed(text, "4.2")
    if piece.pinned and not menu.move.table.in_cover(option.value.place):
        raise IllegalChoice(f"{piece} is pinned, so it may move only into a building or a park. (5.5)")
    return option


def move_note(position: Position, piece: Piece, move: Move) -> str:
    """What a player should know of a destination."""
    place = move.place
    length, ground = route_length(position, piece, place), ground_at(position, place)
    notes = [f'{length:.1f}" to {place}', "fast" if length > pace(position, piece) + 1e-9 else ""]
    if isinstance(piece, Squad):
        notes.append("in the open" if ground is Ground.EXPOSED else ground.value)
    if not piece.strafed and (is_under_the_boats(position, piece.at) or is_under_the_boats(position, place)):
        notes.append("under the boats' guns")
    if may_hesitate(position, piece) and position.part(Activation).unit == piece.id:
        notes.append("if it passes a check")
    return ", ".join(filter(None, notes))


async def choose_move(ctx: Context, piece: Piece, inches: float, prompt: str, rule: str) -> str | None:
    """A move by itself: a run, or a reaction."""
    ways, typed = partial(offered_moves, ctx, piece, inches), partial(typed_move, ctx, piece, inches)
    asked, note, stay = (prompt, piece, inches), partial(move_note, ctx, piece), "Give up the move"
    move = await ctx.ask(
        piece.side, ways, *asked, kind="destination", unit=piece, rule=rule, or_pass=stay, explain=note, anywhere=typed
    )
    return move.place if move else None
