"""5: the set-up and the Game Log."""

from areagame import Context, Option, Position
from areagame_st_nazaire._components import APPROACH, Raid
from areagame_st_nazaire._rules.queries import harbor
from areagame_st_nazaire._state import BRITISH, Boat, Commando, Garrison, Gun, Searchlight


def set_up(ctx: Context) -> None:
    raid = ctx.components(Raid)
    _assemble_flotilla(ctx, raid)
    ctx.log("5.2", "{} boats enter the Approach with {} parties of commandos.", len(raid.boats), len(raid.commandos))

    for key, gun in raid.guns.items():
        ctx.add(
            Gun(
                id=key, name=gun.name, place=gun.area, strength=gun.strength, zones=gun.zones, flak_tower=gun.flak_tower
            )
        )
    ctx.log("2.15", "{} guns stand on their areas.", len(raid.guns), minor=True)
    for key, light in raid.searchlights.items():
        ctx.add(
            Searchlight(
                id=key,
                name=light.name,
                place=light.area,
                strength=light.strength,
                zones=light.zones,
                opening=light.opening,
            )
        )
    ctx.log("2.16", "{} searchlights stand on their areas.", len(raid.searchlights), minor=True)

    garrison = ctx.part(Garrison)
    garrison.waiting = {key: list(level.strengths) for key, level in raid.alarm_levels.items()}
    garrison.cup, garrison.alarm_level = garrison.waiting.pop("1"), 1
    garrison.cars = raid.armored_cars.count
    ctx.log("5.4", "The {} Stosstrupps of alarm level 1 go into the cup.", len(garrison.cup), minor=True)


def _assemble_flotilla(ctx: Context, raid: Raid) -> None:
    for key, boat in sorted(raid.boats.items(), key=lambda item: min(item[1].selection)):
        ctx.add(
            Boat(
                id=key,
                name=boat.name,
                place=APPROACH,
                kind=boat.type,
                selection=boat.selection,
                speed=boat.speed,
                slowed_speed=boat.slowed_speed,
                crew=boat.crew,
                guns=boat.guns,
                torpedo=boat.torpedo,
            )
        )
    for key, party in raid.commandos.items():
        ctx.add(
            Commando(
                id=key,
                name=party.name,
                kind=party.kind,
                strength=party.strength,
                ammo=party.ammo,
                aboard=party.boat,
                red_die=party.red_die,
                landing=raid.game_log[key].landing,
                primary=raid.game_log[key].primary,
            )
        )


async def fill_in_game_log(ctx: Context) -> None:
    """5.1: the plan stands unless the player changes it."""
    options = [
        Option("accept", "Sail with that plan", value=False, verb="accept"),
        Option("change", "Change it", value=True, verb="change"),
    ]
    prompt = "The Game Log holds a plan: where each party lands, and what each demolition party blows up first."
    if not await ctx.ask(BRITISH, lambda: options, prompt, kind="game-log", rule="5.1"):
        return
    changed: list[Commando] = []

    def parties() -> list[Option[Commando]]:
        return [
            Option(party.id, "{}", party, value=party, verb="change", unit=party.id)
            for party in ctx.units(Commando)
            if party not in changed and (party.primary or party.red_die is None)
        ]

    while party := await ctx.ask(
        BRITISH,
        parties,
        "Whose orders change?",
        kind="game-log-party",
        rule="5.1",
        or_pass="Nobody's: sail",
        explain=lambda party: orders_of(ctx, party),
    ):
        changed.append(party)
        if party.red_die is None:
            await _choose_landing(ctx, party)
        if party.primary is not None:
            await _choose_primary(ctx, party)
        ctx.log("5.1", "{} {}.", party, orders_of(ctx, party))


def orders_of(position: Position, party: Commando) -> str:
    labels = harbor(position).labels
    return f"lands at {labels[party.landing]}" + (f", for {labels[party.primary]}" if party.primary else "")


async def _choose_landing(ctx: Context, party: Commando) -> None:
    board = harbor(ctx)
    options = [
        Option(place, "{}", board.labels[place], verb="assign", places=(place,)) for place in board.landing_areas
    ]
    party.landing = await ctx.ask(
        BRITISH, lambda: options, "Where is {} to land?", party, kind="landing", rule="5.1", unit=party
    )


async def _choose_primary(ctx: Context, party: Commando) -> None:
    """2.3, 13.3: any target but a ship. No two parties share one, so taking another's is an exchange."""
    board, targets = harbor(ctx), ctx.components(Raid).targets

    def holder(place: str) -> Commando | None:
        return next((other for other in ctx.units(Commando) if other.primary == place and other is not party), None)

    def explain(place: str) -> str:
        distance = board.routes().cost(party.landing, place)
        exchange = f"; exchanges targets with {other}" if (other := holder(place)) else ""
        return f"{targets[place].points} points, {distance:g} MF from its landing{exchange}"

    options = [
        Option(place, "{}", board.labels[place], verb="assign", places=(place,))
        for place in targets
        if place not in board.ships
    ]
    place = await ctx.ask(
        BRITISH,
        lambda: options,
        "What is the primary target of {}? It cannot be a ship.",
        party,
        kind="primary",
        rule="13.3",
        unit=party,
        explain=explain,
    )
    if other := holder(place):
        other.primary = party.primary
        ctx.log("2.3", "In exchange, {} {}.", other, orders_of(ctx, other))
    party.primary = place
