"""1: setting a battle up."""

from itertools import count

from areagame import Context
from areagame_memoir44._rules.deck import draw_card
from areagame_memoir44._rules.victory import count_medals
from areagame_memoir44._state import Cards, Command, Medals, Troop, Works, box_of, title


def enlist(
    ctx: Context, side: str, kind: str, place: str | None, figures: int | None = None, traits: tuple[str, ...] = ()
) -> Troop:
    """Brings in a unit with the next number of its type, which is never that of a unit that has been lost."""
    box = box_of(ctx)
    troops = box.troops[kind]
    numbered = ctx.part(Command).numbered
    later = count(numbered.get(troops.short, 0) + 1)
    numbered[troops.short] = number = next(each for each in later if f"{troops.short}{each}" not in ctx.state.units)
    id, name = f"{troops.short}{number}", f"{box.battle.armies[side].adjective} {troops.name} {number}"
    size, traits = figures or troops.figures, box.traits_for(side, kind, traits)
    return ctx.add(Troop(id=id, name=name, side=side, place=place, kind=kind, figures=size, full=size, traits=traits))


def set_up(ctx: Context) -> None:
    """1.1: the pieces go on the board, and each player draws a hand."""
    box, cards = box_of(ctx), ctx.part(Cards)
    for note in box.battle.notes:
        ctx.log("1.2", "{} (shown, but not enforced): {}", note.heading, note.text, kind="note")
    for place, placement in box.battle.units.items():
        enlist(ctx, placement.side, placement.kind, place, placement.figures, placement.traits)
    ctx.part(Works).sandbags += dict.fromkeys(box.board.sandbags)
    ctx.part(Works).wire += dict.fromkeys(box.board.wire)
    for side, army in box.battle.armies.items():
        ctx.part(Medals).kills[side] = 0
        cards.hands[side], cards.drawn[side], cards.buried[side] = [], [], []
        for _ in range(army.cards):
            cards.hands[side].append(draw_card(ctx, side))
        ctx.log("1.1", "{} draws a hand of {}.", title(ctx, side), army.cards, kind="draw")
    count_medals(ctx)
