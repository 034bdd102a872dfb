"""The British bot: it destroys the assigned targets and escapes. Its reasons are public, so they name no goal.

A dial that is usually 0 is a tactic that only a trained player may take up.
"""

from collections.abc import Callable
from typing import Any

from areagame import Decision, Option, View, kit
from areagame_chariot._components import Role
from areagame_chariot._players import missions
from areagame_chariot._players.missions import NEAR, dangers, exit_for, is_time_to_go, refuge, target_for, walk
from areagame_chariot._players.tactics import PASS, Answer, attacks, likely_hits, men_in, step_toward
from areagame_chariot._rules.actions import Fire, allowance
from areagame_chariot._rules.demolition import targets_touched
from areagame_chariot._rules.escape import exit_touched
from areagame_chariot._rules.ground import Ground, ground_at, ground_of, holders_of
from areagame_chariot._rules.movement import pace, plan_move
from areagame_chariot._rules.queries import ashore, box, germans, is_unspotted, table
from areagame_chariot._state import Commando, Piece, Raid, Squad

GOOD_SHOT = 0.3
DETOUR = 2
SAFE_TO_RUN = 14
"""With no German this near, a squad in a hurry runs."""


def commando(view: View, decision: Decision) -> Commando:
    return view.unit(decision.unit or "", Commando)


def assign(view: View, decision: Decision) -> Answer:
    def mean_walk(option: Option[Any]) -> float:
        return sum(walk(view, spot.at, option.places[-1]) for spot in box(view).hot_spots.values())

    if commando(view, decision).due == 1:
        return max(decision.options, key=mean_walk).because("a squad that can choose its hot spot takes the remotest")
    return min(decision.options, key=mean_walk).because("a squad that must roll for its hot spot takes the handiest")


def land(view: View, decision: Decision) -> Answer:
    """As near as it can to its target, and with none by the refuge."""
    squad = commando(view, decision)
    key = missions.first_target(view, squad) if view.dial(f"{squad.role}: lands by the refuge", 0, 1) < 0.5 else None
    spot = key and kit.follow_route(view, decision.options, box(view).targets[key].at)
    return (spot or decision.option(refuge(view).exit)).because("it is the nearest to the squad's goal")


def next_unit(view: View, decision: Decision) -> Answer:
    escort = next((option for option in decision.options[:-1] if option.value.role is Role.ASSAULT), None)
    return (escort or decision.options[0]).because("the assault squads go first, to clear the way")


def follow_mission(view: View, decision: Decision, squad: Commando) -> Answer:
    target = target_for(view, squad)
    return attack(view, decision, squad, target) if target else hole_up(view, decision, squad)


def attack(view: View, decision: Decision, squad: Commando, key: str) -> Answer:
    """Places and fires a charge, under the guards' noses if need be, or clears the way for those who do."""
    at, holders = box(view).targets[key].at, holders_of(view, key)
    for task in decision.scan(until="move"):
        is_the_job = task.id in (f"place-{key}", f"set-off-{key}")
        if is_the_job and (squad.role is Role.DEMOLITION or not sappers_at(view, key)):
            return task.because(f"{squad} is there to destroy it")
    if option := best_charge(view, decision, squad, holders):
        return option
    board = table(view)
    if squad.role is Role.DEMOLITION or (view.part(Raid).sites[key].charged and not sappers_at(view, key)):
        arrived = board.in_contact(squad.at, at)
    else:
        arrived = board.in_range(squad.at, at, NEAR / 2) and (board.sees(squad.at, at) or not holders)
    return (None if arrived else advance(view, decision, squad, at)) or stand(view, decision, squad, holders)


def sappers_at(view: View, key: str) -> bool:
    sappers = [each for each in ashore(view) if each.role is Role.DEMOLITION and each.men and not each.tending]
    return any(key in targets_touched(view, each) for each in sappers)


def best_charge(view: View, decision: Decision, squad: Commando, enemies: list[Piece]) -> Option[Any] | None:
    """Commandos beat their own number and more hand to hand, and a charge ignores cover."""
    match = len(squad.men) + view.dial(f"{squad.role}: charges at odds", 2 if squad.role is Role.ASSAULT else 1, 2.5)
    weak = {enemy.id for enemy in enemies if isinstance(enemy, Squad) and len(enemy.men) <= match}
    charge = next((option for option in attacks(decision, "charge") if option.target in weak), None) if weak else None
    return charge and charge.because(f"{squad} is the stronger hand to hand, and they are in its way")


