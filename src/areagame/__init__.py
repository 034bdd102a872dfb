"""A referee for solitaire wargames. It keeps the state, rolls the dice and explains every move by rule number.

The examples assume `import areagame`.
"""

import importlib
from typing import TYPE_CHECKING

from areagame._model.about import About, Side
from areagame._model.decisions import Decision
from areagame._model.errors import AreagameError, IllegalChoice, Notice, PluginError
from areagame._model.events import Event
from areagame._model.marks import Ref, Secret, Within
from areagame._model.options import Modifier, Option, Outlook
from areagame._model.picture import Counter, Marker, Shape, Sheet
from areagame._model.results import Result, Score
from areagame._model.state import State, Unit
from areagame._rules.components import Box, Components, Reader
from areagame._rules.context import Context
from areagame._rules.dice import Dice, Roll
from areagame._rules.display import Display
from areagame._rules.doctrines import Doctrine, Priority, least, most, prefer, when
from areagame._rules.orders import Order
from areagame._rules.phases import Phase, PhaseEdit
from areagame._rules.position import Position
from areagame._rules.procedures import Wrapping, procedure, wrap
from areagame._rules.tables import Table, TableModifier
from areagame._rules.verdicts import Verdict
from areagame._rules.victory import Victory
from areagame.hookspecs import hookimpl

if TYPE_CHECKING:
    from areagame._bots.playing import advance, play, player
    from areagame._engine.game import Game, Player, View, load, loads, new_game
    from areagame._lab.estimates import Estimate
    from areagame._lab.paired import Comparison, Sweep
    from areagame._lab.studies import compare, simulate, sweep
    from areagame._lab.study import Study
    from areagame._plugins.declaration import Scenario, Variant
    from areagame._plugins.finding import scenarios

__all__ = [
    "About",
    "AreagameError",
    "Box",
    "Comparison",
    "Components",
    "Context",
    "Counter",
    "Decision",
    "Dice",
    "Display",
    "Doctrine",
    "Estimate",
    "Event",
    "Game",
    "IllegalChoice",
    "Marker",
    "Modifier",
    "Notice",
    "Option",
    "Order",
    "Outlook",
    "Phase",
    "PhaseEdit",
    "Player",
    "PluginError",
    "Position",
    "Priority",
    "Reader",
    "Ref",
    "Result",
    "Roll",
    "Scenario",
    "Score",
    "Secret",
    "Shape",
    "Sheet",
    "Side",
    "State",
    "Study",
    "Sweep",
    "Table",
    "TableModifier",
    "Unit",
    "Variant",
    "Verdict",
    "Victory",
    "View",
    "Within",
    "Wrapping",
    "advance",
    "compare",
    "hookimpl",
    "least",
    "load",
    "loads",
    "most",
    "new_game",
    "play",
    "player",
    "prefer",
    "procedure",
    "scenarios",
    "simulate",
    "sweep",
    "when",
    "wrap",
]

# The engine and the lab bring in file formats and process pools, so they load on first use.
_LAZY = {
    "_engine.game": ("Game", "Player", "View", "load", "loads", "new_game"),
    "_plugins.declaration": ("Scenario", "Variant"),
    "_plugins.finding": ("scenarios",),
    "_lab.estimates": ("Estimate",),
    "_lab.paired": ("Comparison", "Sweep"),
    "_lab.studies": ("compare", "simulate", "sweep"),
    "_lab.study": ("Study",),
    "_bots.playing": ("advance", "play", "player"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"areagame.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'areagame' has no attribute {name!r}")

    def __dir__():
        return __all__
