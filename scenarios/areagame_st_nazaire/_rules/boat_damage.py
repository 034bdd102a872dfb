"""7.11 to 7.18: what a hit does to a boat.

Its events follow the line that names the boat, so most carry her as their first argument and do not repeat her name.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum

from areagame import Context, Option, Position, Table, procedure
from areagame_st_nazaire._components import DESTROYER
from areagame_st_nazaire._rules.losses import leave_play, wound
from areagame_st_nazaire._rules.queries import DR, TRIAD, parameters, parties_aboard
from areagame_st_nazaire._state import BRITISH, GERMAN, Boat, Commando, GameLog


class Damage(StrEnum):
    SINKING = "sinking"
    FIRE_MC = "fire-mc"
    FIRE_KO = "fire-ko"
    TURN_AWAY_MC = "turn-away-mc"
    TURN_AWAY_KO = "turn-away-ko"
    EVADE_MC = "evade-mc"
    EVADE_C = "evade-c"
    EVADE = "evade"
    MC = "mc"
    KO = "ko"
    C = "c"


HARBOR_DEFENSE = Table("harbor-defense", Damage)

_WORDS = {"mc": "MC", "ko": "KO", "c": "Casualty"}
_PARTS = {
    damage: tuple(_WORDS.get(word, word.title()) for word in damage.replace("turn-", "turn ").split("-"))
    for damage in Damage
}
"""As the table prints them: "turn-away-mc" is a Turn Away and an MC."""

CREW, PASSENGERS = "crew", "passengers"


@procedure
def boat_mf(position: Position, boat: Boat) -> int:
    """8.1: a boat's MF for this turn, after all that has slowed it."""
    if boat.sinking or boat.dead_in_water:
        return 0
    speed, numbers = boat.slowed_speed if boat.speed_losses else boat.speed, parameters(position)
    if speed > numbers.opening_mf and position.state.turn <= numbers.opening_turns:
        speed = numbers.opening_mf
    return speed - boat.mf_lost if speed > boat.mf_lost else 0


@procedure
async def hit_boat(ctx: Context, boat: Boat) -> None:
    """7.1: a DR on the Harbor Defense Table."""
    roll = ctx.roll(HARBOR_DEFENSE, about=boat, side=GERMAN, purpose="the effect of a hit on a boat")
    is_destroyer = boat.kind is DESTROYER
    parts = _PARTS[Damage.FIRE_MC if is_destroyer and roll.result is Damage.SINKING else roll.result]
    if is_destroyer and parts[0] in ("Evade", "Turn Away"):
        parts = parts[1:]
    ctx.log("7.1", "Effect {1}: {2}.", boat, roll, parts, effect=True)
    for part in parts:
        if part == "MC":
            _multiple_casualties(ctx, boat)
        elif part == "KO":
            _knock_out(ctx, boat)
        elif part == "Casualty":
            await _casualty(ctx, boat)
        elif part == "Sinking":
            sink(ctx, boat, "7.11")
        elif part != "Fire":
            _alter_course(ctx, boat, part == "Turn Away")
        elif boat.burning and not is_destroyer:
            lose_boat(ctx, boat, "blown up", "7.12", "{} explodes, with no survivors.", effect=True)
            return
        else:
            _catch_fire(ctx, boat)


