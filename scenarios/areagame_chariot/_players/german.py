"""The German bot. Its doctrines follow the scenario's Orders, and each move is logged with the line that decided it."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from areagame import Decision, Doctrine, Option, Position, Priority, Verdict, View, kit, least, most, prefer, when
from areagame_chariot._players.tactics import PASS, Answer, likely_hits, men_in, step_toward
from areagame_chariot._rules.actions import allowance
from areagame_chariot._rules.demolition import targets_touched
from areagame_chariot._rules.firepower import has_mortar, is_armoured
from areagame_chariot._rules.ground import holders_of
from areagame_chariot._rules.movement import gait, pace, route_length
from areagame_chariot._rules.queries import ashore, box, can_demolish, germans, is_unspotted, standing_targets, table
from areagame_chariot._state import Commando, Force, Infantry, Piece, Raid, Vehicle

THREAT = 12
"""Commandos this near to a target threaten it, and passengers get out this near to commandos."""
GOOD_SHOT = 1.0
FAIR_SHOT = 0.4
ODDS_TO_CHARGE = 3


class Aim(NamedTuple):
    """Where a unit's Orders send it."""

    name: str
    place: str

    def __str__(self) -> str:
        return self.name


def targets_where(test: Callable[[Position, Piece, str], object]) -> Callable[[Position, Piece], Sequence[Aim]]:
    def find(position: Position, unit: Piece) -> list[Aim]:
        targets = box(position).targets
        keys = (key for key in standing_targets(position) if test(position, unit, key))
        return [Aim(f"the {targets[key]}", targets[key].at) for key in keys]

    return find


def squads_where(test: Callable[[Commando], object]) -> Callable[[Position, Piece], Sequence[Aim]]:
    return lambda position, _: [Aim(squad.name, squad.at) for squad in ashore(position) if test(squad)]


def has_a_charge_near(position: Position, unit: Piece, key: str) -> bool:
    near = table(position).in_range(unit.at, box(position).targets[key].at, THREAT)
    return near and position.part(Raid).sites[key].charged is not None


def is_threatened(position: Position, unit: Piece, key: str) -> bool:
    reach = position.dial("threat to a target", THREAT)
    near = table(position).units_within(box(position).targets[key].at, reach, ashore(position))
    return any(squad.charges for squad in near)


def is_unguarded(position: Position, unit: Piece, key: str) -> bool:
    if not any(map(can_demolish, position.units(Commando))) or position.dial("guards the unguarded", 1, 1) <= 0.5:
        return False
    return key not in position.part(Raid).unseen_posts and set(holders_of(position, key)) <= {unit}


any_target, any_squad = targets_where(lambda *_: True), squads_where(lambda _: True)
NEAREST: Priority[Piece, Aim] = least("the nearest", lambda pos, unit, aim: pos.board.distance(unit.at, aim.place))

SENTRIES_HOLD: Doctrine[Piece, Aim] = Doctrine(
    "sentries-hold",
    "10.1",
    (
        when("it holds its post", targets_where(lambda _, unit, key: getattr(unit, "post", None) == key)),
        when("its post is destroyed, so it guards another", any_target),
        when("nothing is left to guard", any_squad),
        NEAREST,
    ),
)
STOSSTRUPPEN_CONTAIN: Doctrine[Piece, Aim] = Doctrine(
    "stosstruppen-contain",
    "10.2",
    (
        when("a charge lies there", targets_where(has_a_charge_near)),
        when("commandos threaten it", targets_where(is_threatened)),
        when("it is unguarded", targets_where(is_unguarded)),
        when("no target needs it, so it hems the commandos in", any_squad),
        when("no commando is ashore", any_target),
        NEAREST,
    ),
)
BRIGADE_HUNTS: Doctrine[Piece, Aim] = Doctrine(
    "brigade-hunts",
    "10.3",
    (
        when("it hunts the commandos", squads_where(lambda squad: squad.men)),
        when("it rounds up the wounded", any_squad),
        when("it searches the targets", any_target),
        NEAREST,
    ),
)
ORDERS = {Force.SENTRIES: SENTRIES_HOLD, Force.STOSSTRUPPEN: STOSSTRUPPEN_CONTAIN, Force.BRIGADE: BRIGADE_HUNTS}


def is_at_work(position: Position, _: object, squad: Commando) -> bool:
    return squad.charges > 0 and any(key in standing_targets(position) for key in targets_touched(position, squad))


GERMAN_FIRE: Doctrine[Piece, Commando] = Doctrine(
    "german-fire",
    "10.4",
    (
        prefer("already seen", lambda _position, _unit, squad: not is_unspotted(squad)),
        prefer("at work on a target", is_at_work),
        most("the best shot", likely_hits),
    ),
)
LIGHT: Doctrine[None, Commando] = Doctrine(
    "searchlight",
    "10.4",
    (
        prefer("at work on a target", is_at_work),
        least("nearest to a German unit", lambda position, _, squad: gap(position, squad.at, germans(position))),
    ),
)


def gap(position: Position, place: str, units: Sequence[Piece]) -> float:
    return min([position.board.distance(place, unit.at) for unit in units], default=math.inf)


def is_near_commandos(position: Position, unit: Piece) -> bool:
    reach = position.dial("dismounts within", THREAT, 4)
    return bool(table(position).units_within(unit.at, reach, position.units(Commando)))


def force_of(unit: Piece) -> Force:
    return unit.force if isinstance(unit, Infantry) else Force.BRIGADE


def by(option: Option[Any], verdict: Verdict[Any], words: str) -> Option[Any]:
    """The option with the line of the doctrine that decided, and what else that weighed."""
    others = ", ".join([str(each) for each in verdict.candidates if each is not verdict.choice])
    return option.because(f"{words} {verdict.reason}{others and f' (rather than {others})'}", verdict.rule)


