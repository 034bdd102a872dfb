"""9: Stosstrupps come into play."""

from functools import partial

from areagame import Context, Modifier, Position, Table, procedure
from areagame.kit import stacks
from areagame_st_nazaire._components import Raid
from areagame_st_nazaire._harbor import selected
from areagame_st_nazaire._rules.asking import area_options
from areagame_st_nazaire._rules.losses import weaken
from areagame_st_nazaire._rules.queries import TRIAD, gone_areas, harbor, parameters, turn_box
from areagame_st_nazaire._state import BRITISH, GERMAN, Commando, Emplacement, Garrison, Status, Stosstrupp

ACTIVATION = Table("activation", int)

CAR_ZONE = "5"
FIRST_LEVEL_TO_RETURN = 3


async def activate(ctx: Context) -> None:
    """9.1, 9.3, 9.5: a DR says how many units may come, and a Triad for each says where."""
    board, garrison = harbor(ctx), ctx.part(Garrison)
    drm = Modifier("this turn", turn_box(ctx, ctx.turn).activation_drm)
    roll = ctx.roll(ACTIVATION, drm, side=GERMAN, purpose="how many Stosstrupps may appear")
    ctx.log("9.1", "German activation: {}. Units that may appear: {}.", roll, roll.result)
    car_is_due = roll.total >= parameters(ctx).car_activation and garrison.cars > 0
    held, gone = list(stacks(ctx.units(Commando))), gone_areas(ctx)
    for _ in range(roll.result):
        red, colored, white = ctx.dice("a Stosstrupp's zone (red) and its area's number there", TRIAD, GERMAN)
        number = 10 * colored + white
        place = board.red_numbers[str(red)].get(number) or await _nearest_red_number(ctx, str(red), number)
        if reason := _refusal(ctx, place, held, gone):
            text = "No unit comes to {} ({}{}): {}."
            ctx.log("9.3", text, board.labels[place], red, number, reason, minor=True, place=place)
        elif car_is_due:
            car_is_due = False
            _bring_car(ctx, board.red_numbers[CAR_ZONE].get(number) or await _nearest_red_number(ctx, CAR_ZONE, number))
        else:
            bring_squad(ctx, place, "9.3")


async def _nearest_red_number(ctx: Context, zone: str, number: int) -> str:
    nearest = dict.fromkeys(selected(number, harbor(ctx).red_numbers[zone]))
    areas = partial(area_options, ctx, nearest, "select")
    prompt = "Selection DR {} is equally near two red numbers. Which area is activated?"
    return await ctx.ask(BRITISH, areas, prompt, number, kind="activation", rule="3.131", petty=True)


def _refusal(position: Position, place: str, held: list[str], gone: frozenset[str]) -> str | None:
    """9.3."""
    if place in held:
        return "commandos hold it"
    if place in gone:
        return "it is gone"
    board = harbor(position)
    if held and (cut := gone - board.dead_ends):
        # A party on a crossing that has just gone is about to step off it, to either side.
        goals = [goal for area in held for goal in (board.neighbours(area) if area in gone else (area,))]
        now, once = board.routes("foot", cut), board.routes()
        if all(place not in now.costs_to(goal) for goal in goals) and any(place in once.costs_to(at) for at in held):
            return "it is cut off from every commando"
    return None


def draw_counter(ctx: Context) -> int | None:
    """9.2: the strength of a counter from the cup. An empty cup is refilled first."""
    garrison = ctx.part(Garrison)
    while not garrison.cup and garrison.waiting:
        garrison.alarm_level = min(map(int, garrison.waiting))
        garrison.cup = garrison.waiting.pop(str(garrison.alarm_level))
        ctx.log("9.2", "Alarm level {} goes into the cup.", garrison.alarm_level)
    if not garrison.cup and garrison.spent:
        garrison.cup, garrison.spent = garrison.spent, []
        ctx.log("9.2", "{} spent counters go back into the cup.", len(garrison.cup), minor=True)
    return ctx.draw(garrison.cup) if garrison.cup else None


def muster(ctx: Context, place: str, strength: int, level: int) -> Stosstrupp:
    """Puts a Stosstrupp counter of an alarm level on the map."""
    garrison = ctx.part(Garrison)
    garrison.arrivals += 1
    number, counter = garrison.arrivals, strength if level >= FIRST_LEVEL_TO_RETURN else 0
    squad = Stosstrupp(id=f"s{number}", name=f"Stosstrupp {number}", place=place, strength=strength, counter=counter)
    return ctx.add(squad)


@procedure
def bring_squad(ctx: Context, place: str, rule: str) -> None:
    """9.2, 9.4: a Stosstrupp from the cup appears, and gives up 1 strength to man a silenced gun or light."""
    label = harbor(ctx).labels[place]
    if (strength := draw_counter(ctx)) is None:
        ctx.log("9.2", "No counter is left to come to {}.", label, minor=True, place=place)
        return
    squad = muster(ctx, place, strength, ctx.part(Garrison).alarm_level)
    text = "{}, strength {}, appears in {}."
    ctx.log(rule, text, squad, strength, label, kind="arrival", minor=rule == "9.3", effect=rule != "9.3")
    if marked := [unit for unit in ctx.units(Emplacement) if unit.place == place and not unit.functioning]:
        worst = max(marked, key=lambda unit: unit.status is Status.OUT_OF_ACTION)
        worst.status = Status.FUNCTIONING
        ctx.log("9.4", "{} is manned again by {}.", worst, squad)
        weaken(ctx, squad, 1)


def _bring_car(ctx: Context, place: str) -> None:
    """9.5."""
    garrison, strength = ctx.part(Garrison), ctx.components(Raid).armored_cars.strength
    garrison.cars -= 1
    garrison.arrivals += 1
    number = garrison.arrivals
    car = Stosstrupp(id=f"car{number}", name=f"Armored car {number}", place=place, strength=strength, armored=True)
    ctx.log("9.5", "{} appears in {}.", ctx.add(car), harbor(ctx).labels[place], kind="arrival")
    ctx.log("2.17", "It has strength {}, and only grenades harm it.", strength, effect=True, minor=True, place=place)