def sink(ctx: Context, boat: Boat, rule: str) -> None:
    """7.11: half of each group aboard is lost at once."""
    boat.sinking = True
    boat.crew -= boat.crew // 2
    boat.passengers -= boat.passengers // 2
    text = "{} has no crew left, and is sinking." if rule == "7.181" else "{} is sinking: half aboard are lost."
    ctx.log(rule, text, boat, kind="crippled", effect=True)
    for party in parties_aboard(ctx, boat):
        if party.strength > 1:
            wound(ctx, party, party.strength // 2, boat.place)


def lose_boat(ctx: Context, boat: Boat, fate: str, rule: str, text: str, effect: bool = False) -> None:
    ctx.part(GameLog).fates[boat.id] = fate
    ctx.remove(boat)
    ctx.log(rule, text, boat, kind="loss", effect=effect)
    for party in parties_aboard(ctx, boat):
        leave_play(ctx, party, "lost at sea")
        ctx.log(rule, "{} is lost with {}.", party, boat.name, kind="loss", effect=True, place=boat.place)


def _catch_fire(ctx: Context, boat: Boat) -> None:
    """7.12."""
    if not boat.burning:
        boat.burning = True
        ctx.log("7.12", "{} is on fire.", boat, kind="hit", effect=True, minor=True)
        if boat.kind is not DESTROYER:
            _lose_speed(ctx, boat, "7.12")


def _lose_speed(ctx: Context, boat: Boat, rule: str) -> None:
    if boat.dead_in_water or (boat.speed_losses and boat.kind is DESTROYER):
        return
    boat.speed_losses += 1
    if boat.dead_in_water:
        ctx.log(rule, "{} is dead in the water.", boat, kind="crippled", effect=True)
    else:
        ctx.log(rule, "She is slowed to {1} MF.", boat, boat.slowed_speed, kind="hit", effect=True)


def _multiple_casualties(ctx: Context, boat: Boat) -> None:
    """7.13, 7.183: the white die is shared between crew and commandos, and passengers lose as commandos would."""
    parties, purpose = parties_aboard(ctx, boat), "an MC: white is the sections lost, and a colored 6 slows her"
    if parties and boat.kind is DESTROYER:
        red, colored, white = ctx.dice(f"{purpose}; red picks the party", TRIAD, GERMAN)
        parties = [party for party in parties if party.red_die == red]
    else:
        colored, white = ctx.dice(purpose, DR, GERMAN)
    share = white // 2
    crew = min(white - share, boat.crew)
    ctx.log("7.13", "Multiple casualties: colored {1}, white {2}.", boat, colored, white, effect=True, minor=True)
    if crew:
        ctx.log("7.13", "Crew down to {1}.", boat, boat.crew - crew, kind="hit", effect=True)
    if share:
        if parties:
            wound(ctx, parties[0], share, boat.place)
        _lose_passengers(ctx, boat, share)
    if colored == 6:
        _lose_speed(ctx, boat, "7.13")
    lose_crew(ctx, boat, crew)


def _knock_out(ctx: Context, boat: Boat) -> None:
    """7.14."""
    lost = ["1 crew"] if boat.crew else []
    if boat.guns:
        boat.guns -= 1
        lost.append("2 guns" if boat.kind is DESTROYER and boat.guns and boat.crew else "a gun")  # 7.182
    elif boat.torpedo:
        boat.torpedo = False
        lost.append("her torpedoes")
    ctx.log("7.14", "She loses {1}.", boat, tuple(lost), kind="hit", effect=True)
    lose_crew(ctx, boat, 1)


async def _casualty(ctx: Context, boat: Boat) -> None:
    """7.15, 7.183."""

    def sections() -> Iterator[Option[Commando | str]]:
        parties, key = parties_aboard(ctx, boat), boat.id
        if boat.crew or not (parties or boat.passengers):
            yield Option(CREW, "The crew, strength {}", boat.crew, verb="lose", unit=key)
        for party in parties:
            label = "{}, strength {}"
            yield Option(party.id, label, party, party.strength, value=party, verb="lose", unit=key, target=party.id)
        if boat.passengers and not parties:
            yield Option(PASSENGERS, "The {} passengers", boat.passengers, verb="lose", unit=key)

    prompt = "Who loses a section on {}?"
    loser = await ctx.ask(BRITISH, sections, prompt, boat, kind="casualty", rule="7.15", unit=boat, petty=True)
    if loser == CREW:
        text = "The crew of {} is down to {}." if boat.crew else "Nobody is left aboard {}."
        ctx.log("7.15", text, boat, boat.crew - 1, kind="hit", effect=True)
        lose_crew(ctx, boat, 1)
        return
    if isinstance(loser, Commando):
        wound(ctx, loser, 1, boat.place)
    _lose_passengers(ctx, boat, 1)


def _lose_passengers(ctx: Context, boat: Boat, sections: int) -> None:
    if sections := min(sections, boat.passengers):
        boat.passengers -= sections
        ctx.log("7.183", "Passengers down to {1}.", boat, boat.passengers, kind="hit", effect=True)


def reduce_crew(ctx: Context, boat: Boat, sections: int) -> None:
    """7.182: each section that the Campbeltown loses, or gives up, costs her a gun."""
    sections = min(sections, boat.crew)
    boat.crew -= sections
    if boat.kind is DESTROYER and boat.guns and sections:
        boat.guns -= min(sections, boat.guns)
        ctx.log("7.182", "The guns of {} are down to {}.", boat, boat.guns, effect=True, minor=True)


def lose_crew(ctx: Context, boat: Boat, sections: int) -> None:
    """7.181."""
    reduce_crew(ctx, boat, sections)
    if not boat.crew and not boat.sinking:
        sink(ctx, boat, "7.181")


def _alter_course(ctx: Context, boat: Boat, turns_away: bool) -> None:
    """7.16, 7.17, 2.24."""
    left = boat_mf(ctx, boat)
    if not left:
        ctx.log("2.24", "{} has no MF left to lose.", boat, effect=True, minor=True)
    elif turns_away:
        boat.mf_lost += min(2, left)
        ctx.log("7.16", "{} turns away.", boat, effect=True, minor=True)
    else:
        boat.mf_lost += 1
        ctx.log("7.17", "{} evades.", boat, effect=True, minor=True)
