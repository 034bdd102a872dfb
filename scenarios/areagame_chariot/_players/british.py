"""The British bot: it destroys the assigned targets and escapes. It gives no reasons, which would betray its plans."""

from collections.abc import Callable
from typing import Any

from areagame import Decision, Option, View
from areagame_chariot._components import Role
from areagame_chariot._players.missions import (
    NEAR,
    danger_at,
    exit_for,
    first_target,
    is_time_to_go,
    refuge,
    target_for,
    walk,
)
from areagame_chariot._players.tactics import PASS, likely_hits, men_in, move_to, offers, step_toward, subject
from areagame_chariot._rules.actions import Charge, Fire, Leave, Place, SetOff, Smoke, Watch, allowance
from areagame_chariot._rules.demolition import targets_touched
from areagame_chariot._rules.destinations import Move
from areagame_chariot._rules.ground import Ground, ground_at, ground_of, holders_of
from areagame_chariot._rules.movement import pace, plan_move
from areagame_chariot._rules.reactions import Reaction
from areagame_chariot._rules.shooting import is_unspotted
from areagame_chariot._state import Commando, Piece, Raid, Squad, ashore, box, germans, table

GOOD_SHOT = 0.3
DETOUR = 2
SAFE_TO_RUN = 14
"""With no German this near, a squad in a hurry runs."""
Answer = Option[Any] | str


def british(view: View, decision: Decision) -> Answer:
    if choose := _BY_KIND.get(decision.kind):
        return choose(view, decision)
    return decision.options[0]


def commando(view: View, decision: Decision) -> Commando:
    return view.unit(decision.unit or "", Commando)


def assign(view: View, decision: Decision) -> Answer:
    """A squad that can choose its hot spot takes the remotest target, and one that must roll the handiest."""
    spots = [spot.at for spot in box(view).hot_spots.values()]

    def mean_walk(option: Option[Any]) -> float:
        return sum(walk(view, spot, option.places[-1]) for spot in spots)

    return (max if commando(view, decision).due == 1 else min)(decision.options, key=mean_walk)


def land(view: View, decision: Decision) -> Answer:
    """As near as it can to its target, and with none by the refuge."""
    target = first_target(view, commando(view, decision))
    if target is None:
        return refuge(view).exit
    return min(decision.options, key=lambda option: walk(view, option.places[-1], box(view).targets[target].at))


def next_unit(view: View, decision: Decision) -> Answer:
    return escorts_first(offers(decision, Commando))


def escorts_first(squads: list[Option[Commando]]) -> Option[Commando]:
    return next((option for option in squads if option.value.role is Role.ASSAULT), squads[0])


def act(view: View, decision: Decision) -> Answer:
    squad = commando(view, decision)
    target = target_for(view, squad)
    return attack(view, decision, squad, target) if target else hole_up(view, decision, squad)


def attack(view: View, decision: Decision, squad: Commando, key: str) -> Answer:
    """Places and fires a charge, under the guards' noses if need be, or clears the way for those who do."""
    at, holders = box(view).targets[key].at, holders_of(view, key)
    for task in decision.options:
        is_the_job = isinstance(task.value, SetOff | Place) and task.value.target == key
        if is_the_job and (squad.role is Role.DEMOLITION or not sappers_at(view, key)):
            return task
    if option := best_charge(decision, squad, holders):
        return option
    board = table(view)
    if squad.role is Role.DEMOLITION or (view.part(Raid).sites[key].charged and not sappers_at(view, key)):
        arrived = board.in_contact(squad.at, at)
    else:
        arrived = board.in_range(squad.at, at, NEAR / 2) and (board.sees(squad.at, at) or not holders)
    if not arrived and (move := advance(view, decision, squad, at)):
        return move
    return stand(view, decision, squad, holders)


def sappers_at(view: View, key: str) -> bool:
    return any(
        each.role is Role.DEMOLITION and each.men and not each.tending and key in targets_touched(view, each)
        for each in ashore(view)
    )


def best_charge(decision: Decision, squad: Commando, enemies: list[Piece]) -> Option[Any] | None:
    """Commandos beat their own number and more hand to hand, and a charge ignores cover."""
    match = len(squad.men) + (2 if squad.role is Role.ASSAULT else 1)
    weak = {enemy.id for enemy in enemies if isinstance(enemy, Squad) and len(enemy.men) <= match}
    return next((option for option in offers(decision, Charge) if option.target in weak), None)


