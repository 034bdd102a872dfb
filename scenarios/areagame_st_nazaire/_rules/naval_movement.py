"""8.1, 8.2, 8.5: moving the boats."""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from areagame import Context, Dice, Option, Outlook, Position
from areagame_st_nazaire._components import HOMEWARD, NEAR_APPROACH, OPEN_SEA, BoatType
from areagame_st_nazaire._rules.boat_damage import boat_mf, lose_boat
from areagame_st_nazaire._rules.harbor_fire import assign_guns
from areagame_st_nazaire._rules.order_of_play import LATER, move_one
from areagame_st_nazaire._rules.queries import gone_areas, harbor, parameters, parties_aboard, room, sections
from areagame_st_nazaire._rules.rescue import can_be_left, in_distress, men_aboard, take_off
from areagame_st_nazaire._rules.searchlights import slip_beam
from areagame_st_nazaire._rules.torpedoes import fire_torpedo, torpedo_outlook, torpedo_targets
from areagame_st_nazaire._state import BRITISH, Boat, Commando, GameLog


class Errand(StrEnum):
    """What a boat does at the end of a `Course`."""

    SAIL = "sail"
    TORPEDO = "torpedo"
    RESCUE = "rescue"
    TRANSFER = "transfer"
    FORCE = "force"
    LATER = "later"


class Course(NamedTuple):
    """The value of a boat's option: where it goes, for how many MF, and what it then does to what."""

    errand: Errand
    place: str = ""
    cost: int = 0
    aim: str = ""


_LATER, _TRANSFER, _FORCE = Course(Errand.LATER), Course(Errand.TRANSFER), Course(Errand.FORCE)


async def naval_movement(ctx: Context) -> bool:
    """4.3: one boat's move, or the end of the phase once all have moved."""
    able = [boat for boat in ctx.units(Boat) if not boat.moved and boat_mf(ctx, boat)]
    if ship := next((boat for boat in able if boat.kind is BoatType.DD), None):
        run_for_the_caisson(ctx, ship)
    elif able:
        await move_one(ctx, able, move_boat)
    else:
        _end_movement(ctx)
    return bool(able)


def _end_movement(ctx: Context) -> None:
    for boat in ctx.units(Boat):
        if boat.sinking:
            lose_boat(ctx, boat, "sunk", "4.31", "{} goes down.")
        boat.mf_lost = boat.mf_spent = boat.waits = 0
        boat.moved = False


def run_for_the_caisson(ctx: Context, ship: Boat) -> None:
    """8.2: the Campbeltown has no choice."""
    board, mf = harbor(ctx), boat_mf(ctx, ship)
    caisson, ship.moved = board.ramming_point, True
    for zone in board.routes("boat").walk(board.waters[ship.place], board.waters[caisson], mf):
        ship.place, mf = zone, mf - 1
    slip_beam(ctx, ship)
    if not mf or ship.place != board.waters[caisson]:
        ctx.log("8.2", "{} steams on to {}.", ship, board.labels[ship.place], kind="move")
        return
    ship.place, ship.rammed = caisson, ctx.turn
    log = ctx.part(GameLog)
    log.rammed, log.rammed_slowly = True, ship.speed_losses > 0
    ctx.log("8.2", "{} rams {}.", ship, board.labels[caisson], kind="move")
    ctx.log("2.25", "{} will not move again.", ship, effect=True, minor=True)


def mf_left(position: Position, boat: Boat) -> int:
    return boat_mf(position, boat) - boat.mf_spent


async def move_boat(ctx: Context, boat: Boat, may_wait: bool) -> bool:
    """8.1: errands on the way cost 1 MF each, and sailing to a place ends the move."""
    torpedoed = None
    while (left := mf_left(ctx, boat)) > 0:
        course = await ctx.ask(
            BRITISH,
            lambda: courses(ctx, boat, may_wait),
            "{} is in {} with {} MF.",
            boat,
            harbor(ctx).labels[boat.place],
            left,
            kind="boat-move",
            rule="8.1",
            unit=boat,
            or_pass="Stay",
            explain=lambda course: _outlook(ctx, boat, course),
        )
        if course is _LATER:
            return False
        if course is _TRANSFER or course is _FORCE:
            course = await _choose_aim(ctx, boat, course)
        if course is None:
            break
        _sail(ctx, boat, course)
        if course.errand is Errand.SAIL:
            break
        if course.errand is Errand.FORCE:
            _force_landing(ctx, boat, course.aim)
            break
        boat.mf_spent += 1
        if course.errand is Errand.TORPEDO:
            boat.torpedo, torpedoed = False, course.aim
        else:
            await take_off(ctx, boat, ctx.unit(course.aim, Boat))
    if torpedoed:
        fire_torpedo(ctx, boat, torpedoed)
    return True


