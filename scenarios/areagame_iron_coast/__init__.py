"""Attack on the Iron Coast: a solitaire commando raid on a measured table.

These are the names that a variant or a bot may rely on.
"""

from areagame_iron_coast._components import FixtureKind, IronCoast, Role
from areagame_iron_coast._rules.activation import ACTIVATION, roll_actions
from areagame_iron_coast._rules.commandos import Demolish, Embark, Fight, Shoot
from areagame_iron_coast._rules.demolition import DEMOLITION, demolish
from areagame_iron_coast._rules.escape import escape_is_open
from areagame_iron_coast._rules.germans import GERMAN_ADVANCE, GERMAN_FIRE, activate_defender, advance
from areagame_iron_coast._rules.hand_to_hand import fight
from areagame_iron_coast._rules.movement import Move, plan_move
from areagame_iron_coast._rules.reinforcement import reinforce
from areagame_iron_coast._rules.shooting import HARD_TARGET, SOFT_TARGET, protection, shoot, take_hit
from areagame_iron_coast._state import Activation, Commando, Defender, Fixture, Piece, Raid

__all__ = [
    "ACTIVATION",
    "DEMOLITION",
    "GERMAN_ADVANCE",
    "GERMAN_FIRE",
    "HARD_TARGET",
    "SOFT_TARGET",
    "Activation",
    "Commando",
    "Defender",
    "Demolish",
    "Embark",
    "Fight",
    "Fixture",
    "FixtureKind",
    "IronCoast",
    "Move",
    "Piece",
    "Raid",
    "Role",
    "Shoot",
    "activate_defender",
    "advance",
    "demolish",
    "escape_is_open",
    "fight",
    "plan_move",
    "protection",
    "reinforce",
    "roll_actions",
    "shoot",
    "take_hit",
]
