"""7: hand-to-hand combat."""

from fractions import Fraction

from areagame import Context, Dice, Position, procedure
from areagame_iron_coast._components import Role
from areagame_iron_coast._rules.shooting import eliminate
from areagame_iron_coast._state import Commando, Defender, parameters, table

FACES = 6


def enemies_in_contact(position: Position, unit: Commando) -> list[Defender]:
    """7.1: only an assault unit may start a fight, and only with a unit."""
    if unit.role is not Role.ASSAULT:
        return []
    board = table(position)
    return board.units_within(unit.place, board.map.contact, position.units(Defender))


def chance_to_win(position: Position) -> Fraction:
    numbers = parameters(position)

    def beats(dice: int, against: int) -> int:
        return int(sum((best**dice - (best - 1) ** dice) * (best - 1) ** against for best in range(1, FACES + 1)))

    wins = beats(numbers.commando_melee_dice, numbers.german_melee_dice)
    return Fraction(wins, wins + beats(numbers.german_melee_dice, numbers.commando_melee_dice))


@procedure
def fight(ctx: Context, unit: Commando, enemy: Defender) -> None:
    """7.1: the better of two dice against one. The loser is eliminated, whatever its hits or cover."""
    numbers = parameters(ctx)
    while True:
        british = ctx.dice(f"{unit} fighting {enemy} hand to hand", Dice(numbers.commando_melee_dice), unit.side)
        german = ctx.dice(f"{enemy} fighting {unit} hand to hand", Dice(numbers.german_melee_dice), enemy.side)
        lead = max(british) - max(german)
        outcome = "A tie" if lead == 0 else f"{unit if lead > 0 else enemy} wins"
        ctx.log("7.1", "{} fights {}: {} against {}. {}.", unit, enemy, british, german, outcome, kind="melee")
        if lead:
            eliminate(ctx, enemy if lead > 0 else unit, "7.1")
            return
