"""7.1 and 7.3 to 7.5: the Germans fire on the boats, in the harbor and on the way home."""

from collections.abc import Collection, Sequence
from enum import StrEnum

from areagame import Context, Modifier, Option, Position, Table, procedure
from areagame.kit import cause
from areagame_st_nazaire._components import APPROACH, AVANT_PORT, DESTROYER, OPEN_SEA, ZONE_A
from areagame_st_nazaire._harbor import selected
from areagame_st_nazaire._rules.boat_damage import boat_mf, hit_boat
from areagame_st_nazaire._rules.losses import leave_play
from areagame_st_nazaire._rules.queries import TRIAD, destroyer, harbor, parameters, parties_aboard, sections
from areagame_st_nazaire._rules.searchlights import BEAM, beam_on, trap
from areagame_st_nazaire._state import BRITISH, GERMAN, Boat, Commando, GameLog, Gun

ON_FIRE = Modifier("on fire", -1)
DEAD_IN_WATER = Modifier("dead in the water", -1)
_HER_NUMBER = "the colored and white dice show her Selection Number"
_NEAREST_NUMBER = "no boat there has the Selection Number rolled, and hers is the nearest"


@procedure
def boat_modifiers(position: Position, boat: Boat) -> tuple[Modifier, ...]:
    """7.1: the modifiers of every To Hit dr against a boat, but for a searchlight's."""
    return (ON_FIRE,) * boat.burning + (DEAD_IN_WATER,) * boat.dead_in_water


def draws_fire(boat: Boat) -> bool:
    """8.2: the Campbeltown is no target without her crew."""
    return boat.crew > 0 or boat.kind is not DESTROYER


async def harbor_defense(ctx: Context) -> None:
    """7.1: the predesignated shots, and then Triads until one misses."""
    waters, numbers = harbor(ctx).waters, parameters(ctx)
    exposed = [boat for boat in ctx.units(Boat) if waters[boat.place] not in (AVANT_PORT, OPEN_SEA)]
    if not exposed:
        return
    if (ship := destroyer(ctx)) and ship in exposed and ship.crew:
        why = cause("7.1", "the harbor's first shot each turn always does", (ship,))
        ctx.log("7.1", "The first shot hits {}.", ship, why, kind="attack")
        await hit_boat(ctx, ship)
    for boat in ctx.each([boat for boat in exposed if boat.burning]):
        if draws_fire(boat):
            why = cause("7.1", "a burning boat is hit each turn, with no roll", (boat,))
            ctx.log("7.1", "A shot hits the burning {}.", boat, why, kind="attack")
            await hit_boat(ctx, boat)
    to_hit = numbers.harbor_to_hit if ctx.turn < numbers.late_harbor_turn else numbers.late_harbor_to_hit
    await fire_series(ctx, "Harbor defense", "7.1", exposed, to_hit, numbers.harbor_shots)


async def dockside_fire(ctx: Context) -> None:
    """7.3, 7.5: all guns are given their zones, and then each zone is fired on in turn."""
    board, numbers = harbor(ctx), parameters(ctx)
    zones = {boat: board.waters[boat.place] for boat in ctx.units(Boat) if not boat.scuttled and draws_fire(boat)}
    batteries = assign_guns(ctx, set(zones.values())) if zones else {}
    for zone in board.sea_zones:
        if guns := batteries.get(zone):
            to_hit = min(len(guns), numbers.dockside_to_hit)
            rule = "7.5" if zone == APPROACH and ctx.turn == 1 else "7.3"
            ctx.log(rule, "Guns firing into {}: {}.", board.labels[zone], len(guns), place=zone)
            ctx.log(rule, "{} will fire.", tuple(guns), effect=True, minor=True, place=zone)
            boats = [boat for boat in zones if zones[boat] == zone]
            await fire_series(ctx, "Dockside fire", "7.3", boats, to_hit, numbers.dockside_shots)


def assign_guns(position: Position, occupied: Collection[str]) -> dict[str, list[Gun]]:
    """7.3, 11.4: a gun with no commando in or next to its area fires into the first of its zones that holds a boat."""
    board = harbor(position)
    held = {party.place for party in position.units(Commando)}
    opening = position.turn == 1 and APPROACH in occupied
    batteries: dict[str, list[Gun]] = {}
    for gun in position.units(Gun):
        for zone in gun.zones:
            aim = APPROACH if opening and zone == ZONE_A else zone
            if aim in occupied:
                if gun.functioning and gun.place not in held and held.isdisjoint(board.fire_neighbours(gun.place)):
                    batteries.setdefault(aim, []).append(gun)
                break
    return batteries


async def fire_series(ctx: Context, firer: str, rule: str, boats: Sequence[Boat], to_hit: int, shots: int) -> None:
    """Triads, each at the boat that its Selection DR picks, until one misses."""
    in_play, waters = ctx.state.units, harbor(ctx).waters
    purpose = f"{firer.lower()}: red hits on {to_hit} or less, with -1 each for a beam, a fire and lying dead"
    afloat, purpose = -1, purpose + ", and the others are the boat's Selection Number"
    for _ in range(shots):
        if afloat != len(in_play):  # at first, and whenever a unit has left play
            afloat = len(in_play)
            targets = tuple([boat for boat in boats if boat.id in in_play and not boat.scuttled and draws_fire(boat)])
            owners = {number: boat for boat in targets for number in boat.selection}
        if not owners:
            return
        red, colored, white = ctx.dice(purpose, TRIAD, GERMAN)
        number = 10 * colored + white
        nearest = selected(number, owners)
        boat = nearest[0] if len(nearest) == 1 else await _settle_tie(ctx, nearest, red, number, to_hit)
        light = beam_on(ctx, boat, waters[boat.place])
        modifiers = (*boat_modifiers(ctx, boat), BEAM) if light else boat_modifiers(ctx, boat)
        shot = ctx.check(purpose, *modifiers, at_most=to_hit, side=GERMAN, faces=(red,))
        why = cause(rule, _HER_NUMBER if number in owners else _NEAREST_NUMBER, targets)
        text, outcome = "Selection {1} {2} {0}: {3}, needing {4}.", "hits" if shot.result else "misses"
        ctx.log(rule, text, boat, number, outcome, shot, to_hit, why, kind="attack")
        if not shot.result:
            return
        trap(ctx, light, boat, shot, to_hit)
        await hit_boat(ctx, boat)
        if not draws_fire(boat):
            owners = {number: each for number, each in owners.items() if each is not boat}
    ctx.log(rule, "{} stops after {} shots.", firer, shots, minor=True)


