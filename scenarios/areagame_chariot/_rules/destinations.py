"""The moves that a player is offered, and the check of a point of the player's own."""

from collections.abc import Iterator
from typing import NamedTuple

from areagame import Context, IllegalChoice, Option, Position
from areagame_chariot._components import Role
from areagame_chariot._rules.ground import Ground, ground_at
from areagame_chariot._rules.harbour import is_under_the_boats
from areagame_chariot._rules.movement import pace, plan_move, route_length
from areagame_chariot._rules.quality import may_hesitate
from areagame_chariot._state import (
    Activation,
    Commando,
    Piece,
    Squad,
    box,
    enemies,
    primary_of,
    standing_targets,
    table,
)

EXITS_OFFERED = 2
MOST_NAMED = 3


class Move(NamedTuple):
    """A move that ends on `place`."""

    place: str


def goals_of(position: Position, piece: Piece) -> dict[str, tuple[object, str]]:
    """What a piece might make for, by id: its name and place."""
    components, board, here = box(position), table(position), piece.at
    standing, goals = standing_targets(position), dict[str, tuple[object, str]]()
    if isinstance(piece, Commando) and piece.role is Role.DEMOLITION:
        primary = primary_of(position, piece.id)
        standing.sort(key=lambda key: key != primary)
    for key in standing:
        goals[key] = components.targets[key], components.targets[key].at
    if isinstance(piece, Commando):
        spots = sorted(components.hot_spots.items(), key=lambda each: board.distance(here, each[1].at))
        for key, spot in spots[:EXITS_OFFERED]:
            goals[f"exit-{key}"] = f"exit {key}", spot.at
    elif foes := enemies(position, piece):
        nearest = min(foes, key=lambda enemy: board.distance(here, enemy.at))
        goals[nearest.id] = nearest, nearest.at
    return goals


def move_option(key: str, piece: Piece, place: str, label: str, *args: object) -> Option[Move]:
    return Option(key, label, *args, value=Move(place), verb="move", unit=piece.id, places=(place,))


def offered_moves(position: Position, piece: Piece, inches: float) -> Iterator[Option[Move]]:
    """A short list of sensible moves. Any other legal point will do as well."""
    board, move = table(position), plan_move(position, piece, inches)
    if not piece.pinned:
        goals = goals_of(position, piece)
        for end in move.destinations({key: place for key, (_, place) in goals.items()}):
            names = tuple([goals[key][0] for key in end.goals])
            if len(names) > MOST_NAMED:
                names = (*names[: MOST_NAMED - 1], "beyond")
            arrives = len(names) == 1 and board.in_contact(end.place, goals[end.goals[0]][1])
            label = "Move up to {}" if arrives else "Move toward {}"
            yield move_option(f"toward-{end.goals[0]}", piece, end.place, label, names)
    if isinstance(piece, Squad) and (place := move.into_cover()):
        yield move_option("cover", piece, place, "Move into the nearest cover")
    if not piece.pinned:
        threats = board.units_within(piece.at, box(position).rulings.spotting_range, enemies(position, piece))
        if threats and (place := move.away_from([enemy.at for enemy in threats])):
            yield move_option("away", piece, place, "Move away from the enemy")


def typed_move(position: Position, piece: Piece, inches: float, text: str) -> Option[Move]:
    """The move to a point of the player's own."""
    place = plan_move(position, piece, inches).typed(text, "4.2")
    if piece.pinned and not table(position).in_cover(place):
        raise IllegalChoice(f"{piece} is pinned, so it may move only into a building or a park. (5.5)")
    return move_option(place, piece, place, "Move to {}", place)


def move_note(position: Position, piece: Piece, place: str) -> str:
    """What a player should know of a destination."""
    length, ground = route_length(position, piece, place), ground_at(position, place)
    notes = [f'{length:.1f}" to {place}', "fast" if length > pace(position, piece) + 1e-9 else ""]
    if isinstance(piece, Squad):
        notes.append("in the open" if ground is Ground.EXPOSED else ground.value)
    if not piece.strafed and (is_under_the_boats(position, piece.at) or is_under_the_boats(position, place)):
        notes.append("under the boats' guns")
    if may_hesitate(position, piece) and position.part(Activation).unit == piece.id:
        notes.append("if it passes a check")
    return ", ".join(filter(None, notes))


async def choose_destination(ctx: Context, piece: Piece, inches: float, prompt: str, rule: str) -> str | None:
    """A move by itself: a run, or a reaction."""
    move = await ctx.ask(
        piece.side,
        lambda: offered_moves(ctx, piece, inches),
        prompt,
        piece,
        inches,
        kind="destination",
        unit=piece,
        rule=rule,
        or_pass="Give up the move",
        explain=lambda move: move_note(ctx, piece, move.place),
        anywhere=lambda text: typed_move(ctx, piece, inches, text),
    )
    return move.place if move else None
