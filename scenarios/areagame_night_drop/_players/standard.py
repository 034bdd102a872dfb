"""The standard bot, for either side."""

from collections.abc import Callable
from functools import cache
from statistics import fmean
from typing import Any

from areagame import Decision, Verdict, View
from areagame.kit import by_kind
from areagame_night_drop._components import GERMAN
from areagame_night_drop._players import tactics
from areagame_night_drop._players.goals import FAR, costs_to, from_edge, goals
from areagame_night_drop._players.tactics import FAIR_SHOT, Choice, Situation
from areagame_night_drop._players.worth import attack_worth
from areagame_night_drop._rules.paradrop import landing_hexes
from areagame_night_drop._rules.queries import box, grid, ground, objectives, on_map, stack, terrain
from areagame_night_drop._rules.weapons import Attack, Weapon, concentrated_attacks, firepower
from areagame_night_drop._state import WATCHING, Activation, Piece, Squad, Town

LAST_RUSH = 4
LOST_SQUAD = 20
HARD_LANDING = 3
SPARED = "the others can do more with actions of their own"


def _unit(view: View, decision: Decision) -> Piece:
    return view.unit(decision.unit or "", Piece)


def _last(decision: Decision, reason: str) -> Choice:
    return decision.options[-1].because(reason)


def _as_judged(decision: Decision, verdict: Verdict[Any] | None, otherwise: str) -> Choice:
    if verdict is None:
        return _last(decision, otherwise)
    return next(option for option in decision.options if option.value is verdict.choice).because(verdict.reason)


