# The public names. Type checkers read this file, and so does __init__.py, which loads each name on first use.

from ._bots.playing import advance as advance, play as play, player as player
from ._engine.game import (
    Game as Game,
    Player as Player,
    View as View,
    load as load,
    loads as loads,
    new_game as new_game,
)
from ._lab.effects import Effect as Effect, Sensitivity as Sensitivity, sensitivity as sensitivity
from ._lab.estimates import Estimate as Estimate
from ._lab.grid import Grid as Grid
from ._lab.lines import ScoreLine as ScoreLine
from ._lab.paired import Comparison as Comparison, Sweep as Sweep
from ._lab.studies import compare as compare, simulate as simulate, sweep as sweep
from ._lab.study import Study as Study
from ._lab.tuned import Tuning as Tuning
from ._lab.tuning import tune as tune
from ._model.about import About as About, Side as Side
from ._model.decisions import Decision as Decision
from ._model.errors import (
    AreagameError as AreagameError,
    IllegalChoice as IllegalChoice,
    Notice as Notice,
    PluginError as PluginError,
)
from ._model.events import Event as Event
from ._model.marks import Ref as Ref, Secret as Secret, Within as Within
from ._model.options import Modifier as Modifier, Option as Option, Outlook as Outlook
from ._model.picture import Counter as Counter, Marker as Marker, Shape as Shape, Sheet as Sheet
from ._model.results import Result as Result, Score as Score
from ._model.state import State as State, Unit as Unit
from ._plugins.declaration import Scenario as Scenario, Variant as Variant
from ._plugins.finding import scenarios as scenarios
from ._rules.components import Box as Box, Components as Components, Reader as Reader
from ._rules.context import Context as Context
from ._rules.dice import Dice as Dice, Roll as Roll
from ._rules.display import Display as Display
from ._rules.doctrines import (
    Doctrine as Doctrine,
    Priority as Priority,
    least as least,
    most as most,
    prefer as prefer,
    when as when,
)
from ._rules.orders import Order as Order
from ._rules.phases import Phase as Phase, PhaseEdit as PhaseEdit
from ._rules.position import Position as Position
from ._rules.procedures import Wrapping as Wrapping, procedure as procedure, wrap as wrap
from ._rules.tables import Table as Table, TableModifier as TableModifier
from ._rules.verdicts import Verdict as Verdict
from ._rules.victory import Victory as Victory
from ._session.reporting import report as report
from .hookspecs import hookimpl as hookimpl
