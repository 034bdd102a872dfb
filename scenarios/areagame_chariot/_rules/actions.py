"""4.1: what a unit may do in its activation."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from areagame import Option, Outlook, Position, kit
from areagame_chariot._rules import demolition
from areagame_chariot._rules.assault import assault_dice, within_a_charge
from areagame_chariot._rules.destinations import Move, move_note, offered_moves
from areagame_chariot._rules.escape import escape_chance, escape_modifiers, exit_touched
from areagame_chariot._rules.firepower import firepower, total
from areagame_chariot._rules.movement import pace, top_speed
from areagame_chariot._rules.quality import chance_to_pass, is_irregular, quality
from areagame_chariot._rules.queries import (
    ashore,
    box,
    enemies,
    has_initiative,
    heads,
    is_a_target,
    is_unspotted,
    table,
)
from areagame_chariot._rules.reactions import may_move
from areagame_chariot._rules.shooting import can_make_out, fire_outlook
from areagame_chariot._state import Activation, Commando, Infantry, Piece, Squad, Vehicle


class Run(NamedTuple):
    """A fast move of up to `inches`. The next decision asks where to."""

    inches: float


class Fire(NamedTuple):
    """A shot at `target`, with the mortar too if `shell`."""

    target: Piece
    shell: bool = False


class Smoke(NamedTuple):
    """Smoke from the mortar, to screen `friend`."""

    friend: Commando


class Charge(NamedTuple):
    """A close assault on `enemy`."""

    enemy: Piece


class Place(NamedTuple):
    """Placing a charge on the target whose id is `target`."""

    target: str


class SetOff(NamedTuple):
    """Setting off the charge on the target whose id is `target`."""

    target: str


class Leave(NamedTuple):
    """Leaving the table by the hot spot whose id is `spot`."""

    spot: str


class Mount(NamedTuple):
    """Boarding `truck`."""

    truck: Vehicle


class Watch(NamedTuple):
    """Going on overwatch."""

    overwatch: bool = True


Action: TypeAlias = Move | Run | Fire | Smoke | Charge | Place | SetOff | Leave | Mount | Watch


def allowance(position: Position, piece: Piece) -> float:
    """4.2, 6.3: how far the acting unit may still move. After firing, only a vehicle may go fast."""
    activation = position.part(Activation)
    if activation.moved or not may_move(position, piece):
        return 0
    return pace(position, piece) if activation.fired and isinstance(piece, Squad) else top_speed(position, piece)


def actions_open(position: Position, piece: Piece) -> Iterator[Option[Action]]:
    """4.1: a move and fire in either order, or a charge, or a task."""
    activation = position.part(Activation)
    fresh = not activation.moved and not activation.fired
    if not activation.fired:
        if isinstance(piece, Commando):
            yield from tasks_open(position, piece)
        yield from shots_open(position, piece)
    if reach := allowance(position, piece):
        if fresh and isinstance(piece, Squad) and not piece.pinned:
            for enemy in within_a_charge(position, piece):
                yield aimed("charge", "Charge {}", piece, enemy, Charge(enemy))
        yield from moves_open(position, piece, reach)
    if fresh and may_watch(position, piece):
        yield Option("overwatch", "Go on overwatch", value=Watch(), verb="overwatch", unit=piece.id)
    if isinstance(piece, Commando) and (spot := exit_touched(position, piece)):
        label = "Leave the table for good, by exit {}"
        yield Option("leave", label, spot, value=Leave(spot), verb="leave", unit=piece.id)


def aimed(verb: str, label: str, piece: Piece, target: Piece, action: Action, key: str = "") -> Option[Action]:
    return Option(f"{key or verb}-{target.id}", label, target, value=action, verb=verb, unit=piece.id, target=target.id)


def may_watch(position: Position, piece: Piece) -> bool:
    """4.6: armed regulars of the side with the initiative."""
    armed = not isinstance(piece, Vehicle) or bool(box(position).vehicles[piece.kind].guns)
    return armed and has_initiative(position, piece) and not piece.pinned and not is_irregular(position, piece)


def moves_open(position: Position, piece: Piece, reach: float) -> Iterator[Option[Action]]:
    step = pace(position, piece)
    yield from offered_moves(position, piece, step)
    if reach > step:
        yield Option("fast", 'Move fast, up to {:g}"', reach, value=Run(reach), verb="run", unit=piece.id)
    if isinstance(piece, Infantry) and not piece.pinned and (trucks := position.units(Vehicle)):
        board = table(position)
        for truck in board.units_within(piece.at, board.map.contact, trucks):
            riders = piece, *kit.passengers(position, truck, Infantry)
            if sum(map(heads, riders)) <= box(position).vehicles[truck.kind].seats:
                yield aimed("mount", "Board the {}", piece, truck, Mount(truck))


def shots_open(position: Position, piece: Piece) -> Iterator[Option[Action]]:
    for enemy in enemies(position, piece):
        if not can_make_out(position, piece, enemy) or not is_a_target(enemy):
            continue
        if firepower(position, piece, enemy):
            yield aimed("fire", "Fire at {}", piece, enemy, Fire(enemy))
        if piece.shells and firepower(position, piece, enemy, True):
            yield aimed("fire", "Fire at {}, with the mortar", piece, enemy, Fire(enemy, True), "shell")
    if isinstance(piece, Commando) and piece.shells and piece.smoke_shells:
        for friend in ashore(position):
            if not friend.in_smoke and position.board.sees(piece.at, friend.at):
                yield aimed("smoke", "Lay smoke on {}", piece, friend, Smoke(friend))


def tasks_open(position: Position, squad: Commando) -> Iterator[Option[Action]]:
    """8.1, 8.2. Setting off a charge takes both the squad's fire and its move."""

    def task(verb: str, label: str, action: Place | SetOff) -> Option[Action]:
        id, target = f"{verb}-{action.target}", box(position).targets[action.target]
        return Option(id, label, target, value=action, verb=verb, unit=squad.id, places=(target.at,))

    for key in demolition.targets_touched(position, squad):
        if not demolition.bar_to_placing(position, squad, key):
            yield task("place", "Place a charge on the {}", Place(key))
        if not position.part(Activation).moved and demolition.can_set_off(position, squad, key):
            yield task("set-off", "Set off the charge on the {}", SetOff(key))


