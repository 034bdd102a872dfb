"""4.1: what a unit may do in its activation."""

from typing import NamedTuple, TypeAlias

from areagame import Option, Outlook, Position
from areagame_chariot._rules.assault import assault_dice, within_a_charge
from areagame_chariot._rules.demolition import (
    bar_to_placing,
    blast_outlook,
    is_ready,
    placing_outlook,
    targets_touched,
    wants_a_charge,
    ways_clear,
)
from areagame_chariot._rules.destinations import Move, move_note, offered_moves
from areagame_chariot._rules.escape import escape_chance, escape_modifiers, exit_touched
from areagame_chariot._rules.firepower import firepower, total
from areagame_chariot._rules.movement import pace, plan_move, top_speed
from areagame_chariot._rules.quality import chance_to_pass, is_irregular, quality
from areagame_chariot._rules.reactions import has_initiative, may_move
from areagame_chariot._rules.shooting import (
    can_make_out,
    fire_outlook,
    has_shell,
    is_a_target,
    is_unspotted,
    passengers,
)
from areagame_chariot._state import (
    Activation,
    Commando,
    Infantry,
    Piece,
    Squad,
    Vehicle,
    ashore,
    box,
    enemies,
    table,
)


class Run(NamedTuple):
    inches: float


class Fire(NamedTuple):
    target: Piece
    shell: bool = False


class Smoke(NamedTuple):
    friend: Commando


class Charge(NamedTuple):
    enemy: Piece


class Place(NamedTuple):
    target: str


class SetOff(NamedTuple):
    target: str


class Leave(NamedTuple):
    spot: str


class Mount(NamedTuple):
    truck: Vehicle


class Watch(NamedTuple):
    overwatch: bool = True


Deed: TypeAlias = Move | Run | Fire | Smoke | Charge | Place | SetOff | Leave | Mount | Watch


def allowance(position: Position, piece: Piece) -> float:
    """4.2, 6.3: how far the acting unit may still move. After firing, only a vehicle may go fast."""
    activation = position.part(Activation)
    if activation.moved or not may_move(position, piece):
        return 0
    return pace(position, piece) if activation.fired and isinstance(piece, Squad) else top_speed(position, piece)


def deeds_open(position: Position, piece: Piece) -> list[Option[Deed]]:
    """4.1: a move and fire in either order, or a charge, or a task."""
    activation, reach = position.part(Activation), allowance(position, piece)
    fresh = not activation.moved and not activation.fired
    deeds: list[Option[Deed]] = []
    if isinstance(piece, Commando):
        deeds += tasks_open(position, piece, activation)
    if not activation.fired:
        deeds += shots_open(position, piece)
    if fresh and reach and isinstance(piece, Squad) and not piece.pinned:
        deeds += [
            Option(f"charge-{enemy.id}", "Charge {}", enemy, value=Charge(enemy), unit=piece.id, target=enemy.id)
            for enemy in within_a_charge(position, piece)
        ]
    if reach:
        deeds += moves_open(position, piece, reach)
    if fresh and may_watch(position, piece):
        deeds.append(Option("overwatch", "Go on overwatch", value=Watch(), unit=piece.id))
    if isinstance(piece, Commando) and (spot := exit_touched(position, piece)):
        deeds.append(Option("leave", "Leave the table for good, by exit {}", spot, value=Leave(spot), unit=piece.id))
    return deeds


def may_watch(position: Position, piece: Piece) -> bool:
    """4.6: armed regulars of the side with the initiative."""
    armed = not isinstance(piece, Vehicle) or bool(box(position).vehicles[piece.kind].guns)
    return armed and has_initiative(position, piece) and not piece.pinned and not is_irregular(position, piece)


