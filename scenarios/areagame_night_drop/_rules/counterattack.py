"""5: the German counterattack. Nothing that the American reads or is asked depends on a token that lies face down."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from areagame import Context, Option, Position
from areagame.kit import unit_options
from areagame_night_drop._components import GERMAN, Purchase
from areagame_night_drop._rules.movement import empty_carriers
from areagame_night_drop._rules.queries import box
from areagame_night_drop._state import Counterattack, Piece, Squad, Token, Vehicle


def possible_tokens(position: Position, earliest: int) -> list[Token]:
    parts = box(position)
    numbers = range(earliest, parts.parameters.rounds + 1)
    return [Token(number, edge) for number in numbers for edge in parts.counterattack.edges]


async def place_tokens(ctx: Context) -> None:
    """5.1: the number and the edge are one choice, so that no half of the secret is ever outside the state."""
    tokens = possible_tokens(ctx, ctx.turn + 1)
    if ctx.turn != box(ctx).counterattack.placed_in or not tokens:
        return

    def options() -> Iterator[Option[Token]]:
        for token in tokens:
            label = "Round {0}, with {0} points, from the {1}"
            yield Option(f"{token.number}-{token.edge}", label, token.number, token.edge, value=token, verb="place")

    prompt = "When and where will you counterattack?"
    token = await ctx.ask(GERMAN, options, prompt, kind="token", rule="5.1", secret=True)
    plan = ctx.part(Counterattack)
    plan.token, plan.earliest = token, ctx.turn + 1
    text = "The German hides token {} at the {} edge, and dummies at the others."
    seen = "The German lays the counterattack tokens face down."
    ctx.log("5.1", text, token.number, token.edge, kind="token", secret=GERMAN, blank=seen)


def deal_token(ctx: Context, side: str | None) -> None:
    """Any token that the side cannot rule out."""
    plan = ctx.part(Counterattack)
    if side != GERMAN and plan.earliest:
        plan.token = ctx.draw(possible_tokens(ctx, plan.earliest))


def is_due(position: Position) -> bool:
    token = position.part(Counterattack).token
    return token is not None and token.number <= position.turn


def rule_out_round(ctx: Context) -> None:
    """The German has nothing left to do and has revealed nothing, which tells the American that it comes later."""
    plan = ctx.part(Counterattack)
    if plan.earliest:
        plan.earliest = max(plan.earliest, ctx.turn + 1)


async def reveal(ctx: Context) -> None:
    """5.2 and 5.3: the token is turned up, and the force is bought."""
    plan = ctx.part(Counterattack)
    token = plan.token
    assert token is not None
    plan.token, plan.earliest, plan.revealed, plan.points = None, 0, token, token.number
    ctx.reveal()
    text = "The German reveals token {0}: a counterattack of {0} points from the {1}."
    ctx.log("5.2", text, token.number, token.edge, kind="counterattack")

    def options() -> Iterator[Option[Purchase]]:
        for key, purchase in box(ctx).purchases.items():
            if purchase.cost <= plan.points:
                yield Option(key, "{} for {}", _name(ctx, purchase), purchase.cost, value=purchase, verb="buy")

    prompt, done = "Buy the counterattack force (points left: {}).", "Buy nothing more"
    while purchase := await ctx.ask(
        GERMAN, options, prompt, plan.points, kind="buy", rule="5.3", or_pass=done, explain=partial(_contents, ctx)
    ):
        plan.points -= purchase.cost
        plan.bought += 1
        unit = ctx.add(_new_unit(ctx, purchase, plan.bought, token))
        ctx.log("5.3", "{} joins the counterattack, for {}.", unit, purchase.cost, kind="arrival", effect=True)
    plan.points = 0
    for vehicle in ctx.each(empty_carriers(ctx, GERMAN)):
        if vehicle.place is None:
            await _load(ctx, vehicle)


def _name(position: Position, purchase: Purchase) -> str:
    return purchase.squad.name if purchase.squad else box(position).vehicles[purchase.vehicle or ""].name


def _contents(position: Position, purchase: Purchase) -> str:
    if purchase.squad:
        return ", ".join(f"{count} {figure}" for figure, count in Counter(purchase.squad.figures).items())
    kind = box(position).vehicles[purchase.vehicle or ""]
    numbers = f"firepower {kind.at_squads.firepower}, armour {kind.armour}, move {kind.move}"
    return f"{numbers}, carries a squad" if kind.carries else numbers


def _new_unit(position: Position, purchase: Purchase, number: int, token: Token) -> Piece:
    key, name = f"res{number}", f"Reserve {number} ({_name(position, purchase)})"
    if roster := purchase.squad:
        figures = list(roster.figures)
        return Squad(id=key, name=name, side=GERMAN, edge=token.edge, figures=figures, specialty=roster.specialty)
    return Vehicle(id=key, name=name, side=GERMAN, edge=token.edge, model=purchase.vehicle or "")


async def _load(ctx: Context, vehicle: Vehicle) -> None:
    def options() -> Iterator[Option[Squad]]:
        waiting = (squad for squad in ctx.at(None, Squad) if squad.side == GERMAN and not squad.aboard)
        return unit_options(waiting, verb="board")

    asked = "Who rides in {}?", vehicle
    if squad := await ctx.ask(GERMAN, options, *asked, kind="ride", rule="12.5", unit=vehicle, or_pass="Nobody"):
        squad.aboard = vehicle.id
        ctx.log("12.5", "{} rides in {}.", squad, vehicle, effect=True)
