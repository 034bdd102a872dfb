"""7.4: the way home."""

from enum import StrEnum

from areagame import Context, Modifier, Table, Verdict
from areagame_st_nazaire._components import OPEN_SEA
from areagame_st_nazaire._rules.boat_damage import boat_mf, hit_boat
from areagame_st_nazaire._rules.harbor_fire import boat_modifiers
from areagame_st_nazaire._rules.losses import leave_play
from areagame_st_nazaire._rules.queries import parameters, parties_aboard, sections
from areagame_st_nazaire._state import BRITISH, GERMAN, Boat, GameLog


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
        why = Verdict([boat], rule, ["she is in the Open Sea, where they have found her"], (boat,))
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
