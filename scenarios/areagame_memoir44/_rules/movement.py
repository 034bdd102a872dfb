"""4: moving."""

from __future__ import annotations  # a nested function's would be evaluated at every call

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from areagame import Context, Option, Position, procedure
from areagame_memoir44._board import Gait, Move
from areagame_memoir44._pieces import Arm, Card
from areagame_memoir44._rules.deck import card_in_effect
from areagame_memoir44._rules.dice import ground_at
from areagame_memoir44._rules.orders import whereabouts
from areagame_memoir44._rules.victory import count_medals
from areagame_memoir44._state import Troop, Works, battlefield, hex_of, occupied, type_of
from areagame_memoir44._troops import Troops


@procedure
def is_fixed(position: Position, unit: Troop) -> bool:
    """7.5: artillery in a bunker neither moves nor retreats."""
    if unit.place is None or type_of(position, unit).arm is not Arm.ARTILLERY:
        return False
    board = battlefield(position)
    return unit.place in board.map.bunkers or board.ground[unit.place].fixes_guns


@procedure
def gait(position: Position, unit: Troop, card: Card) -> Gait:
    """4.1: how far a unit goes under a card, and how far it may go and still battle."""
    return _gait(type_of(position, unit), card.move, card.move_and_battle, card.infiltrates)


@lru_cache(maxsize=512)
def _gait(troops: Troops, move: int | None, and_battle: int | None, infiltrates: bool) -> Gait:
    """A card that lets units go further and battle slows none, and does not help one that must stand to fire."""
    own = troops.move_and_battle
    return Gait(
        troops.arm,
        troops.move if move is None else move,
        own if and_battle is None else own and and_battle and max(own, and_battle),
        troops.bold,
        not infiltrates,
        road_bonus=troops.road_bonus,
        at_sea=troops.at_sea,
        boats=troops.boats,
    )


@procedure
def closed_hexes(position: Position) -> set[str]:
    """4.2: where no unit may now go, whatever the printed terrain."""
    return occupied(position)


@procedure
def passes_through(position: Position, unit: Troop) -> tuple[str, ...]:
    """The closed hexes that a unit may move through all the same. In the base game there are none."""
    return ()


@procedure
def snares(position: Position) -> Collection[str]:
    """7.8: the hexes in which something other than terrain stops a unit."""
    return position.part(Works).wire


def moves_from(position: Position, unit: Troop, start: str, pace: Gait) -> Iterator[Move]:
    """The best way to each hex that the other pieces leave within reach."""
    closed = barred = closed_hexes(position)
    if open_to_it := passes_through(position, unit):
        barred = barred.difference(open_to_it)
    if pace.slowed and (stopping := snares(position)):
        barred = barred.union(stopping)
    for end, ways in battlefield(position).moves(start, pace):
        if end not in closed:
            for move in ways:
                if barred.isdisjoint(move.via):
                    yield move
                    break


@procedure
def moves(position: Position, unit: Troop, card: Card) -> Iterator[Move]:
    """4.1 and 4.2: the moves open to a unit under a card."""
    if unit.place is None or is_fixed(position, unit):
        return iter(())
    return moves_from(position, unit, unit.place, gait(position, unit, card))


def leaving(
    position: Position, unit: Troop, card: Card, made: Iterable[Move], ways_out: Collection[str]
) -> dict[str, Move]:
    """The ways out that a unit stands on, or that one of its moves reaches with a hex to spare, each with that move."""
    stopping, ends = () if card.infiltrates else snares(position), {}
    if unit.place in ways_out and not is_fixed(position, unit) and gait(position, unit, card).distance:
        ends[hex_of(unit)] = Move((hex_of(unit),), frozenset(), battles=False, halts=False, spare=1)
    for move in made:
        if move.spare and (end := move.path[-1]) in ways_out and end not in stopping:
            ends[end] = move
    return ends


