"""How a unit spends an action, once it has an aim: the id of a target, of a German piece, or the Mole."""

from typing import Any

from areagame import Decision, Option, Position, View, kit
from areagame_iron_coast._components import IronCoast
from areagame_iron_coast._rules.activation import Shoot
from areagame_iron_coast._rules.combat import protection
from areagame_iron_coast._rules.demolition import targets_touched
from areagame_iron_coast._rules.escape import is_on_mole
from areagame_iron_coast._rules.movement import MOLE, plan_move
from areagame_iron_coast._state import Activation, Commando, Defender, Piece, parameters, table


def place_of(position: Position, unit: Commando, aim: str) -> str:
    if aim == MOLE:
        return table(position).nearest_in(parameters(position).mole, unit.place)
    target = position.components(IronCoast).targets.get(aim)
    return target.at if target else position.unit(aim, Piece).place


def pursue(view: View, decision: Decision, unit: Commando, aim: str) -> Option[Any]:
    """Do the job if it can be done from here, or else go to it. What actions are left over go to the Germans."""
    if decision.kind == "step-away":
        return kit.follow_route(view, decision.options, place_of(view, unit, aim)) or decision.options[0]
    return (
        charge(view, decision, unit, aim)
        or next((option for option in decision.scan(until="move") if is_the_job(option, aim)), None)
        or caution(view, decision, unit, aim)
        or (None if has_arrived(view, unit, aim) else go_to(view, decision, unit, aim))
        or attack(view, unit, list(decision.scan(until="move")))
        or (None if aim in targets_touched(view, unit) else decision.find("cover"))
        or (decision.options[-1] if unit.aboard else decision.option("pass"))
    )


def caution(view: View, decision: Decision, unit: Commando, aim: str) -> Option[Any] | None:
    """What a trained player may do instead of walking on: shoot at a near German, or end its turn in cover."""
    board, doing, germans = table(view), "leaving" if aim == MOLE else unit.role, view.units(Defender)
    if (reach := view.dial(f"{doing}: shoots within", 0, 6)) > 0:
        near = {each.id for each in board.units_within(unit.place, reach, germans)}
        if shot := attack(view, unit, [option for option in decision.scan(until="move") if option.target in near]):
            return shot
    reach = view.dial(f"{doing}: takes cover within", 0, 8)
    if reach <= 0 or view.part(Activation).actions > 1 or not board.units_within(unit.place, reach, germans):
        return None
    if board.in_cover(unit.place) and not unit.aboard:
        return attack(view, unit, list(decision.scan(until="move"))) or decision.option("pass")
    return None if aim in targets_touched(view, unit) else decision.find("cover")


def dares(view: View, unit: Commando, enemy: Piece) -> bool:
    """Whether to fight hand to hand. It is worth the risk against one that shots would be slow to finish."""
    zeal = view.dial("fights", 0.5, 0.6) + unit.hits * view.dial("fights when hit", 0, 0.6)
    return zeal + bool(protection(view, enemy)) > (enemy.hits > 0)


def is_the_job(option: Option[Any], aim: str) -> bool:
    verb = option.verb
    return verb == "demolish" or (verb == "shoot" and option.target == aim) or (verb == "embark" and aim == MOLE)


def charge(view: View, decision: Decision, unit: Commando, aim: str) -> Option[Any] | None:
    """Close with a German that shots would be slow to finish, if the actions left pay for the run and the fight."""
    enemy, board = view.state.units.get(aim), table(view)
    if not isinstance(enemy, Defender) or not dares(view, unit, enemy):
        return None
    if board.in_contact(unit.place, enemy.place) and (fight := decision.find(f"fight-{aim}")):
        return fight
    run = (view.part(Activation).actions - 1) * parameters(view).infantry_move + board.map.contact
    if board.distance(unit.place, enemy.place) > run or not board.routes().is_clear(unit.place, enemy.place):
        return None
    return decision.find(f"contact-{aim}") or go_to(view, decision, unit, aim)


def has_arrived(view: View, unit: Commando, aim: str) -> bool:
    if unit.aboard:
        return False
    if aim == MOLE:
        return is_on_mole(view, unit.place)
    if piece := view.state.units.get(aim):
        reach = parameters(view).fire_range if isinstance(piece, Defender) else parameters(view).fixture_range
        return table(view).in_range(unit.place, place_of(view, unit, aim), reach)
    return aim in targets_touched(view, unit)


def go_to(view: View, decision: Decision, unit: Commando, aim: str) -> Option[Any] | None:
    if not decision.anywhere:
        return None
    if option := decision.find(f"range-{aim}", f"toward-{aim}"):
        return option
    place = plan_move(view, unit, parameters(view).infantry_move).toward(place_of(view, unit, aim))
    return kit.move_to(decision, place) if place else None


def attack(view: View, unit: Commando, options: list[Option[Any]]) -> Option[Any] | None:
    """The shot that is likeliest to finish something off, unless an unhurt enemy is near enough to fight."""

    def worth(option: Option[Shoot]) -> tuple[bool, int, bool]:
        target = option.value.target
        return not protection(view, target), target.hits, isinstance(target, Defender)

    fights = (option for option in options if option.verb == "fight" and not option.value.enemy.hits)
    fight = next((option for option in fights if dares(view, unit, option.value.enemy)), None)
    return fight or max((option for option in options if option.verb == "shoot"), key=worth, default=None)