def moves_open(position: Position, piece: Piece, reach: float) -> list[Option[Deed]]:
    step = pace(position, piece)
    deeds: list[Option[Deed]] = [*offered_moves(position, piece, plan_move(position, piece, step))]
    if reach > step:
        deeds.append(Option("fast", 'Move fast, up to {:g}"', reach, value=Run(reach), unit=piece.id))
    if isinstance(piece, Infantry) and not piece.pinned:
        board, components = table(position), box(position)
        for truck in board.units_within(piece.at, board.map.contact, position.units(Vehicle)):
            riders = sum(
                len(squad.men) + len(squad.down) + squad.dependants for squad in (piece, *passengers(position, truck))
            )
            if riders <= components.vehicles[truck.kind].seats:
                deeds.append(
                    Option(
                        f"mount-{truck.id}", "Board the {}", truck, value=Mount(truck), unit=piece.id, target=truck.id
                    )
                )
    return deeds


def shots_open(position: Position, piece: Piece) -> list[Option[Deed]]:
    deeds: list[Option[Deed]] = []
    shell = has_shell(piece)
    for enemy in enemies(position, piece):
        if not is_a_target(enemy) or not can_make_out(position, piece, enemy):
            continue
        if firepower(position, piece, enemy):
            deeds.append(
                Option(f"fire-{enemy.id}", "Fire at {}", enemy, value=Fire(enemy), unit=piece.id, target=enemy.id)
            )
        if shell and firepower(position, piece, enemy, True):
            label = "Fire at {}, with the mortar"
            deeds.append(
                Option(f"shell-{enemy.id}", label, enemy, value=Fire(enemy, True), unit=piece.id, target=enemy.id)
            )
    if isinstance(piece, Commando) and piece.shells and piece.smoke_shells:
        deeds += [
            Option(
                f"smoke-{friend.id}", "Lay smoke on {}", friend, value=Smoke(friend), unit=piece.id, target=friend.id
            )
            for friend in ashore(position)
            if not friend.in_smoke and position.board.sees(piece.at, friend.at)
        ]
    return deeds


def tasks_open(position: Position, squad: Commando, activation: Activation) -> list[Option[Deed]]:
    """8.1, 8.2. Setting off a charge takes both the squad's fire and its move."""
    deeds: list[Option[Deed]] = []
    for key in () if activation.fired else targets_touched(position, squad):
        target = box(position).targets[key]
        where = (target.at,)
        if not bar_to_placing(position, squad, key):
            label = "Place a charge on the {}"
            deeds.append(Option(f"place-{key}", label, target, value=Place(key), unit=squad.id, places=where))
        if not activation.moved and is_ready(position, key) and ways_clear(position, squad, key):
            label = "Set off the charge on the {}"
            deeds.append(Option(f"set-off-{key}", label, target, value=SetOff(key), unit=squad.id, places=where))
    return deeds


def hindrance(position: Position, piece: Piece) -> str:
    """8.1: for a demolition squad at a target that wants a charge, why it cannot place one."""
    if isinstance(piece, Commando) and piece.charges:
        for key in targets_touched(position, piece):
            if wants_a_charge(position, key) and (bar := bar_to_placing(position, piece, key)):
                return f" It cannot place a charge here: {bar}."
    return ""


def outlook(position: Position, piece: Piece, deed: Deed) -> Outlook | str | None:
    """What a player should know before choosing."""
    match deed, piece:
        case Move(place), _:
            return move_note(position, piece, place)
        case Fire(target, shell), _:
            return fire_outlook(position, piece, target, shell)
        case Charge(enemy), Squad() as squad:
            note = f"{total(assault_dice(position, squad, enemy, True))}d{quality(position, squad)}"
            if isinstance(enemy, Squad):
                note += f" against {total(assault_dice(position, enemy, squad, False))}d{quality(position, enemy)}"
            return Outlook(note, chance_to_pass(position, squad) ** (2 if is_unspotted(enemy) else 1), "to go in")
        case Place(key), Commando() as squad:
            return placing_outlook(position, squad, key)
        case SetOff(key), Commando() as squad:
            return blast_outlook(position, squad, key)
        case Leave(spot), Commando() as squad:
            chance = escape_chance(position, squad, spot, position.turn)
            return Outlook("", chance, "to reach England", escape_modifiers(position, squad, spot))
    return None
