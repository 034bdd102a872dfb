"""The declaration that makes the game known to areagame."""

from importlib.resources import files
from pathlib import Path

from areagame import Box, Display, Phase, Scenario, Side
from areagame_st_nazaire import _display, _why_not
from areagame_st_nazaire._components import Raid
from areagame_st_nazaire._harbor import Harbor
from areagame_st_nazaire._players.historical import historical
from areagame_st_nazaire._players.orders import orders
from areagame_st_nazaire._players.standard import standard
from areagame_st_nazaire._rules import (
    activation,
    commando_fire,
    commando_movement,
    covering_fire,
    demolition,
    end_of_turn,
    fire_on_boats,
    german_fire,
    german_movement,
    invariants,
    landings,
    naval_movement,
    searchlights,
    setup,
    ships,
    victory,
)
from areagame_st_nazaire._rules.queries import parameters
from areagame_st_nazaire._state import BRITISH, GERMAN, STATE

_FILES = files("areagame_st_nazaire")

ST_NAZAIRE = Scenario(
    "st-nazaire",
    "Avalon Hill's solitaire game of Operation Chariot, 1942: 18 boats and 19 commando parties.",
    title="Raid on St. Nazaire",
    components=Box(Raid, _FILES / "data"),
    rules=_FILES / "rules.toml",
    sides=[Side(BRITISH), Side(GERMAN, automated=True, scored=False)],
    board=lambda components: Harbor(components(Raid)),
    state=STATE,
    setup=[
        Phase("set-up", "Set-up", "5.2", setup.set_up),
        Phase("game-log", "Game Log", "5.1", setup.fill_in_game_log),
    ],
    phases=[
        Phase("restoration", "Restoration", "4.1", searchlights.restore),
        Phase("illumination", "Searchlights", "4.1", searchlights.illuminate),
        Phase("harbor-defense", "Harbor defense", "4.21", fire_on_boats.harbor_defense),
        Phase("open-sea", "Open sea", "4.21", fire_on_boats.open_sea),
        Phase("covering-fire", "Covering fire", "4.22", covering_fire.covering_fire),
        Phase("dockside-fire", "Dockside fire", "4.23", fire_on_boats.dockside_fire),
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
    ],
    closing=[Phase("delayed-attacks", "Delayed attacks", "15.1", victory.delayed_attacks)],
    victory=victory.conditions,
    invariants=invariants.ALL,
    display=Display(
        clock=_display.clock,
        art=_display.art,
        shapes=_display.shapes,
        markers=_display.markers,
        counter=_display.counter,
        sheets=_display.sheets,
        why_not=_why_not.why_not,
        refusal=_why_not.refusal,
        goal=lambda position, _side: parameters(position).points_to_win,
        guide=_FILES / "guide.toml",
    ),
    players={"standard": standard, "historical": historical, "expert": Path(__file__).with_name("expert.toml")},
    orders=orders,
)
