"""A Game Log of the bot's own, which a trained player may prefer to the one that it is given."""

from areagame import Decision, Position
from areagame_st_nazaire._players.boats import Answer, decline
from areagame_st_nazaire._rules.queries import harbor
from areagame_st_nazaire._state import Commando

_WHY = "a target near its landing frees it sooner for others"


def primaries(position: Position) -> dict[str, str]:
    """By party. The pairs with the most points for the walk are made first."""
    board, work = harbor(position), position.dial("Game Log: MF that a job takes", 3)
    barred = {*board.ships, *board.pens, board.ramming_point}
    pairs = [
        (target.points / (board.routes().cost(party.landing, place) + work), party.strength, party.id, place)
        for party in position.units(Commando)
        for place, target in board.targets.items()
        if party.primary and place not in barred
    ]
    plan: dict[str, str] = {}
    for worth, _, party, place in sorted(pairs, reverse=True):
        if worth and party not in plan and place not in plan.values():
            plan[party] = place
    return plan


def game_log(position: Position, decision: Decision) -> Answer:
    if position.dial("Game Log: write its own", 0, 1) > 0.5:
        return decision.option("change").because(_WHY)
    return decision.options[0].because("the plan is sound as it stands")


def next_party(position: Position, decision: Decision) -> Answer:
    plan = primaries(position) if position.dial("Game Log: write its own", 0, 1) > 0.5 else {}
    astray = (each for each in decision.options[:-1] if plan.get(each.id, each.value.primary) != each.value.primary)
    option = next(astray, None)
    return option.because(_WHY) if option else decline(decision, "the plan is sound as it stands")


def landing(position: Position, decision: Decision) -> Answer:
    return decision.option(position.unit(decision.unit or "", Commando).landing).because("her column lands there")


def primary(position: Position, decision: Decision) -> Answer:
    party = position.unit(decision.unit or "", Commando)
    return decision.option(primaries(position).get(party.id) or party.primary or "").because(_WHY)
