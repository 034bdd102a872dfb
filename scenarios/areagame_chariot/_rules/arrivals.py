"""2.4 to 2.6, 3.4 and 3.5: who comes onto the table at the start of a turn."""

from collections.abc import Iterator
from typing import NamedTuple

from areagame import Context, IllegalChoice, Option, Position, Table, procedure
from areagame_chariot._components import BRITISH, FOOT, GERMAN, VEHICLE, Draft
from areagame_chariot._rules.ground import put
from areagame_chariot._rules.mustering import LOST, roll_men
from areagame_chariot._rules.queries import box, table
from areagame_chariot._state import Commando, Figure, Force, Infantry, Raid, Vehicle

HOT_SPOT = Table("hot-spot", int)
STOSSTRUPPEN = Table("stosstruppen", Draft)


class Transport(NamedTuple):
    """The id of a `vehicle` of the 679th to bring on, and whether its passengers come `mounted`."""

    vehicle: str
    mounted: bool


def spot_name(position: Position, number: str) -> str:
    return f"hot spot {number} ({position.board.name(box(position).hot_spots[number].at)})"


async def choose_spot(ctx: Context, side: str, who: Commando | str) -> str:
    def spots() -> list[Option[str]]:
        return [
            Option(key, "Hot spot {} ({})", key, ctx.board.name(spot.at), value=key, verb="enter", places=(spot.at,))
            for key, spot in box(ctx).hot_spots.items()
        ]

    unit = who if isinstance(who, Commando) else None
    return await ctx.ask(side, spots, "Where does {} arrive?", who, kind="hot-spot", rule="2.6", unit=unit)


async def roll_spot(ctx: Context, side: str, who: Commando | str) -> str:
    """2.6: a roll that names no hot spot leaves the choice to the owner."""
    roll = ctx.roll(HOT_SPOT, about=who, side=side)
    if str(roll.result) in box(ctx).hot_spots:
        ctx.log("2.6", "{} rolls {} for its hot spot.", who, roll, kind="roll", minor=True)
        return str(roll.result)
    ctx.log("2.6", "{} rolls {}, and may choose its hot spot.", who, roll, kind="roll", minor=True)
    return await choose_spot(ctx, side, who)


async def land_commandos(ctx: Context) -> None:
    """2.4, 2.5: squads choose their hot spot in the first turn, and roll for it later."""
    for squad in ctx.each(ctx.units(Commando)):
        if squad.due is None or not (finds_its_way(ctx, squad) if squad.due == LOST else squad.due <= ctx.turn):
            continue
        spot = await (choose_spot if ctx.turn == 1 else roll_spot)(ctx, BRITISH, squad)
        place, squad.due = table(ctx).spelt(box(ctx).hot_spots[spot].at), None
        ctx.log("2.4", "{} lands at {}.", squad, spot_name(ctx, spot), kind="arrival", place=place)
        put(ctx, squad, place)


def finds_its_way(ctx: Context, squad: Commando) -> bool:
    """2.5: from the second turn, on a roll below the turn's number."""
    if ctx.turn == 1:
        return False
    roll = ctx.check(f"{squad}, which is lost, to find its way", at_most=ctx.turn - 1, side=BRITISH)
    text = "{} rolls {}, and finds its way." if roll.result else "{} rolls {}, and is still lost."
    ctx.log("2.5", text, squad, roll, kind="check")
    return roll.result


