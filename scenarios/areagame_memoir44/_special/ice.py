"""16.1: frozen rivers."""

from collections.abc import Sequence

from areagame import Context, kit
from areagame_memoir44._pieces import Face
from areagame_memoir44._rules import losses, movement
from areagame_memoir44._rules.deck import card_in_effect
from areagame_memoir44._rules.dice import battle_dice, showing
from areagame_memoir44._special.rule import Usual, for_terrain
from areagame_memoir44._state import Troop, battlefield

ICE = for_terrain("16.1", lambda ground: ground.ice)


def test_ice(ctx: Context, unit: Troop, path: Sequence[str]) -> None:
    for place in path:
        if (count := battlefield(ctx).ground[place].ice) and unit.figures:
            purpose = f"the ice under {unit} at {place} (16.1), where each star is a figure lost"
            roll = ctx.pool(purpose, battle_dice(count), showing(Face.STAR), kit.opponent(ctx, unit.side))
            ctx.log("16.1", "{} is on the ice at {}: {}.", unit, place, roll, effect=True, place=place)
            losses.lose_figures(ctx, unit, roll.result, "16.1", " breaks through and")


@ICE.wraps(movement.cross)
def cross(usual: Usual[None], ctx: Context, unit: Troop, path: Sequence[str]) -> None:
    test_ice(ctx, unit, () if card_in_effect(ctx).infiltrates else path)
    if unit.figures:
        usual(ctx, unit, path)


@ICE.wraps(losses.fall_back)
def fall_back(usual: Usual[None], ctx: Context, unit: Troop, path: Sequence[str]) -> None:
    usual(ctx, unit, path)
    test_ice(ctx, unit, path)
