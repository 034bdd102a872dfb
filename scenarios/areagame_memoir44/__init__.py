"""Memoir '44: the base game, Operation Chariot, and players' own `.m44` scenarios.

These are the names that a variant or a bot may rely on.
"""

from areagame_memoir44._board import Battlefield, Gait, Move
from areagame_memoir44._components import Memoir
from areagame_memoir44._match import Match, play_match
from areagame_memoir44._pieces import Arm, Card
from areagame_memoir44._players.doctrines import BATTLE, CARD, MOVE, ORDER, REPAIR, RETREAT, STRIKE, TAKE_GROUND, Spot
from areagame_memoir44._raid.demolition import Demolition
from areagame_memoir44._raid.state import Raid
from areagame_memoir44._rules.battle import Action, Ambush, Attack, WireCutting, battle_options, may_take_ground
from areagame_memoir44._rules.deck import read_card, replace_card
from areagame_memoir44._rules.dice import Handful, dice_against, firepower, targets
from areagame_memoir44._rules.losses import Retreat, eliminate, retreat_steps, suffer
from areagame_memoir44._rules.movement import closed_hexes, gait, is_fixed, make_move, moves, passes_through, relocate
from areagame_memoir44._rules.orders import muster
from areagame_memoir44._rules.tactics import repair_limit
from areagame_memoir44._rules.turn import begin_turn, carry_out
from areagame_memoir44._rules.victory import award_medal
from areagame_memoir44._state import Cards, Medals, Play, Troop, Works

__all__ = [
    "BATTLE",
    "CARD",
    "MOVE",
    "ORDER",
    "REPAIR",
    "RETREAT",
    "STRIKE",
    "TAKE_GROUND",
    "Action",
    "Ambush",
    "Arm",
    "Attack",
    "Battlefield",
    "Card",
    "Cards",
    "Demolition",
    "Gait",
    "Handful",
    "Match",
    "Medals",
    "Memoir",
    "Move",
    "Play",
    "Raid",
    "Retreat",
    "Spot",
    "Troop",
    "WireCutting",
    "Works",
    "award_medal",
    "battle_options",
    "begin_turn",
    "carry_out",
    "closed_hexes",
    "dice_against",
    "eliminate",
    "firepower",
    "gait",
    "is_fixed",
    "make_move",
    "may_take_ground",
    "moves",
    "muster",
    "passes_through",
    "play_match",
    "read_card",
    "relocate",
    "repair_limit",
    "replace_card",
    "retreat_steps",
    "suffer",
    "targets",
]