def next_unit(view: View, decision: Decision) -> Answer:
    return first_to_act(view, decision.options[:-1]) or decision.option(PASS).because("they do best where they are")


def first_to_act(view: View, options: Sequence[Option[Piece]]) -> Option[Piece] | None:
    """Hidden sentries stay hidden, and passengers aboard until their truck has stopped or is near the commandos."""
    for option in sorted(options, key=lambda option: not isinstance(option.value, Vehicle)):
        unit = option.value
        truck = view.unit(unit.aboard, Vehicle) if isinstance(unit, Infantry) and unit.aboard else None
        is_waiting = unit.hidden and orders_of(view, unit) is not BRIGADE_HUNTS
        if not is_waiting and (not truck or not truck.moved or is_near_commandos(view, truck)):
            return option.because("vehicles go first, and then the squads in the order in which they came")
    return None


def act(view: View, decision: Decision) -> Answer:
    """Charges at good odds, and takes a good shot. Otherwise it follows its Orders, and then fires if it can."""
    unit, offers = view.unit(decision.unit or "", Piece), list(decision.scan(until="move"))
    for option in (option for option in offers if option.verb == "charge" and not unit.dug_in):
        if men_in(unit) >= view.dial("odds to charge", ODDS_TO_CHARGE, 1) * men_in(option.value.enemy):
            return option.because(f"{unit} outnumbers it", GERMAN_FIRE.rule)
    shots = {option.target: option for option in offers if option.verb == "fire"}
    verdict = view.decide(GERMAN_FIRE, unit, [squad for squad in ashore(view) if squad.id in shots]) if shots else None
    stands = verdict and (
        has_mortar(view, unit)
        or likely_hits(view, unit, verdict.choice) >= view.dial(f"{force_of(unit)}: shot to stand for", GOOD_SHOT, 0.6)
    )
    if not stands and (move := follow_orders(view, decision, unit)):
        return move
    if verdict is not None:
        return by(shots[verdict.choice.id], verdict, f"{unit} picks it as")
    return decision.option(PASS).because(f"{unit} has no move to make, and no shot")


def orders_of(view: View, unit: Piece) -> Doctrine[Piece, Aim]:
    """Its force's own. A trained player may send the others hunting too, late in the raid."""
    force, last = force_of(unit), box(view).parameters.last_turn
    hunts = force is Force.BRIGADE or view.turn > view.dial(f"{force}: hunts after turn", last, 4)
    return BRIGADE_HUNTS if hunts else ORDERS[force]


def follow_orders(view: View, decision: Decision, unit: Piece) -> Option[Any] | None:
    if not decision.anywhere or not (reach := allowance(view, unit)):
        return None
    is_truck = isinstance(unit, Vehicle) and not is_armoured(view, unit)
    if is_truck and (not kit.passengers(view, unit, Infantry) or is_near_commandos(view, unit)):
        return None
    if (verdict := view.decide(orders_of(view, unit), unit)) is None:
        return None
    goal: str | None = verdict.choice.place
    if isinstance(unit, Vehicle):
        goal = view.board.routes(*gait(view, unit)).nearest(unit.at, verdict.choice.place)
    if goal is None:
        return None
    far = route_length(view, unit, goal) > pace(view, unit) + view.dial("runs beyond", THREAT / 2, 4)
    far = far and not table(view).units_within(unit.at, view.dial("walks within", THREAT, 6), view.units(Commando))
    move = step_toward(view, decision, unit, goal, reach if far else min(reach, pace(view, unit)))
    return move and by(move, verdict, f"{unit} makes for {verdict.choice}:")


def react(view: View, decision: Decision) -> Answer:
    return first_to_react(view, decision.options) or decision.option(PASS).because("no shot is worth an activation")


def first_to_react(view: View, options: Sequence[Option[Any]]) -> Option[Any] | None:
    """A reaction costs a unit its activation, so it takes a fair shot. Sentries have nothing else to do."""
    for option in (option for option in options if option.verb == "fire"):
        unit, actor = option.value.unit, view.unit(option.target or "", Piece)
        if unit.dug_in:
            return option.because("it defends its post", SENTRIES_HOLD.rule)
        if likely_hits(view, unit, actor) >= view.dial(f"{force_of(unit)}: reaction", FAIR_SHOT, 0.35):
            return option.because(f"it has a fair shot at {actor}", GERMAN_FIRE.rule)
    return None


def light(view: View, decision: Decision) -> Answer:
    verdict = view.decide(LIGHT, None, [option.value for option in decision.options[:-1]])
    return by(decision.option(verdict.choice.id), verdict, "the searchlight picks it as") if verdict else PASS


def entry(view: View, decision: Decision) -> Answer:
    """The hot spot or road nearest to the commandos that is not under their noses."""
    orders, squads = BRIGADE_HUNTS if decision.kind == "road" else STOSSTRUPPEN_CONTAIN, ashore(view)
    wanted = view.dial(f"{decision.kind}: range", THREAT / 2, 6)
    option = min(decision.options, key=lambda option: abs(gap(view, option.places[-1], squads) - wanted))
    reason = "it is the best placed for reaching the commandos" if squads else "no commando is ashore, so any will do"
    return option.because(reason, orders.rule)


def column(view: View, decision: Decision) -> Answer:
    vehicles, mounted = box(view).vehicles, [option for option in decision.options[:-1] if option.value.mounted]
    option = max(mounted, key=lambda option: vehicles[option.value.vehicle].armoured)
    return option.because("armour goes first, and then the trucks with their passengers aboard", BRIGADE_HUNTS.rule)
