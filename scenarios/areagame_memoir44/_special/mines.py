"""16.5: minefields. A strength is drawn only when it is turned up, so there is no secret to keep."""

from collections.abc import Collection, Sequence

from areagame import Context, Position, kit
from areagame_memoir44._rules import losses, movement, victory
from areagame_memoir44._rules.dice import battle_dice, hitting, symbols
from areagame_memoir44._special.rule import SpecialRule, Specials, Usual, own_rules
from areagame_memoir44._state import Troop, box_of, type_of

MINES = SpecialRule("16.5", lambda box: box.special.mines)


def minefields(position: Position) -> dict[str, str]:
    """The hex of each that is still there, and the side that laid it."""
    swept = position.part(Specials).swept
    return {place: side for place, side in box_of(position).special.mines.items() if place not in swept}


def tokens_left(position: Position) -> list[int]:
    """With more fields than tokens, there is another set."""
    special = box_of(position).special
    tokens = list(special.mine_tokens) * -(-len(special.mines) // len(special.mine_tokens))
    for strength in position.part(Specials).mines.values():
        if strength in tokens:
            tokens.remove(strength)
    return tokens


@MINES.wraps(movement.snares)
def snares(usual: Usual[Collection[str]], position: Position) -> Collection[str]:
    return {*usual(position), *minefields(position)}


@MINES.wraps(movement.cross)
def cross(usual: Usual[None], ctx: Context, unit: Troop, path: Sequence[str]) -> None:
    usual(ctx, unit, path)
    place, state = path[-1], ctx.part(Specials)
    if not unit.figures or minefields(ctx).get(place, unit.side) == unit.side:
        return
    if place not in state.mines:
        state.mines[place] = ctx.draw(tokens_left(ctx), "minefield tokens")
    strength, clears = state.mines[place], type_of(ctx, unit).engineer and unit.battles
    if clears:
        unit.battles = 0
    if not strength:
        state.swept.append(place)
        ctx.log("16.5", "{} finds that the minefield is a decoy.", unit, effect=True)
        if (medals := own_rules(ctx, unit.side).lane) and f"lane-{unit.side}" not in state.spent:
            state.spent.append(f"lane-{unit.side}")
            victory.reward(ctx, unit.side, "A lane through the mines", medals, "16.5")
    elif clears:
        state.swept.append(place)
        ctx.log("17.2", "{} clears the minefield instead of battling.", unit, effect=True)
    else:
        faces = hitting(ctx, unit)
        purpose = f"the mines under {unit} at {place} (16.5), which hit on {symbols(faces)}"
        roll = ctx.pool(purpose, battle_dice(strength), faces, kit.opponent(ctx, unit.side))
        ctx.log("16.5", "{} sets off mines of strength {}: {}.", unit, strength, roll, kind="attack", effect=True)
        losses.lose_figures(ctx, unit, roll.result, "16.5", "")
