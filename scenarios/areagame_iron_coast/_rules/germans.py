"""8: the Germans' turn, which they play by fixed rules."""

from areagame import Context, Doctrine, Position, Priority, least, prefer, procedure, when
from areagame.boards import close_in
from areagame_iron_coast._components import CAR, FOOT, FixtureKind, Role
from areagame_iron_coast._rules.activation import may_take, roll_actions
from areagame_iron_coast._rules.combat import shoot
from areagame_iron_coast._state import Action, Commando, Defender, Fixture, Piece, parameters, table


def range_to(position: Position, german: Piece, unit: Commando) -> float:
    return round(position.board.distance(german.place, unit.place), 6)


def ashore(position: Position) -> list[Commando]:
    return [unit for unit in position.units(Commando) if not unit.aboard]


def commandos_in_range(position: Position, german: Piece) -> list[Commando]:
    board = table(position)
    near = board.units_within(german.place, parameters(position).fire_range, position.units(Commando))
    return [unit for unit in near if not unit.aboard and board.sees(german.place, unit.place)]


CLOSEST: tuple[Priority[Piece, Commando], ...] = (
    least("the closest", range_to),
    prefer("as close as any, and already hit", lambda _position, _german, unit: unit.hits),
    prefer("as close as any, and carrying charges", lambda _position, _german, unit: unit.role is Role.DEMOLITION),
)
GERMAN_ADVANCE = Doctrine("german-advance", "8.1", CLOSEST)
GERMAN_FIRE = Doctrine("german-fire", "8.2", (when("in range", commandos_in_range), *CLOSEST))


def german_turn(ctx: Context) -> None:
    """8: the pillboxes, and then the units in the order in which they came."""
    for fixture in ctx.units(Fixture):
        if fixture.kind is FixtureKind.PILLBOX:
            shoot_at_closest(ctx, fixture, "8.3")
    for unit in ctx.units(Defender):
        if ashore(ctx):
            activate_defender(ctx, unit)


@procedure
def activate_defender(ctx: Context, unit: Defender) -> None:
    """8.1, 8.2: shoot if anyone is in range, and otherwise close in. Moves go together, and so do shots (3.2)."""
    taken: list[Action] = []
    for _ in range(roll_actions(ctx, unit)):
        action = Action.SHOOT if commandos_in_range(ctx, unit) else Action.MOVE
        if not may_take(action, taken):
            return
        acted = shoot_at_closest(ctx, unit, "8.2") if action is Action.SHOOT else advance(ctx, unit)
        if not acted:
            return
        taken.append(action)


def shoot_at_closest(ctx: Context, german: Piece, rule: str) -> bool:
    verdict = ctx.decide(GERMAN_FIRE, german)
    if verdict is not None:
        shoot(ctx, german, verdict.choice, rule, verdict)
    return verdict is not None


@procedure
def advance(ctx: Context, unit: Defender) -> bool:
    """8.1, 4.2: one move toward the closest commando unit, as far as the first point with any in range."""
    commandos, numbers = ashore(ctx), parameters(ctx)
    verdict = ctx.decide(GERMAN_ADVANCE, unit, commandos)
    if verdict is None:
        return False
    approach = close_in(
        ctx.board,
        unit.place,
        [each.place for each in commandos],
        quarry=verdict.choice.place,
        allowance=numbers.car_move if unit.armoured else numbers.infantry_move,
        fire_range=numbers.fire_range,
        mover=CAR if unit.armoured else FOOT,
    )
    if not approach.path:
        return False
    path, unit.place = (unit.place, *approach.path), approach.path[-1]
    inches = round(ctx.board.distance(path[0], unit.place), 1)
    text = '{} moves {:g}" to {}, toward {}: {}.' + (" It is now in range." if approach.targets else "")
    rule = "4.2" if unit.armoured else "8.1"
    ctx.log(rule, text, unit, inches, ctx.board.name(unit.place), verdict.choice, verdict, kind="move", path=path)
    return True
