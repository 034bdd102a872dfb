"""Changes to the Game Log, which a trained player may prefer to the plan that it is given."""

from areagame import Decision, Position
from areagame_st_nazaire._players.boats import Answer, decline
from areagame_st_nazaire._rules.queries import harbor
from areagame_st_nazaire._state import Commando


def primary_for(position: Position, party: Commando) -> str | None:
    """Its own, or the one that nobody has with the most points for the walk."""
    if not party.primary or position.dial(f"Game Log: {party.id} goes elsewhere", 0, 1) <= 0.5:
        return party.primary
    board = harbor(position)
    taken = {*board.ships, *board.pens, board.ramming_point, *(other.primary for other in position.units(Commando))}
    free = [place for place in board.targets if place not in taken]
    return max(
        free,
        key=lambda at: board.targets[at].points / (board.routes().cost(party.landing, at) + 3),
        default=party.primary,
    )


def game_log(position: Position, decision: Decision) -> Answer:
    if any(primary_for(position, party) != party.primary for party in position.units(Commando)):
        return decision.option("change").because("some parties would do better with other targets")
    return decision.options[0].because("the plan is sound as it stands")


def next_party(position: Position, decision: Decision) -> Answer:
    option = next(
        (each for each in decision.options[:-1] if primary_for(position, each.value) != each.value.primary), None
    )
    return option.because("it has a better target") if option else decline(decision, "no other party needs a change")


def landing(position: Position, decision: Decision) -> Answer:
    return decision.option(position.unit(decision.unit or "", Commando).landing).because("its boat keeps to her course")


def primary(position: Position, decision: Decision) -> Answer:
    target = primary_for(position, position.unit(decision.unit or "", Commando))
    return decision.option(target or "").because("of the targets that nobody has, it is worth most for the walk")
