"""4.9, 10.6: remnants consolidate, and the turn's markers come off."""

from itertools import combinations

from areagame import Context
from areagame.kit import stacks
from areagame_st_nazaire._rules.losses import hand_in_counter
from areagame_st_nazaire._rules.queries import harbor, parameters
from areagame_st_nazaire._rules.searchlights import put_out
from areagame_st_nazaire._state import Commando, Port, Searchlight, Stosstrupp


def end_turn(ctx: Context) -> None:
    consolidate(ctx)
    for light in ctx.units(Searchlight):
        put_out(light)
    for charges in ctx.part(Port).charges.values():
        charges.tried = False
    for party in ctx.units(Commando):
        party.landed = party.moved = party.entered = party.fired = party.shot_at = False
        party.prepared = party.fumbled = party.detonated = False
        party.mf_spent = party.waits = 0
    ctx.log("4.9", "The turn ends.", minor=True)


def consolidate(ctx: Context) -> None:
    """10.6: in each area free of commandos, the pair that makes the strongest unit with the least left over."""
    limit, held = parameters(ctx).consolidated_strength, {party.place for party in ctx.units(Commando)}
    weak = [one for one in ctx.units(Stosstrupp) if one.strength < limit and not one.armored and one.place not in held]

    def merit(pair: tuple[Stosstrupp, Stosstrupp]) -> tuple[int, int]:
        total = pair[0].strength + pair[1].strength
        return min(total, limit), -total

    for stack in stacks(weak).values():
        if len(stack) > 1:
            _join(ctx, *max(combinations(stack, 2), key=merit), limit)


def _join(ctx: Context, one: Stosstrupp, other: Stosstrupp, limit: int) -> None:
    total, label = one.strength + other.strength, harbor(ctx).labels[one.place]
    hand_in_counter(ctx, one)
    hand_in_counter(ctx, other)
    one.strength = min(total, limit)
    if total > limit:
        other.strength = total - limit
        text = "{} is made up to {} from {} in {}, which keeps {}."
        ctx.log("10.6", text, one, limit, other, label, other.strength, minor=True)
    else:
        ctx.remove(other)
        ctx.log("10.6", "{} takes in {} in {}, for a strength of {}.", one, other, label, total, minor=True)
