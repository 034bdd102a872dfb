"""What both sides' bots need: reading a decision, and weighing a shot."""

from typing import Any

from areagame import Decision, Option, Position, View, kit
from areagame_chariot._rules.firepower import defence, defence_dice, fire_die, firepower, total
from areagame_chariot._rules.movement import plan_move
from areagame_chariot._rules.queries import box, table
from areagame_chariot._state import Piece, Squad

Answer = Option[Any] | str

PASS = "pass"
LUCKY_HITS = 0.15
"""The share of passing dice that get through even a strong defence."""


def attacks(decision: Decision, verb: str) -> list[Option[Any]]:
    """Options that are listed before the moves, which this spares."""
    return [option for option in decision.scan(until="move") if option.verb == verb]


def men_in(piece: Piece) -> int:
    return len(piece.men) if isinstance(piece, Squad) else 0


def likely_hits(position: Position, shooter: Piece, target: Piece, shell: bool = False) -> float:
    """A rough mean, which is enough to rank shots."""
    hits, size, passes_on = 0.0, fire_die(position, shooter), box(position).base.passes_on
    for terms in firepower(position, shooter, target, shell):
        count = total(terms)
        parry = defence_dice(position, target, defence(position, target, count, shooter.at))
        passing = count * (size - passes_on + 1) / size
        saves = parry.count * max(parry.sides + 1 - (passes_on + size) / 2, 0) / parry.sides
        hits += max(passing - saves, passing * LUCKY_HITS, count * (size - parry.sides) / size)
    return hits


def step_toward(view: View, decision: Decision, piece: Piece, goal: str, inches: float) -> Option[Any] | None:
    """The move of up to so many inches toward a place, if it makes headway."""
    if not decision.anywhere or not inches or view.board.point(goal) == view.board.point(piece.at):
        return None
    if piece.pinned:
        return next((option for option in decision.scan() if option.verb == "move"), None)
    move = plan_move(view, piece, inches)
    place = move.toward(goal) or (None if table(view).in_contact(piece.at, goal) else move.into_contact(goal))
    return kit.move_to(decision, place) if place else None
