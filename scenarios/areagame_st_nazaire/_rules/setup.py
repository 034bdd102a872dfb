"""5: the set-up and the Game Log."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from attrs import asdict, fields_dict

from areagame import Context, Option, Position
from areagame.kit import next_unit
from areagame_st_nazaire._components import APPROACH, Raid
from areagame_st_nazaire._rules.asking import area_options
from areagame_st_nazaire._rules.queries import harbor
from areagame_st_nazaire._state import BRITISH, Boat, Commando, Garrison, Gun, Searchlight


def set_up(ctx: Context) -> None:
    raid = ctx.components(Raid)
    for key, boat in sorted(raid.boats.items(), key=lambda item: min(item[1].selection)):
        ctx.add(Boat(id=key, place=APPROACH, kind=boat.type, **_printed(boat, Boat)))
    for key, party in raid.commandos.items():
        plan = _printed(raid.game_log[key], Commando)
        ctx.add(Commando(id=key, aboard=party.boat, **plan, **_printed(party, Commando)))
    ctx.log("5.2", "{} boats enter the Approach with {} parties of commandos.", len(raid.boats), len(raid.commandos))
    for key, gun in raid.guns.items():
        ctx.add(Gun(id=key, place=gun.area, **_printed(gun, Gun)))
    ctx.log("2.15", "{} guns stand on their areas.", len(raid.guns), minor=True)
    for key, light in raid.searchlights.items():
        ctx.add(Searchlight(id=key, place=light.area, **_printed(light, Searchlight)))
    ctx.log("2.16", "{} searchlights stand on their areas.", len(raid.searchlights), minor=True)

    garrison = ctx.part(Garrison)
    garrison.waiting = {key: list(level.strengths) for key, level in raid.alarm_levels.items()}
    garrison.cup, garrison.alarm_level = garrison.waiting.pop("1"), 1
    garrison.cars = raid.armored_cars.count
    ctx.log("5.4", "The {} Stosstrupps of alarm level 1 go into the cup.", len(garrison.cup), minor=True)


@lru_cache(maxsize=256)
def _printed(counter: Any, kind: type) -> Mapping[str, Any]:
    """The values of a counter that its unit has fields for."""
    return {name: value for name, value in asdict(counter, recurse=False).items() if name in fields_dict(kind)}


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

    def parties() -> list[Commando]:
        return [one for one in ctx.units(Commando) if one not in changed and (one.primary or one.red_die is None)]

    how: Any = {"kind": "game-log-party", "rule": "5.1", "verb": "change", "explain": partial(orders_of, ctx)}
    while party := await next_unit(ctx, BRITISH, parties, "Whose orders change?", or_pass="Nobody's: sail", **how):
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
    areas, prompt = partial(area_options, ctx, harbor(ctx).landing_areas, "assign"), "Where is {} to land?"
    party.landing = await ctx.ask(BRITISH, areas, prompt, party, kind="landing", rule="5.1", unit=party)


async def _choose_primary(ctx: Context, party: Commando) -> None:
    """2.3, 13.3: any target but a ship. No two parties share one, so taking another's is an exchange."""
    board, targets = harbor(ctx), harbor(ctx).targets

    def holder(place: str) -> Commando | None:
        return next((other for other in ctx.units(Commando) if other.primary == place and other is not party), None)

    def explain(place: str) -> str:
        distance = board.routes().cost(party.landing, place)
        exchange = f"; exchanges targets with {other}" if (other := holder(place)) else ""
        return f"{targets[place].points} points, {distance:g} MF from its landing{exchange}"

    areas = partial(area_options, ctx, [place for place in targets if place not in board.ships], "assign")
    prompt = "What is the primary target of {}? It cannot be a ship."
    place = await ctx.ask(BRITISH, areas, prompt, party, kind="primary", rule="13.3", unit=party, explain=explain)
    if other := holder(place):
        other.primary = party.primary
        ctx.log("2.3", "In exchange, {} {}.", other, orders_of(ctx, other))
    party.primary = place
