"""Night Drop: American paratroops at Sainte-Mère-Église, a scenario for Tide of Iron.

These are the names that a variant or a bot may rely on.
"""

from areagame.boards import Way
from areagame_night_drop._components import Edge, Figure, NightDrop, Purchase, Specialty
from areagame_night_drop._rules.actions import Heal, Mount, Storm, activate
from areagame_night_drop._rules.assault import assault
from areagame_night_drop._rules.fire import opportunity_fire, resolve_attack
from areagame_night_drop._rules.losses import damage, suppress, take_losses
from areagame_night_drop._rules.movement import allowance, ways
from areagame_night_drop._rules.night import sees
from areagame_night_drop._rules.odds import protection
from areagame_night_drop._rules.paradrop import DRIFT, LANDING, LOST_SQUAD, land
from areagame_night_drop._rules.weapons import Attack, Fire, direct_fire, mortar_fire, supporting_fire
from areagame_night_drop._state import (
    Action,
    Counterattack,
    Damage,
    Morale,
    Piece,
    Posture,
    Round,
    Squad,
    Token,
    Town,
    Vehicle,
)

__all__ = [
    "DRIFT",
    "LANDING",
    "LOST_SQUAD",
    "Action",
    "Attack",
    "Counterattack",
    "Damage",
    "Edge",
    "Figure",
    "Fire",
    "Heal",
    "Morale",
    "Mount",
    "NightDrop",
    "Piece",
    "Posture",
    "Purchase",
    "Round",
    "Specialty",
    "Squad",
    "Storm",
    "Token",
    "Town",
    "Vehicle",
    "Way",
    "activate",
    "allowance",
    "assault",
    "damage",
    "direct_fire",
    "land",
    "mortar_fire",
    "opportunity_fire",
    "protection",
    "resolve_attack",
    "sees",
    "supporting_fire",
    "suppress",
    "take_losses",
    "ways",
]
