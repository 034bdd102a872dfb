"""The pieces that most wargames share. Give one a name above the `Scenario`, and call it from your rules.

A piece reads the section of the components that bears its id, and cites the `rule` that it is given.
"""

from areagame.kit._cards import Card, Deck, Hand
from areagame.kit._causes import cause
from areagame.kit._combat import CombatTable, DicePool, Opposed, hit_odds, net_odds
from areagame.kit._cups import Chit, Cup
from areagame.kit._forces import Force, Forces
from areagame.kit._ground import Control, Supply, Terrain, Zones
from areagame.kit._moving import Move, Movement
from areagame.kit._opponents.charts import Flowchart, PriorityList
from areagame.kit._opponents.lanes import Lanes
from areagame.kit._opponents.steps import ask, do, draw, roll
from areagame.kit._orders import befalls, command, delegate
from areagame.kit._sides import (
    enemies,
    friends,
    full_places,
    next_in_line,
    next_unit,
    opponent,
    place_options,
    stacks,
    unit_options,
    way_options,
)
from areagame.kit._table_menus import MoveMenu
from areagame.kit._tactics import Danger, by_kind, follow_route, move_to, share_out
from areagame.kit._tracks import Track
from areagame.kit._transport import passengers, stranded
from areagame.kit._turn import ActionPoints, Impulses
from areagame.kit._victory import VictoryLevels

__all__ = [
    "ActionPoints",
    "Card",
    "Chit",
    "CombatTable",
    "Control",
    "Cup",
    "Danger",
    "Deck",
    "DicePool",
    "Flowchart",
    "Force",
    "Forces",
    "Hand",
    "Impulses",
    "Lanes",
    "Move",
    "MoveMenu",
    "Movement",
    "Opposed",
    "PriorityList",
    "Supply",
    "Terrain",
    "Track",
    "VictoryLevels",
    "Zones",
    "ask",
    "befalls",
    "by_kind",
    "cause",
    "command",
    "delegate",
    "do",
    "draw",
    "enemies",
    "follow_route",
    "friends",
    "full_places",
    "hit_odds",
    "move_to",
    "net_odds",
    "next_in_line",
    "next_unit",
    "opponent",
    "passengers",
    "place_options",
    "roll",
    "share_out",
    "stacks",
    "stranded",
    "unit_options",
    "way_options",
]
