"""14: getting away."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import tee

from areagame import Context, Position
from areagame_memoir44._board import Battlefield, Move
from areagame_memoir44._pieces import Card
from areagame_memoir44._raid.queues import close_up
from areagame_memoir44._raid.state import Raid, plan, waiting_in
from areagame_memoir44._raid.victory import end_if_all_gone
from areagame_memoir44._raid_plan import BRITISH
from areagame_memoir44._rules.deck import card_in_effect
from areagame_memoir44._rules.movement import cross, leaving, relocate
from areagame_memoir44._special.rule import Usual
from areagame_memoir44._state import Troop, battlefield, hex_of

OVERLAND = "overland"
BY_BOAT = "boat-"


def land_exits(position: Position) -> tuple[str, ...]:
    """14.1: the map has west at the top, so the western and northern edges are its top and right."""
    return _top_and_right(battlefield(position))


@lru_cache(maxsize=8)
def _top_and_right(board: Battlefield) -> tuple[str, ...]:
    return (*board.edge("north"), *board.edge("east"))


def moves(usual: Usual[Iterator[Move]], position: Position, unit: Troop, card: Card) -> Iterator[Move]:
    """14.1 and 14.2: a British move with a hex to spare may go on off the board."""
    plain = usual(position, unit, card)
    return with_withdrawals(position, unit, card, plain) if unit.side == BRITISH and unit.place else plain


def with_withdrawals(position: Position, unit: Troop, card: Card, plain: Iterator[Move]) -> Iterator[Move]:
    plain, made = tee(plain)
    yield from plain
    landings = {key: queue.entry for key, queue in plan(position).queues.items() if queue.way_home}
    ends = leaving(position, unit, card, made, (*land_exits(position), *landings.values()))
    if (here := unit.place) in ends and not battlefield(position).ground[here].is_land:
        del ends[here]
    if edge := next(filter(land_exits(position).__contains__, ends), None):
        yield ends[edge]._replace(exit=OVERLAND, label="Withdraw {} overland from {}")
    for key, entry in landings.items():
        if entry in ends and key not in position.part(Raid).embarked_at:
            abandoned = len([each for each in waiting_in(position, key) if each is not unit])
            label = "Withdraw {} by boat from {}" + (f", giving up {abandoned} not yet landed" if abandoned else "")
            yield ends[entry]._replace(exit=BY_BOAT + key, label=label)


def make_move(usual: Usual[None], ctx: Context, unit: Troop, move: Move) -> None:
    """14.1 and 14.2: a withdrawal is final, and one by water closes its landing."""
    if move.exit != OVERLAND and not move.exit.startswith(BY_BOAT):
        usual(ctx, unit, move)
        return
    if move.path[-1] != unit.place and not card_in_effect(ctx).infiltrates:  # 16.1 and 16.5: that card passes safely
        cross(ctx, unit, move.path)
        if not unit.figures:
            return
    raid, key = ctx.part(Raid), move.exit.removeprefix(BY_BOAT)
    rule, way = (
        ("14.1", "overland") if move.exit == OVERLAND else ("14.2", f"by boat from the {plan(ctx).queues[key].name}")
    )
    path = (hex_of(unit), *move.path)
    ctx.log(rule, "{} withdraws {}, {} strong.", unit, way, unit.figures, kind="withdrawal", place=path[-1], path=path)
    relocate(ctx, unit, None)
    ctx.remove(unit)
    raid.withdrawn += unit.figures
    if move.exit != OVERLAND:
        raid.embarked_at.append(key)
        for stranded in waiting_in(ctx, key):
            boat = plan(ctx).queues[key].boat
            ctx.log("14.2", "The landing is closed, and {} is lost.", stranded, kind="loss", effect=True, place=boat)
            ctx.remove(stranded)
        close_up(ctx)
    end_if_all_gone(ctx)


def begin_turn(usual: Usual[None], ctx: Context, side: str) -> None:
    """14.2: each landing can take a unit off again. 10.5: the last turn's arrivals may use the roads."""
    usual(ctx, side)
    ctx.part(Raid).embarked_at.clear()
    ctx.part(Raid).entered.clear()
    close_up(ctx)