@procedure
def relocate(ctx: Context, unit: Troop, place: str | None) -> None:
    """Takes a unit out of its hex, for whatever reason. 7.6: its sandbags go."""
    sandbags = ctx.part(Works).sandbags
    if unit.place in sandbags:
        sandbags.remove(unit.place)
        ctx.log("7.6", "The sandbags at {} are removed.", unit.place, effect=True, minor=True, place=unit.place)
    unit.place = place


@procedure
def cross(ctx: Context, unit: Troop, path: Sequence[str]) -> None:
    """Whatever befalls a unit that has just moved, or taken ground, along a path. 7.8: armour crushes wire."""
    wire = ctx.part(Works).wire
    if path[-1] in wire and type_of(ctx, unit).arm is Arm.ARMOUR:
        wire.remove(path[-1])
        ctx.log("7.8", "{} crushes the wire.", unit, effect=True)


def advance(ctx: Context, unit: Troop, path: Sequence[str], halts: bool) -> None:
    """Ends a move or the taking of ground. 7.8: wire stops a unit."""
    place = path[-1]
    relocate(ctx, unit, place)
    unit.moved, unit.halted = True, halts and not battlefield(ctx).ground[place].allows_advance
    if place in snares(ctx):
        unit.halted = not card_in_effect(ctx).infiltrates
    cross(ctx, unit, path)
    count_medals(ctx)


@procedure
def make_move(ctx: Context, unit: Troop, move: Move) -> None:
    """4.1: carries a move out."""
    end = move.path[-1]
    if unit.place is None:
        ctx.log("4.1", "{} comes on and moves to {}.", unit, end, kind="move", place=end, path=move.path)
    else:
        path = (unit.place, *move.path)
        ctx.log("4.1", "{} moves from {} to {}.", unit, unit.place, end, kind="move", place=end, path=path)
    if not move.battles:
        unit.battles = 0
    advance(ctx, unit, move.path, move.halts)


async def move_unit(ctx: Context, unit: Troop, card: Card) -> None:
    def options() -> Iterator[Option[Move]]:
        id = unit.id
        for move in moves(ctx, unit, card):
            path, _, _, _, _, exit, label = move
            verb = "exit" if exit else "move"
            yield Option(exit or path[-1], label, unit, path[-1], value=move, verb=verb, unit=id, places=path)

    def describe(move: Move) -> str | None:
        if move.exit:
            return None
        terrain = ground_at(ctx, unit.side, move.path[-1])
        return terrain if move.battles or not unit.battles else f"{terrain}, no battle"

    move = await ctx.ask(
        unit.side, options, "Move {} where?", unit, kind="move", rule="4.1", unit=unit, or_pass="Stay", explain=describe
    )
    unit.may_move = False
    if move is not None:
        make_move(ctx, unit, move)


async def move_units(ctx: Context, side: str) -> None:
    """2.2: the ordered units move one by one, in any order."""
    card, ordered = card_in_effect(ctx), [unit for unit in ctx.units(Troop) if unit.may_move]
    movers: list[Troop] = []

    def options() -> list[Option[Troop]]:
        """None for a lone mover, which needs no naming."""
        movers[:] = [unit for unit in ctx.units(Troop) if unit.may_move and any(moves(ctx, unit, card))]
        return [
            Option(unit.id, "Move {} {}", unit, whereabouts(unit, "from"), value=unit, verb="select", unit=unit.id)
            for unit in (movers if len(movers) > 1 else ())
        ]

    while len(ordered) > 1:
        unit = await ctx.ask(side, options, "Move which unit?", kind="mover", rule="2.2", or_pass="Move no more")
        if unit is None and len(movers) != 1:
            break
        await move_unit(ctx, unit or movers[0], card)
        ordered = [unit for unit in ctx.units(Troop) if unit.may_move]
    if len(ordered) == 1:
        await move_unit(ctx, ordered[0], card)
    for unit in ctx.units(Troop) if ordered else ():
        unit.may_move = False
