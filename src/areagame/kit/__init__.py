"""The pieces that most wargames share. Give one a name above the `Scenario`, and call it from your rules.

A piece reads the section of the components that bears its id, and cites the `rule` that it is given.
"""

from areagame.kit._cards import Card, Deck, Hand
from areagame.kit._cups import Chit, Cup
from areagame.kit._tracks import Track
from areagame.kit._turn import ActionPoints, Impulses
from areagame.kit._victory import VictoryLevels

__all__ = [
    "ActionPoints",
    "Card",
    "Chit",
    "Cup",
    "Deck",
    "Hand",
    "Impulses",
    "Track",
    "VictoryLevels",
]
