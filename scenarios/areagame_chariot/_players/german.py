"""The German bot. Its doctrines follow the scenario's Orders, and each move is logged with the line that decided it."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from areagame import Decision, Doctrine, Option, Position, View, least, most, prefer, when
from areagame_chariot._components import VEHICLE
from areagame_chariot._players.tactics import PASS, likely_hits, men_in, offers, step_toward, subject
from areagame_chariot._rules.actions import Charge, Fire, allowance
from areagame_chariot._rules.arrivals import Transport
from areagame_chariot._rules.demolition import targets_touched
from areagame_chariot._rules.firepower import has_mortar, is_armoured
from areagame_chariot._rules.ground import holders_of
from areagame_chariot._rules.movement import fallen_crossings, pace, route_length
from areagame_chariot._rules.reactions import Reaction
from areagame_chariot._rules.shooting import is_unspotted, passengers
from areagame_chariot._state import (
    Commando,
    Force,
    Infantry,
    Piece,
    Raid,
    Vehicle,
    ashore,
    box,
    standing_targets,
    table,
)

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


def is_own_post(position: Position, unit: Piece, key: str) -> bool:
    return isinstance(unit, Infantry) and unit.post == key


def has_a_charge_near(position: Position, unit: Piece, key: str) -> bool:
    near = table(position).in_range(unit.at, box(position).targets[key].at, THREAT)
    return near and position.part(Raid).sites[key].charged is not None


def is_threatened(position: Position, unit: Piece, key: str) -> bool:
    near = table(position).units_within(box(position).targets[key].at, THREAT, ashore(position))
    return any(squad.charges for squad in near)


def is_unguarded(position: Position, unit: Piece, key: str) -> bool:
    raiders = any(squad.charges and squad.men and not squad.exit for squad in position.units(Commando))
    return raiders and key not in position.part(Raid).unseen_posts and set(holders_of(position, key)) <= {unit}


def range_to(position: Position, unit: Piece, aim: Aim) -> float:
    return position.board.distance(unit.at, aim.place)


NEAREST = least("the nearest", range_to)

SENTRIES_HOLD: Doctrine[Piece, Aim] = Doctrine(
    "sentries-hold",
    "10.1",
    (
        when("it holds its post", targets_where(is_own_post)),
        when("its post is destroyed, so it guards another", targets_where(lambda *_: True)),
        when("nothing is left to guard", squads_where(lambda _: True)),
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
        when("no target needs it, so it hems the commandos in", squads_where(lambda _: True)),
        when("no commando is ashore", targets_where(lambda *_: True)),
        NEAREST,
    ),
)
BRIGADE_HUNTS: Doctrine[Piece, Aim] = Doctrine(
    "brigade-hunts",
    "10.3",
    (
        when("it hunts the commandos", squads_where(lambda squad: squad.men)),
        when("it rounds up the wounded", squads_where(lambda _: True)),
        when("it searches the targets", targets_where(lambda *_: True)),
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
        least("nearest to a German unit", lambda position, _, squad: nearest_german(position, squad.at)),
    ),
)


def nearest_german(position: Position, place: str) -> float:
    shown = (
        unit.place
        for unit in position.units(Piece)
        if unit.place and not isinstance(unit, Commando) and not unit.hidden
    )
    return min((position.board.distance(place, each) for each in shown), default=math.inf)


def nearest_commando(position: Position, place: str) -> float:
    return min((position.board.distance(place, squad.at) for squad in ashore(position)), default=math.inf)


def german(view: View, decision: Decision) -> Option[Any] | str:
    if choose := _BY_KIND.get(decision.kind):
        return choose(view, decision)
    return decision.options[0]


def next_unit(view: View, decision: Decision) -> Option[Any] | str:
    return first_to_act(view, offers(decision, Piece)) or PASS


def first_to_act(view: View, options: list[Option[Piece]]) -> Option[Piece] | None:
    """Vehicles first, so that their passengers get out where they stop. Hidden sentries stay hidden."""
    for option in sorted(options, key=lambda option: not isinstance(option.value, Vehicle)):
        unit = view.unit(option.value.id, Piece)
        if not unit.hidden and (not isinstance(unit, Infantry) or not unit.aboard or gets_out(view, unit.aboard)):
            return option
    return None


def gets_out(position: Position, truck_id: str) -> bool:
    truck = position.unit(truck_id, Vehicle)
    return not truck.moved or nearest_commando(position, truck.at) <= THREAT


def act(view: View, decision: Decision) -> Option[Any] | str:
    """Charges at good odds, and takes a good shot. Otherwise it follows its Orders, and then fires if it can."""
    unit = subject(view, decision)
    for option in offers(decision, Charge):
        if men_in(unit) >= ODDS_TO_CHARGE * men_in(option.value.enemy) and not is_on_guard(unit):
            return option.because(f"{unit} outnumbers it", GERMAN_FIRE.rule)
    shots = {option.target: option for option in offers(decision, Fire)}
    verdict = view.decide(GERMAN_FIRE, unit, [squad for squad in ashore(view) if squad.id in shots])
    stands = verdict is not None and (
        (isinstance(unit, Infantry) and has_mortar(view, unit)) or likely_hits(view, unit, verdict.choice) >= GOOD_SHOT
    )
    if not stands and (move := follow_orders(view, decision, unit)):
        return move
    if verdict is not None:
        return shots[verdict.choice.id].because(f"{unit} picks it as {verdict.reason}", verdict.rule)
    return PASS


def is_on_guard(unit: Piece) -> bool:
    return isinstance(unit, Infantry) and unit.dug_in


def follow_orders(view: View, decision: Decision, unit: Piece) -> Option[Any] | None:
    if not decision.anywhere or not (reach := allowance(view, unit)):
        return None
    if (
        isinstance(unit, Vehicle)
        and not is_armoured(view, unit)
        and (not passengers(view, unit) or nearest_commando(view, unit.at) <= THREAT)
    ):
        return None
    verdict = view.decide(ORDERS[unit.force if isinstance(unit, Infantry) else Force.BRIGADE], unit)
    if verdict is None:
        return None
    goal: str | None = verdict.choice.place
    if isinstance(unit, Vehicle):
        goal = table(view).routes(VEHICLE, fallen_crossings(view)).nearest(unit.at, verdict.choice.place)
    if goal is None:
        return None
    far = route_length(view, unit, goal) > pace(view, unit) + THREAT / 2 and nearest_commando(view, unit.at) > THREAT
    move = step_toward(view, decision, unit, goal, reach if far else min(reach, pace(view, unit)))
    return move and move.because(f"{unit} makes for {verdict.choice}: {verdict.reason}", verdict.rule)


def react(view: View, decision: Decision) -> Option[Any] | str:
    return first_to_react(view, decision, offers(decision, Reaction)) or PASS


def first_to_react(view: View, decision: Decision, options: list[Option[Reaction]]) -> Option[Reaction] | None:
    """A reaction costs a unit its activation, so it takes a fair shot. Sentries have nothing else to do."""
    actor = subject(view, decision)
    for option in options:
        unit = view.unit(option.value.unit.id, Piece)
        if not option.value.fires:
            continue
        if is_on_guard(unit):
            return option.because("it defends its post", SENTRIES_HOLD.rule)
        if likely_hits(view, unit, actor) >= FAIR_SHOT:
            return option.because(f"it has a fair shot at {actor}", GERMAN_FIRE.rule)
    return None


def light(view: View, decision: Decision) -> Option[Any] | str:
    options = {option.target: option for option in offers(decision, Commando)}
    verdict = view.decide(LIGHT, None, [squad for squad in ashore(view) if squad.id in options])
    if verdict is None:
        return PASS
    return options[verdict.choice.id].because(f"the searchlight picks it as {verdict.reason}", verdict.rule)


def entry(view: View, decision: Decision) -> Option[Any]:
    """The hot spot or road nearest to the commandos that is not under their noses."""

    def gap(option: Option[Any]) -> float:
        return abs(nearest_commando(view, option.places[-1]) - THREAT / 2)

    orders = BRIGADE_HUNTS if decision.kind == "road" else STOSSTRUPPEN_CONTAIN
    option = min(decision.options, key=gap)
    return option.because("it is the best placed for reaching the commandos", orders.rule) if ashore(view) else option


def leaders_post(view: View, decision: Decision) -> Option[Any]:
    """By chance, or a player who had met the bot before would know."""
    return view.pick(decision.options)


def column(view: View, decision: Decision) -> Option[Any]:
    """The armoured car first, and then the trucks with their passengers aboard."""
    vehicles = box(view).vehicles
    return max(
        offers(decision, Transport), key=lambda each: each.value.mounted and 1 + vehicles[each.value.vehicle].armoured
    )


_BY_KIND: dict[str, Callable[[View, Decision], Option[Any] | str]] = {
    "leader": leaders_post,
    "activate": next_unit,
    "action": act,
    "reaction": react,
    "searchlight": light,
    "hot-spot": entry,
    "road": entry,
    "brigade": column,
}
