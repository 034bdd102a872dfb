"""16.2 and 17.8: figures that come back, at an oasis or a hospital or from a truck."""

from attrs import define

from areagame import Context, Outlook, Position, kit
from areagame_memoir44._pieces import Arm, Card, Face
from areagame_memoir44._rules import battle, losses, movement, tactics, victory
from areagame_memoir44._rules.battle import Action
from areagame_memoir44._rules.dice import battle_dice, showing
from areagame_memoir44._special.rule import Actions, Specials, Usual, for_terrain, for_units
from areagame_memoir44._state import Troop, battlefield, is_engaged, type_of

RECOVERY = for_terrain("16.2", lambda ground: ground.heals or ground.heals_by_hand)
TRUCKS = for_units("17.8", lambda troops: troops.supplies or troops.figures_a_medal)


@define
class Recovery(Action):
    """16.2: damaged infantry rests."""

    dice: int

    def outlook(self, position: Position) -> Outlook:
        chance = battle_dice(self.dice).chance_of_hits(showing(Face.INFANTRY, Face.STAR))
        return Outlook(f"{self.dice} dice", chance, "to regain a figure")

    async def take(self, ctx: Context) -> None:
        ctx.log("16.2", "{} rests at {}.", self.unit, self.unit.place)
        tactics.recover(ctx, self.unit, self.dice, "16.2")


@define
class Resupply(Action):
    """17.8: trucks give up figures to restore as many to a neighbour."""

    friend: Troop
    figures: int

    async def take(self, ctx: Context) -> None:
        self.unit.figures -= self.figures
        self.friend.figures += self.figures
        ctx.log(
            "17.8", "{} restores {} to {}, which has {}.", self.unit, self.figures, self.friend, self.friend.figures
        )
        if not self.unit.figures:
            ctx.log("17.8", "{} has nothing left, and is removed.", self.unit, effect=True)
            movement.relocate(ctx, self.unit, None)
            ctx.remove(self.unit)


def lacks(position: Position, unit: Troop) -> int:
    return tactics.repair_limit(position, unit) - unit.figures


@RECOVERY.wraps(battle.battle_options)
def rests(usual: Usual[Actions], position: Position, unit: Troop, card: Card) -> Actions:
    options, board = usual(position, unit, card), battlefield(position)
    if unit.place is None or unit.moved or type_of(position, unit).arm is not Arm.INFANTRY or lacks(position, unit) < 1:
        return options
    ground = board.ground[unit.place]
    count = tactics.cards_held(position, unit.side) if ground.heals_by_hand else ground.heals
    if count and not is_engaged(position, unit.side, unit.place):
        return [*options, Recovery(unit, count).option("recover", "{} rests")]
    return options


@TRUCKS.wraps(battle.battle_options)
def supplies(usual: Usual[Actions], position: Position, unit: Troop, card: Card) -> Actions:
    options = usual(position, unit, card)
    if unit.place is None or not type_of(position, unit).supplies:
        return options
    beside, label = battlefield(position).adjacent(unit.place), "{} restores {} to {}"
    return options + [
        Resupply(unit, friend, count).option("supply", label, count, friend, at=at, id=f"{friend.id}-{count}")
        for friend in position.units(Troop)
        if friend.side == unit.side and (at := friend.place) and at in beside
        for count in range(1, min(lacks(position, friend), unit.figures) + 1)
    ]


@TRUCKS.wraps(losses.lose_figures)
def lose_figures(usual: Usual[None], ctx: Context, unit: Troop, count: int, rule: str, why: str) -> None:
    share, lost = type_of(ctx, unit).figures_a_medal, min(count, unit.figures)
    usual(ctx, unit, count, rule, why)
    if share and lost:
        tally = ctx.part(Specials).trucks_lost
        medals, tally[unit.side] = divmod(tally.get(unit.side, 0) + lost, share)
        if medals:
            victory.reward(ctx, kit.opponent(ctx, unit.side), "Trucks destroyed", medals, "17.8")