def advance(view: View, decision: Decision, squad: Commando, goal: str, hurry: bool = False) -> Option[Any] | None:
    if not decision.anywhere:
        return None
    reach, step = allowance(view, squad), pace(view, squad)
    runs = hurry or (
        walk(view, squad.at, goal) > reach + NEAR / 2
        and not table(view).units_within(squad.at, SAFE_TO_RUN, germans(view))
    )
    inches = reach if runs else min(reach, step)
    move = step_toward(view, decision, squad, goal, inches)
    if move is None or squad.pinned or not danger_at(view, move.places[-1]):
        return move
    end = move.places[-1]
    cover = None if table(view).in_contact(end, goal) else cover_on_the_way(view, squad, end, goal, inches)
    return move_to(decision, cover) if cover else move


def cover_on_the_way(view: View, squad: Commando, end: str, goal: str, inches: float) -> str | None:
    """A place in cover to stop at instead of `end`, if that loses little ground."""
    board = table(view)
    cover = None if board.in_cover(end) else board.nearest_cover(end)
    place = cover and plan_move(view, squad, inches).toward(cover)
    if not place or not board.in_cover(place):
        return None
    return (
        place
        if walk(view, place, goal) <= min(walk(view, end, goal) + DETOUR, walk(view, squad.at, goal) - 1)
        else None
    )


def stand(view: View, decision: Decision, squad: Commando, first: list[Piece]) -> Answer:
    """Fires if that is worth being seen, and otherwise keeps watch."""
    wanted = {enemy.id for enemy in first}

    def worth(option: Option[Fire]) -> float:
        target, shell = option.value
        hits = min(likely_hits(view, squad, target, shell), men_in(target) or 1)
        near = table(view).in_range(squad.at, target.at, NEAR)
        return hits * (3 if target.id in wanted else 1 if near else 0.4) - (0.4 if shell else 0)

    if shots := offers(decision, Fire):
        best = max(shots, key=worth)
        if worth(best) >= (GOOD_SHOT if is_unspotted(squad) else 0.2):
            return best
    for smoke in offers(decision, Smoke):
        friend = smoke.value.friend
        if ground_of(view, friend) is Ground.EXPOSED and danger_at(view, friend.at) > len(friend.men):
            return smoke
    watches = offers(decision, Watch)
    return watches[0] if watches and squad.role is Role.ASSAULT and danger_at(view, squad.at) else PASS


def withdraw(view: View, decision: Decision, squad: Commando, spot: str | None = None) -> Answer:
    """Makes for an exit, and leaves."""
    spot = spot or exit_for(view, squad)
    at = box(view).hot_spots[spot].at
    for option in offers(decision, Leave):
        if option.value.spot == spot:
            return option
    blockers: list[Piece] = table(view).units_within(at, 2 * table(view).map.contact, germans(view))
    if charge := best_charge(decision, squad, blockers):
        return charge
    hurry = walk(view, squad.at, at) > pace(view, squad)
    return advance(view, decision, squad, at, hurry) or stand(view, decision, squad, blockers)


def hole_up(view: View, decision: Decision, squad: Commando) -> Answer:
    """Joins the others in the refuge, and fights from it for as long as waiting improves the escape roll."""
    if is_time_to_go(view, squad):
        return withdraw(view, decision, squad)
    return advance(view, decision, squad, refuge(view).place, hurry=True) or stand(view, decision, squad, [])


def get_clear(view: View, decision: Decision) -> Answer:
    """Toward the way out, in cover if it can."""
    squad = commando(view, decision)
    goal = box(view).hot_spots[exit_for(view, squad)].at

    def cost(option: Option[Move]) -> float:
        place = option.value.place
        return walk(view, place, goal) + danger_at(view, place) / 2 + 2 * (ground_at(view, place) is Ground.EXPOSED)

    return min(offers(decision, Move), key=cost)


def is_free_to_fight(view: View, squad: Commando) -> bool:
    key = target_for(view, squad)
    if key is None:
        return is_holed_up(view, squad)
    return squad.role is Role.ASSAULT and table(view).in_range(squad.at, box(view).targets[key].at, NEAR / 2)


def is_holed_up(view: View, squad: Commando) -> bool:
    return table(view).in_cover(squad.at) and not is_time_to_go(view, squad)


def react(view: View, decision: Decision, is_free: Callable[[View, Commando], bool] = is_free_to_fight) -> Answer:
    """Without the initiative a reaction costs the squad its activation, so only one with nowhere to go reacts."""
    actor = subject(view, decision)
    for option in offers(decision, Reaction):
        squad = view.unit(option.value.unit.id, Commando)
        if not option.value.fires or likely_hits(view, squad, actor) < GOOD_SHOT:
            continue
        if squad.activated or squad.reacted or squad.tending or is_free(view, squad):
            return option
    return PASS


_BY_KIND: dict[str, Callable[[View, Decision], Answer]] = {
    "primary": assign,
    "hot-spot": land,
    "activate": next_unit,
    "action": act,
    "get-clear": get_clear,
    "reaction": react,
}
