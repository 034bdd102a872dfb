"""16: ground that has rules of its own."""

from collections.abc import Collection, Iterator, Sequence

from attrs import define

from areagame import Context, Modifier, Option, Outlook, Position, kit
from areagame_memoir44._board import Gait, Move
from areagame_memoir44._pieces import Arm, Card, Face
from areagame_memoir44._rules import battle, dice, losses, movement, tactics, victory
from areagame_memoir44._rules.battle import Action
from areagame_memoir44._rules.deck import card_in_effect, gain_card, lose_card
from areagame_memoir44._rules.dice import Handful, battle_dice, handful, hitting, showing, symbols
from areagame_memoir44._special.rule import Awaited, SpecialRule, Specials, Usual, for_sides, for_terrain, own_rules
from areagame_memoir44._state import Troop, Works, battlefield, box_of, hex_of, is_engaged, type_of

ICE = for_terrain("16.1", lambda ground: ground.ice)
RECOVERY = for_terrain("16.2", lambda ground: ground.heals or ground.heals_by_hand)
CAVES = for_terrain("16.3", lambda ground: ground.cave)
HEADQUARTERS = SpecialRule("16.4", lambda box: box.special.headquarters)
MINES = SpecialRule("16.5", lambda box: box.special.mines)
BARRIERS = for_sides("16.6", lambda own: own.barred)


# 16.1: frozen rivers


def test_ice(ctx: Context, unit: Troop, path: Sequence[str]) -> None:
    for place in path:
        if (count := battlefield(ctx).ground[place].ice) and unit.figures:
            purpose = f"the ice under {unit} at {place} (16.1), where each star is a figure lost"
            roll = ctx.pool(purpose, battle_dice(count), showing(Face.STAR), kit.opponent(ctx, unit.side))
            ctx.log("16.1", "{} is on the ice at {}: {}.", unit, place, roll, effect=True, place=place)
            losses.lose_figures(ctx, unit, roll.result, "16.1", " breaks through and")


@ICE.wraps(movement.cross)
def cross_ice(usual: Usual[None], ctx: Context, unit: Troop, path: Sequence[str]) -> None:
    test_ice(ctx, unit, () if card_in_effect(ctx).infiltrates else path)
    if unit.figures:
        usual(ctx, unit, path)


@ICE.wraps(losses.fall_back)
def fall_back_on_ice(usual: Usual[None], ctx: Context, unit: Troop, path: Sequence[str]) -> None:
    usual(ctx, unit, path)
    test_ice(ctx, unit, path)


# 16.2: figures that come back at an oasis or a hospital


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


@RECOVERY.offers
def rests(position: Position, unit: Troop, place: str, card: Card) -> Iterator[Option[Action]]:
    if not unit.moved and type_of(position, unit).arm is Arm.INFANTRY and tactics.lacks(position, unit) > 0:
        ground = battlefield(position).ground[place]
        count = tactics.cards_held(position, unit.side) if ground.heals_by_hand else ground.heals
        if count and not is_engaged(position, unit.side, place):
            yield Recovery(unit, count).option("recover", "{} rests")


# 16.3: caves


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
        outcome = "is sealed" if roll.result else "stays open"
        ctx.log("16.3", "{} tries to seal the cave: {}. It {}.", unit, roll, outcome)
        if roll.result:
            ctx.part(Works).razed.append(place)


@CAVES.wraps(movement.moves)
def tunnels(usual: Usual[Iterator[Move]], position: Position, unit: Troop, card: Card) -> Iterator[Move]:
    found = {move.exit or move.path[-1]: move for move in usual(position, unit, card)}
    if is_at_home(position, unit) and movement.gait(position, unit, card).distance:
        closed, battles = movement.closed_hexes(position), movement.gait(position, unit, card).and_battle > 0
        for place, ground in battlefield(position).ground.items():
            if ground.cave and place not in closed:
                found[place] = Move((place,), frozenset(), battles, False, 0, label="Move {} by tunnel to {}")
    return iter(found.values())


@CAVES.wraps(dice.protection)
def cave_cover(usual: Usual[Modifier], position: Position, arm: Arm, origin: str, target: Troop) -> Modifier:
    cover = usual(position, arm, origin, target)
    if arm in dice.IN_CLOSE and is_at_home(position, target):
        return Modifier("cave", min(cover.value, -battlefield(position).ground[hex_of(target)].cave))
    return cover


@CAVES.wraps(losses.suffer)
async def holds_the_cave(
    usual: Awaited[None], ctx: Context, target: Troop, hits: int, flags: int, attacker: Troop | None
) -> None:
    holds = flags and attacker and is_at_home(ctx, target)
    await usual(ctx, target, hits, 0 if holds else flags, attacker)
    if holds and target.figures:
        ctx.log("16.3", "{} ignores every flag in its cave.", target, kind="retreat", effect=True)


@CAVES.offers
def seals(position: Position, unit: Troop, place: str, card: Card) -> Iterator[Option[Action]]:
    troops, is_allied = type_of(position, unit), box_of(position).camp(unit.side) == "allies"
    is_able = is_allied and troops.arm is Arm.INFANTRY and troops.dice and not troops.caves
    if is_able and battlefield(position).ground[place].cave and not is_engaged(position, unit.side, place):
        rolled = handful(Modifier("at range 1", troops.dice[0]), dice.card_bonus(card, close=True))
        yield Sealing(unit, rolled).option("seal", "{} seals the cave")


# 16.4: headquarters


@HEADQUARTERS.wraps(movement.relocate)
def enter_headquarters(usual: Usual[None], ctx: Context, unit: Troop, place: str | None) -> None:
    usual(ctx, unit, place)
    overrun = ctx.part(Specials).overrun
    if place is None or (owner := box_of(ctx).special.headquarters.get(place)) is None:
        return
    if unit.side != owner and place not in overrun:
        ctx.log("16.4", "{} overruns the headquarters.", unit, effect=True)
        if lose_card(ctx, owner, "16.4"):
            overrun.append(place)
    elif unit.side == owner and place in overrun:
        overrun.remove(place)
        ctx.log("16.4", "{} retakes the headquarters.", unit, effect=True)
        gain_card(ctx, owner, "16.4")


# 16.5: minefields. A strength is drawn only when it is turned up, so there is no secret to keep.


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
def mines_stop(usual: Usual[Collection[str]], position: Position) -> Collection[str]:
    return {*usual(position), *minefields(position)}


@MINES.wraps(movement.cross)
def enter_mines(usual: Usual[None], ctx: Context, unit: Troop, path: Sequence[str]) -> None:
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


# 16.6: hexes that are closed to some of one side's units, such as a river that only Allied infantry crosses


def barred(position: Position, unit: Troop) -> frozenset[str]:
    arm = type_of(position, unit).arm
    return frozenset(place for place, arms in own_rules(position, unit.side).barred.items() if arm in arms)


@BARRIERS.wraps(movement.gait)
def no_way_in(usual: Usual[Gait], position: Position, unit: Troop, card: Card) -> Gait:
    return usual(position, unit, card)._replace(barred=barred(position, unit))


@BARRIERS.wraps(losses.retreat_steps)
def no_way_back(
    usual: Usual[Sequence[str]], position: Position, unit: Troop, place: str, attacker: str | None
) -> Sequence[str]:
    return [step for step in usual(position, unit, place, attacker) if step not in barred(position, unit)]


@BARRIERS.wraps(battle.may_take_ground)
def no_ground_to_take(usual: Usual[bool], position: Position, unit: Troop, place: str) -> bool:
    return place not in barred(position, unit) and usual(position, unit, place)
