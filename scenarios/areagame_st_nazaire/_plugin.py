"""The hooks that make the game known to areagame."""

from collections.abc import Callable, Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from areagame import (
    About,
    Box,
    Components,
    Display,
    Doctrine,
    Order,
    Phase,
    Player,
    Position,
    Side,
    Table,
    Victory,
    View,
    hookimpl,
)
from areagame_st_nazaire import _display, _reasons, _sheets, _state
from areagame_st_nazaire._components import Raid
from areagame_st_nazaire._harbor import Harbor
from areagame_st_nazaire._players.historical import historical
from areagame_st_nazaire._players.orders import orders
from areagame_st_nazaire._players.standard import standard
from areagame_st_nazaire._rules import (
    activation,
    boat_damage,
    commando_fire,
    commando_movement,
    covering_fire,
    demolition,
    end_of_turn,
    german_fire,
    german_movement,
    harbor_fire,
    invariants,
    landings,
    losses,
    naval_movement,
    open_sea,
    searchlights,
    setup,
    ships,
    torpedoes,
    victory,
)

_FILES = files("areagame_st_nazaire")


@hookimpl
def areagame_about() -> About:
    description = "Avalon Hill's solitaire game of Operation Chariot, 1942: 18 boats and 19 commando parties."
    return About("st-nazaire", description, title="Raid on St. Nazaire")


@hookimpl
def areagame_components() -> Box:
    return Box(Raid, _FILES / "data")


@hookimpl
def areagame_rules() -> Traversable:
    return _FILES / "rules.toml"


@hookimpl
def areagame_sides() -> list[Side]:
    return [Side(_state.BRITISH), Side(_state.GERMAN, automated=True, scored=False)]


@hookimpl
def areagame_board(components: Components) -> Harbor:
    return Harbor(components(Raid))


@hookimpl
def areagame_state() -> dict[str, type]:
    return {
        "boat": _state.Boat,
        "commando": _state.Commando,
        "stosstrupp": _state.Stosstrupp,
        "gun": _state.Gun,
        "searchlight": _state.Searchlight,
        "garrison": _state.Garrison,
        "port": _state.Port,
        "game-log": _state.GameLog,
    }


@hookimpl
def areagame_setup() -> list[Phase]:
    return [
        Phase("set-up", "Set-up", "5.2", setup.set_up),
        Phase("game-log", "Game Log", "5.1", setup.fill_in_game_log),
    ]


@hookimpl
def areagame_phases() -> list[Phase]:
    return [
        Phase("restoration", "Restoration", "4.1", searchlights.restore),
        Phase("illumination", "Searchlights", "4.1", searchlights.illuminate),
        Phase("harbor-defense", "Harbor defense", "4.21", harbor_fire.harbor_defense),
        Phase("open-sea", "Open sea", "4.21", open_sea.open_sea),
        Phase("covering-fire", "Covering fire", "4.22", covering_fire.covering_fire),
        Phase("dockside-fire", "Dockside fire", "4.23", harbor_fire.dockside_fire),
        Phase("naval-movement", "Naval movement", "4.3", naval_movement.naval_movement),
        Phase("ship-withdrawal", "Ship withdrawal", "4.3", ships.withdraw_ships),
        Phase("landings", "Loading and unloading", "4.4", landings.load_and_unload),
        Phase("activation", "German activation", "4.5", activation.activate),
        Phase("commando-movement", "Commando movement", "4.61", commando_movement.commando_movement),
        Phase("german-movement", "German movement", "4.62", german_movement.german_movement),
        Phase("commando-fire", "Commando fire", "4.71", commando_fire.commando_fire),
        Phase("mortar-fire", "Mortar fire", "4.711", commando_fire.mortar_fire),
        Phase("german-fire", "German fire", "4.72", german_fire.german_fire),
        Phase("preparation", "Setting charges", "4.81", demolition.prepare_charges),
        Phase("demolition", "Demolition", "4.82", demolition.demolish),
        Phase("end-of-turn", "End of turn", "4.9", end_of_turn.end_turn),
    ]


@hookimpl
def areagame_closing() -> list[Phase]:
    return [Phase("delayed-attacks", "Delayed attacks", "15.1", victory.delayed_attacks)]


@hookimpl
def areagame_tables() -> list[Table[Any]]:
    return [
        searchlights.RESTORATION,
        searchlights.ILLUMINATION,
        boat_damage.HARBOR_DEFENSE,
        covering_fire.COVERING_FIRE,
        losses.HIT_EFFECT,
        open_sea.OPEN_SEA_ENCOUNTER,
        torpedoes.TORPEDO,
        activation.ACTIVATION,
        demolition.DEMOLITION,
    ]


@hookimpl
def areagame_doctrines() -> list[Doctrine[Any, Any]]:
    return [german_movement.GERMAN_MOVEMENT, german_fire.GERMAN_FIRE]


@hookimpl
def areagame_result(components: Components) -> Victory:
    last_turn = components(Raid).parameters.last_turn
    return Victory(last_turn, victory.score, victory.winner, victory.raid_ends, victory.measures)


@hookimpl
def areagame_invariants() -> list[Callable[[Position], Iterable[str]]]:
    return [
        invariants.boats_are_sound,
        invariants.commandos_are_sound,
        invariants.germans_are_sound,
        invariants.records_agree,
    ]


@hookimpl
def areagame_display() -> Display:
    return Display(
        clock=_display.clock,
        art=_display.art,
        shapes=_display.shapes,
        markers=_display.markers,
        counter=_display.counter,
        sheets=_sheets.sheets,
        why_not=_reasons.why_not,
    )


@hookimpl
def areagame_players() -> dict[str, Player]:
    return {"standard": standard, "historical": historical}


@hookimpl
def areagame_orders() -> Callable[[View], Iterable[Order]]:
    return orders
