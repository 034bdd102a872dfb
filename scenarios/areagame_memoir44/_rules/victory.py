"""6.4 to 6.7: medals, and the other ways in which a battle is won."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from areagame import Context, Position, Score, procedure
from areagame_memoir44._components import DRAW, Objective
from areagame_memoir44._rules.deck import DECK_IS_OUT, cards_left, reshuffles
from areagame_memoir44._state import Medals, Troop, box_of, opponent, title

RULES = ("6.4", "6.5", "6.6", "6.7")


def is_held(position: Position, objective: Objective) -> bool:
    holders = [unit for unit in position.units(Troop) if unit.place in objective.hexes and unit.side == objective.side]
    return len(holders) >= objective.needs


def counts(position: Position, key: str, objective: Objective) -> bool:
    """6.5: a permanent objective counts once it has been won, and any other while it is held."""
    return key in position.part(Medals).captured or is_held(position, objective)


def score(position: Position) -> Iterator[Score]:
    """A side never has more medals than it needs."""
    battle = box_of(position).battle
    for side, army in battle.armies.items():
        kills = position.part(Medals).kills.get(side, 0)
        mine = [(key, each) for key, each in battle.objectives.items() if each.side == side]
        held = sum(each.medals for key, each in mine if counts(position, key, each))
        needed = army.medals or kills + held
        yield Score(side, "Units eliminated", min(kills, needed))
        if any(each.medals or not each.sudden_death for _, each in mine):
            yield Score(side, "Objectives", min(held, max(needed - kills, 0)))


def objectives(position: Position, side: str) -> dict[str, float]:
    """A hex has its share of an objective's medals, and sudden death is worth all that the side needs."""
    battle, worth = box_of(position).battle, defaultdict[str, float](float)
    for key, each in battle.objectives.items():
        if each.side == side and key not in position.part(Medals).captured:
            medals = (battle.armies[side].medals or 1) if each.sudden_death else each.medals
            for place in each.hexes:
                worth[place] += medals / each.needs
    return dict(worth)


def victor(position: Position) -> str | None:
    totals, armies = position.scores(), box_of(position).battle.armies
    return next((side for side, army in armies.items() if army.medals and totals[side] >= army.medals), None)


@procedure
def award_medal(ctx: Context, lost: Troop) -> None:
    """6.4: a medal for each enemy unit eliminated."""
    side, kills = opponent(ctx, lost.side), ctx.part(Medals).kills
    kills[side] = kills.get(side, 0) + 1
    ctx.log("6.4", "{} wins a medal.", title(ctx, side), kind="score", effect=True)
    if reason := last_medal(ctx):
        ctx.end(reason)


def count_medals(ctx: Context) -> None:
    """6.5: after a unit has changed hexes. The battle ends the moment a side has its medals."""
    objectives, captured = box_of(ctx).battle.objectives, ctx.part(Medals).captured
    for key, objective in objectives.items():
        if objective.permanent and key not in captured and is_held(ctx, objective):
            captured.append(key)
            who = title(ctx, objective.side)
            ctx.log("6.5", "{} wins the objective at {} for good.", who, objective.hexes, kind="score", effect=True)
    if objectives and (reason := last_medal(ctx)):
        ctx.end(reason)


def last_medal(position: Position) -> str | None:
    side = victor(position)
    return side and f"{title(position, side)} has the last medal needed."


def sudden_death(position: Position) -> tuple[str, str] | None:
    """6.7: the side that ends its turn on such an objective, and how it has won."""
    for each in box_of(position).battle.objectives.values():
        if each.sudden_death and position.state.phase == f"{each.side}-draw" and is_held(position, each):
            return each.side, f"{title(position, each.side)} ends the turn holding {extent(each)}, and wins."
    return None


def extent(objective: Objective) -> str:
    """ "2 of A1, B1, A2"."""
    return ("" if len(objective.hexes) == 1 else f"{objective.needs} of ") + ", ".join(objective.hexes)


def outcome(position: Position) -> tuple[str | None, str] | None:
    """Once the battle is over: the winner, or None for a draw, and what has ended it."""
    battle = box_of(position).battle
    if reason := last_medal(position):
        return victor(position), reason
    standing = {unit.side for unit in position.units(Troop)}
    if beaten := [side for side in battle.armies if side not in standing]:
        if not standing:
            return None, "Neither side has a unit left."
        return opponent(position, beaten[0]), f"{title(position, beaten[0])} has no unit left, and loses."
    if won := sudden_death(position):
        return won
    if not reshuffles(position) and not cards_left(position):
        return None if battle.empty_deck == DRAW else battle.empty_deck, DECK_IS_OUT
    return None


def ends(position: Position) -> str | None:
    ended = outcome(position)
    return ended[1] if ended else None


def winner(position: Position, totals: Mapping[str, float]) -> tuple[str | None, str]:
    side, reason = outcome(position) or (None, "")
    if side is None:
        return None, "Neither side has its medals, so it is a draw."
    medals = f"The medals stand at {totals[side]:g} to {totals[opponent(position, side)]:g}."
    return side, f"{title(position, side)} wins by that. {medals}" if reason == DECK_IS_OUT else medals


def measures(position: Position) -> dict[str, float]:
    kills = position.part(Medals).kills
    return {"turns": position.turn} | {f"{opponent(position, side)} units lost": kills[side] for side in kills}
