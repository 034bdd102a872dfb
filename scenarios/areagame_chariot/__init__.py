"""Operation Chariot: a commando skirmish for two sides on a measured table.

These are the names that a variant or a bot may rely on.
"""

from areagame_chariot._components import Chariot, Role
from areagame_chariot._players.german import BRIGADE_HUNTS, GERMAN_FIRE, LIGHT, SENTRIES_HOLD, STOSSTRUPPEN_CONTAIN, Aim
from areagame_chariot._rules.actions import Charge, Fire, Leave, Mount, Place, Run, SetOff, Smoke, Watch
from areagame_chariot._rules.arrivals import Transport, raise_stosstruppen
from areagame_chariot._rules.assault import assault_dice, charge
from areagame_chariot._rules.casualties import FIRST_AID, holds, treat
from areagame_chariot._rules.demolition import DEMOLITION, explode, may_attack, place_charge
from areagame_chariot._rules.destinations import Move
from areagame_chariot._rules.escape import EVASION, escape_number
from areagame_chariot._rules.firepower import defence, firepower
from areagame_chariot._rules.harbour import SEARCHLIGHT, run_the_gauntlet
from areagame_chariot._rules.initiative import initiative_dice
from areagame_chariot._rules.movement import plan_move, top_speed
from areagame_chariot._rules.reactions import Reaction, goes_first
from areagame_chariot._rules.shooting import shoot, spots
from areagame_chariot._state import (
    Commando,
    Condition,
    Figure,
    Force,
    Infantry,
    Piece,
    Plans,
    Raid,
    Site,
    Squad,
    Toll,
    Vehicle,
)

__all__ = [
    "BRIGADE_HUNTS",
    "DEMOLITION",
    "EVASION",
    "FIRST_AID",
    "GERMAN_FIRE",
    "LIGHT",
    "SEARCHLIGHT",
    "SENTRIES_HOLD",
    "STOSSTRUPPEN_CONTAIN",
    "Aim",
    "Charge",
    "Chariot",
    "Commando",
    "Condition",
    "Figure",
    "Fire",
    "Force",
    "Infantry",
    "Leave",
    "Mount",
    "Move",
    "Piece",
    "Place",
    "Plans",
    "Raid",
    "Reaction",
    "Role",
    "Run",
    "SetOff",
    "Site",
    "Smoke",
    "Squad",
    "Toll",
    "Transport",
    "Vehicle",
    "Watch",
    "assault_dice",
    "charge",
    "defence",
    "escape_number",
    "explode",
    "firepower",
    "goes_first",
    "holds",
    "initiative_dice",
    "may_attack",
    "place_charge",
    "plan_move",
    "raise_stosstruppen",
    "run_the_gauntlet",
    "shoot",
    "spots",
    "top_speed",
    "treat",
]
