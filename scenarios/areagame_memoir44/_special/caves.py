"""16.3: caves."""

from collections.abc import Iterator

from attrs import define

from areagame import Context, Modifier, Outlook, Position
from areagame_memoir44._board import Move
from areagame_memoir44._pieces import Arm, Card, Face
from areagame_memoir44._rules import battle, dice, losses, movement
from areagame_memoir44._rules.battle import Action
from areagame_memoir44._rules.dice import Handful, battle_dice, handful, showing
from areagame_memoir44._special.rule import Actions, Awaited, Usual, for_terrain
from areagame_memoir44._state import Troop, Works, battlefield, box_of, hex_of, is_engaged, type_of

CAVES = for_terrain("16.3", lambda ground: ground.cave)


def is_at_home(position: Position, unit: Troop) -> bool:
    return bool(unit.place and battlefield(position).ground[unit.place].cave) and type_of(position, unit).caves


@define
class Sealing(Action):
    """16.3: infantry on a cave tries to close it."""

    dice: Handful

    def outlook(self, position: Position) -> Outlook:
        return Outlook(str(self.dice), battle_dice(self.dice.size).chance_of_hits(showing(Face.STAR)), "to succeed")

    async def take(self, ctx: Context) -> None:
        unit, place = self.unit, hex_of(self.unit)
        purpose = f"{unit} sealing the cave at {place} (16.3), which takes a star"
        roll = ctx.pool(purpose, battle_dice(self.dice.size), showing(Face.STAR), unit.side)
        ctx.log(
            "16.3", "{} tries to seal the cave: {}. It {}.", unit, roll, "is sealed" if roll.result else "stays open"
        )
        if roll.result:
            ctx.part(Works).razed.append(place)


@CAVES.wraps(movement.moves)
def moves(usual: Usual[Iterator[Move]], position: Position, unit: Troop, card: Card) -> Iterator[Move]:
    found = {move.exit or move.path[-1]: move for move in usual(position, unit, card)}
    if is_at_home(position, unit) and movement.gait(position, unit, card).distance:
        closed, battles = movement.closed_hexes(position), movement.gait(position, unit, card).and_battle > 0
        for place, ground in battlefield(position).ground.items():
            if ground.cave and place not in closed:
                found[place] = Move((place,), frozenset(), battles, False, 0, label="Move {} by tunnel to {}")
    return iter(found.values())


@CAVES.wraps(dice.protection)
def protection(usual: Usual[Modifier], position: Position, arm: Arm, origin: str, target: Troop) -> Modifier:
    cover = usual(position, arm, origin, target)
    if arm in dice.IN_CLOSE and is_at_home(position, target):
        return Modifier("cave", min(cover.value, -battlefield(position).ground[hex_of(target)].cave))
    return cover


@CAVES.wraps(losses.suffer)
async def suffer(
    usual: Awaited[None], ctx: Context, target: Troop, hits: int, flags: int, attacker: Troop | None
) -> None:
    holds = flags and attacker and is_at_home(ctx, target)
    await usual(ctx, target, hits, 0 if holds else flags, attacker)
    if holds and target.figures:
        ctx.log("16.3", "{} ignores every flag in its cave.", target, kind="retreat", effect=True)


@CAVES.wraps(battle.battle_options)
def seals(usual: Usual[Actions], position: Position, unit: Troop, card: Card) -> Actions:
    options, board, troops = usual(position, unit, card), battlefield(position), type_of(position, unit)
    if unit.place is None or not board.ground[unit.place].cave or troops.arm is not Arm.INFANTRY or not troops.dice:
        return options
    if (
        not is_engaged(position, unit.side, unit.place)
        and not troops.caves
        and box_of(position).camp(unit.side) == "allies"
    ):
        rolled = handful(Modifier("at range 1", troops.dice[0]), dice.card_bonus(card, close=True))
        return [*options, Sealing(unit, rolled).option("seal", "{} seals the cave")]
    return options
