"""6.4 to 6.7: medals, and the other ways in which a battle is won."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from areagame import Context, Position, Score, kit, procedure
from areagame_memoir44._components import DRAW, Hold, Objective
from areagame_memoir44._rules.deck import DECK_IS_OUT, cards_left, reshuffles
from areagame_memoir44._state import Medals, Troop, box_of, title

RULES = ("6.4", "6.5", "6.6", "6.7")


def holders(position: Position, objective: Objective) -> tuple[int, int]:
    """How many of its hexes its own side holds, and how many the enemy."""
    sides = [unit.side for unit in position.units(Troop) if unit.place in objective.hexes]
    return (own := sides.count(objective.side)), len(sides) - own


def is_held(position: Position, objective: Objective) -> bool:
    own, theirs = holders(position, objective)
    if objective.hold is Hold.MAJORITY:
        return own > theirs
    if objective.hold is Hold.DENIED:
        return theirs < objective.needs
    return own >= objective.needs and not (theirs and objective.hold is Hold.SOLE)


def is_settled(position: Position, key: str, objective: Objective) -> bool:
    """Whether a permanent objective has been won, so that nothing is gained by holding it."""
    captured, every = position.part(Medals).captured, box_of(position).battle.objectives
    if objective.shared:
        return objective.permanent and any(every[each].hexes == objective.hexes for each in captured)
    return objective.permanent and key in captured


def counts(position: Position, key: str, objective: Objective) -> bool:
    """6.5: an objective counts while it is held, unless it is one that is won at a certain moment."""
    if key in position.part(Medals).captured:
        return True
    return not objective.turn_start and not is_settled(position, key, objective) and is_held(position, objective)


def score(position: Position) -> Iterator[Score]:
    """A side never has more medals than it needs."""
    battle, medals = box_of(position).battle, position.part(Medals)
    for side, army in battle.armies.items():
        lines = {"Units eliminated": medals.kills.get(side, 0), **medals.feats.get(side, {})}
        mine = [(key, each) for key, each in battle.objectives.items() if each.side == side]
        if any(each.medals or not each.sudden_death for _, each in mine):
            lines["Objectives"] = sum(each.medals for key, each in mine if counts(position, key, each))
        wanted = army.medals or sum(lines.values())
        for label, won in lines.items():
            yield Score(side, label, min(won, wanted), label.lower().replace(" ", "-"))
            wanted = max(wanted - won, 0)


@procedure
def objectives(position: Position, side: str) -> dict[str, float]:
    """A hex has its share of an objective's medals, and sudden death is worth all that the side needs."""
    battle, worth = box_of(position).battle, defaultdict[str, float](float)
    for key, each in battle.objectives.items():
        if each.side == side and each.hold is not Hold.DENIED and not is_settled(position, key, each):
            medals = (battle.armies[side].medals or 1) if each.sudden_death else each.medals
            for place in each.hexes:
                worth[place] += medals / each.needs
    return dict(worth)


@procedure
def may_win(position: Position, side: str) -> bool:
    """Whether a side that has its medals wins by them. In the base game, always."""
    return True


def last_medal(position: Position) -> tuple[str, str] | None:
    """6.4: the side that has its medals, and how it has won."""
    totals = position.scores()
    for side, army in box_of(position).battle.armies.items():
        if army.medals and totals[side] >= army.medals and may_win(position, side):
            return side, f"{title(position, side)} has the last medal needed."
    return None


def announce(ctx: Context, side: str, medals: int, rule: str) -> None:
    told = "a medal" if medals == 1 else f"{medals} medals"
    ctx.log(rule, "{} wins {}.", title(ctx, side), told, kind="score", effect=True)
    if won := last_medal(ctx):
        ctx.end(won[1])


@procedure
def award_medal(ctx: Context, lost: Troop) -> None:
    """6.4: a medal for each enemy unit eliminated."""
    side, kills = kit.opponent(ctx, lost.side), ctx.part(Medals).kills
    kills[side] = kills.get(side, 0) + 1
    announce(ctx, side, 1, "6.4")


def reward(ctx: Context, side: str, heading: str, medals: int, rule: str) -> None:
    """Medals that a special rule gives."""
    feats = ctx.part(Medals).feats.setdefault(side, {})
    feats[heading] = feats.get(heading, 0) + medals
    announce(ctx, side, medals, rule)


def count_medals(ctx: Context, beginning: str | None = None) -> None:
    """6.5: after a unit has changed hexes, or as a side's turn is `beginning`. A side's last medal ends the battle."""
    objectives, captured = box_of(ctx).battle.objectives, ctx.part(Medals).captured
    for key, each in objectives.items():
        is_tested = beginning == each.side if each.turn_start else each.permanent or each.kept
        if not is_tested or is_settled(ctx, key, each):
            continue
        who = title(ctx, each.side)
        if key not in captured and is_held(ctx, each):
            captured.append(key)
            text = "{} wins the objective at {} for good." if each.permanent else "{} takes the objective at {}."
            ctx.log("6.5", text, who, each.hexes, kind="score", effect=True)
        elif key in captured and not is_held(ctx, each) and (not each.kept or holders(ctx, each)[1] >= each.needs):
            captured.remove(key)
            ctx.log("6.5", "{} loses the objective at {}.", who, each.hexes, kind="score", effect=True)
    if objectives and (won := last_medal(ctx)):
        ctx.end(won[1])


def sudden_death(position: Position) -> tuple[str, str] | None:
    """6.7: the side that ends its turn on such an objective, and how it has won."""
    for each in box_of(position).battle.objectives.values():
        if each.sudden_death and position.state.phase == f"{each.side}-draw" and is_held(position, each):
            return each.side, f"{title(position, each.side)} ends the turn holding {extent(each)}, and wins."
    return None


def extent(objective: Objective) -> str:
    """ "2 of A1, B1, A2"."""
    is_whole = len(objective.hexes) == 1 or objective.hold is Hold.MAJORITY
    return objective.name or ("" if is_whole else f"{objective.needs} of ") + ", ".join(objective.hexes)


def outcome(position: Position) -> tuple[str | None, str] | None:
    """Once the battle is over: the winner, or None for a draw, and what has ended it."""
    battle = box_of(position).battle
    if won := last_medal(position):
        return won
    standing = {unit.side for unit in position.units(Troop)}
    if beaten := [side for side in battle.armies if side not in standing]:
        if not standing:
            return None, "Neither side has a unit left."
        return kit.opponent(position, beaten[0]), f"{title(position, beaten[0])} has no unit left, and loses."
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
    medals = f"The medals stand at {totals[side]:g} to {totals[kit.opponent(position, side)]:g}."
    return side, f"{title(position, side)} wins by that. {medals}" if reason == DECK_IS_OUT else medals


def measures(position: Position) -> dict[str, float]:
    kills = position.part(Medals).kills
    return {"turns": position.turn} | {f"{kit.opponent(position, side)} units lost": kills[side] for side in kills}
