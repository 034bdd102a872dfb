"""4.1: the two halves of a turn, one activation at a time."""

from __future__ import annotations

from areagame import Context, IllegalChoice, Option, Position, kit
from areagame_chariot._components import BRITISH
from areagame_chariot._rules import actions
from areagame_chariot._rules.actions import Action, actions_open, allowance, hindrance, outlook
from areagame_chariot._rules.assault import charge
from areagame_chariot._rules.demolition import place_charge, set_off
from areagame_chariot._rules.destinations import Move, choose_move, typed_move
from areagame_chariot._rules.escape import exit_touched, withdraw
from areagame_chariot._rules.ground import put, show, show_sentries_near
from areagame_chariot._rules.movement import is_tied_to_post
from areagame_chariot._rules.quality import hesitates
from areagame_chariot._rules.queries import is_able
from areagame_chariot._rules.reactions import late_reactions, open_fire, travel
from areagame_chariot._rules.shooting import lay_smoke, spots
from areagame_chariot._state import Activation, Commando, Infantry, Piece, Raid, Squad, Vehicle


def waiting(position: Position, side: str) -> list[Piece]:
    """4.1: those whose activation is still to come. Without the initiative, a unit that reacts gives that up."""
    own = position.units(Commando) if side == BRITISH else (*position.units(Infantry), *position.units(Vehicle))
    is_first = position.part(Raid).initiative == side
    fresh = [piece for piece in own if not piece.activated and not piece.tending and (is_first or not piece.reacted)]
    return [piece for piece in fresh if is_able(piece) or (isinstance(piece, Infantry) and piece.aboard)]


async def first_side_acts(ctx: Context) -> bool:
    return await activate_one(ctx, ctx.part(Raid).initiative)


async def second_side_acts(ctx: Context) -> bool:
    return await activate_one(ctx, kit.opponent(ctx, ctx.part(Raid).initiative))


async def activate_one(ctx: Context, side: str) -> bool:
    """Activates a unit of the side's choice, and says whether it may have more to do."""

    def whereabouts(piece: Piece) -> str:
        if isinstance(piece, Infantry) and piece.aboard:
            return f"gets out of the {ctx.unit(piece.aboard)}"
        men = f"{len(piece.men)} {'man' if len(piece.men) == 1 else 'men'} " if isinstance(piece, Squad) else ""
        return f"{men}at {ctx.board.name(piece.at)}{', and acting will show it' if piece.hidden else ''}"

    rest = "The rest stay as they are"
    piece = await kit.next_unit(ctx, side, lambda: waiting(ctx, side), rule="4.1", or_pass=rest, explain=whereabouts)
    if piece:
        await activate(ctx, piece)
    return piece is not None


async def activate(ctx: Context, piece: Piece) -> None:
    """4.1: the unit's actions, then the reactions that had to wait. A squad that is leaving goes after those."""
    activation = ctx.part(Activation)
    activation.unit, piece.activated = piece.id, True
    if isinstance(piece, Infantry):
        if piece.hidden:
            show(ctx, piece)
        if piece.aboard:
            dismount(ctx, piece, ctx.unit(piece.aboard, Vehicle))
    elif isinstance(piece, Commando):
        show_sentries_near(ctx, piece.at)  # a correction may have put it there
    action = None
    while is_able(piece) and (action := await choose_action(ctx, piece)) is not None:
        if not await carry_out(ctx, piece, action):
            break
    await late_reactions(ctx, piece)
    leaves = isinstance(action, actions.Leave) and is_able(piece)
    if leaves and isinstance(piece, Commando) and (spot := exit_touched(ctx, piece)):
        withdraw(ctx, piece, spot)
    activation.unit, activation.moved, activation.fired, activation.answered = None, False, False, []


def dismount(ctx: Context, squad: Infantry, truck: Vehicle) -> None:
    """6.1: getting out is the passengers' move."""
    squad.aboard, squad.moved, ctx.part(Activation).moved = None, True, True
    ctx.log("6.1", "{} gets out of the {}.", squad, truck, kind="arrival", place=truck.place)
    put(ctx, squad, truck.at)


async def choose_action(ctx: Context, piece: Piece) -> Action | None:
    activation = ctx.part(Activation)

    def anywhere(text: str) -> Option[Action]:
        if reach := allowance(ctx, piece):
            return typed_move(ctx, piece, reach, text)
        if is_tied_to_post(ctx, piece):
            raise IllegalChoice(f"{piece} may not be left without orders or relief. (3.3)")
        raise IllegalChoice(f"{piece} has no move left this turn. (4.1)")

    return await ctx.ask(
        piece.side,
        lambda: actions_open(ctx, piece),
        "What else does {} do?{}" if activation.moved or activation.fired else "What does {} do?{}",
        piece,
        hindrance(ctx, piece),
        kind="action",
        unit=piece,
        rule="4.1",
        or_pass="End its activation",
        explain=lambda action: outlook(ctx, piece, action),
        anywhere=None if activation.moved else anywhere,
    )


async def carry_out(ctx: Context, piece: Piece, action: Action) -> bool:
    """Says whether the activation goes on."""
    activation, prompt = ctx.part(Activation), '{} may move up to {:g}". Where to?'
    if isinstance(action, (Move, actions.Run)):
        end = action.place if isinstance(action, Move) else await choose_move(ctx, piece, action.inches, prompt, "4.2")
        activation.moved = True
        if end is not None and not hesitates(ctx, piece):
            await travel(ctx, piece, end)
    elif isinstance(action, actions.Fire):
        if spots(ctx, piece, action.target):
            await open_fire(ctx, piece, action.target, action.shell)
        activation.fired = True
    elif isinstance(action, actions.Smoke) and isinstance(piece, Commando):
        lay_smoke(ctx, piece, action.friend)
        activation.fired = True
    else:
        await finish_with(ctx, piece, action)
        return False
    return True


async def finish_with(ctx: Context, piece: Piece, action: Action) -> None:
    match action, piece:
        case actions.Charge(enemy), Squad() as squad:
            await charge(ctx, squad, enemy)
        case actions.Place(target), Commando() as squad:
            place_charge(ctx, squad, target)
        case actions.SetOff(target), Commando() as squad:
            await set_off(ctx, squad, target)
        case actions.Mount(truck), Infantry() as squad:
            ctx.log("6.1", "{} boards the {}.", squad, truck, kind="mount")
            squad.place, squad.aboard, squad.moved, squad.dug_in = None, truck.id, True, False
        case actions.Watch(), _:
            piece.overwatch = True
            ctx.log("4.6", "{} goes on overwatch.", piece, kind="overwatch")