def courses(position: Position, boat: Boat, may_wait: bool) -> Iterator[Option[Course]]:
    """Rare errands stand behind one option each, to keep the list short."""
    labels, left, key = harbor(position).labels, mf_left(position, boat), boat.id
    if left <= 0:
        return
    for place, cost in _destinations(position, boat, left):
        course = Course(Errand.SAIL, place, cost)
        yield Option(place, "To {}", labels[place], value=course, verb="move", unit=key, places=(place,))
    stations = _stations(position, boat, left)
    for zone, (place, cost) in stations.items() if boat.torpedo else ():
        for aim in torpedo_targets(position, boat, zone):
            course, name = Course(Errand.TORPEDO, place, cost, aim), labels[aim]
            yield Option(f"torpedo-{aim}", "Torpedo {}", name, value=course, verb="torpedo", unit=key, places=(aim,))
    if others := _boats_at_hand(position, boat, stations):
        wrecks = [other for other in others if in_distress(other)]
        yield from _rescues(position, boat, wrecks, stations)
        if len(wrecks) < len(others):
            yield Option("transfer", "Take men off a boat under way", value=_TRANSFER, verb="transfer", unit=key)
    if next(_forced_landings(position, boat, left), None):
        yield Option("force", "Try a forced landing", value=_FORCE, verb="force", unit=key)
    if may_wait and not boat.mf_spent:
        yield Option(LATER, "Let other boats move first", value=_LATER, verb="wait", unit=key)


def _destinations(position: Position, boat: Boat, left: int) -> Iterator[tuple[str, int]]:
    board = harbor(position)
    for zone, cost in board.sea_reach(boat.place, left).items():
        if cost and (zone != NEAR_APPROACH or cost == left):
            yield zone, cost
        for place in board.landings[zone] if cost < left else ():
            if place != boat.place and may_enter(position, boat, place):
                yield place, cost + 1


def may_enter(position: Position, boat: Boat, place: str) -> bool:
    """8.5: before 0152, a boat with commandos aboard keeps to their landing area."""
    if place in harbor(position).over_water and place in gone_areas(position):
        return False
    if position.turn >= parameters(position).free_landing_turn:
        return True
    return all(party.landing == place for party in parties_aboard(position, boat))


def _stations(position: Position, boat: Boat, left: int) -> dict[str, tuple[str, int]]:
    """For each zone in which the boat could spend 1 MF on an errand: where it would lie, and the cost to get there."""
    board = harbor(position)
    stations = {board.waters[boat.place]: (boat.place, 0)}
    for zone, cost in board.sea_reach(boat.place, left - 1).items():
        stations.setdefault(board.waters[zone], (zone, cost))
    return stations


def _boats_at_hand(position: Position, boat: Boat, stations: dict[str, tuple[str, int]]) -> list[Boat]:
    waters = harbor(position).waters
    others = [
        other
        for other in position.units(Boat)
        if waters[other.place] in stations
        and other is not boat
        and ((other.crew and other.kind is not BoatType.DD) or can_be_left(position, other))
    ]
    return others if others and room(position, boat) > 0 else []


def _rescues(
    position: Position, boat: Boat, others: list[Boat], stations: dict[str, tuple[str, int]]
) -> list[Option[Course]]:
    waters = harbor(position).waters
    return [
        Option(
            f"rescue-{other.id}",
            "Take men off {}",
            other,
            value=Course(Errand.RESCUE, *stations[waters[other.place]], other.id),
            verb="rescue",
            unit=boat.id,
            target=other.id,
        )
        for other in others
    ]


