"""Group and standing orders. One for a squad stops when that squad is hit, so that the player can think again."""

from collections.abc import Callable, Iterator, Sequence

from areagame import Decision, Event, Order, View
from areagame_chariot._components import BRITISH
from areagame_chariot._players import british, german
from areagame_chariot._players.british import Answer
from areagame_chariot._players.standard import standard
from areagame_chariot._players.tactics import PASS, offers
from areagame_chariot._rules.reactions import Reaction
from areagame_chariot._state import Commando, Force, Infantry, Piece, Vehicle, ashore, box, standing_targets

REACTIONS = ("reaction", "return-fire", "charged")
Plan = Callable[[View, Decision, Commando], Answer]


def orders(view: View, unit: str | None = None) -> Iterator[Order]:
    yield Order("react", "Leave reactions and return fire to the bot", answering(REACTIONS, standard), suggested=True)
    yield Order("hold-fire", "Make no reactions", answering(REACTIONS[:1], lambda _: PASS), suggested=True)
    yield from british_orders(view, unit) if view.side == BRITISH else german_orders(view)


def answering(kinds: Sequence[str], answer: Callable[[View], Answer]) -> Callable[[View], Answer | None]:
    return lambda view: answer(view) if view.decision and view.decision.kind in kinds else None


def british_orders(view: View, unit: str | None) -> Iterator[Order]:
    yield Order(
        "land", "Land each squad as near as it can to its target", answering(["hot-spot"], standard), suggested=True
    )
    squads, components = ashore(view), box(view)
    if squads:
        yield squad_order("all-raid", "All squads: carry out the raid", squads, by_the_book, suggested=True)
        yield squad_order("all-leave", "All squads: leave by the best exit", squads, leave(None))
    for squad in (each for each in squads if unit in (None, each.id)):
        for key in standing_targets(view):
            target = components.targets[key]
            yield squad_order(f"{squad.id}-{key}", f"{squad}: attack the {target}", [squad], attack(key), target.at)
        for key, spot in components.hot_spots.items():
            yield squad_order(f"{squad.id}-exit-{key}", f"{squad}: leave by exit {key}", [squad], leave(key), spot.at)


def by_the_book(view: View, decision: Decision, _: Commando) -> Answer:
    return british.act(view, decision)


def attack(key: str) -> Plan:
    return lambda view, decision, squad: british.attack(view, decision, squad, key)


def leave(spot: str | None) -> Plan:
    return lambda view, decision, squad: british.withdraw(view, decision, squad, spot)


def squad_order(
    key: str, label: str, squads: Sequence[Commando], plan: Plan, place: str | None = None, suggested: bool = False
) -> Order:
    covered = tuple(squad.id for squad in squads)

    def answer(view: View) -> Answer | None:
        decision = view.decision
        if decision is not None and decision.kind == "activate":
            own = [option for option in offers(decision, Commando) if option.unit in covered]
            return british.escorts_first(own) if own else None
        if decision is None or decision.unit not in covered:
            return None
        if decision.kind == "action":
            return plan(view, decision, british.commando(view, decision))
        return british.get_clear(view, decision) if decision.kind == "get-clear" else None

    def is_setback(event: Event) -> bool:
        return event.kind == "loss" and not set(event.units).isdisjoint(covered)

    return Order(key, label, answer, covered, place, is_setback if len(covered) == 1 else None, suggested)


def force_of(unit: Piece) -> Force:
    return unit.force if isinstance(unit, Infantry) else Force.BRIGADE


def german_orders(view: View) -> Iterator[Order]:
    """Each force may be left to its printed Orders, with whatever joins it later."""
    labels = {
        Force.SENTRIES: "Sentries: hold your posts",
        Force.STOSSTRUPPEN: "Stosstruppen: contain the enemy",
        Force.BRIGADE: "679th: seek out the enemy",
    }
    for force, label in labels.items():
        units = (*view.units(Infantry), *view.units(Vehicle))
        covered = tuple(unit.id for unit in units if force_of(unit) is force)
        if covered:
            yield Order(force, label, by_its_orders(covered), covered, suggested=True)


def by_its_orders(covered: tuple[str, ...]) -> Callable[[View], Answer | None]:
    def answer(view: View) -> Answer | None:
        decision = view.decision
        if decision is None:
            return None
        if decision.kind not in ("activate", "reaction"):
            return standard(view) if decision.unit in covered else None
        own = [option for option in decision.options if option.unit in covered]
        choice: Answer | None
        if decision.kind == "activate":
            choice = german.first_to_act(view, own)
        else:
            choice = german.first_to_react(view, decision, [each for each in offers(decision, Reaction) if each in own])
        return choice or (PASS if len(own) == len(decision.options) - 1 else None)

    return answer
