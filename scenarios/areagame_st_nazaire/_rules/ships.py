"""13.2: German ships withdraw to the pens."""

from areagame import Context
from areagame_st_nazaire._rules.activation import bring_squad
from areagame_st_nazaire._rules.commando_movement import enter_area
from areagame_st_nazaire._rules.losses import eliminate
from areagame_st_nazaire._rules.queries import harbor, parameters
from areagame_st_nazaire._state import GERMAN, Commando, German, Port, Stosstrupp


def withdraw_ships(ctx: Context) -> None:
    """13.2: from 0222 on, the undamaged ships with the number rolled."""
    if ctx.turn < parameters(ctx).withdrawal_turn:
        return
    board, port = harbor(ctx), ctx.part(Port)
    moored = sorted(board.warships.difference(port.destroyed, port.damaged, port.withdrawn))
    if not any(board.areas[place].withdrawal for place in moored):
        return
    (number,) = ctx.dice("the number of the ship that withdraws to the pens", side=GERMAN)
    leaving = [place for place in moored if board.areas[place].withdrawal == number]
    if not leaving:
        ctx.log("13.2", "No ship withdraws: {}.", number, minor=True)
    for place in leaving:
        ctx.log("13.2", "Withdrawn to the pens on a {}: {}.", number, board.labels[place], place=place)
        _withdraw(ctx, place)


def _withdraw(ctx: Context, place: str) -> None:
    """13.21. Charges aboard are lost."""
    board, port, berth = harbor(ctx), ctx.part(Port), parameters(ctx).berth
    port.withdrawn.append(place)
    port.charges.pop(place, None)
    for unit in ctx.at(place, German):
        if isinstance(unit, Stosstrupp):
            unit.place = berth
            ctx.log("13.21", "{} goes with it to {}.", unit, board.labels[berth], kind="move", effect=True, minor=True)
        else:
            eliminate(ctx, unit, "2.27")
    for party in ctx.at(place, Commando):
        quay = board.areas[place].mooring or place
        ctx.log("13.21", "{} is put off at {}.", party, board.labels[quay], kind="move", effect=True, place=quay)
        enter_area(ctx, party, quay)
    bring_squad(ctx, berth, "13.21")