def _forced_landings(position: Position, boat: Boat, left: int) -> Iterator[Course]:
    """8.5: to land commandos takes all of a boat's MF, and to fetch them all that remain."""
    if position.turn < parameters(position).free_landing_turn:
        return
    board = harbor(position)
    if parties_aboard(position, boat):
        zones = {} if boat.mf_spent else board.sea_reach(boat.place, 0)
    elif any(party.place for party in position.units(Commando)):
        zones = board.sea_reach(boat.place, left - 1)
    else:
        return
    for zone, cost in zones.items():
        for place in board.shores[zone]:
            if place != boat.place and may_enter(position, boat, place):
                yield Course(Errand.FORCE, zone, cost, place)


async def _choose_aim(ctx: Context, boat: Boat, errand: Course) -> Course:
    labels = harbor(ctx).labels

    def shores() -> list[Option[Course]]:
        return [
            Option(
                course.aim, "At {}", labels[course.aim], value=course, verb="force", unit=boat.id, places=(course.aim,)
            )
            for course in _forced_landings(ctx, boat, mf_left(ctx, boat))
        ]

    def under_way() -> list[Option[Course]]:
        stations = _stations(ctx, boat, mf_left(ctx, boat))
        others = [other for other in _boats_at_hand(ctx, boat, stations) if not in_distress(other)]
        return _rescues(ctx, boat, others, stations)

    explain = partial(_outlook, ctx, boat)
    if errand is _FORCE:
        prompt = "Where does {} try to land?"
        return await ctx.ask(
            BRITISH, shores, prompt, boat, kind="forced-landing", rule="8.5", unit=boat, explain=explain
        )
    prompt = "Which boat does {} stop at?"
    return await ctx.ask(BRITISH, under_way, prompt, boat, kind="transfer", rule="8.3", unit=boat, explain=explain)


def _sail(ctx: Context, boat: Boat, course: Course) -> None:
    if not course.cost:
        return
    board = harbor(ctx)
    boat.place = course.place
    boat.mf_spent += course.cost
    slip_beam(ctx, boat)
    if boat.place in board.sea_zones:
        rule = "3.2" if boat.place == OPEN_SEA else "8.1"
        ctx.log(rule, "{} sails to {}.", boat, board.labels[boat.place], kind="move", minor=True)
    else:
        ctx.log("8.6", "{} comes alongside {}.", boat, board.labels[boat.place], kind="move")
    if boat.place in HOMEWARD and not boat.withdrawn:
        boat.withdrawn = True
        ctx.log("2.3", "The guns of {} leave the flotilla's total.", boat, effect=True, minor=True)


def _force_landing(ctx: Context, boat: Boat, place: str) -> None:
    boat.mf_spent = boat_mf(ctx, boat)
    attempt = ctx.check("a forced landing", at_most=parameters(ctx).forced_landing_roll, side=BRITISH)
    if attempt.result:
        boat.place = place
    text = "{} gets alongside {}: {}." if attempt.result else "{} fails to get alongside {}: {}."
    ctx.log("8.5", text, boat, harbor(ctx).labels[place], attempt, kind="move")


def _outlook(position: Position, boat: Boat, course: Course) -> Outlook | str | None:
    board = harbor(position)
    if course.errand is Errand.TORPEDO:
        return torpedo_outlook(position, boat, course.aim)
    if course.errand is Errand.FORCE:
        chance = Dice().chance(at_most=parameters(position).forced_landing_roll)
        return Outlook("takes all her MF", chance, "to get alongside")
    if course.errand is Errand.RESCUE:
        other = position.unit(course.aim, Boat)
        where = board.labels[board.waters[other.place]]
        state = "sinking " if other.sinking else "stopped " if other.dead_in_water else "burning " * other.burning
        return f"{state}in {where} with {sections(men_aboard(position, other))}; room for {room(position, boat)}"
    if course.errand is not Errand.SAIL:
        return None
    zone = board.waters[course.place]
    if course.place in HOMEWARD:
        return f"{course.cost} MF; {'she leaves the raid' if zone == OPEN_SEA else 'on the way home'}"
    guns = len(assign_guns(position, [zone]).get(zone, ()))
    notes = [f"{course.cost} MF", f"{guns} gun{'s' * (guns > 1)} can fire there" if guns else ""]
    for party in parties_aboard(position, boat):
        if party.landing == course.place:
            notes.append(f"{party} lands here")
        else:
            onward = board.routes("boat").cost(zone, board.waters[party.landing]) + 1
            notes.append(f"{onward + (course.place not in board.sea_zones):g} MF from {party.landing}")
    return "; ".join(filter(None, notes))