def hindrance(position: Position, piece: Piece) -> str:
    """8.1: for a demolition squad at a target that wants a charge, why it cannot place one."""
    if piece.charges and isinstance(piece, Commando):
        for key in demolition.targets_touched(position, piece):
            if demolition.wants_a_charge(position, key) and (bar := demolition.bar_to_placing(position, piece, key)):
                return f" It cannot place a charge here: {bar}."
    return ""


def outlook(position: Position, piece: Piece, action: Action) -> Outlook | str | None:
    """What a player should know before choosing."""
    match action, piece:
        case Move() as move, _:
            return move_note(position, piece, move)
        case Fire(target, shell), _:
            return fire_outlook(position, piece, target, shell)
        case Charge(enemy), Squad() as squad:
            note = f"{total(assault_dice(position, squad, enemy, True))}d{quality(position, squad)}"
            if isinstance(enemy, Squad):
                note += f" against {total(assault_dice(position, enemy, squad, False))}d{quality(position, enemy)}"
            return Outlook(note, chance_to_pass(position, squad) ** (2 if is_unspotted(enemy) else 1), "to go in")
        case Place(key), Commando() as squad:
            return demolition.placing_outlook(position, squad, key)
        case SetOff(key), Commando() as squad:
            return demolition.blast_outlook(position, squad, key)
        case Leave(spot), Commando() as squad:
            chance = escape_chance(position, squad, spot, position.turn)
            return Outlook("", chance, "to reach England", escape_modifiers(position, squad, spot))
    return None