async def _settle_tie(ctx: Context, tied: list[Boat], red: int, number: int, to_hit: int) -> Boat:
    """Glossary: the player picks between two boats that are equally near, unless the shot would miss both."""
    waters = harbor(ctx).waters

    def is_hit(boat: Boat) -> bool:
        beam = BEAM.value if beam_on(ctx, boat, waters[boat.place]) else 0
        return red + beam + sum(each.value for each in boat_modifiers(ctx, boat)) <= to_hit

    if not any(map(is_hit, tied)):
        return tied[0]
    ctx.log("glossary", "Red {}, Selection DR {}: {} are equally near.", red, number, tuple(tied), minor=True)

    def boats() -> list[Option[Boat]]:
        return [Option(boat.id, "{}", boat, value=boat, verb="select", target=boat.id) for boat in ctx.each(tied)]

    def fate(boat: Boat) -> str:
        return f"{'a hit' if is_hit(boat) else 'a miss'}; crew {boat.crew}"

    prompt = "Selection DR {} is equally near two boats. Which is fired on?"
    return await ctx.ask(BRITISH, boats, prompt, number, kind="selection", rule="glossary", explain=fate, petty=True)


class Encounter(StrEnum):
    DESTROYERS = "destroyers"
    PATROL_BOAT = "patrol-boat"
    AIRCRAFT = "aircraft"
    SAFE = "safe"


OPEN_SEA_ENCOUNTER = Table("open-sea", Encounter, good=(Encounter.SAFE,))

_ATTACKERS = {
    Encounter.DESTROYERS: ("7.41", "destroyers"),
    Encounter.PATROL_BOAT: ("7.42", "a patrol boat"),
    Encounter.AIRCRAFT: ("7.43", "aircraft"),
}


async def open_sea(ctx: Context) -> None:
    """7.4: each boat rolls for an encounter. Only an attack that leaves it no MF keeps it from home."""
    attacked: list[Boat] = []

    def is_detained(boat: Boat) -> bool:
        return boat.id not in ctx.state.units or boat.sinking or (boat in attacked and not boat_mf(ctx, boat))

    for boat in ctx.at(OPEN_SEA, Boat):
        if is_detained(boat):
            continue
        roll = ctx.roll(OPEN_SEA_ENCOUNTER, about=boat, side=BRITISH)
        if roll.result is Encounter.SAFE:
            ctx.log("7.4", "{} meets nobody in the Open Sea: {}.", boat, roll, minor=True)
        else:
            ctx.log("7.4", "{} meets {} in the Open Sea: {}.", boat, _ATTACKERS[roll.result][1], roll)
            await _attack(ctx, roll.result, boat, attacked)
        if not is_detained(boat):
            _reach_britain(ctx, boat)


async def _attack(ctx: Context, encounter: Encounter, boat: Boat, attacked: list[Boat]) -> None:
    """7.41 to 7.43."""
    numbers, (rule, attacker) = parameters(ctx), _ATTACKERS[encounter]
    for _ in range(numbers.aircraft_shots if encounter is Encounter.AIRCRAFT else numbers.open_sea_shots):
        attacked.append(boat)
        guns = Modifier("her guns", boat.guns if encounter is Encounter.PATROL_BOAT else 0)
        purpose = f"the attack by {attacker} on {boat}"
        shot = ctx.check(purpose, *boat_modifiers(ctx, boat), guns, at_most=numbers.open_sea_to_hit, side=GERMAN)
        outcome = "hit" if shot.result else "missed"
        why = cause(rule, "she is in the Open Sea, where they have found her", (boat,))
        ctx.log(rule, "{} is {} by {}: {}.", boat, outcome, attacker, shot, why, kind="attack")
        if not shot.result:
            return
        await hit_boat(ctx, boat)
        if boat.sinking or boat.id not in ctx.state.units:
            others = [other for other in ctx.at(OPEN_SEA, Boat) if not other.sinking]
            if encounter is not Encounter.DESTROYERS or not others:
                return
            boat = ctx.pick("the destroyers' next target", others, GERMAN)
            ctx.log(rule, "The destroyers turn on {}.", boat, minor=True)


def _reach_britain(ctx: Context, boat: Boat) -> None:
    """15.2. Commandos who never landed count as passengers."""
    log, men = ctx.part(GameLog), boat.crew + boat.passengers
    for party in parties_aboard(ctx, boat):
        men += party.strength
        leave_play(ctx, party, "home")
    log.home += men
    log.fates[boat.id] = "home"
    ctx.remove(boat)
    ctx.log("15.2", "{} reaches Britain with {}.", boat, sections(men), kind="score")