def _drop_zone(view: View, decision: Decision) -> Choice:
    garrison = [unit.hex for unit in on_map(view, GERMAN)]
    if not garrison:
        return decision.options[len(decision.options) // 2].because("the middle of the map")
    routes = [costs_to(view, place) for place in garrison]

    @cache
    def price(place: str | None) -> float:
        """Of a landing, by the square of the march to each German squad, since none may be left in peace."""
        if place is None or place in garrison:
            return LOST_SQUAD**2
        delay = view.dial("hard landing", HARD_LANDING, 2) * terrain(view, place).hard_landing
        return fmean([min(costs.get(place, FAR) + delay, LOST_SQUAD) ** 2 for costs in routes])

    centre = min(view.board.places, key=price)
    sites = sorted((centre, *ground(view).within(centre, 2)), key=lambda at: sum(map(price, landing_hexes(view, at))))
    return decision.option(view.pick(sites[:3])).because("within reach of all the Germans, with few bad landings")


def _set_up(view: View, decision: Decision) -> Choice:
    """A trained player may prefer a dear building near its other squads to the usual post."""
    if view.dial("set-up: posts of its own", 0, 1) <= 0.5:
        return decision.options[0].because("its usual post")
    points, others = objectives(view), [unit.hex for unit in on_map(view, GERMAN)]
    company = view.dial("set-up: keeps together", 0.5)

    def merit(option: Choice) -> float:
        place = option.places[-1]
        apart = min((view.board.distance(place, other) for other in others), default=0)
        return points.get(place, 0) * (place not in others) - company * apart

    return max(decision.options, key=merit).because("it is the post most worth holding")


def _activate(view: View, decision: Decision) -> Choice:
    if decision.options[-1].verb == "reveal":
        return _last(decision, "the sooner the counterattack comes, the more it can do")
    units = [view.unit(option.unit, Piece) for option in decision.options if option.unit]
    verdict = view.decide(tactics.NEXT_UNIT, decision.side, units)
    return decision.option(verdict.choice.id).because(verdict.reason) if verdict else _last(decision, "nobody can act")


def _act(view: View, decision: Decision) -> Choice:
    doctrine = tactics.ACTION if decision.kind == "action" else tactics.MANOEUVRE
    verdict = view.decide(doctrine, Situation(view, _unit(view, decision), decision.options))
    return verdict.choice.because(verdict.reason) if verdict else _last(decision, "nothing else is of use")


def _op_fire(view: View, decision: Decision) -> Choice:
    mover = _unit(view, decision)
    attacks = [option.value for option in decision.options[:-1] if tactics.worth_op_fire(view, mover, option.value)]
    return _as_judged(decision, view.decide(tactics.OP_FIRE, mover, attacks), "a better shot may come")


def _support(view: View, decision: Decision) -> Choice:
    """A unit joins in if it adds more than it could do with an action of its own."""
    aims = goals(view, decision.side)

    def gain(option: Choice) -> float:
        attack: Attack = option.value
        unit, weapon = attack.fires[-1][:2]
        added = attack_worth(view, attack) - attack_worth(view, attack._replace(fires=attack.fires[:-1]))
        if unit.posture is WATCHING:
            is_free = weapon is Weapon.GUN and attack.target.id == view.part(Activation).unit
            return added - (0 if is_free else 0.7)
        alone = max((attack_worth(view, own) for own in concentrated_attacks(view, unit)), default=0)
        is_needed = aims.get(unit.id) != unit.place and not stack(view, aims.get(unit.id))
        return added * view.dial("support", 1) - max(alone, 2 if is_needed else FAIR_SHOT)

    best = max(decision.options[:-1], key=gain)
    return best.because("it adds more here than it could do alone") if gain(best) > 0 else _last(decision, SPARED)


def _assault_support(view: View, decision: Decision) -> Choice:
    return max(decision.options[:-1], key=lambda option: firepower(view, option.value)).because("the most firepower")


def _refuge(view: View, decision: Decision) -> Choice:
    verdict = view.decide(tactics.REFUGE, _unit(view, decision), [option.value for option in decision.options])
    return _as_judged(decision, verdict, "no hex is better")


def _follow_up(view: View, decision: Decision) -> Choice:
    points, control = objectives(view), view.part(Town).control
    place = decision.options[0].places[-1]

    def merit(squad: Squad, where: str) -> float:
        is_alone = all(other is squad for other in stack(view, where))
        claim = points.get(where, 0) * (1 if control.get(where) == squad.side else 4) if is_alone else 0
        return claim + terrain(view, where).cover

    def gain(option: Choice) -> float:
        return merit(option.value, place) - merit(option.value, option.value.hex)

    best = max(decision.options[:-1], key=gain)
    return best.because("it is the better place") if gain(best) > 0 else _last(decision, "the rest are well placed")


def _place_op_fire(view: View, decision: Decision) -> Choice:
    """A unit that means to stay, with enemies about to close on it, is best on watch from the start of the round."""
    aims = goals(view, decision.side)
    for option in decision.options:
        if option.unit and tactics.must_watch(view, view.unit(option.unit, Piece), aims.get(option.unit)):
            return option.because("it guards its ground")
    return _last(decision, "the rest can do more by acting")


def _token(view: View, decision: Decision) -> Choice:
    """Late, to be strong, and by chance, so as not to be foreseen. An edge near more points is much the likelier."""
    board, points, last = grid(view), objectives(view), box(view).parameters.rounds
    plans: list[Choice] = []
    first = min(last, max(last // 2, round(view.dial("token: first round", last - 1, 0.8))))
    spread, focus = max(0, round(view.dial("token: later rounds", 1, 0.8))), 50 * view.dial("token: best edge", 1) ** 3
    for option in decision.options:
        if first <= option.value.number <= first + spread:
            ranges = from_edge(board, option.value.edge)
            share = sum(points[place] for place in points if ranges[place] <= LAST_RUSH) / max(sum(points.values()), 1)
            plans += [option] * (1 + round(min(focus, 1000) * share**3))
    return view.pick(plans or decision.options).because("a late counterattack is a strong one")


def _buy(view: View, decision: Decision) -> Choice:
    verdict = view.decide(tactics.PURCHASE, decision.side, [option.value for option in decision.options[:-1]])
    return _as_judged(decision, verdict, "nothing is left to buy")


ANSWERS: dict[str, Callable[[View, Decision], Choice] | str] = {
    "loss": "the figure that is least missed",
    "ride": "riding is quicker",
    "drop-zone": _drop_zone,
    "set-up": _set_up,
    "flee": _refuge,
    "activate": _activate,
    "action": _act,
    "manoeuvre": _act,
    "op-fire": _op_fire,
    "support": _support,
    "assault-support": _assault_support,
    "retreat": _refuge,
    "follow-up": _follow_up,
    "place-op-fire": _place_op_fire,
    "transfer": lambda _view, decision: _last(decision, "the squads are as well as they are"),
    "token": _token,
    "buy": _buy,
}
standard = by_kind(ANSWERS)