@procedure
async def raise_stosstruppen(ctx: Context) -> None:
    """3.4: each roll on the table is a unit of its own."""
    raid = ctx.part(Raid)
    for _ in range(box(ctx).rulings.most_stosstruppen):
        roll = ctx.roll(STOSSTRUPPEN, side=GERMAN)
        muster = box(ctx).stosstruppen[roll.result]
        name = f"Stosstrupp {raid.stosstruppen + 1}"
        men, faces = roll_men(ctx, muster, f"the size of {name}", GERMAN)
        extras = tuple(box(ctx).figures[kind].name for kind in muster.figures)
        text = "The Stosstruppen table: {}, then {} for its size. {} is {} strong" + (", with {}." if extras else ".")
        ctx.log("3.4", text, roll, faces, name, len(men), extras, kind="roll")
        spot = await roll_spot(ctx, GERMAN, name)
        raid.stosstruppen += 1
        key = f"stoss-{raid.stosstruppen}"
        squad = ctx.add(Infantry(id=key, name=name, side=GERMAN, grade=muster.grade, men=men, force=Force.STOSSTRUPPEN))
        put(ctx, squad, table(ctx).spelt(box(ctx).hot_spots[spot].at))
        ctx.log("3.4", "{} arrives at {}.", squad, spot_name(ctx, spot), kind="arrival", effect=True)
        if not muster.again:
            return


async def bring_on_brigade(ctx: Context) -> None:
    """3.5: one vehicle and its passengers, anywhere on the west edge."""
    components, raid = box(ctx), ctx.part(Raid)
    if ctx.turn < components.parameters.brigade_turn:
        return

    def waiting() -> Iterator[Option[Transport]]:
        for key, vehicle in components.vehicles.items():
            if key in raid.vehicles:
                continue
            riders = tuple(each.name for each in components.brigade.values() if each.rides == key)
            label = "{}, carrying {}" if riders else "{}"
            yield Option(key, label, vehicle.name, riders, value=Transport(key, True), verb="bring-on")
            if riders:
                label, walking = "{}, with {} on foot", Transport(key, False)
                yield Option(f"{key}-on-foot", label, vehicle.name, riders, value=walking, verb="bring-on")

    prompt = "What does the 679th bring on?"
    if choice := await ctx.ask(GERMAN, waiting, prompt, kind="brigade", rule="3.5", or_pass="Nothing this turn"):
        key, mounted = choice
        enter(ctx, key, await choose_road(ctx, components.vehicles[key].name), mounted)


async def choose_road(ctx: Context, who: str) -> str:
    board = table(ctx)

    def roads() -> list[Option[str]]:
        return [
            Option(road, "{}", board.name(road), value=table(ctx).spelt(road), verb="enter", places=(road,))
            for road in box(ctx).harbour.roads
        ]

    def anywhere(text: str) -> Option[str]:
        place = board.parse(text)
        if place is None or not 0 <= board.point(place)[0] <= board.map.contact:
            raise IllegalChoice(f'"{text}" is not a point on the west edge, such as "0,30". (3.5)')
        if not (board.routes(VEHICLE).allows(place) and board.routes(FOOT).allows(place)):
            raise IllegalChoice(f"A vehicle cannot stand at {place}: {board.obstacle(place, place, VEHICLE)}. (3.5)")
        return Option(place, "At {}", place, value=place, verb="enter", places=(place,))

    prompt = "Where on the west edge does the {} enter?"
    return await ctx.ask(GERMAN, roads, prompt, who, kind="road", rule="3.5", anywhere=anywhere)


def enter(ctx: Context, key: str, place: str, mounted: bool) -> None:
    kind = box(ctx).vehicles[key]
    ctx.part(Raid).vehicles.append(key)
    guns = sum(kind.guns.values())
    vehicle = ctx.add(Vehicle(id=key, name=kind.name, side=GERMAN, grade=kind.grade, kind=key, strength=guns))
    put(ctx, vehicle, place)
    ctx.log("3.5", "{} enters at {}.", vehicle, place, kind="arrival")
    for id, section in box(ctx).brigade.items():
        if section.rides == key:
            men, name = [*map(Figure, section.figures)], section.name
            squad = ctx.add(Infantry(id=id, name=name, side=GERMAN, grade=kind.grade, men=men, force=Force.BRIGADE))
            if mounted:
                squad.aboard = key
            else:
                put(ctx, squad, place)
            text = "{} rides in it." if mounted else "{} comes on foot."
            ctx.log("3.5", text, squad, kind="arrival", effect=True, place=place)
