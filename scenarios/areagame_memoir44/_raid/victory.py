"""15: the end of the raid."""

from collections.abc import Iterator, Mapping

from areagame import Context, Position, Score
from areagame_memoir44._raid.state import Raid, plan, stacks_left, standing, tokens
from areagame_memoir44._raid_plan import BRITISH, GERMAN
from areagame_memoir44._special.rule import Usual
from areagame_memoir44._state import Troop

RULES = ("15.1", "15.2", "15.3", "15.4")


def award_medal(usual: Usual[None], ctx: Context, lost: Troop) -> None:
    """15.2: eliminating a unit scores nothing."""


def ends(position: Position) -> str | None:
    """15.1: the British still in a queue keep the raid going."""
    for unit in reversed(position.units(Troop)):
        if unit.side == BRITISH:
            return None
    return "No British unit is left."


def end_if_all_gone(ctx: Context) -> None:
    if reason := ends(ctx):
        ctx.end(reason)


def round_up(ctx: Context) -> None:
    """15.1: whoever is still there after the last turn is lost."""
    for unit in ctx.each(ctx.units(Troop)):
        if unit.side == BRITISH:
            ctx.log("15.1", "{} has not got away, and is lost.", unit, kind="loss")
            ctx.remove(unit)


def withdrawals_count(position: Position) -> bool:
    return tokens(position) >= plan(position).tokens_to_count_withdrawals


def score(position: Position) -> Iterator[Score]:
    """15.2: a point a token, and half a point a figure withdrawn once there are enough tokens."""
    raid, figures = plan(position), position.part(Raid).withdrawn
    for key, target in raid.targets.items():
        if won := sum(target.stacks) - sum(stacks_left(position, key)):
            yield Score(BRITISH, target.name[:1].upper() + target.name[1:], won, key)
    if figures and withdrawals_count(position):
        yield Score(BRITISH, f"Figures withdrawn: {figures}", figures * raid.points_per_figure, "withdrawn")
    elif figures:
        label = f"Figures withdrawn: {figures}, with under {raid.tokens_to_count_withdrawals} tokens"
        yield Score(BRITISH, label, 0, "withdrawn")


def objectives(position: Position, side: str) -> dict[str, float]:
    """The tokens left on each target, for the British to win and the Germans to guard."""
    return {target.at: sum(stacks_left(position, key)) for key, target in standing(position).items()}


def winner(position: Position, totals: Mapping[str, float]) -> tuple[str | None, str]:
    """15.3, or in the second game of a match 15.4."""
    raid, points = plan(position), totals[BRITISH]
    if raid.to_beat is None:
        side = BRITISH if points >= raid.points_to_win else GERMAN
        return side, f"The British score {points:g}, and needed {raid.points_to_win:g}."
    told = f"The British score {points:g}, against {raid.to_beat:g} in the first game"
    if points == raid.to_beat:
        return None, f"{told}: the match is drawn."
    side = BRITISH if points > raid.to_beat else GERMAN
    return side, f"{told}: the player who now has the {side.title()} side wins the match."


def measures(position: Position) -> dict[str, float]:
    raid = plan(position)
    return {
        "targets destroyed": len(raid.targets) - len(standing(position)),
        "tokens": tokens(position),
        "men home": position.part(Raid).withdrawn * raid.men_per_figure,
        "turns": position.turn,
    }
