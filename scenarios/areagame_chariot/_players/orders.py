"""Group and standing orders. One for a squad stops when that squad is hit, so that the player can think again."""

from collections.abc import Callable, Iterator
from functools import partial

from areagame import Decision, Order, View, kit
from areagame_chariot._components import BRITISH, Role
from areagame_chariot._players import british, german
from areagame_chariot._players.standard import standard
from areagame_chariot._players.tactics import PASS, Answer
from areagame_chariot._rules.queries import ashore, box, standing_targets
from areagame_chariot._state import Commando, Force, Infantry, Vehicle

FORCES = {
    Force.SENTRIES: "Sentries: hold your posts",
    Force.STOSSTRUPPEN: "Stosstruppen: contain the enemy",
    Force.BRIGADE: "679th: seek out the enemy",
}


def orders(view: View, unit: str | None = None) -> Iterator[Order]:
    label = "Leave reactions and return fire to the bot"
    yield kit.delegate("react", label, standard, "reaction", "return-fire", "charged")
    yield kit.delegate("hold-fire", "Make no reactions", lambda _: PASS, "reaction")
    yield from british_orders(view, unit) if view.side == BRITISH else german_orders(view)


def british_orders(view: View, unit: str | None) -> Iterator[Order]:
    yield kit.delegate("land", "Land each squad as near as it can to its target", standard, "hot-spot")
    if squads := sorted(ashore(view), key=lambda squad: squad.role is not Role.ASSAULT):
        until = ["loss"] if len(squads) == 1 else []
        raid, leave = acting(british.follow_mission), acting(british.withdraw)
        yield kit.command("all-raid", "All squads: carry out the raid", squads, raid, until=until, suggested=True)
        yield kit.command("all-leave", "All squads: leave by the best exit, for good", squads, leave, until=until)
    for squad in (each for each in ashore(view) if unit in (None, each.id)):
        for key in standing_targets(view):
            target, plan = box(view).targets[key], acting(partial(british.attack, key=key))
            label = f"{squad}: attack the {target}"
            yield kit.command(f"{squad.id}-{key}", label, [squad], plan, place=target.at, until=["loss"])
        for key, spot in box(view).hot_spots.items():
            label, plan = f"{squad}: leave by exit {key}, for good", acting(partial(british.withdraw, spot=key))
            yield kit.command(f"{squad.id}-exit-{key}", label, [squad], plan, place=spot.at, until=["loss"])


def acting(act: Callable[[View, Decision, Commando], Answer]) -> Callable[[View, Decision, Commando], Answer | None]:
    def plan(view: View, decision: Decision, squad: Commando) -> Answer | None:
        if decision.kind == "action":
            return act(view, decision, squad)
        return british.get_clear(view, decision) if decision.kind == "get-clear" else None

    return plan


def german_orders(view: View) -> Iterator[Order]:
    """Each force may be left to its printed Orders, with whatever joins it later."""
    units = (*view.units(Infantry), *view.units(Vehicle))
    for force, label in FORCES.items():
        if covered := tuple(unit.id for unit in units if german.force_of(unit) is force):
            yield Order(force, label, partial(by_its_orders, covered), covered, suggested=True)


def by_its_orders(covered: tuple[str, ...], view: View) -> Answer | None:
    decision = view.decision
    if decision is None or decision.kind not in ("activate", "reaction"):
        return standard(view) if decision and decision.unit in covered else None
    own = [option for option in decision.options if option.unit in covered]
    choice = german.first_to_act(view, own) if decision.kind == "activate" else german.first_to_react(view, own)
    return choice or (PASS if len(own) == len(decision.options) - 1 else None)
