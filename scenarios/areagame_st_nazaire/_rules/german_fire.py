"""11.31, 11.5: the Germans fire on the commandos."""

from areagame import Context, Doctrine, Modifier, most, prefer, procedure
from areagame.kit import stacks
from areagame_st_nazaire._components import ASSAULT
from areagame_st_nazaire._rules.commando_fire import fire_modifiers
from areagame_st_nazaire._rules.losses import wound
from areagame_st_nazaire._rules.queries import germans_in, harbor, parameters
from areagame_st_nazaire._rules.searchlights import BEAM, beam_on, trap
from areagame_st_nazaire._state import GERMAN, Commando, German, Gun

FROM_THE_PENS = Modifier("from the pens", -1)

GERMAN_FIRE: Doctrine[German, Commando] = Doctrine(
    "german-fire",
    rule="11.31",
    priorities=[
        prefer("illuminated", lambda position, _, party: beam_on(position, party, harbor(position).zone(party.area))),
        prefer("in the open", lambda position, _, party: party.place not in harbor(position).cover),
        prefer("an assault party", lambda _, firer, party: party.kind is ASSAULT),
        most("the strongest", lambda _, firer, party: party.strength),
    ],
    tie="die",
)


def german_fire(ctx: Context) -> None:
    """11.1, 11.2, 11.31: within shared areas first, then the rest; by area number; two an area, the strongest first.

    Flak towers that are left with no target then fire at long range.
    """
    if not (ashore := stacks(ctx.units(Commando))):
        return
    board, limit = harbor(ctx), parameters(ctx).attacks_per_area
    germans = germans_in(ctx, set(ashore).union(*map(board.fire_neighbours, ashore)))
    ready = {
        place: sorted([unit for unit in germans[place] if unit.functioning], key=lambda unit: -unit.strength)[:limit]
        for place in sorted(germans)
    }
    fired: list[German] = []
    for at_a_distance in (False, True):
        for place, firers in ready.items():
            while firers:
                targets = ashore.get(place)
                if not targets and at_a_distance:
                    targets = [party for near in board.fire_neighbours(place) for party in ashore.get(near, ())]
                if not targets:
                    break
                fired.append(firers.pop(0))
                fire_at(ctx, fired[-1], targets)
                ashore = stacks(ctx.units(Commando))
    _long_range_fire(ctx, fired, set(germans))


@procedure
def fire_at(ctx: Context, firer: German, targets: list[Commando]) -> None:
    """11.3, 14.2. A firer in a pen has the -1 that a free beam would give, so it uses none."""
    board, verdict = harbor(ctx), ctx.decide(GERMAN_FIRE, firer, targets)
    if verdict is None:
        return
    party = verdict.choice
    modifiers, light = fire_modifiers(ctx, firer, party), beam_on(ctx, party, board.zone(party.area))
    if firer.place in board.pens:
        modifiers += (FROM_THE_PENS,)
        light = light if light and light.trapped == party.id else None
    if light:
        modifiers += (BEAM,)
    party.shot_at = True
    needed = firer.strength
    shot = ctx.check(f"the fire of {firer.name} at {party.name}", *modifiers, at_most=needed, side=GERMAN)
    if not shot.result:
        ctx.log("11.31", "{} misses {} ({}): {}, needing {}.", firer, party, verdict, shot, needed, kind="attack")
        return
    (effect,) = ctx.dice(f"the sections that {party.name} loses to the hit", side=GERMAN)
    text = "{} hits {} ({}) for {}: {}, needing {}."
    ctx.log("11.31", text, firer, party, verdict, effect, shot, needed, kind="attack")
    trap(ctx, light, party, shot, needed)
    wound(ctx, party, effect, party.area)


def _long_range_fire(ctx: Context, fired: list[German], german_areas: set[str]) -> None:
    """11.51: only a beam modifies the shot, and a hit costs one section."""
    board, numbers = harbor(ctx), parameters(ctx)
    towers = [gun for gun in ctx.units(Gun) if gun.flak_tower and gun.functioning and gun not in fired]
    earlier = len(fired)
    exposed = [party for party in ctx.units(Commando) if party.place and party.place not in german_areas]
    for gun in sorted(towers, key=lambda gun: (gun.place, -gun.strength)):
        targets = [party for party in ctx.each(exposed) if gun.id in board.areas[party.area].long_range]
        if not targets or sum(unit.place == gun.place for unit in fired) >= numbers.attacks_per_area:
            continue
        if len(fired) == earlier:
            ctx.log("4.721", "The flak towers have commandos in their fields of fire.", minor=True)
        if (verdict := ctx.decide(GERMAN_FIRE, gun, targets)) is None:
            continue
        party, needed = verdict.choice, numbers.long_range_to_hit
        ctx.log("11.5", "{} aims from its tower at {} ({}).", gun, party, verdict, minor=True)
        fired.append(gun)
        party.shot_at = True
        light = beam_on(ctx, party, board.zone(party.area))
        shot = ctx.check(f"the long range fire of {gun} at {party}", *[BEAM] * bool(light), at_most=needed, side=GERMAN)
        text, outcome = "{} {} {} at long range ({}): {}, needing {}.", "hits" if shot.result else "misses"
        ctx.log("11.51", text, gun, outcome, party, verdict, shot, needed, kind="attack")
        if shot.result:
            trap(ctx, light, party, shot, needed)
            wound(ctx, party, 1, party.area)
