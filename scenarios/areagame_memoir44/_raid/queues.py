"""10: the entry queues."""

from collections.abc import Iterator, Sequence

from areagame import Context, Option, Position
from areagame_memoir44._board import Move
from areagame_memoir44._pieces import Arm, Card, Effect
from areagame_memoir44._raid.state import Raid, plan, queue_of, waiting_in
from areagame_memoir44._raid_plan import BRITISH, GERMAN, ROADS
from areagame_memoir44._rules.movement import gait, moves_from
from areagame_memoir44._rules.setup import enlist
from areagame_memoir44._special.rule import Usual
from areagame_memoir44._state import Troop, type_of


def form_queues(ctx: Context) -> None:
    """10.1: the units line up."""
    for key, queue in plan(ctx).queues.items():
        ctx.part(Raid).queues[key] = [enlist(ctx, queue.side, kind, None).id for kind in queue.units]
    close_up(ctx)


def close_up(ctx: Context) -> None:
    """10.4: each queue moves up, and the head of a British one is in its boat."""
    queues, units = ctx.part(Raid).queues, ctx.state.units
    for key, queue in plan(ctx).queues.items():
        ids = queues.get(key)
        while ids:
            head = units.get(ids[0])
            if head is not None and head.place in (None, queue.boat):
                head.place = queue.boat
                break
            del ids[0]


async def rearrange(ctx: Context) -> None:
    """10.2: once, before play, the British reorder each queue."""
    for key, queue in plan(ctx).queues.items():
        for rank in range(len(queue.units) if queue.side == BRITISH else 0):
            if not await bring_forward(ctx, key, rank):
                break
        if queue.side == BRITISH:
            ctx.log("10.2", "The {} queue, head first: {}.", queue.name, tuple(waiting_in(ctx, key)), minor=True)


async def bring_forward(ctx: Context, key: str, rank: int) -> bool:
    def options() -> list[Option[Troop]]:
        firsts: dict[str, Troop] = {}
        for unit in waiting_in(ctx, key)[rank:]:
            firsts.setdefault(unit.kind, unit)
        found = [Option(kind, "{}", unit, value=unit, verb="place", unit=unit.id) for kind, unit in firsts.items()]
        return found if len(found) > 1 else []

    prompt = "Which unit takes place {} in the {} queue? It is now: {}."
    told = rank + 1, plan(ctx).queues[key].name, ", ".join(type_of(ctx, unit).name for unit in waiting_in(ctx, key))
    unit = await ctx.ask(
        BRITISH, options, prompt, *told, kind="arrange", rule="10.2", or_pass="Leave this queue as it is"
    )
    if unit is None:
        return False
    units = waiting_in(ctx, key)
    units.remove(unit)
    units.insert(rank, unit)
    for each in units:
        each.place = None
    ctx.part(Raid).queues[key][:] = [each.id for each in units]
    close_up(ctx)
    return True


def muster(usual: Usual[dict[Troop, str]], position: Position, side: str, card: Card) -> dict[Troop, str]:
    """10.3: only the head of a queue takes orders, and it counts in the section of its entry hex."""
    units, queues = usual(position, side, card), position.part(Raid).queues
    needs_ground = card.effect in (Effect.DIG_IN, Effect.MEDICS)
    stands_still = card.move == 0
    for key, queue in plan(position).queues.items():
        ids = queues.get(key)
        if not ids or queue.side != side:
            continue
        head = position.state.units.get(ids[0])
        if not isinstance(head, Troop) or head.place != queue.boat:
            continue
        if needs_ground:
            units.pop(head, None)
        elif not stands_still:
            units[head] = queue.entry
    return units


def moves(usual: Usual[Iterator[Move]], position: Position, unit: Troop, card: Card) -> Iterator[Move]:
    """10.5: the head's first step is on to the entry hex, and it has no road bonus."""
    queue = queue_of(position, unit)
    if queue is None:
        return usual(position, unit, card)
    return moves_from(position, unit, queue.entry, gait(position, unit, card)._replace(entering=True))


def relocate(usual: Usual[None], ctx: Context, unit: Troop, place: str | None) -> None:
    """10.4: when the head leaves its queue, the next moves up. 11.1: the tank's arrival is noted."""
    raid, was_queued = ctx.part(Raid), queue_of(ctx, unit) is not None
    usual(ctx, unit, place)
    if was_queued:
        for ids in raid.queues.values():
            if unit.id in ids:
                ids.remove(unit.id)
        close_up(ctx)
        if place is not None:
            raid.entered.append(unit.id)
            raid.tank_entered |= unit.side == GERMAN and type_of(ctx, unit).arm is Arm.ARMOUR


def firepower(usual: Usual[Sequence[int]], position: Position, unit: Troop, origin: str) -> Sequence[int]:
    """10.6: fire from a boat."""
    if unit.side == BRITISH and origin == unit.place and queue_of(position, unit):
        return plan(position).boat_dice
    return usual(position, unit, origin)


def may_take_ground(usual: Usual[bool], position: Position, unit: Troop, place: str) -> bool:
    """10.5: the only way out of a boat is by the entry hex."""
    queue = queue_of(position, unit)
    return (queue is None or place == queue.entry) and usual(position, unit, place)


def rejoin(ctx: Context, lost: Troop) -> None:
    """12.3: eliminated German infantry lines up again at full strength."""
    (roll,) = ctx.dice(f"the queue that {lost.name} rejoins (12.3): West if even, North if odd", side=lost.side)
    road, size = ROADS[roll % 2], type_of(ctx, lost).figures
    unit = Troop(id=lost.id, name=lost.name, side=GERMAN, kind=lost.kind, figures=size, full=size, traits=lost.traits)
    ctx.add(unit)
    ctx.part(Raid).queues.setdefault(road, []).append(unit.id)
    name = plan(ctx).queues[road].name
    ctx.log("12.3", "{} rolls {}, and joins the end of the {} queue.", unit, roll, name, kind="return", effect=True)
