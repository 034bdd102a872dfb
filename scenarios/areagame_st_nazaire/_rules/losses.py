"""11.7, 11.8: what a hit does to a commando or a Stosstrupp, and how a unit leaves play."""

from areagame import Context, procedure
from areagame_st_nazaire._state import BRITISH, Commando, Emplacement, GameLog, Garrison, German, Port, Stosstrupp


@procedure
def wound(ctx: Context, party: Commando, loss: int, place: str) -> None:
    """11.7, 11.8: a commando loses strength, afloat or ashore, and may lose ammo with it."""
    if loss >= party.strength:
        leave_play(ctx, party, "eliminated")
        ctx.log("11.7", "{} is eliminated.", party, kind="loss", effect=True, place=place)
        return
    party.strength -= loss
    ctx.log("11.7", "{} is down to {}.", party, party.strength, kind="hit", effect=True, place=place)
    if party.ammo:
        kept = ctx.check(f"whether {party.name} keeps its ammo", at_most=party.strength, side=BRITISH)
        if kept.result:
            ctx.log("11.8", "{} keeps its ammo: {}.", party, kept, effect=True, minor=True, place=place)
        else:
            party.ammo -= 1
            ctx.log("11.8", "Ammo down to {1}, on a {2}.", party, party.ammo, kept, effect=True, place=place)


def leave_play(ctx: Context, party: Commando, fate: str) -> None:
    abandon_charges(ctx, party)
    ctx.part(GameLog).fates[party.id] = fate
    ctx.remove(party)


def abandon_charges(ctx: Context, party: Commando) -> None:
    """12.2: charges are at risk for good once the party that set them is no longer there."""
    charges = ctx.part(Port).charges.get(party.area)
    if charges is not None and charges.placer == party.id and not charges.at_risk:
        charges.at_risk = True
        ctx.log("2.29", "The charges of {} are at risk.", party, effect=True)


def weaken(ctx: Context, squad: Stosstrupp, loss: int) -> None:
    """11.7: the loss of 1 flips a counter, and any more exchanges it for a remnant."""
    if loss >= squad.strength:
        eliminate(ctx, squad, "11.7")
        return
    squad.strength -= loss
    if squad.strength < squad.counter - 1:
        hand_in_counter(ctx, squad)
    ctx.log("11.7", "{} is down to {}.", squad, squad.strength, kind="hit", effect=True)


def hand_in_counter(ctx: Context, squad: Stosstrupp) -> None:
    if squad.counter:
        ctx.part(Garrison).spent.append(squad.counter)
        squad.counter = 0


def eliminate(ctx: Context, unit: German, rule: str) -> None:
    if isinstance(unit, Stosstrupp):
        hand_in_counter(ctx, unit)
    ctx.remove(unit)
    text = "{} is destroyed." if isinstance(unit, Emplacement) else "{} is eliminated."
    ctx.log(rule, text, unit, kind="loss", effect=True)
