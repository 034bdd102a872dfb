"""8.1, 8.2, 8.5: moving the boats."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple

from areagame import Context, Dice, Option, Outlook, Position
from areagame.kit import next_in_line
from areagame_st_nazaire._components import HOMEWARD, NEAR_APPROACH, OPEN_SEA
from areagame_st_nazaire._harbor import Harbor
from areagame_st_nazaire._rules.asking import LATER
from areagame_st_nazaire._rules.boat_damage import boat_mf, lose_boat
from areagame_st_nazaire._rules.fire_on_boats import assign_guns
from areagame_st_nazaire._rules.queries import any_ashore, destroyer, gone_areas, harbor, parameters, parties_aboard
from areagame_st_nazaire._rules.rescue import boats_at_hand, in_distress, plight, take_off
from areagame_st_nazaire._rules.searchlights import slip_beam
from areagame_st_nazaire._rules.targets import fire_torpedo, torpedo_outlook, torpedo_targets
from areagame_st_nazaire._state import BRITISH, Boat, GameLog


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


Stations = Mapping[str, tuple[str, int]]
_LATER, _TRANSFER, _FORCE = Course(Errand.LATER), Course(Errand.TRANSFER), Course(Errand.FORCE)


async def naval_movement(ctx: Context) -> bool:
    """4.3: one boat's move, or the end of the phase once all have moved."""
    if (ship := destroyer(ctx)) and not ship.moved and boat_mf(ctx, ship):
        run_for_the_caisson(ctx, ship)
        return True
    if await next_in_line(ctx, ctx.units(Boat), move_boat, partial(boat_mf, ctx)):
        return True
    for boat in ctx.units(Boat):
        if boat.sinking:
            lose_boat(ctx, boat, "sunk", "4.31", "{} goes down.")
        boat.mf_lost = boat.mf_spent = boat.waits = 0
        boat.moved = False
    return False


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
    options, explain, torpedoed = partial(courses, ctx, boat, may_wait), partial(_outlook, ctx, boat), None
    while (left := mf_left(ctx, boat)) > 0:
        asked = "{} is in {} with {} MF.", boat, harbor(ctx).labels[boat.place], left
        course = await ctx.ask(
            BRITISH, options, *asked, kind="boat-move", rule="8.1", unit=boat, or_pass="Stay", explain=explain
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
    board, labels, left, key = harbor(position), harbor(position).labels, mf_left(position, boat), boat.id
    if left <= 0:
        return
    for course in _sailings(board, boat.place, left):
        if (place := course.place) in board.sea_zones or may_enter(position, boat, place):
            label = "To {}, and out of the raid for good" if place == OPEN_SEA else "To {}"
            yield Option(place, label, labels[place], value=course, verb="move", unit=key, places=(place,))
    stations = _stations(board, boat.place, left)
    for zone, (place, cost) in stations.items() if boat.torpedo else ():
        for aim in torpedo_targets(position, boat, zone):
            course, name = Course(Errand.TORPEDO, place, cost, aim), labels[aim]
            yield Option(f"torpedo-{aim}", "Torpedo {}", name, value=course, verb="torpedo", unit=key, places=(aim,))
    if others := boats_at_hand(position, boat, stations):
        wrecks = list(filter(in_distress, others))
        yield from _rescues(position, boat, wrecks, stations)
        if len(wrecks) < len(others):
            yield Option("transfer", "Take men off a boat under way", value=_TRANSFER, verb="transfer", unit=key)
    if next(_forced_landings(position, boat, left), None):
        yield Option("force", "Try a forced landing", value=_FORCE, verb="force", unit=key)
    if may_wait and not boat.mf_spent:
        yield Option(LATER, "Let other boats move first", value=_LATER, verb="wait", unit=key)


@lru_cache(maxsize=256)
def _sailings(board: Harbor, start: str, left: int) -> Sequence[Course]:
    """To each sea zone and landing area within reach."""
    found = []
    for zone, cost in board.sea_reach(start, left).items():
        if cost and (zone != NEAR_APPROACH or cost == left):
            found.append(Course(Errand.SAIL, zone, cost))
        found += [Course(Errand.SAIL, at, cost + 1) for at in board.landings[zone] if cost < left and at != start]
    return found


def may_enter(position: Position, boat: Boat, place: str) -> bool:
    """8.5: before 0152, a boat with commandos aboard keeps to their landing area."""
    if place in harbor(position).over_water and place in gone_areas(position):
        return False
    if position.state.turn >= parameters(position).free_landing_turn:
        return True
    return all(party.landing == place for party in parties_aboard(position, boat))


@lru_cache(maxsize=256)
def _stations(board: Harbor, start: str, left: int) -> Stations:
    """For each zone in which the boat could spend 1 MF on an errand: where it would lie, and the cost to get there."""
    stations = {board.waters[start]: (start, 0)}
    for zone, cost in board.sea_reach(start, left - 1).items():
        stations.setdefault(board.waters[zone], (zone, cost))
    return stations


def _rescues(position: Position, boat: Boat, others: list[Boat], stations: Stations) -> Iterator[Option[Course]]:
    for other in others:
        id, course = other.id, Course(Errand.RESCUE, *stations[harbor(position).waters[other.place]], other.id)
        yield Option(f"rescue-{id}", "Take men off {}", other, value=course, verb="rescue", unit=boat.id, target=id)


def _forced_landings(position: Position, boat: Boat, left: int) -> Iterator[Course]:
    """8.5: to land commandos takes all of a boat's MF, and to fetch them all that remain."""
    if position.turn < parameters(position).free_landing_turn:
        return
    board = harbor(position)
    if parties_aboard(position, boat):
        zones = {} if boat.mf_spent else board.sea_reach(boat.place, 0)
    elif any_ashore(position):
        zones = board.sea_reach(boat.place, left - 1)
    else:
        return
    for zone, cost in zones.items():
        for place in board.shores[zone]:
            if place != boat.place and may_enter(position, boat, place):
                yield Course(Errand.FORCE, zone, cost, place)


async def _choose_aim(ctx: Context, boat: Boat, errand: Course) -> Course:
    def shores() -> Iterator[Option[Course]]:
        for course in _forced_landings(ctx, boat, mf_left(ctx, boat)):
            at, label = course.aim, harbor(ctx).labels[course.aim]
            yield Option(at, "At {}", label, value=course, verb="force", unit=boat.id, places=(at,))

    def under_way() -> Iterator[Option[Course]]:
        stations = _stations(harbor(ctx), boat.place, mf_left(ctx, boat))
        others = [other for other in boats_at_hand(ctx, boat, stations) if not in_distress(other)]
        return _rescues(ctx, boat, others, stations)

    if errand is _FORCE:
        aims, prompt, kind, rule = shores, "Where does {} try to land?", "forced-landing", "8.5"
    else:
        aims, prompt, kind, rule = under_way, "Which boat does {} stop at?", "transfer", "8.3"
    explain = partial(_outlook, ctx, boat)
    return await ctx.ask(BRITISH, aims, prompt, boat, kind=kind, rule=rule, unit=boat, explain=explain)


def _sail(ctx: Context, boat: Boat, course: Course) -> None:
    if not course.cost:
        return
    board, path = harbor(ctx), _wake(harbor(ctx), boat.place, course.place)
    boat.place = course.place
    boat.mf_spent += course.cost
    slip_beam(ctx, boat)
    if boat.place in board.sea_zones:
        rule = "3.2" if boat.place == OPEN_SEA else "8.1"
        ctx.log(rule, "{} sails to {}.", boat, board.labels[boat.place], kind="move", minor=True, path=path)
    else:
        ctx.log("8.6", "{} comes alongside {}.", boat, board.labels[boat.place], kind="move", path=path)
    if boat.place in HOMEWARD and not boat.withdrawn:
        boat.withdrawn = True
        ctx.log("2.3", "The guns of {} leave the flotilla's total.", boat, effect=True, minor=True)


@lru_cache(maxsize=256)
def _wake(board: Harbor, start: str, end: str) -> tuple[str, ...]:
    """The places of a move, for its arrow."""
    zones = board.routes("boat").path(board.waters[start], board.waters[end])
    return tuple(dict.fromkeys([start, board.waters[start], *zones, end]))


def _force_landing(ctx: Context, boat: Boat, place: str) -> None:
    boat.mf_spent = boat_mf(ctx, boat)
    attempt = ctx.check(f"the forced landing of {boat}", at_most=parameters(ctx).forced_landing_roll, side=BRITISH)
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
        return plight(position, boat, position.unit(course.aim, Boat))
    if course.errand is not Errand.SAIL:
        return None
    zone = board.waters[course.place]
    if course.place in HOMEWARD:
        return f"{course.cost} MF; on the way home"
    guns = len(assign_guns(position, [zone]).get(zone, ()))
    notes = [f"{course.cost} MF", f"{guns} gun{'s' * (guns > 1)} can fire there" if guns else ""]
    for party in parties_aboard(position, boat):
        if party.landing == course.place:
            notes.append(f"{party} lands here")
        else:
            onward = board.routes("boat").cost(zone, board.waters[party.landing]) + 1
            notes.append(f"{onward + (course.place not in board.sea_zones):g} MF from {party.landing}")
    return "; ".join(filter(None, notes))
