"""Raid on St. Nazaire, by Rob Markham and Mark Seaman (Avalon Hill, 1987).

These are the names that a variant or a bot may rely on.
"""

from areagame_st_nazaire._components import BoatType, CommandoKind, Raid
from areagame_st_nazaire._rules.activation import ACTIVATION, bring_squad, muster
from areagame_st_nazaire._rules.boat_damage import HARBOR_DEFENSE, boat_mf, hit_boat
from areagame_st_nazaire._rules.commando_fire import Attack, Weapon, fire_modifiers, shoot
from areagame_st_nazaire._rules.commando_movement import commando_mf
from areagame_st_nazaire._rules.covering_fire import COVERING_FIRE, HIT_EFFECT
from areagame_st_nazaire._rules.demolition import DEMOLITION, Job, Task, detonation_modifiers, preparation_modifiers
from areagame_st_nazaire._rules.german_fire import GERMAN_FIRE, fire_at
from areagame_st_nazaire._rules.german_movement import GERMAN_MOVEMENT, Move, Mover
from areagame_st_nazaire._rules.harbor_fire import boat_modifiers
from areagame_st_nazaire._rules.landings import Crossing
from areagame_st_nazaire._rules.losses import wound
from areagame_st_nazaire._rules.naval_movement import Course, Errand
from areagame_st_nazaire._rules.open_sea import OPEN_SEA_ENCOUNTER
from areagame_st_nazaire._rules.rescue import Batch
from areagame_st_nazaire._rules.searchlights import ILLUMINATION, RESTORATION
from areagame_st_nazaire._rules.targets import Blast, strike
from areagame_st_nazaire._rules.torpedoes import TORPEDO
from areagame_st_nazaire._state import (
    Boat,
    Charges,
    Commando,
    Emplacement,
    GameLog,
    Garrison,
    German,
    Gun,
    Port,
    Searchlight,
    Status,
    Stosstrupp,
)

__all__ = [
    "ACTIVATION",
    "COVERING_FIRE",
    "DEMOLITION",
    "GERMAN_FIRE",
    "GERMAN_MOVEMENT",
    "HARBOR_DEFENSE",
    "HIT_EFFECT",
    "ILLUMINATION",
    "OPEN_SEA_ENCOUNTER",
    "RESTORATION",
    "TORPEDO",
    "Attack",
    "Batch",
    "Blast",
    "Boat",
    "BoatType",
    "Charges",
    "Commando",
    "CommandoKind",
    "Course",
    "Crossing",
    "Emplacement",
    "Errand",
    "GameLog",
    "Garrison",
    "German",
    "Gun",
    "Job",
    "Move",
    "Mover",
    "Port",
    "Raid",
    "Searchlight",
    "Status",
    "Stosstrupp",
    "Task",
    "Weapon",
    "boat_mf",
    "boat_modifiers",
    "bring_squad",
    "commando_mf",
    "detonation_modifiers",
    "fire_at",
    "fire_modifiers",
    "hit_boat",
    "muster",
    "preparation_modifiers",
    "shoot",
    "strike",
    "wound",
]
