"""How a unit spends an action, once it has an aim: the id of a target, of a German piece, or the Mole."""

from typing import Any

from areagame import Decision, Option, Position, View
from areagame_iron_coast._components import IronCoast
from areagame_iron_coast._rules.commandos import Demolish, Embark, Fight, Shoot
from areagame_iron_coast._rules.demolition import targets_touched
from areagame_iron_coast._rules.escape import is_on_mole
from areagame_iron_coast._rules.movement import MOLE, Move, plan_move
from areagame_iron_coast._rules.shooting import protection
from areagame_iron_coast._state import Activation, Commando, Defender, Piece, parameters, table


def place_of(position: Position, unit: Commando, aim: str) -> str:
    if aim == MOLE:
        return table(position).nearest_in(parameters(position).mole, unit.place)
    target = position.components(IronCoast).targets.get(aim)
    return target.at if target else position.unit(aim, Piece).place


def pursue(view: View, decision: Decision, unit: Commando, aim: str) -> Option[Any] | str:
    """Do the job if it can be done from here, or else go to it. What actions are left over go to the Germans."""
    if decision.kind == "step-away":
        return step_toward(view, decision, place_of(view, unit, aim))
    return (
        charge(view, decision, unit, aim)
        or work_on(view, decision, aim)
        or (None if has_arrived(view, unit, aim) else go_to(view, decision, unit, aim))
        or attack(view, decision)
        or next(
            (option for option in decision.options if option.id == "cover" and aim not in targets_touched(view, unit)),
            None,
        )
        or decision.options[-1]
    )


def charge(view: View, decision: Decision, unit: Commando, aim: str) -> Option[Any] | str | None:
    """Close with a German that shots would be slow to finish, if the actions left pay for the run and the fight."""
    enemy = view.state.units.get(aim)
    if not isinstance(enemy, Defender) or (enemy.hits and not protection(view, enemy)):
        return None
    if fight := next((option for option in decision.options if option.verb == "fight" and option.target == aim), None):
        return fight
    board = table(view)
    run = (view.part(Activation).actions - 1) * parameters(view).infantry_move + board.map.contact
    if board.distance(unit.place, enemy.place) > run or not board.routes().is_clear(unit.place, enemy.place):
        return None
    contact = next((option for option in decision.options if option.id == f"contact-{aim}"), None)
    return contact or go_to(view, decision, unit, aim)


def work_on(view: View, decision: Decision, aim: str) -> Option[Any] | None:
    for option in decision.options:
        match option.value:
            case Demolish():
                return option
            case Shoot(target) if target.id == aim:
                return option
            case Embark() if aim == MOLE:
                return option
    return None


def has_arrived(view: View, unit: Commando, aim: str) -> bool:
    if unit.aboard:
        return False
    if aim == MOLE:
        return is_on_mole(view, unit.place)
    if piece := view.state.units.get(aim):
        reach = parameters(view).fire_range if isinstance(piece, Defender) else parameters(view).fixture_range
        return table(view).in_range(unit.place, place_of(view, unit, aim), reach)
    return aim in targets_touched(view, unit)


def go_to(view: View, decision: Decision, unit: Commando, aim: str) -> Option[Any] | str | None:
    if not decision.anywhere:
        return None
    for option in decision.options:
        if option.id in (f"range-{aim}", f"toward-{aim}"):
            return option
    place = plan_move(view, unit, parameters(view).infantry_move).toward(place_of(view, unit, aim))
    return next((option for option in decision.options if option.value == Move(place or "")), place)


def attack(view: View, decision: Decision) -> Option[Any] | None:
    """The shot that is likeliest to finish something off, unless an unhurt enemy is near enough to fight."""

    def worth(option: Option[Any]) -> tuple[bool, int, bool]:
        target = option.value.target
        return not protection(view, target), target.hits, isinstance(target, Defender)

    for option in decision.options:
        if isinstance(option.value, Fight) and not option.value.enemy.hits:
            return option
    return max((option for option in decision.options if isinstance(option.value, Shoot)), key=worth, default=None)


def step_toward(view: View, decision: Decision, goal: str) -> Option[Any]:
    board = table(view)
    return min(decision.options, key=lambda way: board.routes().cost(way.value.place, goal))


def acting_unit(view: View) -> Commando | None:
    """The unit that the pending decision is about."""
    return view.unit(view.decision.unit, Commando) if view.decision and view.decision.unit else None