def advance(view: View, decision: Decision, squad: Commando, goal: str, hurry: bool = False) -> Option[Any] | None:
    if not decision.anywhere:
        return None
    reach, step = allowance(view, squad), pace(view, squad)
    is_far, safe = hurry or walk(view, squad.at, goal) > reach + NEAR / 2, view.dial("runs beyond", SAFE_TO_RUN, 7)
    runs = hurry or (is_far and not table(view).units_within(squad.at, safe, germans(view)))
    inches = reach if runs else min(reach, step)
    if (move := step_toward(view, decision, squad, goal, inches)) is None:
        return None
    if not squad.pinned and (cover := cover_on_the_way(view, squad, move.places[-1], goal, inches)):
        return kit.move_to(decision, cover).because(f"{squad} makes for its goal by way of cover, with Germans near")
    return move.because(f"{squad} is pinned, and needs cover" if squad.pinned else f"{squad} makes for its goal")


def cover_on_the_way(view: View, squad: Commando, end: str, goal: str, inches: float) -> str | None:
    """A place in cover to stop at instead of a dangerous `end`, if that loses little ground."""
    board = table(view)
    if board.in_cover(end) or board.in_contact(end, goal) or not dangers(view)[end]:
        return None
    place = (cover := board.nearest_cover(end)) and plan_move(view, squad, inches).toward(cover)
    most = min(walk(view, end, goal) + view.dial("detour for cover", DETOUR, 2), walk(view, squad.at, goal) - 1)
    return place if place and board.in_cover(place) and walk(view, place, goal) <= most else None


def stand(view: View, decision: Decision, squad: Commando, first: list[Piece]) -> Answer:
    """Fires if that is worth being seen, and otherwise keeps watch."""
    wanted = {enemy.id for enemy in first}

    def worth(option: Option[Fire]) -> float:
        target, shell = option.value
        hits = min(likely_hits(view, squad, target, shell), men_in(target) or 1)
        near = table(view).in_range(squad.at, target.at, NEAR)
        return hits * (3 if target.id in wanted else 1 if near else 0.4) - (0.4 if shell else 0)

    shots = [(worth(option), option) for option in attacks(decision, "fire")]
    gain, best = max(shots, key=lambda shot: shot[0], default=(0, None))
    least = view.dial("shot when unseen", GOOD_SHOT, 0.5) if is_unspotted(squad) else view.dial("shot", 0.2, 0.25)
    if best and gain >= least:
        return best.because(f"it is the shot that does {squad} most good, and is worth being seen for")
    danger = dangers(view)
    for smoke in attacks(decision, "smoke"):
        friend = smoke.value.friend
        if ground_of(view, friend) is Ground.EXPOSED and danger[friend.at] > len(friend.men):
            return smoke.because(f"{friend} is outnumbered in the open")
    is_wary = squad.role is Role.ASSAULT and danger[squad.at] > view.dial("overwatch", 0, 8)
    if is_wary and (watch := decision.find("overwatch")):
        return watch.because(f"{squad} has no good shot, and Germans are near")
    return decision.option(PASS).because(f"{squad} has no move to make, and no good shot")


def withdraw(view: View, decision: Decision, squad: Commando, spot: str | None = None) -> Answer:
    """Makes for an exit, and leaves."""
    spot = spot or exit_for(view, squad)
    at = box(view).hot_spots[spot].at
    if exit_touched(view, squad) == spot and (leave := decision.find("leave")):
        return leave.because(f"it is time for {squad} to go")
    blockers = table(view).units_within(at, 2 * table(view).map.contact, germans(view))
    if charge := best_charge(view, decision, squad, blockers):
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
    goal, danger = box(view).hot_spots[exit_for(view, squad)].at, dangers(view)

    def risk(place: str) -> float:
        return danger[place] / 2 + 2 * (ground_at(view, place) is Ground.EXPOSED)

    way = kit.follow_route(view, decision.options, goal, risk) or decision.options[0]
    return way.because(f"{squad} gets clear by the safest way toward an exit")


def is_free_to_fight(view: View, squad: Commando) -> bool:
    key = target_for(view, squad)
    if key is None:
        return table(view).in_cover(squad.at) and not is_time_to_go(view, squad)
    return squad.role is Role.ASSAULT and table(view).in_range(squad.at, box(view).targets[key].at, NEAR / 2)


def react(view: View, decision: Decision, is_free: Callable[[View, Commando], bool] = is_free_to_fight) -> Answer:
    """Without the initiative a reaction costs the squad its activation, so only one with nowhere to go reacts."""
    actor, shy = view.unit(decision.unit or "", Piece), view.dial("reaction when unseen", 0, 0.5)
    for option in (option for option in decision.options if option.verb == "fire"):
        squad = view.unit(option.unit or "", Commando)
        has_acted = squad.activated or squad.reacted or squad.tending
        least = view.dial("reaction", GOOD_SHOT, 0.35) + shy * is_unspotted(squad)
        if likely_hits(view, squad, actor) >= least and (has_acted or is_free(view, squad)):
            return option.because("it has a good shot, and needs no activation to get anywhere")
    return decision.option(PASS).because("no shot is worth a squad's activation")
